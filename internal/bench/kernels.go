package main

import (
	"bytes"
	"compress/zlib"
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/internal/streampower"
	"github.com/pcgd/pcgd/plugins/macro"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// These run on one worker, in this process, into buffers that are reused.

var (
	ctx      = context.Background()
	standard = field.Grid{Cols: 4097, Rows: 4097, Spacing: 500}
)

// noiseTerrain is 8 octaves, the longest of 1,024 samples.
func noiseTerrain(into field.Raster[int32], seed int) field.Raster[int32] {
	env := &stage.Env{Workers: 1, Random: fixed.Stream{Seed: uint64(seed), Stage: 10}}
	check(noise.Sum(ctx, env, into, nil, noise.Octaves(120*fixed.Metre, 512*fixed.Metre, 8, fixed.One/2, 2*fixed.One)))
	return into
}

func (b *bench) noise() {
	buffer := noiseTerrain(kernel.New[int32](standard), 0)
	took := b.beside(func() float64 { return bestOf(10, func() { noiseTerrain(buffer, 1) }) })
	b.timeRow("Noise terrain", took, 0.06, "FastNoise2 0.18 Y (stated)")
}

// noise3D fills 256³ samples, brick by brick as a volume does.
func (b *bench) noise3D() {
	const across = 256 / sdf.Side
	field := sdf.NewNoise(sdf.NoiseSpec{Seed: 1, Amplitude: 2 * fixed.Metre, Wavelength: 16 * fixed.Metre, Spacing: 250, Octaves: 3, Gain: fixed.One / 2, Squash: fixed.One})
	bricks := make([][len(sdf.Lanes{})]int16, across*across*across)
	var lanes sdf.Lanes
	took := b.beside(func() float64 {
		return bestOf(10, func() {
			for i := range int32(len(bricks)) {
				lanes.Fill(0)
				field.Add(&lanes, i%across*sdf.Side, i/across/across*sdf.Side, i/across%across*sdf.Side, 1)
				lanes.Narrow(&bricks[i])
			}
		})
	})
	b.timeRow("3D noise, 256³, 3 octaves", took, 0.07, "FastNoise2 0.14 Y (stated)")
}

// warp runs the real stage, on noise terrain that it makes each time.
func (b *bench) warp() {
	plugin, ground, warped := macro.Plugin(), kernel.New[int32](standard), kernel.New[int32](standard)
	asField := func(r field.Raster[int32]) field.Field {
		return field.Field{Kind: field.KindHeight, Grid: r.Grid, Data: field.Bytes(r.Values)}
	}
	link := stage.Link{Stage: 1, Output: "height"}
	request := &stage.Request{
		Type: "warp", Version: 1, ID: 2, Domain: standard, Window: stage.Window{Grid: standard}, Workers: 1,
		Args:   stage.WithDefaults(plugin.Description().Schema("warp", 1).Params, stage.Args{{Name: "height", Value: link}}),
		Inputs: []stage.Input{{Link: link, Field: asField(ground)}}, Outputs: []stage.Named{{Name: "height", Field: asField(warped)}},
	}
	took := b.beside(func() float64 {
		return bestOf(3, func() {
			noiseTerrain(ground, 1)
			must(plugin.Run(ctx, request))
		})
	})
	b.timeRow("Noise terrain with a 3-octave warp", took, 0.2, "FastNoise2 0.23 Y (stated)")
}

func (b *bench) erosion() {
	grid := standard.Coarsen(4)
	problem := &streampower.Problem{
		Steepness: fixed.One / 2, Concavity: 420_000, Talus: 45 * fixed.Degree, Hillside: 30 * fixed.Metre,
		Floodplain: 90 * fixed.Metre, Sediment: field.MaskOne, Creep: field.MaskOne / 5, Effort: fixed.One,
	}
	problem.Ground.Raster = noiseTerrain(kernel.New[int32](grid), 1)
	step := must(streampower.Stepper(ctx, &stage.Env{Workers: 1, Window: stage.Window{Grid: grid}}, problem))
	took := b.beside(func() float64 { return bestOf(5, func() { check(step()) }) })
	b.timeRow("One stream-power step at 1025², sinks routed", took, 0.075, "fastscapelib 0.37 Y (stated)")
}

func (b *bench) hydrology() {
	ground, filled := noiseTerrain(kernel.New[int32](standard), 1), kernel.New[int32](standard)
	directions, counts := kernel.New[uint8](standard), kernel.New[int32](standard)
	took := b.beside(func() float64 {
		return bestOf(3, func() {
			env := &stage.Env{Workers: 1}
			check(hydro.Fill(ctx, env, filled, ground))
			must(hydro.Route(ctx, env, directions, filled))
			check(hydro.Accumulate(ctx, env, counts, directions))
		})
	})
	b.timeRow("Fill, flats, D8 and accumulation", took, 1.1, b.whiteboxTools(ground))
}

// tiles compares all 256 tiles of noise terrain.
func (b *bench) tiles() {
	ground := noiseTerrain(kernel.New[int32](standard), 1)
	codes := must(world.Quantise(ctx, 1, ground, must(world.RangeOf(ctx, 1, ground.Values))))
	var codec pagecodec.Codec
	var stored []byte
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(nil)
	var ours, theirs, ourTime, theirTime, worst float64
	for i := range 256 {
		var tile []uint16
		for z := range 257 {
			tile = append(tile, codes.Row(i/16*256 + z)[i%16*256:][:257]...)
		}
		ourTime += seconds(func() {
			stored = codec.Encode(stored[:0], field.Bytes(tile), pagecodec.Shape{Cols: 257, Rows: 257, Size: 2, Smooth: true})
		})
		theirTime += seconds(func() {
			deflated.Reset()
			deflater.Reset(&deflated)
			must(deflater.Write(field.Bytes(tile)))
			check(deflater.Close())
		})
		ours, theirs = ours+float64(len(stored)), theirs+float64(deflated.Len())
		worst = max(worst, float64(len(stored))/float64(deflated.Len()))
	}
	row("One R16 tile, bytes against zlib's", "%.3f ×", ours/theirs, 0.4,
		fmt.Sprintf(" (%.0f KB; the worst tile %.2f ×)", ours/256e3, worst), fmt.Sprintf("zlib %.0f KB", theirs/256e3))
	row("One R16 tile, time against zlib's", "%.3f ×", ourTime/theirTime, 1, fmt.Sprintf(" (%.2f ms)", ourTime/0.256), fmt.Sprintf("zlib %.2f ms", theirTime/0.256))
}
