package main

import (
	"bytes"
	"compress/zlib"
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// These run on one worker, in this process, into buffers that are reused.

var (
	ctx      = context.Background()
	standard = field.Grid{Cols: 4097, Rows: 4097, Spacing: 500}
)

func newRaster[T field.Element](g field.Grid) field.Raster[T] {
	return field.Raster[T]{Grid: g, Values: make([]T, g.Len())}
}

// noiseTerrain is 8 octaves, the longest of 1,024 samples.
func noiseTerrain(into field.Raster[int32], seed int) field.Raster[int32] {
	env := &stage.Env{Workers: 1, Random: fixed.Stream{Seed: uint64(seed), Stage: 10}}
	check(noise.Sum(ctx, env, into, nil, noise.Octaves(120*fixed.Metre, 512*fixed.Metre, 8, fixed.One/2, 2*fixed.One)))
	return into
}

func (b *bench) noise() {
	buffer := noiseTerrain(newRaster[int32](standard), 0)
	took := b.beside(func() float64 { return bestOf(10, func() { noiseTerrain(buffer, 1) }) })
	b.timeRow("Noise terrain", took, 0.06, "FastNoise2 0.18 Y (stated)")
}

func (b *bench) hydrology() {
	ground, filled := noiseTerrain(newRaster[int32](standard), 1), newRaster[int32](standard)
	directions, counts := newRaster[uint8](standard), newRaster[int32](standard)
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
	ground := noiseTerrain(newRaster[int32](standard), 1)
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
