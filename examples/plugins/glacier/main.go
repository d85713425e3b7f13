// Glacier is an outside plugin whose one stage widens river valleys into glacial troughs.
package main

import (
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

func main() {
	serve.Main(&stage.Plugin{Name: "glacier", Version: "0.1", Stages: []stage.Definition{troughV1}})
}
