package engine_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestALateChangeRerunsOnlyWhatFollows(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	for _, c := range []struct {
		amount string
		runs   []uint32
	}{{"1", []uint32{1, 2, 3, 4, 5}}, {"1", nil}, {"2", []uint32{3, 5}}, {"1", nil}} {
		recipe := r.load(block(1, "source"), block(2, "blur", from("a", 1)), block(3, "add", from("a", 2), "amount = "+c.amount),
			block(4, "source"), block(5, "add", from("a", 3), from("b", 4)), output(5))
		result := r.build(recipe)
		r.wantRuns(c.runs...)
		wantAsCold(t, result, recipe)
		for _, s := range result.Stages {
			if s.Cached == slices.Contains(c.runs, s.Stage.ID) {
				t.Errorf("%v is reported with Cached %v", s.Stage, s.Cached)
			}
		}
	}
}

func TestSeedsShareACache(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	recipe := r.load(fork...)
	fields := map[digest.Digest]bool{}
	for i, seed := range []uint64{1, 2, 1 + 1<<32, 2, 1, 1 + 1<<32} {
		recipe.Seed = seed
		result := r.build(recipe)
		wantAsCold(t, result, recipe)
		if fields[result.World.Digests.Field] = true; i >= 3 {
			r.wantRuns()
		}
	}
	if len(fields) != 3 {
		t.Errorf("three seeds made %d grounds", len(fields))
	}
}

func TestEachPartOfTheKeyMatters(t *testing.T) {
	base := block(1, "source", `path = "asset"`) + block(2, "add", from("a", 1)) + output(2)
	for name, c := range map[string]struct {
		old, with string
		change    func(*rig)
	}{
		"type":       {old: "source@1", with: "twin@1"},
		"version":    {old: "source@1", with: "source@2"},
		"id":         {old: "id = 1", with: "id = 9"},
		"parameter":  {old: "id = 1", with: "id = 1\nslope = 1"},
		"resolution": {old: "id = 1", with: "id = 1\nresolution = 2"},
		"halo":       {old: "add@1", with: "blur@1"},
		"asset":      {change: func(r *rig) { r.asset = "b" }},
		"code":       {change: func(r *rig) { r.Plugins[0].Code[31]++ }},
		"release":    {change: func(r *rig) { r.Plugins[0].Description.Version = "2" }},
		"plugin":     {change: func(r *rig) { r.Plugins[0].Description.Name = "other" }},
		"origin x":   {change: func(r *rig) { r.domain += "\norigin = [1, 0]" }},
		"origin z":   {change: func(r *rig) { r.domain += "\norigin = [0, 1]" }},
		"shape":      {change: func(r *rig) { r.domain = "samples = [13, 21]\nspacing = 1" }},
		"spacing":    {change: func(r *rig) { r.domain = "samples = [21, 13]\nspacing = 1.001" }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Cache, r.asset, r.Plugins[0].Outside = newCache(), "a", true
			r.build(r.load(base))
			if c.change != nil {
				c.change(r)
			}
			if r.build(r.load(strings.Replace(base, c.old, c.with, 1))); len(r.runs) != 2 {
				t.Errorf("only %v ran", r.runs)
			}
		})
	}
}

func TestWhatNoStageSeesIsNotInTheKey(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	r.build(r.load(fork...))
	r.domain, r.Workers = "samples = [21, 13]\nspacing = 1\ntile = 4\nheight_range = [0, 500]", 7
	r.build(r.load(strings.ReplaceAll(strings.Join(fork, ""), "s1", "renamed")))
	r.wantRuns()
}

func TestADamagedOrVanishedEntryIsAMiss(t *testing.T) {
	r, full := newRig(t), newCache()
	recipe := r.load(decided...)
	r.Cache = full
	r.build(recipe)
	check := func(c *memoryCache) {
		l := newLedger(t)
		r.Cache, r.Buffers = c, l
		wantAsCold(t, r.build(recipe), recipe)
		l.wantOut(0)
	}
	for key := range full.entries {
		check(&memoryCache{entries: maps.Clone(full.entries), spoilt: func(k digest.Digest) bool { return k == key }})
		without := maps.Clone(full.entries)
		delete(without, key)
		check(&memoryCache{entries: without})
	}
	// Only the notes can be read, however often the rest is written.
	check(&memoryCache{entries: maps.Clone(full.entries), spoilt: func(k digest.Digest) bool { return string(full.entries[k]) != "null" }})
}

func TestAStageThatStopsQuietlyIsNotCached(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	recipe := r.load(fork...)
	began := make(chan struct{})
	r.around = func(ctx context.Context, req *stage.Request, _ func() (stage.Result, error)) (stage.Result, error) {
		if req.ID == 1 {
			return stage.Result{}, errors.Join(await(began), errBroken)
		}
		close(began)
		return stage.Result{}, await(ctx.Done())
	}
	if _, err := r.try(t.Context(), recipe); !errors.Is(err, errBroken) {
		t.Fatal(err)
	}
	r.around = nil
	wantAsCold(t, r.build(recipe), recipe)
}

func TestAWarmBuildRepeatsTheWarnings(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	recipe := r.load(block(1, "source"), block(2, "add", from("a", 1), `warn = "early"`), block(3, "add", from("a", 2), `warn = "late"`), output(3))
	for range 2 {
		if got := r.build(recipe).Warnings; !slices.Equal(got, []string{`stage "s2": early`, `stage "s3": late`}) {
			t.Errorf("got %q", got)
		}
	}
	r.wantRuns()
}

func TestAnOptionalOutputIsMadeOnlyWhenRead(t *testing.T) {
	r := newRig(t)
	r.Cache = newCache()
	var handed []int
	r.before(func(_ context.Context, req *stage.Request) error {
		handed = append(handed, len(req.Outputs))
		return nil
	})
	for _, kept := range []string{"", "m = stage.s1.mask", "", "m = stage.s1.mask"} {
		recipe := r.load(block(1, "source"), output(1, kept))
		wantAsCold(t, r.build(recipe), recipe)
	}
	if !slices.Equal(handed, []int{1, 2}) {
		t.Errorf("the runs were handed %v buffers", handed)
	}
}

func TestACoarseStageThatRunsAgainReadsNoFineField(t *testing.T) {
	r, full := newRig(t), newCache()
	recipe := func(amount string) *stagegraph.Recipe {
		return r.load(block(1, "source", "slope = 100"), block(2, "add", from("a", 1), "resolution = 4", "amount = "+amount), output(2))
	}
	r.Cache = full
	r.build(recipe("1"))
	r.wantRuns(1, 2)
	const fineBytes = 21 * 13 * 4
	r.Cache = &memoryCache{entries: maps.Clone(full.entries), spoilt: func(k digest.Digest) bool { return len(full.entries[k]) == fineBytes }}
	result := r.build(recipe("2"))
	r.wantRuns(2)
	wantAsCold(t, result, recipe("2"))

	for key := range full.entries {
		l := newLedger(t)
		r.Cache, r.Buffers = &memoryCache{entries: maps.Clone(full.entries), spoilt: func(k digest.Digest) bool { return k == key }}, l
		wantAsCold(t, r.build(recipe("2")), recipe("2"))
		l.wantOut(0)
	}
}
