package examples_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/pcgd/pcgd/examples"
)

func Example() {
	recipe, err := examples.Files.ReadFile("hills.hcl")
	if err != nil {
		log.Fatal(err)
	}
	about, _, _ := strings.Cut(string(recipe), "\n")
	fmt.Println(about)
	// Output: # Rolling hills on the standard 2 km world, with their hollows filled level.
}
