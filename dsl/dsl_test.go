package dsl

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

type idle struct{}

func (idle) Run(context.Context, *stage.Env) error { return nil }

type hills struct {
	idle
	In        field.Height `input:"height,optional,main"`
	Amplitude fixed.Length `param:"amplitude" default:"100" min:"0" max:"10000"`
	Gain      fixed.Ratio  `param:"gain" default:"0.5" min:"0" max:"1"`
	Turn      fixed.Angle  `param:"turn" default:"0"`
	Octaves   int          `param:"octaves" default:"8" min:"1" max:"16"`
	Style     string       `param:"style" default:"soft" choices:"soft ridged"`
	Note      string       `param:"note" default:""`
	File      stage.Asset  `param:"file,optional"`
	Regions   []struct {
		ID   uint32
		At   [2]fixed.Length `param:"at"`
		Mask field.Mask      `input:"mask,optional"`
	} `param:"region"`
	Height field.Height `output:"height"`
	Steep  field.Mask   `output:"steep"`
}

var catalog = stagegraph.Catalog{{Name: "test", Description: (&stage.Plugin{
	Name: "test", Version: "1", Stages: []stage.Definition{stage.Define[hills](stage.Info{Name: "hills", Version: 1})},
}).Description()}}

const (
	head = "recipe \"r\" { owners = [\"land\", \"water\"] }\ndomain {\n  samples = [9, 9]\n  spacing = 1\n}\n"
	tail = "output { height = stage.a.height }\n"
)

// withStage returns a whole recipe whose one stage has these lines.
func withStage(lines string) string {
	return head + "stage \"a\" {\nuses = \"test/hills@1\"\nid = 1\nowner = \"land\"\n" + lines + "\n}\n" + tail
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, source string) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r.hcl")
	write(t, path, []byte(source))
	return Load(path, catalog, nil)
}

// TestTranscripts runs each archive in testdata. A section named "load FILE [NAME=VALUE]…"
// holds what loading gives: the diagnostics, then each stage's parameters. Other sections
// are files, beside a head.hcl that holds the recipe and domain blocks.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			write(t, "head.hcl", []byte(head))
			for i, f := range archive.Files {
				words := strings.Fields(f.Name)
				if words[0] != "load" {
					write(t, f.Name, f.Data)
					continue
				}
				// Repeated, since map order would show as a difference between runs.
				archive.Files[i].Data = []byte(transcript(words[1], words[2:]))
				want := string(f.Data)
				if *update {
					want = string(archive.Files[i].Data)
				}
				for range 5 {
					if diff := cmp.Diff(want, transcript(words[1], words[2:])); diff != "" {
						t.Fatalf("%s (-want +got; -update rewrites it):\n%s", f.Name, diff)
					}
				}
			}
			if *update {
				write(t, path, txtar.Format(archive))
			}
		})
	}
}

var pathSeparator = regexp.MustCompile(`\\(\w+\.(hcl|bin))`)

func transcript(path string, settings []string) string {
	vars := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		vars[name] = value
	}
	recipe, diags := Load(filepath.FromSlash(path), catalog, vars)
	var out strings.Builder
	for _, d := range diags {
		fmt.Fprintln(&out, pathSeparator.ReplaceAllString(d.String(), "/$1"))
		if d.Source != "" {
			fmt.Fprintln(&out, "    |", d.Source)
		}
	}
	if recipe == nil {
		return out.String()
	}
	for _, s := range recipe.Plan.Stages {
		fmt.Fprint(&out, "ok ", s.Label)
		for _, a := range s.Args {
			if id, ok := a.Value.(stage.AssetID); ok {
				a.Value = stage.Text(recipe.Assets[id])
			}
			fmt.Fprintf(&out, "; %s = %v", a.Name, a.Value)
		}
		fmt.Fprintln(&out)
	}
	return out.String()
}

func TestNumbersRoundOnceToNearest(t *testing.T) {
	for line, want := range map[string]int64{
		"amplitude = 0.063": 63, "amplitude = 63e-3": 63, "amplitude = 0.021 * 3": 63, "amplitude = 1.005": 1005,
		"amplitude = 0.0005": 1, "amplitude = 0.00049999999999999999999": 0, "amplitude = 1 / 3 * 3": 1000,
		"amplitude = 010": 10_000, "amplitude = 2 / 3": 667, "gain = 1 / 3": 333_333, "gain = 0.0000005": 1,
		"turn = -0.0005": -1, "turn = 22.5": 22_500, "octaves = 3.0": 3, "octaves = 0.3e1": 3,
	} {
		recipe, diags := load(t, withStage(line))
		if recipe == nil {
			t.Fatalf("%s: %v", line, diags)
		}
		if got, _ := recipe.Plan.Stages[0].Args[0].Value.(stage.Number); got.Int != want {
			t.Errorf("%s is held as %d, want %d", line, got.Int, want)
		}
	}
}
