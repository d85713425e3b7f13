// Package hclhook reads the HCL that is no part of a plan: gate blocks and lock files. Only package dsl
// may parse HCL, so it sets these hooks, and exports nothing for this. A caller must link it.
package hclhook

import "github.com/pcgd/pcgd/stagegraph"

// MaxDataBytes bounds a file for DataToJSON. It holds the lock of a recipe with the most stages.
const MaxDataBytes = 2 << 20

// The hooks.
var (
	// DataToJSON converts a file of plain attributes to a JSON object. The values may be texts, whole
	// numbers, lists and objects. Nothing is evaluated.
	DataToJSON func(name string, raw []byte) ([]byte, error)
	// Gate sets the tagged struct that target points to from the gate block of a *dsl.Source, or from its
	// defaults if there is none. It returns that block or nil, and its mistakes.
	Gate func(source, target any) (*stagegraph.Block, stagegraph.Diagnostics)
)
