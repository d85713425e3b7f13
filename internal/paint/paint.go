// Package paint lays painted materials over generated ones, for queries and exports alike.
package paint

import "github.com/pcgd/pcgd/field"

// Under returns a material's weight where its own paint covers own, and the paint of every material covers all.
func Under(weight, own uint16, all int) uint16 {
	bare := max(field.MaskOne-all, 0)
	return uint16(min(int(own)+(int(weight)*bare+field.MaskOne/2)/field.MaskOne, field.MaskOne))
}
