package layout_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/layout"
)

// A game puts its own things where the layout says.
func Example() {
	recipe, diags := dsl.Load("../examples/caves.hcl", pcgd.Catalog(), map[string]string{"side": "129"})
	if recipe == nil {
		log.Fatal(diags)
	}
	w, err := pcgd.Build(context.Background(), recipe)
	if err != nil {
		log.Fatal(err)
	}
	for _, room := range w.Gameplay().Rooms {
		if room.Role == layout.RoleRoom {
			fmt.Println("room", room.ID, "has its floor at", room.Y)
		}
	}
	// Output:
	// room 3 has its floor at 56.3 m
	// room 4 has its floor at 49.882 m
	// room 5 has its floor at 46.704 m
	// room 6 has its floor at 50.678 m
}
