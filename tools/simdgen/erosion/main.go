// Erosion writes the vector code of internal/streampower or of plugins/erosion, as -pkg says.
// Each kernel follows the Go function that it is named after.
package main

import (
	"flag"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	flag.Parse()
	if flag.Lookup("pkg").Value.String() == "erosion" {
		shed()
	} else {
		choose()
		rises()
		lower()
		creep()
		rims()
		bilinear()
	}
	build.Generate()
}
