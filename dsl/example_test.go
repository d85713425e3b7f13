package dsl_test

import (
	"fmt"
	"log"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
)

func ExampleLoad() {
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "1025"})
	if recipe == nil {
		log.Fatal(diags)
	}
	fmt.Println(recipe.Name, "has seed", recipe.Seed, "and is", recipe.Plan.Domain.Grid)

	_, diags = dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"relief": "5000"})
	fmt.Println(diags[0].Message)
	// Output:
	// hills has seed 11 and is 1025 × 1025 at 0.5 m
	// variable "relief" is 5000, which is out of range; its max is 1000
}

func ExampleFormat() {
	formatted, diags := dsl.Format("domain.hcl", []byte("domain {\nsamples=[513,513]\ntile=128\n}"))
	if diags != nil {
		log.Fatal(diags)
	}
	fmt.Printf("%s", formatted)
	// Output:
	// domain {
	//   samples = [513, 513]
	//   tile    = 128
	// }
}
