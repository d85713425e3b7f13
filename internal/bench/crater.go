package main

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// crater times an edit on the corner of four loaded tiles, from its request to a query that sees it.
func (b *bench) crater() {
	w := noiseWorld()
	state := edit.Unedited(edit.NewBase(&w.Manifest, w))
	ground := must(edit.NewGround(ctx, state, edit.GroundOptions{}))
	defer ground.Close()
	took := b.beside(func() float64 {
		authority := must(edit.NewAuthority(ctx, state, edit.Options{Committed: func(c edit.Commit) { check(ground.Show(ctx, c.State)) }}))
		check(ground.Show(ctx, state))
		var times []float64
		for corner := range fixed.Length(49) {
			x, z := (1+corner%7*2)*256*standard.Spacing, (1+corner/7*2)*256*standard.Spacing
			check(ground.Anchor("player", x, z, 100*fixed.Metre))
			check(ground.Wait(ctx))
			before, _ := ground.View().Height(x, z, edit.Modified, edit.ExactOnly)
			times = append(times, seconds(func() {
				must(authority.Submit(ctx, edit.Request{Author: fmt.Sprint("player", corner), Op: edit.Crater{X: x, Z: z, Radius: 10 * fixed.Metre, Depth: 3 * fixed.Metre, Rim: 500}}))
				if after, precision := ground.View().Height(x, z, edit.Modified, edit.ExactOnly); precision != edit.Exact || after >= before {
					log.Panicf("the crater at %+v does not show", world.Point{X: x, Z: z})
				}
			}))
		}
		return median(times)
	})
	b.timeRow(fmt.Sprintf("A 10 m crater on four tiles, from its request to a query, %.2f ms", took*1e3), took, 0.002, "")
}
