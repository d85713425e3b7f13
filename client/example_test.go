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
	session := client.Join(context.Background(), conn, client.Options{
		Game:   g,
		Faults: client.Faults{Tamper: []world.TileCoord{{X: 1, Z: 2}}},
	})
	defer session.Close()

	for range time.Tick(time.Second / 60) {
		switch session.Tick(0, 0, 4) {
		case client.Queryable:
			_ = session.MarkReady() // if it has ended meanwhile, the next tick says so
		case client.Ready:
			fmt.Println("ready with", len(g.ground), "tiles; repaired", session.Result().Repaired)
			return
		case client.Ended:
			fmt.Println(session.Status().Err)
			return
		default:
		}
	}
	// Output: ready with 9 tiles; repaired [tile (1, 2)]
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
