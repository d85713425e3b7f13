package dsl

import (
	"slices"
	"sync"

	"github.com/pcgd/pcgd/stagegraph"
)

// Source is a recipe that has been read and evaluated, and has yet to meet the plugins that it names.
// Its plugin and gate blocks enter no digest.
type Source struct {
	sources map[string][]byte
	spec    stagegraph.Spec
	whole   bool // the specification is complete
	diags   stagegraph.Diagnostics
	plugins []Plugin
	gate    *stagegraph.Block

	variables []Variable
	tried     []string // the recipe's files, read or not
	assets    sync.Map // the paths that Compile has tried
}

// Read reads the recipe at path. vars overrides its variables, each as it would be typed after
// --var. Compile reports its mistakes.
func Read(path string, vars map[string]string) *Source {
	l := &loader{sources: map[string][]byte{}, reading: map[string]bool{}}
	l.read(path, stagegraph.Pos{File: path})
	s := &Source{sources: l.sources, spec: stagegraph.Spec{File: path}}
	// After a syntax error, whatever else could be said would be a guess.
	if !l.diags.HasErrors() {
		s.spec, s.whole = l.evaluate(path, vars)
	}
	s.diags, s.variables, s.tried = l.diags, l.declared, l.tried
	for i, b := range s.spec.Blocks {
		switch {
		case b.Type == "plugin":
			s.declarePlugin(b)
		case b.Type == "gate" && s.gate != nil:
			s.diags.Errorf(b.Pos, "a second gate block; merge it into the one at %v", s.gate.Pos)
		case b.Type == "gate":
			s.gate = &s.spec.Blocks[i]
		}
	}
	return s
}

// Paths lists, in order, every file that Read and Compile have read or failed to read: what to
// watch for a change.
func (s *Source) Paths() []string {
	paths := slices.Clone(s.tried)
	s.assets.Range(func(path, _ any) bool {
		paths = append(paths, path.(string))
		return true
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Variables lists the variables as they are declared, and reports false if a mistake kept them from being read.
func (s *Source) Variables() ([]Variable, bool) { return s.variables, s.whole }

// Diagnostics returns the mistakes that show without a catalog.
func (s *Source) Diagnostics() stagegraph.Diagnostics { return s.Quote(slices.Clone(s.diags)) }

// Quote puts diagnostics about the recipe in a stable order, and gives each its line of source.
func (s *Source) Quote(diags stagegraph.Diagnostics) stagegraph.Diagnostics {
	return (&loader{sources: s.sources, diags: diags}).report()
}

// Compile checks the recipe against a catalog. The recipe is nil if any diagnostic is an error.
func (s *Source) Compile(catalog stagegraph.Catalog) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	if !s.whole {
		return nil, s.Diagnostics()
	}
	recipe, more := stagegraph.Compile(s.spec, catalog, func(path stagegraph.String) ([]byte, error) {
		s.assets.Store(resolvePath(path), true)
		return readAsset(path)
	})
	if s.diags.HasErrors() {
		recipe = nil
	}
	return recipe, s.Quote(slices.Concat(s.diags, more))
}

func (s *Source) fillGate(target any) stagegraph.Diagnostics {
	block := stagegraph.Block{Type: "gate", Pos: stagegraph.Pos{File: s.spec.File}}
	if s.gate != nil {
		block = *s.gate
	}
	return s.Quote(stagegraph.Fill(block, target, readAsset))
}
