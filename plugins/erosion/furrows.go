package erosion

import (
	"cmp"
	"context"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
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

const (
	phasorUnit = 1<<(simd.ProfileBits-1) - 1
	// maxFurrowSamples bounds a wavelength, since work is done in whole cells.
	maxFurrowSamples = 4096
)

// tables has phasors with 4 more fraction bits than index the profiles, which are heights within ±One/2.
var tables = sync.OnceValue(func() *simd.PhasorTables {
	t := &simd.PhasorTables{}
	for i := range t.Phasors {
		sin, cos := fixed.SinCos(fixed.Angle(i) * 360 * fixed.Degree >> simd.TurnBits)
		offset := func(v int64) uint32 {
			return uint32(fixed.RoundShift(v*phasorUnit, fixed.TrigBits-4) + (phasorUnit<<4 + 8))
		}
		t.Phasors[i] = offset(cos)<<16 | offset(sin)
	}
	for i := range t.Profiles {
		cos, sin := int64(i>>simd.ProfileBits-phasorUnit), int64(i%(1<<simd.ProfileBits)-phasorUnit)
		// The angle gives straight sides; rounding half of it keeps the gully sharp and softens the rib.
		side := int64(fixed.Atan2(max(sin, -sin), cos)) * kernel.One / int64(180*fixed.Degree)
		height := (side+side*(2*kernel.One-side)/kernel.One)/2 - kernel.One*7/12
		// Where the waves cancel, the angle means nothing, so the profile fades.
		agreement := kernel.NewRamp[int64](0, phasorUnit*16*2/3).Smooth(fixed.Hypot(16*cos, 16*sin))
		t.Profiles[i] = int16(kernel.Scale(max(height, -kernel.One/2), agreement))
	}
	return t
})

// cut writes src with the octave added. dst may be src.
func (f *furrows) cut(ctx context.Context, env *stage.Env, dst, src field.Raster[int32], mask field.Raster[uint16]) error {
	cell := int(f.wavelength / src.Spacing) // samples, at most maxFurrowSamples
	lattice := src.Coarsen(cell)
	// The lattice starts this many samples before the grid.
	lead := field.Sample{Col: int((src.X - lattice.X) / src.Spacing), Row: int((src.Z - lattice.Z) / src.Spacing)}
	waves := make([]simd.Wave, lattice.Len())
	err := kernel.Rows(ctx, &stage.Env{Workers: env.Workers}, lattice.Rows, func(row int) {
		west, north := fixed.FloorDiv(lattice.X, lattice.Spacing), fixed.FloorDiv(lattice.Z, lattice.Spacing)
		var words [64][4]uint32
		for col := range lattice.Cols {
			if col%len(words) == 0 {
				simd.Draw(words[:min(lattice.Cols-col, len(words))], env.Random, int32(west)+int32(col), int32(north)+int32(row), f.event, 0)
			}
			waves[row*lattice.Cols+col] = f.emit(src, min(max(col*cell-lead.Col, 0), src.Cols-1), min(max(row*cell-lead.Row, 0), src.Rows-1), max(cell/3, 1), words[col%len(words)])
		}
	})
	if err != nil {
		return err
	}
	weights := make([]uint32, cell)
	for i := range weights {
		weights[i] = uint32(kernel.Smooth(uint16(i*kernel.One/cell))) >> (kernel.MaskBits - simd.WeightBits)
	}
	// A job is whole rows of cells, where they are small, since each row of them is set up afresh.
	jobRows, all := cmp.Or(2*kernel.BandRows/cell*cell, kernel.BandRows), make([]*simd.Phasors, max(env.Workers, 1))
	return env.Parallel(ctx, (lead.Row+src.Rows+jobRows-1)/jobRows, func(worker, job int) error {
		if all[worker] == nil {
			all[worker] = simd.NewPhasors(tables(), weights, src.Cols, lead.Col)
		}
		var changes []int32
		if mask.Values != nil {
			changes = make([]int32, src.Cols)
		}
		phasors, first := all[worker], max(job*jobRows-lead.Row, 0)
		for row := first; row < min((job+1)*jobRows-lead.Row, src.Rows); row++ {
			above, v := (row+lead.Row)/cell, (row+lead.Row)%cell
			if row == first || v == 0 {
				phasors.Between(waves[above*lattice.Cols:][:lattice.Cols], waves[min(above+1, lattice.Rows-1)*lattice.Cols:][:lattice.Cols])
			}
			if changes == nil {
				phasors.Add(dst.Row(row), src.Row(row), v, field.MaxHeight)
				continue
			}
			clear(changes)
			phasors.Add(changes, changes, v, field.MaxHeight)
			for i, scale := range mask.Row(row) {
				changes[i] = int32(kernel.Scale(int64(changes[i]), scale))
			}
			simd.WeightedSum(dst.Row(row), [][]int32{src.Row(row), changes}, []int32{2, 2}, 1, -field.MaxHeight, field.MaxHeight)
		}
		return nil
	})
}

// emit gives each wave a length and a depth of its own, so that the gullies are not a comb.
func (f *furrows) emit(ground field.Raster[int32], col, row, reach int, words [4]uint32) simd.Wave {
	east, south := kernel.Gradient(ground, col, row, reach)
	slope := max(fixed.Hypot(east, south), 1)
	turn := fixed.Between[int64](words[1], 200, 312) << 24 * int64(ground.Spacing) / int64(f.wavelength)
	depth := kernel.Scale(f.amplitude, uint16(fixed.Between[int64](words[2], kernel.One/3, kernel.One)))
	return simd.Wave{Phase: words[0], East: uint32(-south * turn / slope), South: uint32(east * turn / slope), Amplitude: int32(kernel.Scale(depth, f.steep.Smooth(slope)))}
}
