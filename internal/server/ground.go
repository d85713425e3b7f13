package server

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/groundapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// liveGround is a match's ground for queries. It starts with the first, and gives way to other
// worlds when memory is short and no call is using it.
type liveGround struct {
	live atomic.Pointer[groundapi.Live] // nil unless it is in memory

	using sync.Mutex // apart from mu, so that a query never waits for an edit
	users int

	mu        sync.Mutex
	shown     *edit.State
	announced *edit.State
	located   []located // the least recent first
}

type located struct {
	name string
	at   world.Point
}

// Grounds is as Matches, for the edited ground.
func (s *Server) Grounds() matchv1.GroundServiceServer { return groundapi.New(s.findGround) }

// findGround holds the ground until ctx is done, as a call's is when it returns.
func (s *Server) findGround(ctx context.Context, id string) (*groundapi.Live, error) {
	who, e, err := s.editsOf(ctx, id, 0)
	if err != nil {
		return nil, err
	}
	live := e.ground.hold()
	context.AfterFunc(ctx, func() {
		e.ground.release()
		e.release()
	})
	if live == nil {
		if live, err = e.loadGround(ctx); err != nil {
			return nil, e.public(err)
		}
	}
	s.snapshots.touch(e)
	return live.For(who.player), nil
}

func (g *liveGround) hold() *groundapi.Live {
	g.using.Lock()
	defer g.using.Unlock()
	g.users++
	return g.live.Load()
}

func (g *liveGround) release() {
	g.using.Lock()
	defer g.using.Unlock()
	g.users--
}

// unload reports whether the ground is out of memory. Unless it is forced, it leaves one that is in use.
func (g *liveGround) unload(force bool) bool {
	g.using.Lock()
	defer g.using.Unlock()
	if g.users > 0 && !force {
		return false
	}
	if live := g.live.Swap(nil); live != nil {
		live.Close()
	}
	return true
}

// bytes is what its loaded tiles take.
func (g *liveGround) bytes() (bytes int64) {
	if live := g.live.Load(); live != nil {
		_, bytes = live.Ground().View().Loaded()
	}
	return bytes
}

func (e *editing) loadGround(ctx context.Context) (*groundapi.Live, error) {
	g, memory, limits := &e.ground, e.server.snapshots, e.server.options.Limits
	done, err := memory.turn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	defer g.release()
	if live := g.hold(); live != nil {
		return live, nil
	}
	memory.forget(e) // one that failed
	whole, budget := snapshotBytes(e.base.Manifest()), min(limits.GroundBytes, limits.SnapshotBytes)
	if err := memory.makeRoom(min(whole, budget)); err != nil {
		return nil, err
	}
	// The work outlasts the call, or one whose deadline is shorter could never succeed.
	if whole <= budget {
		all, err := e.source.reader.Snapshot(e.alive, nil)
		if err != nil {
			return nil, err
		}
		e.source.whole.Store(all)
		defer e.source.whole.Store(nil)
	}
	ground, err := edit.NewGround(e.alive, e.backlog.head(), edit.GroundOptions{MemoryLimit: budget})
	if err != nil {
		return nil, err
	}
	if whole <= budget {
		if err = ground.Anchor("world", 0, 0, edit.MaxAnchorReach); err == nil {
			err = ground.Wait(e.alive)
		}
	}
	live := groundapi.NewLive(ground)
	if err == nil {
		err = e.adopt(live)
	}
	if err != nil {
		live.Close()
		return nil, err
	}
	memory.keep(heldSnapshot{edits: e, bytes: min(whole, budget)})
	if e.alive.Err() != nil {
		g.unload(true)
		memory.forget(e)
	}
	return live, nil
}

// adopt brings a new ground up to date, and starts to use it.
func (e *editing) adopt(live *groundapi.Live) error {
	g := &e.ground
	g.mu.Lock()
	defer g.mu.Unlock()
	g.shown = e.latest.Load()
	if err := live.Preview(e.alive, g.shown); err != nil {
		return err
	}
	if live.State() != g.announced {
		live.Announce(g.announced)
	}
	for _, l := range g.located {
		l.anchor(live)
	}
	g.live.Store(live)
	return nil
}

// show lets queries see the latest edit, which need not be on disk yet.
func (e *editing) show() {
	e.ground.mu.Lock()
	defer e.ground.mu.Unlock()
	e.preview()
}

// preview is show with mu held. It returns the ground, if there is one.
func (e *editing) preview() *groundapi.Live {
	g := &e.ground
	live, latest := g.live.Load(), e.latest.Load()
	if live != nil && g.shown != latest {
		if g.shown = latest; live.Preview(e.alive, latest) != nil {
			// Answers from an old state would be wrong. The next query loads it again, or gets the error.
			g.unload(true)
			return nil
		}
	}
	return live
}

// announce tells watchers of states that are on disk.
func (e *editing) announce(states ...*edit.State) {
	g := &e.ground
	g.mu.Lock()
	defer g.mu.Unlock()
	g.announced = states[len(states)-1]
	if live := e.preview(); live != nil {
		live.Announce(states...)
	}
}

// anchor keeps the ground around an author loaded, now or once there is one.
func (e *editing) anchor(author string, at world.Point) {
	g := &e.ground
	g.mu.Lock()
	defer g.mu.Unlock()
	live, l := g.live.Load(), located{"author " + author, at}
	g.located = append(slices.DeleteFunc(g.located, func(old located) bool { return old.name == l.name }), l)
	if len(g.located) > maxLocated {
		if live != nil {
			live.Ground().Release(g.located[0].name)
		}
		g.located = slices.Delete(g.located, 0, 1)
	}
	if live != nil {
		l.anchor(live)
	}
}

func (l located) anchor(live *groundapi.Live) {
	_ = live.Ground().Anchor(l.name, l.at.X, l.at.Z, locatedRadius) // without it, answers say that they are coarse
}

// tileSource reads a match's world for its edits. A ground that is loaded whole asks for each tile
// twice, and one at a time, so meanwhile they all come from one read in parallel.
type tileSource struct {
	reader *world.Reader
	whole  atomic.Pointer[world.Snapshot]
}

func (s *tileSource) Raw(id world.PageID) ([]byte, error) { return s.reader.Raw(id) }

func (s *tileSource) Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	whole := s.whole.Load()
	if whole == nil || keep == nil {
		return s.reader.Snapshot(ctx, keep)
	}
	var kept []*world.Tile
	for _, c := range whole.Coords() {
		if keep(c) {
			kept = append(kept, whole.Tile(c))
		}
	}
	part, err := world.NewSnapshot(whole.Lattice())
	if err != nil {
		return nil, err
	}
	return part.With(kept...)
}
