package stream_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stream"
)

// A point keeps the tiles around it loaded, however far from the origin it is.
func Example() {
	recipe, diags := dsl.Load("../examples/endless.hcl", pcgd.Catalog(), map[string]string{"side": "257"})
	if recipe == nil {
		log.Fatal(diags)
	}
	s, err := stream.Open(recipe, stream.Options{Plugins: pcgd.Plugins(), MemoryLimit: 256 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	const x, z = -9_000 * fixed.Metre, 70_000 * fixed.Metre
	if err := s.SetPoint("camera", stream.Point{X: x, Z: z, Radius: fixed.Metre}); err != nil {
		fmt.Println(err)
	}
	if err := s.Wait(context.Background()); err != nil { // a game would go on with its frames
		fmt.Println(err)
	}
	fmt.Println(s.Snapshot().Coords())
	fmt.Println(s.Snapshot().Height(x, z))
	// Output:
	// [{-18 136}]
	// 6.229 m solid
}
