package erosion

import (
	"context"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// furrows is one octave of gullies: phasor noise, after Tricard and others, "Procedural
// phasor noise" (2019). Each point of a lattice emits a wave whose crests run down the slope
// there. Adding the four nearest waves as rotating vectors, and keeping the sum's angle,
// joins their crests up, with forks where they disagree.
type furrows struct {
	wavelength fixed.Length
	amplitude  int64
	steep      kernel.Ramp
	event      uint32
}

// wave is what one lattice point emits. A turn is 2³².
type wave struct {
	phase       uint32
	east, south uint32 // turn for each sample
	amplitude   int32
}

const (
	phasorBits  = 10 // of a turn, in the table of phasors
	profileBits = 7  // of a unit, in the table of profiles
	phasorUnit  = 1<<profileBits - 1
	weightBits  = 8
)

type furrowTables struct {
	// phasors holds the cosine in the high half and the sine in the low, each offset to be
	// positive, with 4 fraction bits, so that one multiplication weighs both.
	phasors [1 << phasorBits]uint64
	// profiles holds the height, as ±One/2, by the cosine and the sine of a sum.
	profiles [1 << (2*profileBits + 2)]int16
}

var tables = sync.OnceValue(func() *furrowTables {
	t := &furrowTables{}
	for i := range t.phasors {
		sin, cos := fixed.SinCos(fixed.Angle(i) * 360 * fixed.Degree >> phasorBits)
		offset := func(v int64) uint64 {
			return uint64(fixed.RoundShift(v*phasorUnit, fixed.TrigBits-4) + (phasorUnit<<4 + 8))
		}
		t.phasors[i] = offset(cos)<<32 | offset(sin)
	}
	for i := range t.profiles {
		cos, sin := int64(i>>(profileBits+1)-phasorUnit), int64(i%(2<<profileBits)-phasorUnit)
		// The angle gives straight sides; rounding half of it keeps the gully sharp and softens the rib.
		side := int64(fixed.Atan2(max(sin, -sin), cos)) * kernel.One / int64(180*fixed.Degree)
		height := (side+side*(2*kernel.One-side)/kernel.One)/2 - kernel.One*7/12
		// Where the waves cancel, the angle means nothing, so the profile fades.
		agreement := kernel.NewRamp[int64](0, phasorUnit*16*2/3).Smooth(fixed.Hypot(16*cos, 16*sin))
		t.profiles[i] = int16(kernel.Scale(max(height, -kernel.One/2), agreement))
	}
	return t
})

// cut writes src with the octave added. dst may be src.
func (f *furrows) cut(ctx context.Context, env *stage.Env, dst, src field.Raster[int32], mask field.Raster[uint16]) error {
	cell := int(f.wavelength / src.Spacing) // samples
	lattice := src.Coarsen(cell)
	// The lattice starts this many samples before the grid.
	lead := field.Sample{Col: int((src.X - lattice.X) / src.Spacing), Row: int((src.Z - lattice.Z) / src.Spacing)}
	waves := make([]wave, lattice.Len())
	err := kernel.Rows(ctx, &stage.Env{Workers: env.Workers}, lattice.Rows, func(row int) {
		for col := range lattice.Cols {
			x, z := lattice.Position(field.Sample{Col: col, Row: row})
			words := env.Random.At(int32(fixed.FloorDiv(x, lattice.Spacing)), int32(fixed.FloorDiv(z, lattice.Spacing)), f.event, 0)
			waves[row*lattice.Cols+col] = f.emit(src, min(max(col*cell-lead.Col, 0), src.Cols-1), min(max(row*cell-lead.Row, 0), src.Rows-1), max(cell/3, 1), words)
		}
	})
	if err != nil {
		return err
	}
	weights := make([]uint64, cell)
	for i := range weights {
		weights[i] = uint64(kernel.Smooth(uint16(i*kernel.One/cell))) >> (kernel.MaskBits - weightBits)
	}
	return kernel.Rows(ctx, env, src.Rows, func(row int) {
		above, v := (row+lead.Row)/cell, (row+lead.Row)%cell
		north, south := waves[above*lattice.Cols:][:lattice.Cols], waves[min(above+1, lattice.Rows-1)*lattice.Cols:][:lattice.Cols]
		out, in, scale := dst.Row(row), src.Row(row), kernel.Row(mask, row)
		for west := 0; west*cell-lead.Col < src.Cols; west++ {
			east, first := min(west+1, lattice.Cols-1), west*cell-lead.Col
			from, to := max(first, 0), min(first+cell, src.Cols)
			corners := [4]*wave{&north[west], &north[east], &south[west], &south[east]}
			if corners[0].amplitude|corners[1].amplitude|corners[2].amplitude|corners[3].amplitude == 0 {
				copy(out[from:to], in[from:to])
				continue
			}
			var part []uint16
			if scale != nil {
				part = scale[from:to]
			}
			furrowRun(out[from:to], in[from:to], part, &corners, weights, from-first, v)
		}
	})
}

// emit gives each wave a length and a depth of its own, so that the gullies are not a comb.
func (f *furrows) emit(ground field.Raster[int32], col, row, reach int, words [4]uint32) wave {
	east, south := kernel.Gradient(ground, col, row, reach)
	slope := max(fixed.Hypot(east, south), 1)
	turn := fixed.Between[int64](words[1], 200, 312) << 24 * int64(ground.Spacing) / int64(f.wavelength)
	depth := kernel.Scale(f.amplitude, uint16(fixed.Between[int64](words[2], kernel.One/3, kernel.One)))
	return wave{words[0], uint32(-south * turn / slope), uint32(east * turn / slope), int32(kernel.Scale(depth, f.steep.Smooth(slope)))}
}

// furrowRun does the samples of one row in one cell, from column u of row v of the cell.
func furrowRun(out, in []int32, scale []uint16, corners *[4]*wave, weights []uint64, u, v int) {
	const whole, down = 1 << weightBits, 32 - phasorBits
	t, cell := tables(), len(weights)
	var phase [4]uint32
	for k, w := range corners {
		phase[k] = w.phase + w.east*uint32(u-k&1*cell) + w.south*uint32(v-k>>1*cell)
	}
	lower := weights[v]
	upper := whole - lower
	westDepth := int64(corners[0].amplitude)*int64(upper) + int64(corners[2].amplitude)*int64(lower)
	eastDepth := int64(corners[1].amplitude)*int64(upper) + int64(corners[3].amplitude)*int64(lower)
	in = in[:len(out)]
	for i, w := range weights[u:][:len(out)] {
		sum := (t.phasors[phase[0]>>down]*upper+t.phasors[phase[2]>>down]*lower)*(whole-w) +
			(t.phasors[phase[1]>>down]*upper+t.phasors[phase[3]>>down]*lower)*w
		const shift = 2*weightBits + 4
		profile := int64(t.profiles[uint16(sum>>(32+shift)<<(profileBits+1))|uint16(uint8(sum>>shift))])
		change := profile * (westDepth*int64(whole-w) + eastDepth*int64(w)) >> (kernel.MaskBits + 2*weightBits)
		if scale != nil {
			change = kernel.Scale(change, scale[i])
		}
		out[i] = kernel.Height(int64(in[i]) + change)
		phase[0], phase[1], phase[2], phase[3] = phase[0]+corners[0].east, phase[1]+corners[1].east, phase[2]+corners[2].east, phase[3]+corners[3].east
	}
}
