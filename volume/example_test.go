package volume_test

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// A room is cut under level ground. Load gives the plan of a built world.
func Example() {
	room := ops.Operator{
		Op: ops.Subtract, Shape: ops.Box,
		X: []fixed.Length{16 * fixed.Metre}, Y: []fixed.Length{-8 * fixed.Metre}, Z: []fixed.Length{16 * fixed.Metre},
		HalfX: 5 * fixed.Metre, HalfY: 2 * fixed.Metre, HalfZ: 5 * fixed.Metre,
	}
	plan, err := volume.Compile([]ops.Operator{room})
	if err != nil {
		log.Fatal(err)
	}
	f := plan.Over(level(), nil)

	at := world.Point{X: 16 * fixed.Metre, Y: -8 * fixed.Metre, Z: 16 * fixed.Metre}
	floor, ceiling := f.Clearance(at)
	fmt.Println("floor", floor.End.Y, "ceiling", ceiling.End.Y)
	at.Y = -3 * fixed.Metre
	fmt.Println("above it is rock:", f.Buried(at))
	// Output:
	// floor -10.001 m ceiling -5.999 m
	// above it is rock: true
}

// level is a square of ground at height 0, 32 m a side. A game takes its snapshot from a world or a stream.
func level() *world.Snapshot {
	lattice := world.Lattice{Spacing: fixed.Metre, Tile: 32}
	tile, err := world.NewTile(lattice, world.TileCoord{}, 33, 33, make([]int32, 33*33), world.Cover{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := world.NewSnapshot(lattice)
	if err == nil {
		s, err = s.With(tile)
	}
	if err != nil {
		log.Fatal(err)
	}
	return s
}
