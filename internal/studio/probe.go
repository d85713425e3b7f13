package studio

import (
	"fmt"
	"math"
	"math/bits"
	"net/http"
	"strconv"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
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
	now, err := v.moment(r)
	if err != nil {
		return err
	}
	snapshot, x, z := now.ground, at[0], at[1]
	height, _ := snapshot.Height(x, z)
	slope, _ := snapshot.Slope(x, z)
	material, _ := snapshot.Material(x, z)
	depth, _, _ := snapshot.Water(x, z)
	probe := Probe{
		X: float64(x) / 1000, Z: float64(z) / 1000, Height: float64(height) / 1000, Slope: float64(slope) / 1000,
		Material: material.Name, Water: float64(depth) / 1000,
	}
	if text := query.Get("y"); text != "" {
		y, err := strconv.ParseFloat(text, 64)
		if err != nil || !(math.Abs(y) <= math.MaxInt32/1000) {
			return refuse(http.StatusBadRequest, "y is %.40q; write a number of metres, or leave it out", text)
		}
		v.probeRock(&probe, now.field, world.Point{X: x, Y: fixed.Length(math.Round(1000 * y)), Z: z})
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

// probeRock describes the volume's surface at a point in place of the ground, if there is one and it is not the ground's.
func (v *view) probeRock(p *Probe, f *volume.Field, at world.Point) {
	const apart, near = 0.5, 1000 // in metres from the ground, and as a density
	c := volume.Coord{X: sampleAt(at.X + volume.Spacing/2), Y: sampleAt(at.Y + volume.Spacing/2), Z: sampleAt(at.Z + volume.Spacing/2)}
	density := func(x, y, z int64) float64 {
		return float64(f.Density(volume.Coord{X: c.X + x, Y: c.Y + y, Z: c.Z + z}))
	}
	y := float64(at.Y) / 1000
	if math.Abs(y-p.Height) < apart || f.Plain(volume.Box{Min: c, Max: c}) || math.Abs(density(0, 0, 0)) > near {
		return
	}
	level := math.Hypot(density(1, 0, 0)-density(-1, 0, 0), density(0, 0, 1)-density(0, 0, -1))
	p.Slope = math.Atan2(level, density(0, -1, 0)-density(0, 1, 0)) * 180 / math.Pi
	p.Height, p.Depth, p.Water, p.Material = y, p.Height-y, 0, v.materials[f.Material(c)].Name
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
