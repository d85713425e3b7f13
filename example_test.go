package pcgd_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
)

// A game server builds its world, orders its players' edits, and answers queries on the edited ground.
func Example_gameServer() {
	ctx, check := context.Background(), func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	recipe, diags := dsl.Load("examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "513"})
	check(diags.Err())
	w, err := pcgd.Build(ctx, recipe)
	check(err)
	unedited := edit.Unedited(edit.NewBase(&w.Manifest, w))
	authority, err := edit.NewAuthority(ctx, unedited, edit.Options{Rules: edit.DefaultRules()})
	check(err)
	ground, err := edit.NewGround(ctx, unedited, edit.GroundOptions{})
	check(err)
	defer ground.Close()

	const x, z = 100 * fixed.Metre, 80 * fixed.Metre
	check(ground.Anchor("ann", x, z, 50*fixed.Metre)) // keeps the ground around a player loaded
	check(ground.Wait(ctx))
	crater := edit.Crater{X: x, Z: z, Radius: 8 * fixed.Metre, Depth: 3 * fixed.Metre}
	for _, op := range []edit.Op{crater, edit.Undo{}, edit.Undo{}} { // as a player sends them
		if _, err := authority.Submit(ctx, edit.Request{Author: "ann", Op: op}); err != nil {
			fmt.Println("refused:", err)
		}
		check(ground.Show(ctx, authority.State()))
		fmt.Println(ground.View().Height(x, z, edit.Modified, edit.Best)) // never blocks
	}
	// Output:
	// 19.468 m exact
	// 22.468 m exact
	// refused: ann has nothing to undo among their last 256 edits
	// 22.468 m exact
}

// A client that has only a manifest makes the world again, and so proves that it holds the same bytes.
func ExampleRebuild() {
	ctx := context.Background()
	recipe, diags := dsl.Load("examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "257"})
	if recipe == nil {
		log.Fatal(diags)
	}
	theirs, err := pcgd.Build(ctx, recipe)
	if err != nil {
		log.Fatal(err)
	}
	ours, err := pcgd.Rebuild(ctx, &theirs.Manifest, nil)
	if err != nil {
		log.Fatal(err) // a *pcgd.MismatchError says what differs
	}
	fmt.Println(ours.Digests == theirs.Digests)
	// Output: true
}
