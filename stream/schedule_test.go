package stream_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

// middle is a point at rest in the middle of one of the tiles of hills.
func middle(x, z int, radius fixed.Length) stream.Point {
	return stream.Point{X: fixed.Length(100*x+50) * metre, Z: fixed.Length(100*z+50) * metre, Radius: radius}
}

func wantTiles(t *testing.T, got []world.TileCoord, want ...world.TileCoord) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func awaitPending(t *testing.T, s *stream.Stream, n int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); s.Stats().Pending != n; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%+v never had %d pending", s.Stats(), n)
		}
	}
}

func TestTheNearestTilesComeFirst(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{})
	ok(t, s.SetPoint("a", stream.Point{X: -10 * metre, Z: 30 * metre, Radius: 80 * metre}))
	// They are 0, 10, 30, 31.6, 70 and 70.7 m away.
	wantTiles(t, pass(runs, 6), at(-1, 0), at(0, 0), at(-1, -1), at(0, -1), at(-1, 1), at(0, 1))
	ok(t, s.Wait(t.Context()))
}

func TestTilesAheadComeBeforeThoseBehindAndATurnReordersThem(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{})
	p := middle(0, 0, 60*metre)
	p.VelocityX = 3 * metre
	ok(t, s.SetPoint("a", p))
	wantTiles(t, pass(runs, 1), at(0, 0))
	ahead := <-runs
	p.VelocityX, p.VelocityZ = 0, 3*metre
	ok(t, s.SetPoint("a", p))
	ahead.answer <- nil
	wantTiles(t, append([]world.TileCoord{ahead.tile}, pass(runs, 3)...), at(1, 0), at(0, 1), at(-1, 0), at(0, -1))
	ok(t, s.Wait(t.Context()))

	p.VelocityZ = 30 * metre // so that tiles beyond its radius will soon be within it
	ok(t, s.SetPoint("a", p))
	wantTiles(t, pass(runs, 2), at(-1, 1), at(1, 1))
}

func TestPointsTakeTurnsAndRequestsComeFirst(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{})
	ok(t, s.SetPoint("a", middle(0, 0, 50*metre)))
	ok(t, s.SetPoint("b", middle(-40, 7, 0)))
	var asking sync.WaitGroup
	asking.Go(func() { _, _ = s.Tile(t.Context(), at(99, 99)) })
	awaitPending(t, s, 7)
	wantTiles(t, pass(runs, 3), at(0, 0), at(99, 99), at(-40, 7))
	ok(t, s.Wait(t.Context(), "b")) // though a still waits
	asking.Wait()
}

func TestWorkThatNobodyWantsStopsInTheMiddleOfATile(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{})
	ok(t, s.SetPoint("a", middle(0, 0, 300*metre)))
	left := <-runs
	ok(t, s.SetPoint("a", middle(500, 0, 0)))
	<-left.ctx.Done()
	removed := <-runs
	s.RemovePoint("a")
	<-removed.ctx.Done()
	if stats := s.Stats(); removed.tile != at(500, 0) || stats.Cancelled != 2 || stats.Pending+stats.Loaded != 0 || stats.Failed != 0 {
		t.Errorf("after %v: %+v", removed.tile, stats)
	}
}

func TestRequestsShareWorkUntilTheLastLeaves(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{})
	ask := func(coords ...world.TileCoord) (context.CancelFunc, chan error) {
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error, 1)
		go func() { _, err := s.Tiles(ctx, coords...); done <- err }()
		return cancel, done
	}
	leave, first := ask(at(1, 1))
	shared := <-runs
	stay, second := ask(at(1, 1), at(2, 2), at(1, 1))
	awaitPending(t, s, 2)
	if leave(); !errors.Is(<-first, context.Canceled) || shared.ctx.Err() != nil {
		t.Fatal("one caller's leaving stopped the other's work")
	}
	shared.answer <- nil
	last := <-runs
	stay()
	if <-last.ctx.Done(); !errors.Is(<-second, context.Canceled) || last.tile != at(2, 2) || s.Stats().Generated != 1 {
		t.Errorf("after %v: %+v", last.tile, s.Stats())
	}

	_, third := ask(at(3, 3))
	running := <-runs
	if s.Close(); running.ctx.Err() == nil || !errors.Is(<-third, stream.ErrClosed) || !errors.Is(s.SetPoint("a", stream.Point{}), stream.ErrClosed) {
		t.Error("closing left work or a caller behind")
	}
}

func TestAFailureIsReportedAndNotTriedAgainUnlessAskedFor(t *testing.T) {
	t.Parallel()
	var events ledger
	s, runs := gated(t, stream.Options{Events: events.note})
	broken := errors.New("broken")
	ok(t, s.SetPoint("a", middle(4, 4, 0)))
	(<-runs).answer <- broken
	for range 3 {
		var failure *engine.StageError
		if err := s.Wait(t.Context()); !errors.Is(err, broken) || !errors.As(err, &failure) || len(events.faults) != 1 {
			t.Fatalf("got %v, and the events %q", err, events.faults)
		}
		ok(t, s.SetPoint("a", middle(4, 4, metre)))
	}
	go func() { (<-runs).answer <- broken; pass(runs, 1) }()
	if _, err := s.Tile(t.Context(), at(4, 4)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	must(s.Tile(t.Context(), at(4, 4)))(t)
	if ok(t, s.Wait(t.Context())); s.Stats().Failed != 2 {
		t.Errorf("%+v", s.Stats())
	}
}

func TestATileIsNotBlamedForTheOneBesideIt(t *testing.T) {
	t.Parallel()
	s, runs := gated(t, stream.Options{Workers: 2})
	fatal, crash := at(0, 0), errors.New("the plugin crashed")
	ok(t, s.SetPoint("a", middle(0, 0, 50*metre)))
	for _, r := range []run{<-runs, <-runs} {
		r.answer <- crash
	}
	// From here on, the fatal tile takes with it whatever runs beside it, as a process would.
	done := make(chan error, 1)
	go func() { done <- s.Wait(t.Context()) }()
	for {
		select {
		case r := <-runs:
			if r.tile != fatal {
				r.answer <- nil
				continue
			}
			for len(runs) > 0 {
				(<-runs).answer <- crash
			}
			r.answer <- crash
		case err := <-done:
			if stats := s.Stats(); !errors.Is(err, crash) || stats.Failed != 1 || stats.Loaded != 4 || slices.Contains(s.Snapshot().Coords(), fatal) {
				t.Errorf("got %v, and %+v", err, stats)
			}
			return
		}
	}
}

// least is the smallest budget of hills.
func least(t *testing.T) int64 {
	_, err := pcgd.Stream(hills(t), stream.Options{MemoryLimit: 1})
	var short *stream.MemoryError
	if !errors.As(err, &short) {
		t.Fatal(err)
	}
	return short.Need
}

func TestAShortBudgetKeepsTheNearestTiles(t *testing.T) {
	t.Parallel()
	var events ledger
	s := open(t, hills(t), stream.Options{MemoryLimit: least(t), Events: events.note})
	ok(t, s.SetPoint("a", middle(-5, 2, 1000*metre)))
	ok(t, s.Wait(t.Context()))
	must(s.Tiles(t.Context(), square(at(50, 50), 3)...))(t) // which displaces nothing
	ok(t, s.Wait(t.Context()))
	wantTiles(t, s.Snapshot().Coords(), at(-5, 2))
	if stats := s.Stats(); !stats.Short || stats.Bytes != least(t) {
		t.Errorf("%+v", stats)
	}
	ok(t, s.SetMemoryLimit(10<<20))
	if ok(t, s.Wait(t.Context())); s.Stats().Short || s.Stats().Loaded < 314 {
		t.Errorf("%+v", s.Stats())
	}
	if short := (*stream.MemoryError)(nil); !errors.As(s.SetMemoryLimit(least(t)-1), &short) {
		t.Error("a budget below one tile was taken")
	}
	ok(t, s.SetMemoryLimit(least(t)))
	wantTiles(t, s.Snapshot().Coords(), at(-5, 2))
	events.check(t, s)
}

func TestManyCallersAtOnceStayWithinTheBudget(t *testing.T) {
	t.Parallel()
	var events ledger
	memory, whole := 12*least(t), builtWhole(t, hills(t), at(-8, -8), 16)
	s := open(t, hills(t), stream.Options{Workers: 3, MemoryLimit: memory, SpareTiles: 4, Events: events.note})
	var callers sync.WaitGroup
	for i := range 6 {
		callers.Go(func() {
			random := rand.New(rand.NewPCG(uint64(i), 1))
			for range 150 {
				x, z := random.IntN(15)-8, random.IntN(15)-8
				ctx, cancel := context.WithCancel(t.Context())
				if random.IntN(3) == 0 {
					go cancel()
				}
				tiles, err := s.Tiles(ctx, at(x, z), at(x+1, z+1))
				if cancel(); err == nil {
					err = errors.Join(differs(tiles[0], whole), differs(tiles[1], whole))
				}
				if err = errors.Join(s.SetPoint(fmt.Sprint(i), middle(z, x, 120*metre)), err); err != nil && !errors.Is(err, context.Canceled) {
					t.Error(err)
				}
				if s.Snapshot().Height(0, 0); s.Stats().Bytes > memory {
					t.Errorf("%+v is above %d bytes", s.Stats(), memory)
				}
			}
			s.RemovePoint(fmt.Sprint(i))
		})
	}
	callers.Wait()
	if s.Close(); s.Stats().Loaded > 4 || s.Stats().Pending > 0 {
		t.Errorf("%+v", s.Stats())
	}
	events.check(t, s)
}

// narrow refuses to scatter over more than one tile of 32.
type narrow struct {
	stage.Runner
	refused *atomic.Int32
}

func (n narrow) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	if req.Type == "scatter" && req.Domain.Len() > 33*33 {
		n.refused.Add(1)
		return stage.Result{}, errors.New("too wide")
	}
	return n.Runner.Run(ctx, req)
}

func TestTheTilesOfABatchThatFailsAreTriedAlone(t *testing.T) {
	t.Parallel()
	plugins, refused := pcgd.Plugins(), new(atomic.Int32)
	for i, p := range plugins {
		plugins[i].Runner = narrow{p.Runner, refused}
	}
	s := open(t, changed(endless(t), func(p *stagegraph.Plan) { p.Domain.Tile = 32 }), stream.Options{Plugins: plugins})
	must(s.Tiles(t.Context(), square(at(0, 0), 2)...))(t)
	if stats := s.Stats(); refused.Load() != 1 || stats.Generated != 4 || stats.Failed != 0 {
		t.Errorf("%d batches were refused: %+v", refused.Load(), stats)
	}
}
