package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

// duneWave says where a place is among the dunes.
type duneWave struct {
	phase uint32 // downwind from the last crest, with 2³² at the next
	level int32  // the crests' height here, as a mask
	drop  int32  // how far a slip face would fall from one crest to the next, in sixteenths of a millimetre
}

// duneCrests is phasor noise, after Tricard and others, "Procedural phasor noise" (2019): a
// plane wave along the wind, turned by the angle of a slow complex noise. Around each zero of
// that noise the angle makes a whole turn, so a crest forks there. All but the plane wave
// varies slowly, and is kept on a coarse lattice.
type duneCrests struct {
	field.Grid
	waves       []duneWave
	east, south uint64     // the plane wave's turns in a millimetre, with 2⁶⁴ to a turn
	weights     [][2]int64 // of a quadratic B-spline's outer points, at each sample of a lattice cell
}

func (s *dunesStage) crests(ctx context.Context, env *stage.Env) (*duneCrests, error) {
	step := 4
	for step < 256 && fixed.Length(step)*s.Height.Spacing*48 <= s.Wavelength {
		step *= 2
	}
	sin, cos := fixed.SinCos(s.Wind)
	g := s.Height.Coarsen(step).Grow(2)
	c := &duneCrests{Grid: g, waves: make([]duneWave, g.Len()), east: uint64(sin << 32 / int64(s.Wavelength) << 2), south: uint64(-cos << 32 / int64(s.Wavelength) << 2)}
	for i := range int64(step) {
		t := i << 16 / int64(step)
		c.weights = append(c.weights, [2]int64{(1<<16 - t) * (1<<16 - t) >> 17, t * t >> 17})
	}
	const unit = 1 << 20
	series := func(channel int, percent fixed.Length, octaves int, gain fixed.Ratio) []noise.Octave {
		return noise.Channel(channel, noise.Octaves(unit, s.Wavelength*percent/100, octaves, gain, 2*fixed.One))
	}
	// A bias keeps the complex noise away from zero.
	bias, sinuosity := (fixed.One - s.Forks).Of((fixed.One - s.Forks).Of(unit*3/4)), kernel.MaskOf(s.Sinuosity)
	agreement, swell := kernel.NewRamp[int64](unit/6, unit/128), kernel.NewRamp[int64](-unit/2, unit/3)
	acrossX, acrossZ := uint64(int64(c.south)/4*3), uint64(int64(c.east)/4*3)
	env.Phase(0, 20)
	all := [][]noise.Octave{series(0, 370, 1, 0), series(1, 430, 1, 0), series(2, 210, 1, 0), series(3, 210, 2, fixed.One/3), series(4, 800, 3, fixed.One*2/5)}
	err := noise.Each(ctx, env, g, all, func(at noise.Span, sums [][]int32) {
		x, z := g.Position(at.Sample)
		for i := range at.Len {
			// A second, uneven wave across the wind scallops the crests. Low sand travels
			// faster, so it both lowers a crest and moves it downwind.
			across := uint32((uint64(z)*acrossZ-uint64(x+fixed.Length(i)*g.Spacing)*acrossX)>>32) + uint32(sums[2][i])*6500
			lobe := crescent(across)
			re, im := int64(sums[0][i])+bias, int64(sums[1][i])
			turn := int64(fixed.Atan2(im, re))<<32/int64(360*fixed.Degree) + kernel.Scale(lobe*48_000, sinuosity) + int64(sums[4][i])*7000
			lost := agreement.Linear(fixed.Hypot(re, im))
			level := kernel.Scale(kernel.Mix[int64](kernel.One/2, kernel.One, swell.Smooth(int64(sums[3][i]))), kernel.One-kernel.Smooth(uint16(kernel.Scale(int64(lost), lost))))
			level = kernel.Scale(level, uint16(kernel.Mix(kernel.One, kernel.One/3+lobe*2/3, sinuosity)))
			c.waves[at.Index+i] = duneWave{phase: uint32(turn), level: int32(level)}
		}
	})
	if err != nil {
		return nil, err
	}
	env.Phase(20, 30)
	repose, span := fixed.Tan(s.Repose), 2*int64(g.Spacing)
	return c, kernel.Rows(ctx, env, g.Rows-2, func(row int) {
		for i := (row+1)*g.Cols + 1; i < (row+2)*g.Cols-1; i++ {
			// The rates are turns in a mean wavelength, with 16 fraction bits.
			rate := func(stride int, plane int64) int64 {
				turn := int64(int32(c.waves[i+stride].phase-c.waves[i].phase)) + int64(int32(c.waves[i].phase-c.waves[i-stride].phase))
				return plane>>(fixed.TrigBits-16) + turn*int64(s.Wavelength)/span>>16
			}
			crowding := fixed.Hypot(fixed.Hypot(rate(1, sin), rate(g.Cols, -cos)), 1<<16/5)
			w, drop := &c.waves[i], int64(s.Wavelength)*repose<<4/crowding
			w.drop = int32(min(drop, 1<<30))
			// Crests that crowd together are lowered, so that a slip face never takes half of the room.
			room := min(drop*kernel.One*45/100/max(int64(s.Amplitude)<<4, 1), 1<<30)
			w.level = int32(smoothLeast(int64(w.level), room))
		}
	})
}

// crescent is a row of arches, one to a turn, with rounded cusps between them. It rises to kernel.One.
func crescent(phase uint32) int64 {
	t := int64(phase >> 12)
	arch := t * (1<<20 - t) >> (38 - kernel.MaskBits)
	const cusp = kernel.One / 2
	return (fixed.Hypot(arch, cusp) - cusp) * kernel.One / (fixed.Hypot[int64](kernel.One, cusp) - cusp)
}

// smoothLeast is the smaller of two levels, without a crease where they cross.
func smoothLeast(a, b int64) int64 {
	width := max((a+b)/3, 1)
	overlap := max(width-max(a-b, b-a), 0)
	return min(a, b) - overlap*overlap/(4*width)
}

// between weighs three neighbours. Phases are taken the short way round.
func (w duneWave) between(before, after duneWave, weights [2]int64) duneWave {
	mix := func(a, b int32) int32 { return int32((int64(a)*weights[0] + int64(b)*weights[1] + 1<<15) >> 16) }
	return duneWave{
		w.phase + uint32(mix(int32(before.phase-w.phase), int32(after.phase-w.phase))),
		w.level + mix(before.level-w.level, after.level-w.level),
		w.drop + mix(before.drop-w.drop, after.drop-w.drop),
	}
}

// row interpolates one row of the fine grid g into line. coarse is scratch.
func (c *duneCrests) row(line, coarse []duneWave, g field.Grid, row int) {
	step := len(c.weights)
	x, z := g.Position(field.Sample{Row: row})
	across, down := int((x-c.X)/g.Spacing)+step/2, int((z-c.Z)/g.Spacing)+step/2
	for i := range coarse {
		at := down/step*c.Cols + i
		coarse[i] = c.waves[at].between(c.waves[at-c.Cols], c.waves[at+c.Cols], c.weights[down%step])
	}
	plane, advance := uint64(x)*c.east+uint64(z)*c.south, uint64(g.Spacing)*c.east
	for col, from := across/step, across%step; len(line) > 0; col, from = col+1, 0 {
		weights, w, before, after := c.weights[from:min(step, from+len(line))], coarse[col], coarse[col-1], coarse[col+1]
		p0, l0, d0 := int64(int32(before.phase-w.phase)), int64(before.level-w.level), int64(before.drop-w.drop)
		p1, l1, d1 := int64(int32(after.phase-w.phase)), int64(after.level-w.level), int64(after.drop-w.drop)
		for i, k := range weights {
			line[i] = duneWave{
				w.phase + uint32((p0*k[0]+p1*k[1])>>16) + uint32(plane>>32),
				w.level + int32((l0*k[0]+l1*k[1])>>16), w.drop + int32((d0*k[0]+d1*k[1])>>16),
			}
			plane += advance
		}
		line = line[len(weights):]
	}
}
