package client_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/server"
	"github.com/pcgd/pcgd/world"
)

type game struct {
	ground map[world.TileCoord]*world.Tile
}

func (g game) Commit(t *world.Tile) error { g.ground[t.Coord()] = t; return nil }
func (g game) Withdraw(t *world.Tile)     { delete(g.ground, t.Coord()) }

func (g game) Replace(_ *edit.State, tiles []*world.Tile) error {
	for _, t := range tiles {
		g.ground[t.Coord()] = t
	}
	return nil
}

// A game takes four tiles a frame, and asks to be admitted once it has them all.
func Example() {
	conn, stop := connect() // a game calls grpc.NewClient
	defer stop()

	g := game{map[world.TileCoord]*world.Tile{}}
	session := client.Join(context.Background(), conn, client.Options{Game: g})
	defer session.Close()

	for range time.Tick(time.Second / 60) {
		switch session.Tick(0, 0, 4) {
		case client.Queryable:
			_ = session.MarkReady() // if it has ended meanwhile, the next tick says so
		case client.Ready:
			fmt.Println("ready with", len(g.ground), "tiles,", session.Result().Origin)
			return
		case client.Ended:
			fmt.Println(session.Status().Err)
			return
		default:
		}
	}
	// Output: ready with 9 tiles, generated
}

// An edit goes through an editor, and comes back through a replica, as everyone's do.
func ExampleEditor() {
	ctx := context.Background()
	conn, stop := connect()
	defer stop()
	session := client.Join(ctx, conn, client.Options{})
	err := session.Wait(ctx, client.Verified)
	if session.Close(); err != nil {
		fmt.Println(err)
		return
	}
	w := session.Result().World

	editor := client.NewEditor(ctx, conn, client.EditorOptions{Author: "ann"})
	defer editor.Close()
	sent := editor.Send(edit.Request{Op: edit.Crater{X: 100 * fixed.Metre, Z: 80 * fixed.Metre, Radius: 5 * fixed.Metre, Depth: 2 * fixed.Metre}})
	result, err := sent.Wait(ctx) // an *edit.Refusal has the reason
	if err != nil {
		fmt.Println(err)
		return
	}

	replica := client.Follow(ctx, conn, edit.NewBase(&w.Manifest, w), client.FollowOptions{})
	defer replica.Close()
	state, err := replica.Wait(ctx, result.Revision)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("revision", state.Revision(), state.Digest() == result.State)
	// Output: revision 1 true
}

// connect stands in for pcgd serve.
func connect() (conn grpc.ClientConnInterface, stop func()) {
	ctx := context.Background()
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "769"})
	if recipe == nil {
		log.Fatal(diags)
	}
	s := must(server.New(server.Options{}))
	must(s.Host(ctx, must(pcgd.Build(ctx, recipe)), server.Hosting{}))
	return s.Conn(), s.Close
}
