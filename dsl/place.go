package dsl

import "github.com/pcgd/pcgd/stagegraph"

// Place returns where a block is declared, such as ("stage", "hills") or ("domain", ""), or else the recipe's file.
func (s *Source) Place(blockType, label string) stagegraph.Pos {
	for _, b := range s.spec.Blocks {
		if b.Type == blockType && b.Label == label {
			return b.Pos
		}
	}
	return stagegraph.Pos{File: s.spec.File}
}
