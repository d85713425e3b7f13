// Package stream generates a recipe's tiles on demand, anywhere on its lattice, within a memory
// budget. Callers ask for tiles, or register points that keep the tiles around them loaded.
// docs/streaming.md is its manual.
package stream

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Defaults of Options.
const (
	DefaultMemoryLimit = 512 << 20
	DefaultSpareTiles  = 32
)

// ErrClosed is the answer of a stream that has been closed.
var ErrClosed = errors.New("the stream is closed")

// Options say how to stream. Only Plugins is required.
type Options struct {
	Plugins     []engine.Plugin
	Buffers     engine.Buffers // as for a build
	Workers     int            // 0 is one for each processor; fewer run if MemoryLimit is short
	MemoryLimit int64          // bytes for loaded tiles and work in flight together
	SpareTiles  int            // how many tiles stay loaded though no point wants them: the most recently used
	// Events is told of each change, in order and by one goroutine at a time, once Snapshot shows it.
	// It must not block, so it may not call Tile, Tiles, Wait or Close.
	Events func(Event)
}

// Event says that a tile came, went or failed.
type Event struct {
	Coord world.TileCoord
	Tile  *Tile // if it came
	Err   error // if it failed
}

// Identity names a stream: two with the same identity have the same tiles. It has no field or
// world digest, since those cover every tile.
type Identity struct {
	Source, Recipe digest.Digest
	Range          stagegraph.Range
}

// Stats says what a stream holds and has done.
type Stats struct {
	Loaded  int   // tiles
	Pending int   // tiles that are wanted, and have yet to come or fail
	Short   bool  // the points reach more tiles than fit, so the farthest are left out
	Bytes   int64 // of the loaded tiles, and set aside for work

	Generated, Cancelled, Failed int64 // tiles
}

// Stream is a world without edges. Any goroutine may use it.
type Stream struct {
	maker    *maker
	options  Options
	identity Identity
	snapshot atomic.Pointer[world.Snapshot]
	group    sync.WaitGroup

	mu       sync.Mutex // guards what follows, and every slot and job
	budget   budget
	points   []*tracked
	slots    map[world.TileCoord]*slot
	all      []*slot // the same, in no order
	ranked   []*slot // those that points want, the most urgent first
	requests []*request
	jobs     []*job
	clock    int64 // counts uses
	stats    Stats
	closed   bool

	events     []Event
	delivering bool
	changed    chan struct{} // closed at the next change, if anybody waits for one
}

// Open starts no work. It fails with an *engine.UnstreamableError if the recipe does not stream,
// and with a *MemoryError if not one tile fits. The caller calls Close.
func Open(recipe *stagegraph.Recipe, options Options) (*Stream, error) {
	if options.Workers < 0 || options.MemoryLimit < 0 || options.SpareTiles < 0 {
		return nil, errors.New("a stream's workers, memory and spare tiles cannot be negative; 0 is the default of each")
	}
	options.Workers = min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), engine.MaxWorkers)
	options.SpareTiles = cmp.Or(options.SpareTiles, DefaultSpareTiles)
	m, err := newMaker(recipe, options)
	if err != nil {
		return nil, err
	}
	s := &Stream{maker: m, options: options, slots: map[world.TileCoord]*slot{}}
	s.identity = Identity{recipe.Plan.SourceDigest(), recipe.Plan.RecipeDigest(recipe.Seed), m.manifest.Range}
	if s.budget, err = newBudget(m, cmp.Or(options.MemoryLimit, DefaultMemoryLimit), options.Workers); err != nil {
		return nil, err
	}
	empty, err := world.NewSnapshot(m.lattice)
	if err != nil {
		return nil, err
	}
	s.snapshot.Store(empty)
	return s, nil
}

// Identity returns what names the stream.
func (s *Stream) Identity() Identity { return s.identity }

// Lattice returns where tiles lie. Tile (0, 0) is the north-west one of the recipe's domain.
func (s *Stream) Lattice() world.Lattice { return s.maker.lattice }

// Bounds returns the north-west and the south-east tile.
func (s *Stream) Bounds() (first, last world.TileCoord) { return s.maker.first, s.maker.last }

// Snapshot returns the tiles that are loaded, and never waits. It keeps them alive for as long as it is held.
func (s *Stream) Snapshot() *world.Snapshot { return s.snapshot.Load() }

// Stats returns the counts as they are now.
func (s *Stream) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Bytes = s.budget.work
	for _, t := range s.all {
		if t.tile != nil {
			stats.Loaded++
			stats.Bytes += t.tile.bytes()
		} else if t.pending() {
			stats.Pending++
		}
	}
	return stats
}

// Close cancels all work, and returns once no goroutine is left. Tiles and snapshots stay valid.
func (s *Stream) Close() {
	s.mu.Lock()
	s.closed = true
	for _, j := range s.jobs {
		j.cancel()
	}
	s.notify()
	s.mu.Unlock()
	s.group.Wait()
}
