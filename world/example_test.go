package world_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

func hills() *world.World {
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "513"})
	if recipe == nil {
		log.Fatal(diags)
	}
	w, err := pcgd.Build(context.Background(), recipe)
	if err != nil {
		log.Fatal(err)
	}
	return w
}

// A tool reads one tile of a saved world, and no other page.
func ExampleOpen() {
	dir, err := os.MkdirTemp("", "hills")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := hills().Save(context.Background(), dir, world.SaveOptions{}); err != nil {
		fmt.Println(err)
		return
	}

	r, err := world.Open(dir)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() { _ = r.Close() }()
	codes, err := r.Tile(world.TileCoord{X: 1})
	if err != nil {
		fmt.Println(err) // it wraps world.ErrDamaged if the page is not what was saved
		return
	}
	fmt.Println(codes.Grid, "starts at", r.Height(codes.Values[0]), "mm")
	// Output: 257 × 257 at 0.5 m from (128 m, 0 m) starts at 28117 mm
}

func ExampleSnapshot() {
	s, err := hills().Snapshot(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	const x, z = 128 * fixed.Metre, 0
	fmt.Println(s.Height(x, z))
	trace := s.Raycast(world.Point{X: x, Y: 500 * fixed.Metre, Z: z}, world.Point{X: x, Y: -500 * fixed.Metre, Z: z})
	fmt.Println("a ray from above stops at", trace.Point.Y)
	_, ground := s.Height(-x, z)
	fmt.Println("beyond the edge:", ground)
	// Output:
	// 28.117 m solid
	// a ray from above stops at 28.117 m
	// beyond the edge: absent
}
