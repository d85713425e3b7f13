package macro

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var cellularV1 = stage.Define[cellularStage](stage.Info{
	Name: "cellular", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Worley's cellular noise, rising from height zero: bowls, jointed blocks or plates around scattered points. Its borders are straight, so follow it with macro/warp@1.",
})

type cellularStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to add the cells to."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"20" min:"-10000" max:"10000" doc:"Height at a distance of one wavelength, or of the highest possible cell. Below 0 the pattern is upside down."`
	Wavelength    fixed.Length `param:"wavelength" default:"128" min:"0.01" max:"100000" doc:"Size of the lattice cells, each of which has one point."`
	Mode          string       `param:"mode" default:"f1" choices:"f1 f2-f1 value" doc:"The distance to the nearest point, which makes bowls; how much farther the second nearest is, which makes peaked blocks; or a random height for each cell."`
	Jitter        fixed.Ratio  `param:"jitter" default:"1" min:"0" max:"1" doc:"How far the points stray. At 0 they form a square grid."`
	Bevel         fixed.Length `param:"bevel" default:"0" min:"0" max:"100000" doc:"With value, about how wide a joint parts the cells, falling to zero in its middle."`
	Height        field.Height `output:"height" doc:"The cells, added to the ground if there is any."`
}

// cellSite is a lattice cell's point.
type cellSite struct {
	col, row int32
	x, z     fixed.Length
	value    uint16
	drawn    bool
}

// cellSites remembers the points drawn last, since a row of samples needs those of the row before.
type cellSites [8][1024]cellSite

func (s *cellularStage) site(known *cellSites, random fixed.Stream, col, row int32) *cellSite {
	p := &known[row&7][col&1023]
	if !p.drawn || p.col != col || p.row != row {
		words, play := random.At(col, row, 0, 0), fixed.Length(s.Jitter.Of(int64(s.Wavelength))/2)
		place := func(cell int32, word uint32) fixed.Length {
			return fixed.Length(cell)*s.Wavelength + s.Wavelength/2 + fixed.Between(word, -play, play)
		}
		*p = cellSite{col, row, place(col, words[0]), place(row, words[1]), uint16(fixed.Between[int64](words[2], 0, kernel.One)), true}
	}
	return p
}

// cellRival is a point as seen from one row of samples.
type cellRival struct {
	x, lift fixed.Length // lift is the square of its distance from the row
	value   uint16
}

// cellRivals appends to kept the points that can be nearest or second nearest somewhere from west to east.
func cellRivals(kept, all []cellRival, west, east fixed.Length) []cellRival {
	first, second := fixed.Length(math.MaxInt64), fixed.Length(math.MaxInt64)
	for _, p := range all {
		dx := max(p.x-west, east-p.x)
		farthest := dx*dx + p.lift
		first, second = min(first, farthest), min(second, max(first, farthest))
	}
	for _, p := range all {
		if dx := max(west-p.x, p.x-east, 0); dx*dx+p.lift <= second {
			kept = append(kept, p)
		}
	}
	return kept
}

func (s *cellularStage) Run(ctx context.Context, env *stage.Env) error {
	g := s.Height.Grid
	lastX, lastZ := g.Position(field.Sample{Col: g.Cols, Row: g.Rows})
	if max(-g.X, -g.Z, lastX, lastZ)/s.Wavelength > math.MaxInt32-4 {
		return fmt.Errorf("cells of %v have no lattice this far from the world's origin; use a longer wavelength", s.Wavelength)
	}
	warnOfGrain(env, []noise.Octave{{Wavelength: s.Wavelength}})
	to, piece := relief{s.Height, s.Ground, s.AmplitudeMask, s.Protect}, int(max(s.Wavelength/g.Spacing/4, 8))
	known := make([]*cellSites, max(env.Workers, 1))
	return env.Parallel(ctx, g.Rows, func(worker, row int) error {
		if known[worker] == nil {
			known[worker] = new(cellSites)
		}
		var around, kept [25]cellRival
		rise, mask := make([]int32, g.Cols), kernel.Row(s.AmplitudeMask.Raster, row)
		for col := 0; col < g.Cols; {
			x, z := g.Position(field.Sample{Col: col, Row: row})
			cellX, cellZ := fixed.FloorDiv(x, s.Wavelength), fixed.FloorDiv(z, s.Wavelength)
			end := int(min(fixed.CeilDiv((cellX+1)*s.Wavelength-g.X, g.Spacing), fixed.Length(g.Cols)))
			if mask != nil && slices.Max(mask[col:end]) == 0 {
				col = end
				continue
			}
			// The second nearest point is under two cells away, so it is among these.
			for i := range int32(len(around)) {
				p := s.site(known[worker], env.Random, int32(cellX)+i%5-2, int32(cellZ)+i/5-2)
				around[i] = cellRival{p.x, (p.z - z) * (p.z - z), p.value}
			}
			for col < end {
				n := min(piece, end-col)
				s.shade(rise[col:col+n], cellRivals(kept[:0], around[:], x, x+fixed.Length(n-1)*g.Spacing), x)
				col, x = col+n, x+fixed.Length(n)*g.Spacing
			}
		}
		to.add(noise.Span{Index: row * g.Cols, Len: g.Cols}, rise)
		return nil
	})
}

// shade fills samples from x eastward. Of points equally near, that of the northern cell wins, then of the western.
func (s *cellularStage) shade(rise []int32, rivals []cellRival, x fixed.Length) {
	const bits = 32
	slope, joint := int64(s.Amplitude<<bits/s.Wavelength), kernel.NewRamp(0, s.Bevel)
	nearest, blocks := s.Mode == "f1", s.Mode == "f2-f1"
	for i := range rise {
		first, second, value := int64(math.MaxInt64), int64(math.MaxInt64), uint16(0)
		for _, p := range rivals {
			d := int64((p.x-x)*(p.x-x) + p.lift)
			if d < first {
				value = p.value
			}
			first, second = min(first, d), min(second, max(first, d))
		}
		switch x += s.Height.Spacing; {
		case nearest:
			rise[i] = int32(fixed.RoundShift(fixed.Sqrt(first)*slope, bits))
		case blocks:
			rise[i] = int32(fixed.RoundShift((fixed.Sqrt(second)-fixed.Sqrt(first))*slope, bits))
		case s.Bevel == 0:
			rise[i] = int32(kernel.Scale(s.Amplitude, value))
		default:
			rise[i] = int32(kernel.Scale(kernel.Scale(s.Amplitude, value), joint.Smooth(fixed.Sqrt(second)-fixed.Sqrt(first))))
		}
	}
}
