package stagegraph_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// TestMain fixes the properties' seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	_ = flag.Set("rapid.checks", "40") // each check loads up to 30 recipes
	os.Exit(m.Run())
}

type idle struct{}

func (idle) Run(context.Context, *stage.Env) error { return nil }

type site struct {
	X int64 `column:"x"`
}

func (site) RecordType() string { return "sites@1" }

type ground struct {
	idle
	In     field.Height   `input:"height,optional,main"`
	Sites  []site         `input:"sites,optional"`
	Flow   field.Count    `input:"flow,optional"`
	Size   fixed.Length   `param:"size" default:"2"`
	Steps  []fixed.Length `param:"steps" default:"[]"`
	File   stage.Asset    `param:"file,optional"`
	Format string         `param:"format" default:"auto" infer:"file \\.(raw)$=$1"`
	Rules  []struct {
		ID   uint32
		Size fixed.Length `param:"size" default:"2"`
		In   field.Height `input:"height,optional"`
	} `param:"rule"`
	Height field.Height `output:"height"`
	Count  field.Count  `output:"count"`
}

type picker struct {
	idle
	In    field.Height `input:"height,optional"`
	Size  fixed.Length `param:"size" default:"2"`
	Sites []site       `output:"sites"`
}

// newCatalog returns the same stages as the built-in plugin "t" and the outside plugin "x".
func newCatalog() (catalog stagegraph.Catalog) {
	for _, name := range []string{"t", "x"} {
		p := stage.Plugin{Name: name, Version: "1.0", Stages: []stage.Definition{
			stage.Define[ground](stage.Info{Name: "ground", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise}}),
			stage.Define[ground](stage.Info{Name: "ground", Version: 2}),
			stage.Define[ground](stage.Info{Name: "blur", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Param: "size"}}),
			stage.Define[picker](stage.Info{Name: "picker", Version: 1, Decides: true}),
			stage.Define[picker](stage.Info{Name: "picker", Version: 2, Decides: true}),
		}}
		catalog = append(catalog, stagegraph.Provider{Name: name, Description: p.Description(), Outside: name == "x"})
	}
	return catalog
}

var catalog = newCatalog()

type failer interface{ Fatalf(string, ...any) }

// load writes files into dir, and loads the one named r.hcl.
func load(t failer, dir string, files map[string]string, c stagegraph.Catalog) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return dsl.Load(filepath.Join(dir, "r.hcl"), c, nil)
}
