package meshing_test

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

func ExampleMesher_Build() {
	var mesher meshing.Mesher
	var mesh meshing.Mesh // its buffers are reused
	for _, detail := range []meshing.Detail{{Step: 1}, {Step: 4}} {
		if err := mesher.Build(&mesh, levelGround(), world.TileCoord{}, meshing.Options{Detail: meshing.Everywhere(detail)}); err != nil {
			log.Fatal(err)
		}
		fmt.Println("step", detail.Step, "has", len(mesh.Positions)/3, "vertices and", len(mesh.Indices)/3, "triangles")
	}
	// Output:
	// step 1 has 1089 vertices and 2048 triangles
	// step 4 has 81 vertices and 128 triangles
}

// levelGround is a square of ground at height 0, 32 m a side. A game takes its snapshot from a world or a stream.
func levelGround() *world.Snapshot {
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
