// Probe builds recipes through the root package and prints each world's digest. It is
// small enough to compile for every platform whose digests the tests compare.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/regions"
)

func main() {
	roots := flag.Bool("regions", false, "print the root of each volume's region digests instead")
	flag.Parse()
	for _, path := range flag.Args() {
		recipe, diags := dsl.Load(path, pcgd.Catalog(), nil)
		if recipe == nil {
			log.Fatal(diags)
		}
		w, err := pcgd.Build(context.Background(), recipe)
		if err != nil {
			log.Fatal(err)
		}
		if !*roots {
			fmt.Println(path, w.Digests.World)
			continue
		}
		survey, err := regions.Take(context.Background(), regions.Unedited(w))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path, survey.Root)
	}
}
