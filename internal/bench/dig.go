package main

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// dig times a dig on the corner of four loaded tiles, from its request to a raycast that sees it.
func (b *bench) dig() {
	w := noiseWorld()
	state := edit.Unedited(edit.NewBase(&w.Manifest, w))
	ground := must(edit.NewGround(ctx, state, edit.GroundOptions{}))
	defer ground.Close()
	const radius = 10 * fixed.Metre
	took := b.beside(func() float64 {
		authority := must(edit.NewAuthority(ctx, state, edit.Options{Committed: func(c edit.Commit) { check(ground.Show(ctx, c.State)) }}))
		check(ground.Show(ctx, state))
		var times []float64
		for corner := range fixed.Length(49) {
			at := world.Point{X: (1 + corner%7*2) * 256 * standard.Spacing, Z: (1 + corner/7*2) * 256 * standard.Spacing}
			check(ground.Anchor("player", at.X, at.Z, 100*fixed.Metre))
			check(ground.Wait(ctx))
			at.Y, _ = ground.View().Height(at.X, at.Z, edit.Modified, edit.ExactOnly)
			above, below := at, at
			above.Y, below.Y = at.Y+2*radius, at.Y-2*radius
			times = append(times, seconds(func() {
				must(authority.Submit(ctx, edit.Request{Author: fmt.Sprint("player", corner), Op: edit.Dig{From: at, To: at, Radius: radius}}))
				if ray := ground.View().Field().Raycast(above, below); !ray.Hit || ray.End.Y > at.Y-radius+fixed.Metre {
					log.Panicf("the dig at %+v does not show: %+v", at, ray)
				}
			}))
		}
		return median(times)
	})
	b.timeRow(fmt.Sprintf("A 10 m dig on four tiles, from its request to a raycast, %.2f ms", took*1e3), took, 0.002, "")
}
