package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func noiseWorld() *world.World {
	ground := noiseTerrain(kernel.New[int32](standard), 1)
	plan := &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: standard, Tile: 256}}
	return must(world.New(ctx, 1, world.Parts{Plan: plan, Ground: ground, Range: must(world.RangeOf(ctx, 1, ground.Values))}))
}

// queries asks at random places all over noise terrain, so that most questions miss the caches.
func (b *bench) queries() {
	s, random := must(noiseWorld().Snapshot(ctx, nil)), rand.New(rand.NewPCG(1, 1))

	const margin = 100 * fixed.Metre
	within := func(n fixed.Length) fixed.Length { return fixed.Length(random.Int64N(int64(n))) }
	side, _ := standard.Position(field.Sample{Col: standard.Cols - 1})
	eye := func(x, z fixed.Length) world.Point {
		y, _ := s.Height(x, z)
		return world.Point{X: x, Y: y + 1700, Z: z}
	}
	places := make([]world.Elevation, 2_000_000)
	for i := range places {
		places[i] = world.Elevation{X: within(side), Z: within(side)}
	}
	// A ray from one player's eye toward another's stays near the ground, which is the hard case.
	rays := make([][2]world.Point, 200_000)
	for i := range rays {
		from := eye(margin+within(side-2*margin), margin+within(side-2*margin))
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		x, z := float64(margin)*cos, float64(margin)*sin
		y := float64(eye(from.X+fixed.Length(x), from.Z+fixed.Length(z)).Y - from.Y)
		k := float64(margin) / math.Hypot(float64(margin), y)
		rays[i] = [2]world.Point{from, {X: from.X + fixed.Length(k*x), Y: from.Y + fixed.Length(k*y), Z: from.Z + fixed.Length(k*z)}}
	}

	each := func(n int, work func()) float64 {
		return b.beside(func() float64 { return bestOf(3, work) }) / float64(n)
	}
	oneACall := func() {
		for _, p := range places {
			s.Height(p.X, p.Z)
		}
	}
	took := each(len(places), oneACall)
	b.timeRow(fmt.Sprintf("20 million height queries, one a call, %.0f ns each", took*1e9), 20e6*took, 1, "")
	took = each(len(places), func() { s.Heights(places) })
	b.timeRow(fmt.Sprintf("20 million height queries, many a call, %.0f ns each", took*1e9), 20e6*took, 1, "")

	// Players walk, so a game asks near where it asked a moment ago.
	const players, stride = 1000, fixed.Metre / 10
	for i := players; i < len(places); i++ {
		last := places[i-players]
		places[i].X, places[i].Z = (last.X+stride)%side, (last.Z+within(stride))%side
	}
	took = each(len(places), oneACall)
	b.timeRow(fmt.Sprintf("20 million height queries, one a call, under 1,000 players who run, %.0f ns each", took*1e9), 20e6*took, 1, "")

	var hits int
	took = each(len(rays), func() {
		hits = 0
		for _, r := range rays {
			if s.Raycast(r[0], r[1]).Hit {
				hits++
			}
		}
	})
	b.timeRow(fmt.Sprintf("500,000 raycasts of 100 m at eye level, %.2f µs each; %d%% hit", took*1e6, 100*hits/len(rays)), 500e3*took, 1, "")

	steps := rays[:20_000]
	took = each(len(steps), func() {
		for _, r := range steps {
			to := world.Point{X: r[0].X + (r[1].X-r[0].X)/100, Y: r[0].Y - 2*fixed.Metre, Z: r[0].Z + (r[1].Z-r[0].Z)/100}
			must(s.Sweep(world.Capsule{Axis: world.Point{Y: fixed.Metre}, Radius: 400}, r[0], to))
		}
	})
	fmt.Printf("| A player's capsule swept 2 m onto the ground | %.1f µs | | | |\n", took*1e6)
}
