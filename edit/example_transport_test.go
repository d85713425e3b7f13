package edit_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// meadow is 128 m of level ground. A game gets its world from pcgd.Build, world.Open or a join.
func meadow() *edit.Base {
	grid := field.Grid{Cols: 257, Rows: 257, Spacing: 500}
	w, err := world.New(context.Background(), 1, world.Parts{
		Plan:   &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: grid, Tile: 64}},
		Ground: field.Raster[int32]{Grid: grid, Values: make([]int32, grid.Len())},
	})
	orPanic(err)
	return edit.NewBase(&w.Manifest, w)
}

func orPanic(err error) {
	if err != nil {
		panic(err)
	}
}

// An author blasts a crater and takes it back.
func Example() {
	ctx, unedited := context.Background(), edit.Unedited(meadow())
	authority, err := edit.NewAuthority(ctx, unedited, edit.Options{Rules: edit.DefaultRules()})
	orPanic(err)

	const x, z = 60 * fixed.Metre, 40 * fixed.Metre
	for _, op := range []edit.Op{edit.Crater{X: x, Z: z, Radius: 10 * fixed.Metre, Depth: 3 * fixed.Metre, Rim: 700}, edit.Undo{}} {
		result, err := authority.Submit(ctx, edit.Request{Author: "ann", Op: op})
		orPanic(err)
		ground, err := authority.State().Snapshot(ctx, edit.Modified, nil)
		orPanic(err)
		height, _ := ground.Height(x, z)
		fmt.Printf("revision %d: %d mm, unedited %v\n", result.Revision, height, result.State == unedited.Digest())
	}
	// Output:
	// revision 1: -3000 mm, unedited false
	// revision 2: 0 mm, unedited true
}

// A game carries records over its own ordered, reliable channel.
func ExampleEncoder() {
	ctx := context.Background()

	// The server packs each accepted edit, and sends the batch with its next tick.
	var encoder edit.Encoder
	var batch []byte
	authority, err := edit.NewAuthority(ctx, edit.Unedited(meadow()), edit.Options{
		Rules:     edit.DefaultRules(),
		Committed: func(c edit.Commit) { batch = encoder.Append(batch, c.Record) },
	})
	orPanic(err)
	for step := range fixed.Length(15) {
		brush := edit.Brush{Tool: edit.Raise, X: 20_000 + 400*step, Z: 30_000, Radius: 4000, Amount: 100}
		_, err := authority.Submit(ctx, edit.Request{Author: "ann", Op: brush, Continues: step > 0})
		orPanic(err)
	}

	// The player applies them in order.
	var decoder edit.Decoder
	state := edit.Unedited(meadow())
	records, err := decoder.Decode(batch)
	orPanic(err)
	for _, r := range records {
		state, err = state.Apply(ctx, r)
		orPanic(err)
	}
	fmt.Println(len(records), "steps in", len(batch), "bytes; the same:", state.Digest() == authority.State().Digest())
	// Output: 15 steps in 73 bytes; the same: true
}

// A player who is late, returning or adrift catches up in three messages.
func ExampleState_Update() {
	ctx := context.Background()
	authority, err := edit.NewAuthority(ctx, edit.Unedited(meadow()), edit.Options{Rules: edit.DefaultRules()})
	orPanic(err)
	_, err = authority.Submit(ctx, edit.Request{Author: "ann", Op: edit.Crater{X: 9000, Z: 9000, Radius: 4000, Depth: 1000}})
	orPanic(err)
	server, player := authority.State(), edit.Unedited(meadow())

	inventory, err := player.Inventory(server.Outline())
	orPanic(err)
	var update bytes.Buffer
	orPanic(server.WriteUpdate(&update, inventory, world.Point{X: 5000, Z: 5000}))
	player, err = player.Update(&update, nil)
	orPanic(err)
	fmt.Println("revision", player.Revision(), "the same:", player.Digest() == server.Digest())
	// Output: revision 1 the same: true
}
