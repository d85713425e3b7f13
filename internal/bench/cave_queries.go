package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// caveQueries casts rays and sweeps a player from places under a roof, in bricks that have been evaluated.
func (b *bench) caveQueries() {
	b.build("examples/caves.hcl")
	r := must(world.Open(filepath.Join(b.dir, "world")))
	defer func() { _ = r.Close() }()
	f := must(edit.Unedited(edit.NewBase(&r.Manifest, r)).Field(ctx, nil))
	window, _ := f.Plan().Window()

	random, player := rand.New(rand.NewPCG(1, 1)), world.Capsule{Axis: world.Point{Y: fixed.Metre}, Radius: 400}
	between := func(low, high int64) fixed.Length { return fixed.Length(low + random.Int64N(high-low+1)) }
	around := func(p world.Point, n int64) world.Point {
		return world.Point{X: p.X + between(-n, n), Y: p.Y + between(-n, n), Z: p.Z + between(-n, n)}
	}
	var starts []world.Point
	for tries := 0; len(starts) < 200 && tries < 1_000_000; tries++ {
		at := world.Point{X: between(window.Min.X, window.Max.X) * volume.Spacing, Y: between(window.Min.Y, window.Max.Y) * volume.Spacing, Z: between(window.Min.Z, window.Max.Z) * volume.Spacing}
		if f.Buried(at) {
			continue
		}
		if floor, ceiling := f.Clearance(at); floor.Hit && ceiling.Hit {
			if at.Y = floor.End.Y + fixed.Metre; must(f.Sweep(player, at, at)).Depth == 0 {
				starts = append(starts, at)
			}
		}
	}
	if len(starts) == 0 {
		log.Panic("the example has no room for a player")
	}
	show := func(work string, reach int64, drop fixed.Length, move func(from, to world.Point)) {
		ways := make([][2]world.Point, 10_000)
		for i := range ways {
			from := starts[i%len(starts)]
			ways[i] = [2]world.Point{from, around(world.Point{X: from.X, Y: from.Y - drop, Z: from.Z}, reach)}
		}
		took := bestOf(4, func() {
			for _, w := range ways {
				move(w[0], w[1])
			}
		})
		fmt.Printf("| %s | %.1f µs | | | |\n", work, took*1e6/float64(len(ways)))
	}
	show("A ray of 100 m in the caves", 100_000, 0, func(from, to world.Point) { f.Raycast(from, to) })
	show("A ray of 2 km into the caves", 2_000_000, 0, func(from, to world.Point) { f.Raycast(to, from) })
	show("A player's capsule swept 2 m onto a cave's floor", 700, 2*fixed.Metre, func(from, to world.Point) { must(f.Sweep(player, from, to)) })
}
