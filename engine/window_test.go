package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

func TestSwitchedOffStagesPassThrough(t *testing.T) {
	r := newRig(t)
	want := r.build(r.load(block(1, "source"), output(1))).World.Digests
	got := r.build(r.load(block(1, "source"), block(2, "source"), block(3, "add", from("a", 1), from("b", 2), "enabled = false"),
		block(4, "blur", from("a", 3), "enabled = false"), output(4))).World.Digests
	if r.wantRuns(1); got.Field != want.Field || got.Recipe == want.Recipe {
		t.Errorf("%v differ, want the recipe and not the field", got.Differences(want))
	}
}

func TestACoarseStageIsResampledUnlessReadNatively(t *testing.T) {
	r := newRig(t)
	coarse, fine := field.Grid{Cols: 6, Rows: 4, Spacing: 4000}, field.Grid{Cols: 21, Rows: 13, Spacing: 1000}
	r.before(func(_ context.Context, req *stage.Request) error {
		if want := map[uint32]field.Grid{1: coarse, 2: fine}[req.ID]; req.Window.Grid != want || req.Domain != fine {
			t.Errorf("stage %d runs on %v of %v", req.ID, req.Window, req.Domain)
		}
		for _, in := range req.Inputs {
			if want := map[bool]field.Grid{true: coarse, false: fine}[in.Native]; in.Grid != want {
				t.Errorf("an input with Native %v lies on %v", in.Native, in.Grid)
			}
		}
		return nil
	})
	w := r.build(r.load(block(1, "source", "slope = 100", "resolution = 4"), block(2, "peek", from("a", 1), from("native", 1)),
		output(1, from("coarse", 1), from("fine", 2)))).World
	if w.Fields[0].Grid != coarse || w.Codes.Grid != fine {
		t.Errorf("the world keeps %v and %v", w.Fields[0].Grid, w.Codes.Grid)
	}
	for i, h := range field.Samples[int32](w.Fields[1].Data) {
		if want := int32(i%21) * 100; h != want || w.Height(w.Codes.Values[i]) != want {
			t.Fatalf("sample %d of a ramp is %d, want %d", i, h, want)
		}
	}
}

func TestOverlappingDomainsAgreeAtEverySharedSample(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 40 {
		blocks := randomRecipe(random)
		type place struct {
			output int
			x, z   fixed.Length
		}
		seen, shared := map[place]int32{}, 0
		note := func(output int, grid field.Grid, i int, value int32) {
			x, z := grid.Position(field.Sample{Col: i % grid.Cols, Row: i / grid.Cols})
			if other, ok := seen[place{output, x, z}]; ok {
				if shared++; other != value {
					t.Fatalf("output %d at (%v, %v) is %d on %v and %d elsewhere:\n%s", output, x, z, value, grid, other, strings.Join(blocks, ""))
				}
			}
			seen[place{output, x, z}] = value
		}
		for range 4 {
			r := newRig(t)
			// Each domain holds the point (-3, -3).
			west, north := random.IntN(15), random.IntN(15)
			r.domain = fmt.Sprintf("samples = [%d, %d]\nspacing = 1\norigin = [%d, %d]\nheight_range = [-100, 1000]",
				west+2+random.IntN(15), north+2+random.IntN(15), -3-west, -3-north)
			w := r.build(r.load(blocks...)).World
			for i, code := range w.Codes.Values {
				note(-1, w.Codes.Grid, i, int32(code))
			}
			for k, f := range w.Fields[:2] {
				for i, h := range field.Samples[int32](f.Data) {
					note(k, f.Grid, i, h)
				}
			}
		}
		if shared == 0 {
			t.Fatal("the domains share nothing")
		}
	}
}

func TestAFixedRangeClipsWithAWarning(t *testing.T) {
	r := newRig(t)
	r.domain += "\nheight_range = [0.5, 1.5]"
	result := r.build(r.load(block(1, "source", "slope = 100"), output(1)))
	if row := result.World.Codes.Row(0); row[5] != 0 || row[10] != 32768 || slices.Min(row[15:]) != 65535 {
		t.Errorf("the codes are %v", row)
	}
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "clipped") {
		t.Errorf("the warnings are %q", result.Warnings)
	}
}
