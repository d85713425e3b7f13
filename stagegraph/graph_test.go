package stagegraph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// block spells a stage whose label is "s" and its id.
func block(stageType string, id int, lines ...string) string {
	return fmt.Sprintf("stage \"s%d\" {\nuses = \"t/%s@1\"\nid = %[1]d\nowner = \"a\"\n%[3]s\n}\n", id, stageType, strings.Join(lines, "\n"))
}

// loadStages loads stages on 9 × 5 samples a metre apart, with stage 1 as the ground.
func loadStages(t testing.TB, stages string) (*stagegraph.Recipe, stagegraph.Diagnostics) {
	const rest = "recipe \"r\" { owners = [\"a\"] }\ndomain {\nsamples = [9, 5]\nspacing = 1\n}\noutput { height = stage.s1.height }\n"
	return load(t, t.TempDir(), map[string]string{"r.hcl": rest + stages, "empty.raw": ""}, catalog)
}

func mustLoad(t testing.TB, stages string) *stagegraph.Plan {
	t.Helper()
	recipe, diags := loadStages(t, stages)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return recipe.Plan
}

func mustBind(t *testing.T, stages string) *stagegraph.Graph {
	t.Helper()
	g, err := mustLoad(t, stages).Bind(catalog)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestCanonicalOrderTakesTheLowestReadyID(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		plan, done := m.compile(t, dir).Plan, map[int]bool{none: true}
		for place := range m.stages {
			next := none
			for i, n := range m.stages {
				waits := slices.ContainsFunc(append(n.reads(), n.after), func(j int) bool { return !done[j] })
				if !done[i] && !waits && (next == none || n.id < m.stages[next].id) {
					next = i
				}
			}
			if done[next] = true; plan.Stages[place].ID != uint32(m.stages[next].id) {
				t.Fatalf("place %d has id %d, want %d", place, plan.Stages[place].ID, m.stages[next].id)
			}
		}
	})
}

func TestOnlyNeededStagesRun(t *testing.T) {
	g := mustBind(t, block("ground", 2)+block("ground", 3)+block("picker", 4)+block("ground", 5)+
		block("ground", 6, "enabled = false", "height = stage.s2.height")+
		block("ground", 7, "enabled = false", "height = stage.s6.height")+
		block("ground", 1, "height = stage.s7.height", "after = [stage.s5]"))
	var ids []uint32
	for _, n := range g.Nodes {
		ids = append(ids, n.Stage.ID)
	}
	if !slices.Equal(ids, []uint32{2, 4, 5, 1}) {
		t.Fatalf("stages %v run", ids)
	}
	if got := g.Nodes[3].Args.Get("height"); got != (stage.Link{Stage: 2, Output: "height"}) {
		t.Errorf("through two switched-off stages, it reads %v", got)
	}
	if got := g.Plan.Stage(1).Args.Get("height"); got != (stage.Link{Stage: 7, Output: "height"}) {
		t.Errorf("binding changed the plan's link to %v", got)
	}
}

func TestWindows(t *testing.T) {
	const read = "height = stage.s2.height"
	for name, c := range map[string]struct {
		stages string
		halo   int
	}{
		"pointwise":             {block("ground", 1), 0},
		"a radius rounds up":    {block("blur", 1, "size = 2.001"), 3},
		"a chain adds":          {block("blur", 2) + block("blur", 1, "size = 3", read), 5},
		"branches take the max": {block("blur", 2) + block("blur", 3, "size = 4") + block("ground", 1, read, "rule {\nid = 1\nheight = stage.s3.height\n}"), 4},
		"switched off":          {block("ground", 2) + block("blur", 1, "enabled = false", read), 0},
		"a global stage":        {strings.Replace(block("ground", 2), "@1", "@2", 1) + block("blur", 1, read), 0},
		"resampling":            {block("ground", 2, "resolution = 4") + block("ground", 1, read), 2 * 4},
		"a coarse stencil":      {block("blur", 2, "resolution = 7.9", "size = 5") + block("ground", 1, read), 2*4 + 2*4},
	} {
		for _, n := range mustBind(t, c.stages).Nodes {
			// Each halo here is a whole number of steps.
			step, h := n.Stage.Step, c.halo
			want := stage.Window{Halo: h / step, Grid: field.Grid{Cols: (8+2*h)/step + 1, Rows: (4+2*h)/step + 1, Spacing: 1000}}
			want.X, want.Z = want.Position(field.Sample{Col: -h, Row: -h})
			if step > 1 {
				want.Spacing = 4000
			}
			if n.Window != want {
				t.Errorf("%s: %v has the window %v and halo %d, want %v and %d", name, n.Stage, n.Window, n.Window.Halo, want, want.Halo)
			}
		}
	}
}

func TestWhatCannotRunIsRefused(t *testing.T) {
	for want, stages := range map[string]string{
		"above the limit of 4096": block("blur", 1, "size = 4097"),
		"cannot be resampled":     block("ground", 2, "resolution = 2") + block("ground", 1, "flow = stage.s2.count"),
	} {
		if recipe, diags := loadStages(t, stages); recipe != nil || !strings.Contains(diags.Error(), want) {
			t.Errorf("want %q, got %v", want, diags)
		}
	}
}
