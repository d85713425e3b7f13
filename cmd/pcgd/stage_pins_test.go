package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// withEveryOutput makes no output optional, so that those which no recipe reads are computed too.
func withEveryOutput(plugins []engine.Plugin) []engine.Plugin {
	for i := range plugins {
		schemas := slices.Clone(plugins[i].Description.Schemas)
		for j, s := range schemas {
			schemas[j].Outputs, schemas[j].Params = slices.Clone(s.Outputs), slices.Clone(s.Params)
			for k := range s.Outputs {
				schemas[j].Outputs[k].Optional = false
			}
			for k, p := range s.Params {
				if p.RowOutput != nil {
					schemas[j].Params[k].RowOutput = &stage.Output{Port: p.RowOutput.Port}
				}
			}
		}
		plugins[i].Description.Schemas = schemas
	}
	return plugins
}

func TestEveryStageVersionKeepsItsOutputs(t *testing.T) {
	dir, names := matrix(t)
	plugins := withEveryOutput(pcgd.Plugins())
	var now []pin
	seen := map[string]bool{}
	for _, name := range names {
		recipe, diags := dsl.Load(filepath.Join(dir, name), pcgd.Catalog(), nil)
		if recipe == nil {
			t.Fatal(diags)
		}
		var lock sync.Mutex
		outputs := map[uint32]map[string]digest.Digest{}
		for _, s := range recipe.Plan.Stages {
			outputs[s.ID] = map[string]digest.Digest{}
		}
		// After a rejected seed, the attempt that passes writes last.
		trace := func(s *stagegraph.Stage, output stage.Named) {
			lock.Lock()
			defer lock.Unlock()
			outputs[s.ID][output.Name] = digest.Of(output.Data)
		}
		if _, err := engine.Build(t.Context(), recipe, engine.Options{Plugins: plugins, Trace: trace}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, s := range recipe.Plan.Stages {
			for _, output := range slices.Sorted(maps.Keys(outputs[s.ID])) {
				now = append(now, pin{fmt.Sprintf("%v %s %s.%s", s.Uses, name, s.Name(), output), outputs[s.ID][output].String()})
				seen[s.Uses.String()+" "+output] = true
			}
		}
	}
	for _, uses := range pcgd.Catalog().Uses() {
		_, _, schema, _ := pcgd.Catalog().Find(uses.String())
		for _, output := range schema.Outputs {
			if !seen[uses.String()+" "+output.Name] {
				t.Errorf("no recipe in testdata/matrix computes the output %q of %v", output.Name, uses)
			}
		}
	}
	holdToPins(t, "testdata/stage_outputs.txt", now, "In each recipe, look at the first stage named, since the rest may only read from it. "+
		"Give a changed stage a new version, and add to the recipes of testdata/matrix rather than change them.")
}

func schemaPins(uses string, s *stage.Schema) []pin {
	pins := []pin{{uses + " stage", fmt.Sprintf("extent %d, decides %v, first output %s", s.Reach.Extent, s.Decides, s.Outputs[0].Name)}}
	for _, o := range s.Outputs {
		pins = append(pins, pin{uses + " output " + o.Name, o.Port.String()})
	}
	return append(pins, paramPins(uses, "", s.Params)...)
}

func paramPins(uses, table string, params []stage.Param) (pins []pin) {
	var required []string
	for _, p := range params {
		facts := []string{p.Type.String()}
		note := func(applies bool, format string, args ...any) {
			if applies {
				facts = append(facts, fmt.Sprintf(format, args...))
			}
		}
		note(len(p.Dims) > 0, "lists %v", p.Dims)
		note(p.Default != nil, "default %v", p.Default)
		note(p.Type == stage.TypeInput, "%v", p.Port)
		note(p.Main, "main")
		note(p.Native, "native")
		if p.RowOutput != nil {
			note(true, "each outputs %v", p.RowOutput.Port)
		}
		name := table + p.Name
		pins = append(pins, pin{uses + " parameter " + name, strings.Join(facts, ", ")})
		switch bounds := uses + " bounds " + name; {
		case p.Type == stage.TypeTable:
			pins = append(pins, paramPins(uses, name+".", p.Fields)...)
		case len(p.Choices) > 0:
			pins = append(pins, pin{bounds, "one of " + strings.Trim(fmt.Sprintf("%q", p.Choices), "[]")})
		case p.Type == stage.TypeText:
			pins = append(pins, pin{bounds, "any text"})
		case p.Type.Unit() != 0:
			pins = append(pins, pin{bounds, fmt.Sprintf("from %d to %d", p.Min, p.Max)})
		}
		if p.Required {
			required = append(required, p.Name)
		}
	}
	// One pin for them all, since a new required parameter would break every recipe.
	slices.Sort(required)
	return append(pins, pin{uses + " required " + table + "*", cmp.Or(strings.Join(required, " "), "none")})
}

func TestEveryStageVersionKeepsItsSchema(t *testing.T) {
	var now []pin
	for _, uses := range pcgd.Catalog().Uses() {
		_, _, schema, _ := pcgd.Catalog().Find(uses.String())
		now = append(now, schemaPins(uses.String(), schema)...)
	}
	holdToPins(t, "testdata/stage_schemas.txt", now, "A released stage may gain outputs, optional parameters, choices and range. Anything else needs a new version.")
}

func TestPinsAllowOnlyAdditions(t *testing.T) {
	released := func() *stage.Schema {
		return &stage.Schema{Outputs: []stage.Output{{Name: "height"}}, Params: []stage.Param{
			{Name: "depth", Type: stage.TypeLength, Default: stage.Number{Type: stage.TypeLength, Int: 5}, Min: -2, Max: 9},
			{Name: "rows", Type: stage.TypeTable, Fields: []stage.Param{{Name: "shape", Type: stage.TypeText, Required: true, Choices: []string{"a", "b"}}}},
		}}
	}
	for name, c := range map[string]struct {
		allowed bool
		change  func(*stage.Schema)
	}{
		"wider":         {true, func(s *stage.Schema) { s.Params[0].Min-- }},
		"a choice more": {true, func(s *stage.Schema) { s.Params[1].Fields[0].Choices = []string{"a", "c", "b"} }},
		"an option":     {true, func(s *stage.Schema) { s.Params = append(s.Params, stage.Param{Name: "new"}) }},
		"an output":     {true, func(s *stage.Schema) { s.Outputs = append(s.Outputs, stage.Output{Name: "new"}) }},
		"a higher min":  {false, func(s *stage.Schema) { s.Params[0].Min++ }},
		"a lower max":   {false, func(s *stage.Schema) { s.Params[0].Max-- }},
		"a choice less": {false, func(s *stage.Schema) { s.Params[1].Fields[0].Choices = []string{"a", "c"} }},
		"a default":     {false, func(s *stage.Schema) { s.Params[0].Default = stage.Number{Type: stage.TypeLength, Int: 6} }},
		"a type":        {false, func(s *stage.Schema) { s.Params[0].Type = stage.TypeRatio }},
		"a name":        {false, func(s *stage.Schema) { s.Params[0].Name = "new" }},
		"a requirement": {false, func(s *stage.Schema) { s.Params = append(s.Params, stage.Param{Name: "new", Required: true}) }},
	} {
		changed := released()
		c.change(changed)
		broken, unpinned := comparePins(schemaPins("p/t@1", released()), schemaPins("p/t@1", changed))
		if (len(broken) == 0) != c.allowed || c.allowed && len(unpinned) == 0 {
			t.Errorf("%s: broken %q, unpinned %v", name, broken, unpinned)
		}
	}
}
