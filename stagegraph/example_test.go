package stagegraph_test

import (
	"fmt"
	"log"
	"math/big"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/stagegraph"
)

// A plan travels as canonical bytes, which a program reads without HCL.
func ExampleDecode() {
	recipe, diags := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "513"})
	if recipe == nil {
		log.Fatal(diags)
	}
	plan, err := stagegraph.Decode(recipe.Plan.Encode())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range plan.Stages {
		fmt.Println(s.ID, s.Uses, s.Owner)
	}
	fmt.Println(plan.SourceDigest() == recipe.Plan.SourceDigest())
	// Output:
	// 10 macro/noise@1 morphology
	// 20 drainage/fill@1 drainage
	// true
}

func ExampleDiff() {
	low, _ := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"relief": "50"})
	high, _ := dsl.Load("../examples/hills.hcl", pcgd.Catalog(), map[string]string{"relief": "300"})
	for _, d := range stagegraph.Diff(low.Plan, high.Plan) {
		fmt.Printf("%s: %s\n", d.Layer, d.What)
	}
	// Output: recipe: stage "hills" (id 10): amplitude changes from 50 to 300
}

// A program with a recipe format of its own writes the blocks that HCL would give.
func ExampleCompile() {
	number := func(n int64) *big.Rat { return big.NewRat(n, 1) }
	land := stagegraph.String{Text: "land"}
	recipe, diags := stagegraph.Compile(stagegraph.Spec{Blocks: []stagegraph.Block{
		{Type: "recipe", Label: "mine", Attrs: []stagegraph.Attr{{Name: "owners", Value: []any{land}}}},
		{Type: "domain", Attrs: []stagegraph.Attr{
			{Name: "samples", Value: []any{number(129), number(65)}}, {Name: "spacing", Value: big.NewRat(1, 2)},
		}},
		{Type: "stage", Label: "hills", Attrs: []stagegraph.Attr{
			{Name: "uses", Value: stagegraph.String{Text: "macro/noise@1"}}, {Name: "id", Value: number(1)}, {Name: "owner", Value: land},
			{Name: "amplitude", Value: number(20)}, {Name: "wavelength", Value: number(50)},
		}},
		{Type: "output", Attrs: []stagegraph.Attr{{Name: "height", Value: stagegraph.Reference{Stage: "hills", Output: "height"}}}},
	}}, pcgd.Catalog(), nil)
	if recipe == nil {
		log.Fatal(diags)
	}
	fmt.Println(recipe.Plan.Domain.Grid)
	// Output: 129 × 65 at 0.5 m
}
