package serve_test

import (
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

// This is all of a plugin's main function. It has no output to check, since it serves until pcgd is done with it.
func ExampleMain() {
	var stages []stage.Definition // each from stage.Define
	serve.Main(&stage.Plugin{Name: "mine", Version: "0.1", Stages: stages})
}
