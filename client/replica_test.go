package client_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func TestAReplicaSeesEachRevisionOnceAndInOrder(t *testing.T) {
	t.Parallel()
	match := hostMeadow(t, server.Options{})
	var seen []uint64
	var cuts atomic.Int32
	conn := &meddler{ClientConnInterface: match.Conn(), heard: func(_ context.Context, m proto.Message) error {
		if news, _ := m.(*followNews); len(news.GetRecords()) > 0 && cuts.Add(1)%2 == 1 {
			return errCut
		}
		return nil
	}}
	r := follow(t, conn, match.base(), client.FollowOptions{Watch: func(_ context.Context, a client.Advance) error {
		for _, s := range a.States {
			seen = append(seen, s.Revision())
		}
		return nil
	}})
	must(r.Wait(t.Context(), 0))
	reaches(t, r, dig(t, match.Conn(), everywhere()...))
	r.Close()
	if c := r.Counters(); !slices.Equal(seen, []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) || c.Records != 9 || c.UpdateBytes+c.Repairs+c.Rejoins > 0 {
		t.Errorf("it saw %v, with %+v", seen, c)
	}
	if _, err := r.Wait(t.Context(), 10); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestARepairFetchesOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	match := hostMeadow(t, server.Options{})
	want := dig(t, match.Conn(), everywhere()...)
	clean, drifted := follow(t, match.Conn(), match.base(), client.FollowOptions{}), follow(t, match.Conn(), match.base(), faults.With(client.FollowOptions{}, faults.Set{Drift: tiles(0, 0)}))
	reaches(t, clean, want)
	if s := must(drifted.Wait(t.Context(), 0)); s.Digest() != want.State {
		t.Error("it joined before its repair")
	}
	whole, c := clean.Counters().UpdateBytes, drifted.Counters()
	if repair := c.UpdateBytes - whole; c.Repairs != 1 || c.Rejoins != 0 || repair <= 0 || repair > whole/9 {
		t.Errorf("a join takes %d bytes, and one with a repair %+v", whole, c)
	}
}

func TestAReturnCostsWhatChanged(t *testing.T) {
	t.Parallel()
	match, dir := hostMeadow(t, server.Options{}), t.TempDir()
	visit := func(want edit.Result) int64 {
		t.Helper()
		r := follow(t, match.Conn(), match.base(), client.FollowOptions{CacheDir: dir})
		reaches(t, r, want)
		r.Close()
		return r.Counters().UpdateBytes
	}
	want := dig(t, match.Conn(), everywhere()...)
	whole := visit(want)
	if again := visit(want); again != 0 {
		t.Errorf("unchanged ground took %d bytes", again)
	}
	if undone := visit(dig(t, match.Conn(), crater(300, 300, 9), edit.Undo{})); undone == 0 || undone > 200 {
		t.Errorf("the same ground at another revision took %d bytes", undone)
	}
	want = dig(t, match.Conn(), crater(200, 200, 5))
	if changed := visit(want); changed > whole/9 {
		t.Errorf("one small crater took %d bytes, of %d", changed, whole)
	}
	entries := must(filepath.Glob(filepath.Join(dir, "*", "*")))
	if len(entries) != 1 || os.Truncate(entries[0], 100) != nil || visit(want) < whole || visit(want) != 0 {
		t.Errorf("a damaged copy was not replaced: %v", entries)
	}
	if left := must(os.ReadDir(dir)); len(left) != 1 {
		t.Errorf("the cache folder has %v", left)
	}
}

func TestAReplicaOutlastsARestartButNotItsMatch(t *testing.T) {
	t.Parallel()
	state, conn := t.TempDir(), new(switchboard)
	first := hostMeadow(t, server.Options{State: state})
	conn.connect(first.Conn())
	id := first.descriptor.GetMatch()
	r := follow(t, conn, first.base(), client.FollowOptions{Match: id, Stay: true, Wait: time.Nanosecond})
	reaches(t, r, dig(t, conn, crater(100, 100, 9)))
	brief := follow(t, conn, first.base(), client.FollowOptions{Match: id, Wait: 50 * time.Millisecond})
	must(brief.Wait(t.Context(), 0))

	conn.connect(nil)
	first.Close()
	if _, err := brief.Wait(t.Context(), math.MaxUint64); !errors.Is(err, client.ErrUnreachable) {
		t.Errorf("without Stay: %v", err)
	}
	second := must(server.New(server.Options{State: state}))
	defer second.Close()
	conn.connect(second.Conn())
	e := client.NewEditor(t.Context(), conn, client.EditorOptions{Match: id, Author: "a"})
	defer e.Close()
	reaches(t, r, must(e.Send(edit.Request{Op: crater(200, 100, 9)}).Wait(t.Context())))

	must(second.Admin().EndMatch(t.Context(), &matchv1.EndMatchRequest{Match: id}))
	if _, err := r.Wait(t.Context(), math.MaxUint64); !errors.Is(err, client.ErrOver) {
		t.Errorf("after the match: %v", err)
	}
}

func TestAReplicaRefusesAnotherMatch(t *testing.T) {
	t.Parallel()
	first, other, conn := hostMeadow(t, server.Options{}), host(t, load(t, rough, nil), server.Options{}), new(switchboard)
	_, err := follow(t, other.Conn(), first.base(), client.FollowOptions{}).Wait(t.Context(), 0)
	if _ = refusedAt(t, err, "edits", "another world"); !errors.Is(err, edit.ErrOtherBase) {
		t.Error(err)
	}
	conn.connect(first.Conn())
	r := follow(t, conn, first.base(), client.FollowOptions{Stay: true})
	reaches(t, r, dig(t, conn, crater(100, 100, 9)))
	conn.connect(other.Conn())
	first.Close()
	_, err = r.Wait(t.Context(), math.MaxUint64)
	_ = refusedAt(t, err, "server", "another match")
}

func TestAReplicaRefusesALyingServer(t *testing.T) {
	t.Parallel()
	match := hostMeadow(t, server.Options{})
	want := dig(t, match.Conn(), everywhere()...)
	chunks := func(lie func(*updateChunk)) func(proto.Message) {
		return func(m proto.Message) {
			if c, ok := m.(*updateChunk); ok {
				lie(c)
			}
		}
	}
	news := func(lie func(*followNews)) func(proto.Message) {
		return func(m proto.Message) {
			if n, ok := m.(*followNews); ok {
				lie(n)
			}
		}
	}
	for name, c := range map[string]struct {
		lie  func(proto.Message)
		says string
	}{
		"a wrong digest":     {chunks(func(c *updateChunk) { c.Data[min(60, len(c.GetData())-1)]++ }), "not valid"},
		"an endless update":  {chunks(func(c *updateChunk) { c.Bytes = math.MaxUint64 }), "a chunk of"},
		"more than it said":  {chunks(func(c *updateChunk) { c.Bytes = 1 }), "a chunk of"},
		"false checkpoints":  {news(func(n *followNews) { n.Checkpoint = &matchv1.Checkpoint{Revision: want.Revision} }), "have not helped"},
		"records of rubbish": {news(func(n *followNews) { n.Records = []byte("rubbish") }), "have not helped"},
		"always behind":      {news(func(n *followNews) { n.Behind = true }), "have not helped"},
	} {
		conn := &meddler{ClientConnInterface: match.Conn(), heard: func(_ context.Context, m proto.Message) error { c.lie(m); return nil }}
		r := follow(t, conn, match.base(), client.FollowOptions{Stay: true})
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := r.Wait(t.Context(), math.MaxUint64)
			if _ = refusedAt(t, err, "edits", c.says); r.State() != nil && r.State().Digest() != want.State {
				t.Error("it took a wrong state")
			}
		})
	}
}

func TestASilentStreamIsOpenedAgain(t *testing.T) {
	t.Parallel()
	match := hostMeadow(t, server.Options{})
	dig(t, match.Conn(), crater(50, 50, 9))
	var updates, follows atomic.Int32
	conn := &meddler{ClientConnInterface: match.Conn(), heard: func(ctx context.Context, m proto.Message) error {
		if _, update := m.(*updateChunk); update && updates.Add(1) == 1 || !update && follows.Add(1) == 1 {
			<-ctx.Done()
			return ctx.Err()
		}
		return nil
	}}
	r := follow(t, conn, match.base(), client.FollowOptions{Timeout: 100 * time.Millisecond, Wait: time.Minute})
	must(r.Wait(t.Context(), 0))
	reaches(t, r, dig(t, match.Conn(), crater(90, 50, 9)))
}

func TestAGameGetsTheNearGroundFirstAndIsNotReadyWithoutTheRest(t *testing.T) {
	t.Parallel()
	match, game := hostMeadow(t, server.Options{}), newTerrain()
	want := dig(t, match.Conn(), everywhere()...)
	truth := must(follow(t, match.Conn(), match.base(), client.FollowOptions{}).Wait(t.Context(), 0))
	rest, partials := make(chan struct{}), 0
	s := client.Join(t.Context(), match.Conn(), client.Options{
		Engine: honest, Game: game, Near: &world.Point{X: 600 * metre, Z: 600 * metre}, Ground: &edit.GroundOptions{},
		WatchEdits: func(ctx context.Context, _ client.Advance) error {
			if partials++; partials == 4 { // the four nearest regions have come
				select {
				case <-rest:
				case <-ctx.Done():
				}
			}
			return nil
		},
	})
	defer s.Close()
	if err := tickUntil(s, func() error {
		if game.tiles[world.TileCoord{X: 4, Z: 4}] == nil {
			return errors.New("the nearest tile has not come")
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	s.Tick(0, 0, 100)
	_, far := s.Ground().View().Height(60*metre, 60*metre, edit.Modified, edit.Best)
	_, near := s.Ground().View().Height(572*metre, 572*metre, edit.Modified, edit.Best)
	if err := game.shows(truth); err != nil || len(game.tiles) > 4 || far != edit.Pending || near == edit.Pending {
		t.Errorf("with %d tiles, the far ground is %v and the near %v: %v", len(game.tiles), far, near, err)
	}
	if s.MarkReady() == nil || s.Status().State != client.Verified || s.Replica().State() != nil {
		t.Errorf("it is %v", s.Status().State)
	}
	close(rest)
	if err := errors.Join(tickUntil(s, func() error { return isReady(s) }), game.shows(truth)); err != nil || len(game.tiles) != 25 || len(game.replaced) > 0 {
		t.Errorf("%d tiles, and %v replaced: %v", len(game.tiles), game.replaced, err)
	}
	reaches(t, s.Replica(), want)
}

func TestAGameNeverHasHalfOfAnEdit(t *testing.T) {
	t.Parallel()
	match, game, ctx := hostMeadow(t, server.Options{}), newTerrain(), t.Context()
	game.check = game.shows
	s := client.Join(ctx, match.Conn(), client.Options{Engine: honest, Game: game})
	defer s.Close()
	if err := s.Wait(ctx, client.Verified); err != nil {
		t.Fatal(err)
	}
	s.Tick(0, 0, 2)
	reaches(t, s.Replica(), dig(t, match.Conn(), crater(128, 128, 10))) // on two tiles that it has, and two that it has not
	if err := tickUntil(s, func() error { return isReady(s) }); err != nil {
		t.Fatal(err)
	}
	reaches(t, s.Replica(), dig(t, match.Conn(), crater(384, 384, 10), crater(380, 380, 10)))
	s.Tick(0, 0, 0)
	if err := game.shows(s.Replica().State()); err != nil || !slices.EqualFunc(game.replaced, [][]world.TileCoord{tiles(0, 0, 1, 0), tiles(2, 2, 3, 2, 2, 3, 3, 3)}, slices.Equal) {
		t.Errorf("it replaced %v: %v", game.replaced, err)
	}
	full := errors.New("no room")
	game.check = func(*edit.State) error { return full }
	reaches(t, s.Replica(), dig(t, match.Conn(), edit.Undo{}))
	if s.Tick(0, 0, 0); !errors.Is(s.Wait(ctx, client.Ended), full) {
		t.Error(s.Status().Err)
	}
}

func TestASessionWithNoGameWaitsForItsEdits(t *testing.T) {
	t.Parallel()
	match, ctx := hostMeadow(t, server.Options{}), t.Context()
	dig(t, match.Conn(), everywhere()...)
	lost := errors.New("the disk is full")
	marked := make(chan struct{})
	s := client.Join(ctx, match.Conn(), client.Options{Player: "p", Engine: honest, WatchEdits: func(_ context.Context, a client.Advance) error {
		if len(a.Pending) > 0 {
			return nil
		}
		<-marked
		time.Sleep(50 * time.Millisecond) // time for a report that must not be made
		return lost
	}})
	defer s.Close()
	err := errors.Join(s.Wait(ctx, client.Verified), s.MarkQueryable(), s.MarkReady())
	if close(marked); err != nil {
		t.Fatal(err)
	}
	if err := s.Wait(ctx, client.Queryable); !errors.Is(err, lost) || match.player(t, "p").GetAdmitted() {
		t.Errorf("it is %v: %v", s.Status().State, err)
	}
	_, err = play(ctx, match.Conn(), faults.With(client.Options{}, faults.Set{Drift: tiles(5, 0)}))
	if err == nil || !strings.Contains(err.Error(), "no tile (5, 0) to drift in") {
		t.Error(err)
	}
}

func TestAReturnFetchesNoLayout(t *testing.T) {
	t.Parallel()
	match := host(t, load(t, string(must(os.ReadFile("../cmd/pcgd/testdata/matrix/layout.hcl"))), nil), server.Options{})
	conn, options := &meddler{ClientConnInterface: match.Conn()}, client.Options{CacheDir: t.TempDir()}
	for i, want := range []int{1, 1, 2, 2} {
		if s, err := play(t.Context(), conn, options); err != nil || !match.holds(s.Result().World) || conn.count("GetLayout") != want {
			t.Fatalf("after join %d, the layout had been fetched %d times: %v", i, conn.count("GetLayout"), err)
		}
		if i == 1 {
			for _, path := range must(filepath.Glob(filepath.Join(options.CacheDir, "*", "*"))) {
				forge(t, path, []byte("no layout"))
			}
		}
	}
}
