package gate

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// difference compares two worlds of one plan.
func difference(whole, part *world.World) Ablation {
	a := Ablation{Outputs: []Change{}}
	if whole.Digests.Field != part.Digests.Field {
		var changed float64
		a.Ground, a.Share, changed = groundDifference(whole, part)
		a.Outputs = append(a.Outputs, Change{stagegraph.HeightOutput, changed})
	}
	for i, o := range whole.Outputs {
		if p, q := whole.Fields[i], part.Fields[i]; !bytes.Equal(p.Data, q.Data) {
			a.Outputs = append(a.Outputs, Change{o.Name, changedShare(p, q)})
		}
	}
	return a
}

func heightsOfCodes(w *world.World) *[1 << 16]int32 {
	heights := new([1 << 16]int32)
	for code := range heights {
		heights[code] = w.Height(uint16(code))
	}
	return heights
}

// groundDifference measures about the mean, since lifting all the ground adds no shape.
func groundDifference(whole, part *world.World) (ground, share, changed float64) {
	p, q := heightsOfCodes(whole), heightsOfCodes(part)
	// Quantising over another range moves every height by up to this much.
	var rounding float64
	if whole.Range != part.Range {
		rounding = 1 + max(float64(p[math.MaxUint16])-float64(p[0]), float64(q[math.MaxUint16])-float64(q[0]))/math.MaxUint16
	}
	var sum, squares, ownSum, ownSquares float64
	for i, code := range whole.Codes.Values {
		own, d := float64(p[code])-float64(p[0]), float64(p[code])-float64(q[part.Codes.Values[i]])
		sum, squares, ownSum, ownSquares = sum+d, squares+d*d, ownSum+own, ownSquares+own*own
		if math.Abs(d) > rounding {
			changed++
		}
	}
	n := float64(len(whole.Codes.Values))
	deviation := func(sum, squares float64) float64 { return math.Sqrt(max(0, squares/n-sum*sum/n/n)) }
	d := deviation(sum, squares)
	return d / 1000, d / max(1, deviation(ownSum, ownSquares)), changed / n
}

func changedShare(p, q field.Field) float64 {
	switch p.Kind.Size() {
	case 0:
		return changedRecords(p.Data, q.Data)
	case 1:
		return changedSamples(p.Data, q.Data)
	case 2:
		return changedSamples(field.Samples[uint16](p.Data), field.Samples[uint16](q.Data))
	default:
		return changedSamples(field.Samples[int32](p.Data), field.Samples[int32](q.Data))
	}
}

func changedSamples[T field.Element](p, q []T) float64 {
	n := 0
	for i, v := range p {
		if v != q[i] {
			n++
		}
	}
	return float64(n) / float64(len(p))
}

// changedRecords is the share of the longer table's rows that the other lacks, wherever they stand.
func changedRecords(p, q []byte) float64 {
	first, second := rowKeys(p), rowKeys(q)
	longer, common := max(len(first), len(second), 1), 0
	for len(first) > 0 && len(second) > 0 {
		switch a, b := first[0], second[0]; {
		case a < b:
			first = first[1:]
		case a > b:
			second = second[1:]
		default:
			common, first, second = common+1, first[1:], second[1:]
		}
	}
	return float64(longer-common) / float64(longer)
}

// rowKeys returns a short hash of each row, in ascending order.
func rowKeys(records []byte) []uint64 {
	table, _ := field.ParseTable(records) // the engine has checked it
	keys := make([]uint64, table.Rows)
	for _, c := range table.Columns {
		for row := range keys {
			switch c.Type {
			case field.IntColumn:
				keys[row] = maphash.Comparable(rowSeed, [2]uint64{keys[row], uint64(c.Ints[row])})
			case field.TextColumn:
				keys[row] = maphash.Comparable(rowSeed, keys[row]) + maphash.String(rowSeed, c.Texts[row])
			case field.ListColumn:
				keys[row] = maphash.Comparable(rowSeed, keys[row]) + maphash.String(rowSeed, fmt.Sprint(c.Lists[row]))
			}
		}
	}
	slices.Sort(keys)
	return keys
}

var rowSeed = maphash.MakeSeed()
