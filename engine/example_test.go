package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
)

// Unlike pcgd.Build, this chooses the plugins and the workers, and reports on each stage.
func ExampleBuild() {
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "257"})
	if recipe == nil {
		log.Fatal(diags)
	}
	result, err := engine.Build(context.Background(), recipe, engine.Options{Plugins: pcgd.Plugins(), Workers: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, report := range result.Stages {
		fmt.Println(report.Stage.Name(), "cached:", report.Cached)
	}
	fmt.Println(len(result.World.Tiles), "tile")
	// Output:
	// hills cached: false
	// filled cached: false
	// 1 tile
}

// A build that cannot fit is refused before any stage runs.
func ExampleMemoryError() {
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "4097"})
	if recipe == nil {
		log.Fatal(diags)
	}
	_, err := engine.Build(context.Background(), recipe, engine.Options{Plugins: pcgd.Plugins(), MemoryLimit: 1 << 20})
	if short, ok := errors.AsType[*engine.MemoryError](err); ok {
		fmt.Println("it needs more than", short.Limit, "bytes")
	}
	// Output: it needs more than 1048576 bytes
}
