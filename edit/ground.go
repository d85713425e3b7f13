package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/world"
)

// DefaultMemoryLimit is the budget of a Ground that is given none. It holds most of a standard world.
const DefaultMemoryLimit = 256 << 20

var errGroundClosed = errors.New("the ground is closed")

// GroundOptions say how much of the ground stays loaded. None is required.
type GroundOptions struct {
	MemoryLimit int64 // bytes of full-resolution tiles, with every surface and their paint
}

// Ground keeps a state ready for queries: whole around its anchors, and coarse everywhere. Any goroutine may use it.
type Ground struct {
	budget int64
	view   atomic.Pointer[View]

	cancel context.CancelFunc
	wake   chan struct{}
	closed chan struct{}

	mutex   sync.Mutex        // orders those who publish a view; it is never held while a tile loads
	anchors []anchor          // by name
	moved   bool              // wanted is out of date
	wanted  []world.TileCoord // nearest first
	sizes   []int64           // the bytes of each tile that did not fit, in row order; 0 if unknown
	failed  []error           // in row order; those tiles are tried again when an anchor moves
	idle    chan struct{}     // closed while nothing is left to load
	resting bool              // idle is closed
}

// NewGround makes the coarse copy, for which it reads the whole base once. The caller closes it.
func NewGround(ctx context.Context, s *State, options GroundOptions) (*Ground, error) {
	if options.MemoryLimit < 0 {
		return nil, fmt.Errorf("a ground's budget cannot be %d bytes; give 0 for the default", options.MemoryLimit)
	}
	v, err := s.View(ctx, Needs{Tiles: func(world.TileCoord) bool { return false }, Water: true, Coarse: true})
	if err != nil {
		return nil, err
	}
	g := &Ground{
		budget: cmp.Or(options.MemoryLimit, DefaultMemoryLimit), wake: make(chan struct{}, 1), closed: make(chan struct{}), idle: make(chan struct{}),
		sizes: make([]int64, len(v.fine.stacks)), failed: make([]error, len(v.fine.stacks)),
	}
	g.view.Store(v)
	ctx, g.cancel = context.WithCancel(context.WithoutCancel(ctx))
	go g.load(ctx)
	return g, nil
}

// Close stops its loading. Its views stay good.
func (g *Ground) Close() {
	g.cancel()
	<-g.closed
}

// View returns the ground as it is now. It never blocks.
func (g *Ground) View() *View { return g.view.Load() }

// Show makes a state the one that views have, in one step. Queries within pending are Pending until a later Show.
// If the edited tiles outgrow the budget, the farthest are dropped in the same step.
func (g *Ground) Show(ctx context.Context, s *State, pending ...Area) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	old := g.View()
	if s.base != old.state.base && s.base.manifest.Digests.World != old.state.base.manifest.Digests.World {
		return ErrOtherBase
	}
	next, marks := *old, s.marksSince(old.state)
	next.state, next.pending = s, slices.Clone(pending)
	if next.coarse, err = old.coarse.following(s, marks); err != nil {
		return err
	}
	if next.fine, err = old.fine.following(s, marks); err != nil {
		return err
	}
	g.publish(next)
	if g.View().fine.count < len(g.wanted) {
		for _, d := range old.fine.damaged(marks) {
			g.sizes[old.fine.index(d.coord)] = 0
		}
		g.rouse() // there may be room now
	}
	return nil
}

// publish drops the farthest tiles that pass the budget, and shows the rest.
func (g *Ground) publish(v View) {
	var dropped []world.TileCoord
	for i, over := len(g.wanted)-1, v.fine.bytes-g.budget; over > 0 && i >= 0; i-- {
		at := v.fine.index(g.wanted[i])
		if st := v.fine.stacks[at]; st != nil {
			dropped, over, g.sizes[at] = append(dropped, g.wanted[i]), over-st.bytes, st.bytes
		}
	}
	v.fine = v.fine.without(dropped)
	g.view.Store(v.withField(g.View()))
}

// rouse tells the loader that it may have work.
func (g *Ground) rouse() {
	if g.resting {
		g.idle, g.resting = make(chan struct{}), false
	}
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

// Wait returns once all that the anchors ask for is loaded, or the budget is full.
// If a tile could not be read, the others are loaded, and it returns why.
func (g *Ground) Wait(ctx context.Context) error {
	g.mutex.Lock()
	idle := g.idle
	g.mutex.Unlock()
	select {
	case <-idle:
	case <-g.closed:
		return errGroundClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return cmp.Or(g.failed...)
}

// load runs until the ground is closed.
func (g *Ground) load(ctx context.Context) {
	defer close(g.closed)
	for ctx.Err() == nil {
		g.follow()
		if c, ok := g.next(); ok {
			g.loadTile(ctx, c)
			continue
		}
		select {
		case <-g.wake:
		case <-ctx.Done():
		}
	}
}

// next returns the nearest tile that is wanted and not loaded, unless it is known not to fit.
func (g *Ground) next() (world.TileCoord, bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.moved {
		return world.TileCoord{}, false // and wake is set
	}
	fine, room := g.View().fine, g.budget
	for _, c := range g.wanted {
		at := fine.index(c)
		if st := fine.stacks[at]; st != nil {
			room -= st.bytes
		} else if g.sizes[at] > room {
			break
		} else if g.failed[at] == nil {
			return c, true
		}
	}
	if !g.resting {
		close(g.idle)
		g.resting = true
	}
	return world.TileCoord{}, false
}

func (g *Ground) loadTile(ctx context.Context, c world.TileCoord) {
	from := g.View()
	var st *stack
	t, err := from.state.base.tile(ctx, c)
	if err == nil {
		st, err = from.state.newStack(from.fine.scale, t, true)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	next := *g.View()
	if err == nil {
		// Edits have gone on meanwhile.
		for _, d := range next.fine.damaged(next.state.marksSince(from.state)) {
			if d.coord == c {
				st, err = next.state.repair(next.fine.scale, st, d.damage)
			}
		}
	}
	if err == nil {
		next.fine, err = next.fine.with([]*stack{st})
	}
	if g.failed[from.fine.index(c)] = err; err == nil {
		g.publish(next)
	}
}
