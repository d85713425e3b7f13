package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// decided has a stage, 2, that only the decider reads.
var decided = []string{
	block(1, "source"), block(2, "blur", from("a", 1)), block(3, "decide", from("a", 2)),
	block(4, "stamp", from("a", 1), "sites = stage.s3.sites"), output(4, "sites = stage.s3.sites"),
}

// seedAfter is Knuth's LCG from 7, in exact integers.
func seedAfter(retries int) uint64 {
	seed := big.NewInt(7)
	for range retries {
		seed.Mul(seed, big.NewInt(6364136223846793005)).Add(seed, big.NewInt(1442695040888963407))
	}
	return seed.Mod(seed, new(big.Int).Lsh(big.NewInt(1), 64)).Uint64()
}

func (r *rig) rejectUntil(id uint32, seed uint64) {
	r.before(func(_ context.Context, req *stage.Request) error {
		if req.ID == id && req.Seed != seed {
			return stage.Reject("no room")
		}
		return nil
	})
}

func replayOf(w *world.World) *engine.Replay {
	heights := w.Range
	return &engine.Replay{Seeds: w.Seeds, Layout: slices.Clone(w.Layout), Range: &heights}
}

func TestARejectedSeedIsRetried(t *testing.T) {
	r, l := newRig(t), newLedger(t)
	r.Buffers = l
	r.rejectUntil(3, seedAfter(3))
	recipe := r.load(decided...)
	got := r.build(recipe)
	if want := (stagegraph.Seeds{Initial: 7, Resolved: seedAfter(3), Retries: 3}); got.World.Seeds != want || len(got.Rejections) != 3 {
		t.Errorf("got %+v after %v", got.World.Seeds, got.Rejections)
	}
	l.wantOut(0)
	recipe.Seed = seedAfter(3)
	if direct := r.build(recipe).World.Digests; fmt.Sprint(direct.Differences(got.World.Digests)) != "[layout world]" {
		t.Errorf("%v differ from a build that starts at the resolved seed", direct.Differences(got.World.Digests))
	}
}

func TestTheLastRejectionListsEveryAttempt(t *testing.T) {
	r := newRig(t)
	r.rejectUntil(3, seedAfter(4))
	_, err := r.try(t.Context(), r.load(decided...))
	var rejected *engine.RejectedError
	if !errors.As(err, &rejected) || len(rejected.Attempts) != 4 {
		t.Fatal(err)
	}
	for i, line := range strings.Split(err.Error(), "\n")[1:] {
		if want := fmt.Sprintf(`  stage "s3" rejected seed %d: no room`, seedAfter(i)); line != want {
			t.Errorf("got %q, want %q", line, want)
		}
	}
}

func TestOnlyAValidSketchIsKept(t *testing.T) {
	for name, spoil := range map[string]func(*stage.Sketch){
		"whole":         func(*stage.Sketch) {},
		"no grid":       func(s *stage.Sketch) { *s = stage.Sketch{} },
		"negative":      func(s *stage.Sketch) { s.Cols, s.Rows = -2, -1 },
		"no spacing":    func(s *stage.Sketch) { s.Spacing = 0 },
		"too wide":      func(s *stage.Sketch) { s.Cols, s.Heights, s.Classes = 514, nil, make([]uint8, 514) },
		"few heights":   func(s *stage.Sketch) { s.Heights = s.Heights[1:] },
		"few classes":   func(s *stage.Sketch) { s.Classes = s.Classes[1:] },
		"unknown class": func(s *stage.Sketch) { s.Classes[1] = 1 },
	} {
		sketch := &stage.Sketch{
			Grid: field.Grid{Cols: 2, Rows: 1, Spacing: 1}, Heights: []int32{3, 4}, Classes: []uint8{0, 0}, Legend: []stage.SketchClass{{Name: "open"}},
		}
		spoil(sketch)
		r := newRig(t)
		r.before(func(_ context.Context, req *stage.Request) error {
			if req.ID == 3 && req.Seed == 7 {
				return &stage.Rejection{Reason: "no room", Sketch: sketch}
			}
			return nil
		})
		got := r.build(r.load(decided...)).Rejections[0].Sketch
		clear(sketch.Heights)
		if (got != nil) != (name == "whole") || got != nil && !slices.Equal(got.Heights, []int32{3, 4}) {
			t.Errorf("%s: kept %+v", name, got)
		}
	}
}

func TestLayoutStagesAreGivenTheFixedRangeAndRerunWhenItChanges(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	recipe := r.load(decided...)
	var seen []string
	r.before(func(_ context.Context, req *stage.Request) error {
		seen = append(seen, fmt.Sprint(req.ID, req.HeightRange))
		return nil
	})
	for _, heights := range []*stagegraph.Range{nil, {Min: -1, Max: 900}, {Min: -1, Max: 900}, {Min: -1, Max: 901}} {
		recipe.Plan.Domain.Range = heights
		r.build(recipe)
	}
	if want := []string{"1 <nil>", "2 <nil>", "3 <nil>", "4 <nil>", "3 &[-1 900]", "4 &[-1 900]", "3 &[-1 901]", "4 &[-1 901]"}; !slices.Equal(seen, want) {
		t.Errorf("the stages ran with %q, want %q", seen, want)
	}
}

func TestOnlyADeciderCanReject(t *testing.T) {
	r := newRig(t)
	r.rejectUntil(2, seedAfter(1))
	_, err := r.try(t.Context(), r.load(decided...))
	if failure := (*engine.StageError)(nil); !errors.As(err, &failure) {
		t.Errorf("got %v", err)
	}
	r.wantRuns(1, 2)
}

func TestARejectionBeatsALaterStageThatFailedSooner(t *testing.T) {
	r := newRig(t)
	failed := make(chan struct{})
	r.before(func(_ context.Context, req *stage.Request) error {
		switch {
		case req.Seed != 7 || req.ID == 1:
			return nil
		case req.ID == 2:
			return errors.Join(stage.Reject("no room"), await(failed))
		}
		close(failed)
		return errBroken
	})
	got := r.build(r.load(block(1, "source"), block(2, "decide", from("a", 1)), block(3, "source"), output(3)))
	if got.World.Seeds.Retries != 1 || len(got.World.Layout) != 2 {
		t.Errorf("got %+v and %d decisions", got.World.Seeds, len(got.World.Layout))
	}
}

func TestReplayRunsNoDecider(t *testing.T) {
	r := newRig(t)
	r.rejectUntil(3, seedAfter(2))
	recipe := r.load(decided...)
	want := r.build(recipe).World
	r.Replay, r.Cache = replayOf(want), newCache()
	if got := r.build(recipe).World; got.Digests != want.Digests {
		t.Errorf("%v differ", got.Digests.Differences(want.Digests))
	}
	r.wantRuns(1, 4)

	other, _ := field.Pack([]site{{0}, {1}})
	r.Replay.Layout[0].Records = other.Encode()
	if got := r.build(recipe).World; got.Digests.Field == want.Digests.Field {
		t.Error("other records gave the same ground")
	}
	r.wantRuns(4)
}

func TestAReplayedRangeKeepsOneWrongSampleToOneTile(t *testing.T) {
	r := newRig(t)
	recipe := r.load(block(1, "source"), output(1))
	want := r.build(recipe).World
	r.around = func(_ context.Context, req *stage.Request, run func() (stage.Result, error)) (stage.Result, error) {
		defer func() { field.View[int32](req.Outputs[0].Field).Row(10)[12] = 9_000_000 }()
		return run()
	}
	differing := func() (tiles []int) {
		for i, d := range r.build(recipe).World.Tiles {
			if d != want.Tiles[i] {
				tiles = append(tiles, i)
			}
		}
		return tiles
	}
	if got := differing(); len(got) != len(want.Tiles) {
		t.Errorf("on its own range, only tiles %v differ", got)
	}
	r.Replay = replayOf(want)
	if got := differing(); !slices.Equal(got, []int{4}) {
		t.Errorf("tiles %v differ, want only 4", got)
	}
}

var otherRecords = field.Table{Type: "roads@1", Columns: []field.Column{{Name: "index", Type: field.IntColumn}}}.Encode()

func TestAReplayThatIsNotThePlansIsRefused(t *testing.T) {
	r := newRig(t)
	recipe := r.load(decided...)
	w := r.build(recipe).World
	for name, spoil := range map[string]func(*engine.Replay){
		"missing":    func(p *engine.Replay) { p.Layout = p.Layout[1:] },
		"extra":      func(p *engine.Replay) { p.Layout = append(p.Layout, p.Layout[0]) },
		"other type": func(p *engine.Replay) { p.Layout[0].Records = otherRecords },
		"cut short":  func(p *engine.Replay) { p.Layout[0].Records = p.Layout[0].Records[:9] },
		"seed":       func(p *engine.Replay) { p.Seeds.Resolved++ },
		"range":      func(p *engine.Replay) { p.Range.Min = p.Range.Max + 1 },
	} {
		r.Replay = replayOf(w)
		spoil(r.Replay)
		if _, err := r.try(t.Context(), recipe); err == nil {
			t.Errorf("%s: accepted", name)
		}
		r.wantRuns()
	}
}

func TestWrongShapedRecordsFailTheirStageAndStayOutOfTheCache(t *testing.T) {
	for name, data := range map[string][]byte{"none": nil, "rubbish": []byte("rubbish"), "other type": otherRecords} {
		r := newRig(t)
		r.Cache = newCache()
		r.around = func(_ context.Context, req *stage.Request, run func() (stage.Result, error)) (stage.Result, error) {
			result, err := run()
			if req.ID == 3 {
				result.Records[0].Data = data
			}
			return result, err
		}
		recipe := r.load(decided...)
		if _, err := r.try(t.Context(), recipe); err == nil || !strings.Contains(err.Error(), `"s3" (test/decide@1) failed: it returned the wrong shape`) {
			t.Errorf("%s: got %v", name, err)
		}
		r.around = nil
		wantAsCold(t, r.build(recipe), recipe)
		r.wantRuns(3, 4)
	}
}

func TestAMissingAssetIsRefused(t *testing.T) {
	r := newRig(t)
	recipe := r.load(block(1, "source", `path = "asset"`), output(1))
	recipe.Assets = nil
	if _, err := r.try(t.Context(), recipe); err == nil || !strings.Contains(err.Error(), "not among the recipe's assets") {
		t.Errorf("got %v", err)
	}
	r.wantRuns()
}
