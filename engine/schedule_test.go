package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// fork is two sources and their sum.
var fork = []string{block(1, "source"), block(2, "source"), block(3, "add", from("a", 1), from("b", 2)), output(3)}

// await turns what would be a deadlock into an error.
func await(event <-chan struct{}) error {
	select {
	case <-event:
		return nil
	case <-time.After(time.Minute):
		return errors.New("the awaited event never came")
	}
}

func TestIndependentStagesRunSideBySide(t *testing.T) {
	r := newRig(t)
	arrived := map[uint32]chan struct{}{1: make(chan struct{}), 2: make(chan struct{})}
	r.before(func(_ context.Context, req *stage.Request) error {
		if req.ID == 3 {
			return nil
		}
		close(arrived[req.ID])
		return await(arrived[3-req.ID])
	})
	r.build(r.load(fork...))
}

func TestAfterOrdersAndPullsInAStage(t *testing.T) {
	r := newRig(t)
	r.Workers = 7
	var done atomic.Bool
	r.around = func(_ context.Context, req *stage.Request, run func() (stage.Result, error)) (stage.Result, error) {
		if req.ID == 1 && !done.Load() {
			t.Error("stage 1 began before stage 9 ended")
		}
		defer done.CompareAndSwap(false, req.ID == 9)
		return run()
	}
	recipe := r.load(block(1, "source", "after = [stage.s9]"), block(8, "source"), block(9, "blur", from("a", 8)), block(5, "source"), output(1))
	for range 20 {
		done.Store(false)
		r.build(recipe)
		r.wantRuns(1, 8, 9)
	}
}

func TestFewBuffersServeManyStages(t *testing.T) {
	chain, sum := []string{block(1, "source"), output(50)}, []string{block(101, "source"), output(150)}
	for id := 2; id <= 50; id++ {
		chain = append(chain, block(id, "add", from("a", id-1), "amount = 1"))
		sum = append(sum, block(id, "source"), block(100+id, "add", from("a", id), from("b", 99+id)))
	}
	for _, c := range []struct {
		name          string
		blocks        []string
		workers, most int
		cached        bool
	}{
		{"chain", chain, 1, 2, false}, {"chain", chain, 7, 2, false}, {"chain", chain, 7, 4, true},
		{"sum", sum, 1, 3, false}, {"sum", sum, 2, 5, false}, {"sum", sum, 7, 10, false}, {"sum", sum, 2, 9, true},
	} {
		t.Run(fmt.Sprint(c.name, c.workers, c.cached), func(t *testing.T) {
			r, l := newRig(t), newLedger(t)
			if r.Workers, r.Buffers = c.workers, l; c.cached {
				r.Cache = newCache()
			}
			recipe := r.load(c.blocks...)
			wantAsCold(t, r.build(recipe), recipe)
			if l.wantOut(0); l.made > c.most {
				t.Errorf("%d buffers were made, want at most %d", l.made, c.most)
			}
		})
	}
}

// randomRecipe mixes resolutions, stencils, switches, orderings and kept outputs.
func randomRecipe(random *rand.Rand) []string {
	stages := 4 + random.IntN(12)
	blocks := []string{block(1, "source")}
	for id := 2; id <= stages; id++ {
		earlier := func() int { return 1 + random.IntN(id-1) }
		common := fmt.Sprintf("resolution = %d\nafter = [stage.s%d]", 1<<random.IntN(3), earlier())
		enabled := fmt.Sprint("enabled = ", random.IntN(6) > 0)
		blocks = append(blocks, []string{
			block(id, "source", common),
			block(id, "add", common, enabled, from("a", earlier()), from("b", earlier())),
			block(id, "blur", common, enabled, from("a", earlier())),
		}[random.IntN(3)])
	}
	return append(blocks, output(stages, from("p", 1+random.IntN(stages)), from("q", stages), "r = stage.s1.mask"))
}

func TestNeitherWorkersNorCacheChangeAWorld(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 25 {
		blocks := randomRecipe(random)
		r := newRig(t)
		recipe := r.load(blocks...)
		want := r.build(recipe).World
		for i, workers := range []int{1, 2, 7, 7, 2} {
			l := newLedger(t)
			if r.Workers, r.Buffers = workers, l; i == 3 {
				r.Cache = newCache()
			}
			got := r.build(recipe).World
			if got.Digests != want.Digests {
				t.Fatalf("build %d differs:\n%s", i, strings.Join(blocks, ""))
			}
			held := map[*byte]bool{}
			for k, f := range got.Fields {
				if held[&f.Data[0]] = true; !slices.Equal(f.Data, want.Fields[k].Data) {
					t.Fatalf("output %q was given back while the world holds it", got.Outputs[k].Name)
				}
			}
			l.wantOut(len(held))
		}
		r.wantRuns()
	}
}

func TestEveryBufferComesBackFromABuildThatStops(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 90 {
		blocks := randomRecipe(random)
		r, l := newRig(t), newLedger(t)
		recipe := r.load(blocks...)
		r.build(recipe)
		victim := random.IntN(len(r.runs))
		id, want := r.runs[victim], errBroken
		r.Workers, r.Buffers, r.Cache = 1+random.IntN(7), l, newCache()
		ctx, cancel := context.WithCancel(t.Context())
		switch i % 3 {
		case 0:
			l.failFrom = victim + 1
		case 1:
			want = context.Canceled
			fallthrough
		default:
			r.before(func(ctx context.Context, req *stage.Request) error {
				if req.ID != id {
					return nil
				}
				if i%3 == 1 {
					cancel()
					return await(ctx.Done())
				}
				return errBroken
			})
		}
		if _, err := r.try(ctx, recipe); !errors.Is(err, want) {
			t.Fatalf("case %d: got %v, want %v", i, err, want)
		}
		cancel()
		l.wantOut(0)
		r.around, r.Buffers = nil, nil
		wantAsCold(t, r.build(recipe), recipe)
	}
}

func TestACancelledBuildRunsNothing(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.try(ctx, r.load(fork...)); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	r.wantRuns()
}

func TestTheEarliestErrorWins(t *testing.T) {
	for _, quick := range []uint32{1, 2} {
		r := newRig(t)
		began, failed := make(chan struct{}), make(chan struct{})
		r.Progress = func(p engine.Progress) {
			if p.Stage.ID == quick && p.Permille == 1000 {
				close(failed)
			}
		}
		r.before(func(_ context.Context, req *stage.Request) error {
			if req.ID == quick {
				return errors.Join(await(began), errBroken)
			}
			close(began)
			return errors.Join(await(failed), errBroken)
		})
		_, err := r.try(t.Context(), r.load(fork...))
		var failure *engine.StageError
		if !errors.As(err, &failure) || failure.Stage.ID != 1 || err.Error() != `stage "s1" (test/source@1) failed: broken on purpose` {
			t.Errorf("with stage %d failing first: %v", quick, err)
		}
	}
}

func TestADomainThatCannotFitIsRefusedFirst(t *testing.T) {
	r, l := newRig(t), newLedger(t)
	r.domain, r.Buffers, r.MemoryLimit = "samples = [16385, 16385]\nspacing = 1", l, 1<<30
	_, err := r.try(t.Context(), r.load(fork...))
	var refusal *engine.MemoryError
	// The sum and both of its terms are alive at once.
	if least := int64(3 * 4 * 16385 * 16385); !errors.As(err, &refusal) || refusal.Need < least || refusal.Need > least*5/4 {
		t.Errorf("got %v", err)
	}
	if r.wantRuns(); l.gets > 0 {
		t.Error("memory was taken")
	}
}

func TestProgressRisesFromNoughtToAThousand(t *testing.T) {
	r := newRig(t)
	var mu sync.Mutex
	seen := map[uint32][]int{}
	r.Progress = func(p engine.Progress) {
		mu.Lock()
		defer mu.Unlock()
		seen[p.Stage.ID] = append(seen[p.Stage.ID], p.Permille)
	}
	r.build(r.load(fork...))
	for id := uint32(1); id <= 3; id++ {
		if s := seen[id]; !slices.IsSorted(s) || slices.Index(s, 1000) != len(s)-1 || s[0] != 0 || id == 3 && len(s) < 100 {
			t.Errorf("stage %d reported %v", id, s)
		}
	}
}

func TestAnImpossibleGroundNamesItsStage(t *testing.T) {
	r := newRig(t)
	_, err := r.try(t.Context(), r.load(block(1, "source"), block(2, "add", from("a", 1), fmt.Sprint("amount = ", field.MaxHeight)), output(2)))
	if failure := (*engine.StageError)(nil); !errors.As(err, &failure) || failure.Stage.ID != 2 {
		t.Errorf("got %v", err)
	}
}
