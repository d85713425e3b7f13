// Probe builds recipes through the root package and prints each world's digest. It is
// small enough to compile for every platform whose digests the tests compare.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
)

func main() {
	for _, path := range os.Args[1:] {
		recipe, diags := dsl.Load(path, pcgd.Catalog(), nil)
		if recipe == nil {
			log.Fatal(diags)
		}
		w, err := pcgd.Build(context.Background(), recipe)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path, w.Digests.World)
	}
}
