package dsl

import (
	"github.com/pcgd/pcgd/internal/hclhook"
	"github.com/pcgd/pcgd/stagegraph"
)

func init() {
	hclhook.DataToJSON = dataToJSON
	hclhook.Gate = func(source, target any) (*stagegraph.Block, stagegraph.Diagnostics) {
		s := source.(*Source)
		return s.gate, s.fillGate(target)
	}
}
