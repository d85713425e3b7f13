package studio

import (
	"fmt"
	"math"
	"math/bits"
	"net/http"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

func (s *studio) getProbe(w http.ResponseWriter, r *http.Request, v *view) error {
	query, g := r.URL.Query(), v.Codes.Grid
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	var at [2]fixed.Length
	for i, name := range []string{"x", "z"} {
		metres, err := strconv.ParseFloat(query.Get(name), 64)
		if err != nil || math.IsNaN(metres) {
			return refuse(http.StatusBadRequest, "%s is %.40q; write a number of metres", name, query.Get(name))
		}
		// A cursor on the very edge may be a hair outside.
		low, high := [2]fixed.Length{g.X, g.Z}[i], [2]fixed.Length{east, south}[i]
		at[i] = fixed.Length(min(max(math.Round(1000*metres), float64(low)), float64(high)))
	}
	snapshot, err := v.snapshot()
	if err != nil {
		return err
	}
	x, z := at[0], at[1]
	height, _ := snapshot.Height(x, z)
	slope, _ := snapshot.Slope(x, z)
	material, _ := snapshot.Material(x, z)
	depth, _, _ := snapshot.Water(x, z)
	probe := Probe{
		X: float64(x) / 1000, Z: float64(z) / 1000, Height: float64(height) / 1000, Slope: float64(slope) / 1000,
		Material: material.Name, Water: float64(depth) / 1000,
	}
	if query.Get("stage") != "" && s.match == nil {
		key, out, err := v.choose(r, query.Get("stage"), query.Get("output"))
		if err != nil {
			return err
		}
		f, err := s.field(r.Context(), v, key, out)
		if err != nil {
			return err
		}
		probe.Value = valueAt(f.Field, x, z)
	}
	return writeJSON(w, probe)
}

var compass = []string{"east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east", "outlet"}

// valueAt spells the nearest sample.
func valueAt(f field.Field, x, z fixed.Length) string {
	if f.Kind == field.KindRecords {
		return ""
	}
	g := f.Grid
	nearest := func(offset fixed.Length, samples int) int {
		return int(min(max((offset+g.Spacing/2)/g.Spacing, 0), fixed.Length(samples-1)))
	}
	i := nearest(z-g.Z, g.Rows)*g.Cols + nearest(x-g.X, g.Cols)
	switch f.Kind {
	case field.KindHeight:
		return fixed.Length(field.Samples[int32](f.Data)[i]).String()
	case field.KindMask:
		return fmt.Sprintf("%.3f", float64(field.Samples[uint16](f.Data)[i])/field.MaskOne)
	case field.KindDirection:
		return compass[bits.TrailingZeros8(f.Data[i])]
	default:
		return strconv.Itoa(int(field.Samples[int32](f.Data)[i]))
	}
}
