package dsl

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

type maskable struct {
	idle
	Amplitude     fixed.Length `param:"amplitude" default:"100" min:"-50" max:"10000"`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional"`
	Gain          fixed.Ratio  `param:"gain" default:"0.5"`
	Protect       field.Mask   `input:"protect,optional"`
	Layers        []struct {
		ID        uint32
		Cover     fixed.Ratio `param:"cover" default:"1"`
		CoverMask field.Mask  `input:"cover_mask,optional"`
	} `param:"layer"`
	Height field.Height `output:"height"`
}

// loadMasked loads a recipe in which a stage with these lines can read the mask stage.m.steep.
func loadMasked(t *testing.T, lines string) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	t.Helper()
	plugin := stage.Plugin{Name: "test", Version: "1", Stages: []stage.Definition{
		stage.Define[hills](stage.Info{Name: "hills", Version: 1}), stage.Define[maskable](stage.Info{Name: "maskable", Version: 1}),
	}}
	const block = "stage %q {\nuses = \"test/%s@1\"\nid = %d\nowner = \"land\"\n%s\n}\n"
	path := filepath.Join(t.TempDir(), "r.hcl")
	write(t, path, []byte(head+"locals { half = stage.m.steep / 2 }\n"+fmt.Sprintf(block+block, "m", "hills", 1, "", "a", "maskable", 2, lines)+tail))
	return Load(path, stagegraph.Catalog{{Name: "test", Description: plugin.Description()}}, nil)
}

func TestAMaskedNumberIsTheNumberAndItsMask(t *testing.T) {
	const mask = "\namplitude_mask = stage.m.steep"
	for short, long := range map[string]string{
		"amplitude = 5 * stage.m.steep":                                         "amplitude = 5" + mask,
		"amplitude = stage.m.steep * 5":                                         "amplitude = 5" + mask,
		"amplitude = 2 * (stage.m.steep * 5) / 3":                               "amplitude = 10 / 3" + mask,
		"amplitude = 10 * local.half":                                           "amplitude = 5" + mask,
		"amplitude = -5 * stage.m.steep":                                        "amplitude = -5" + mask,
		"amplitude = -(5 * stage.m.steep)":                                      "amplitude = -5" + mask,
		"amplitude = 1 * stage.m.steep":                                         "amplitude = 1" + mask,
		"amplitude = 100 * stage.m.steep":                                       mask,
		"amplitude = stage.m.steep":                                             mask,
		"amplitude = local.half\namplitude_mask = null":                         "amplitude = 0.5" + mask,
		"amplitude = local.half == 0.5 * stage.m.steep ? local.half : 7":        "amplitude = 0.5" + mask,
		"amplitude = lookup({a = stage.m.steep}, \"a\", 1)":                     mask,
		"amplitude = lookup({a = local.half}, \"a\", 1)":                        "amplitude = 0.5" + mask,
		"amplitude = local.half\namplitude_mask = lookup({a = null}, \"a\", 1)": "amplitude = 0.5" + mask,
		"layer {\nid = 1\ncover = 0.25 * stage.m.steep\n}":                      "layer {\nid = 1\ncover = 0.25\ncover_mask = stage.m.steep\n}",
	} {
		got, diags := loadMasked(t, short)
		want, _ := loadMasked(t, long)
		if len(diags) > 0 {
			t.Errorf("%s: %v", short, diags)
		} else if got.Plan.SourceDigest() != want.Plan.SourceDigest() {
			t.Errorf("%s gives %v, want %v", short, got.Plan.Stages[1].Args, want.Plan.Stages[1].Args)
		}
	}
}

func TestAMisusedMaskIsOneError(t *testing.T) {
	for lines, want := range map[string]string{
		"amplitude = 5 * stage.m.steep\namplitude_mask = stage.m.steep": "remove one",
		"amplitude = stage.m.steep * stage.m.steep":                     "number",
		"amplitude = 5 / stage.m.steep":                                 "number",
		"amplitude = 5 + stage.m.steep":                                 "number",
		"amplitude = max(1, local.half)":                                "number",
		"amplitude = stage.m.steep / 0":                                 "zero",
		"amplitude = 20000 * stage.m.steep":                             "10000",
		"amplitude = 5 * stage.m.height":                                "did you mean stage.m.steep?",
		"amplitude = 5 * stage.m.steap":                                 `did you mean "steep"?`,
		"amplitude = 5 * stage.n.steep":                                 `"n"`,
		"amplitude = 5 * stage.m":                                       "stage.m.",
		"gain = 0.5 * stage.m.steep":                                    "a number times stage.m.steep",
		"protect = 0.5 * stage.m.steep":                                 "a number times stage.m.steep",
	} {
		recipe, diags := loadMasked(t, lines)
		if recipe != nil || len(diags) != 1 || !strings.Contains(diags[0].Message, want) || diags[0].Line == 0 {
			t.Errorf("%s: want one error with %q, got:\n%v", lines, want, diags)
		}
	}
}
