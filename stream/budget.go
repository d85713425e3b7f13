package stream

import (
	"fmt"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// maxBatchSide bounds the tiles along each edge of one run. With more, the nearest tile would wait too long.
const maxBatchSide = 4

// MemoryError says that a stream's memory cannot hold one tile and the work of making it.
type MemoryError struct{ Need, Limit int64 }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("making and keeping one tile needs about %d KiB of memory, and the stream may use %d KiB; "+
		"give it more, or use a smaller domain.tile or smaller stencils", (e.Need+1023)>>10, e.Limit>>10)
}

// budget divides a stream's memory between work and tiles.
type budget struct {
	limit   int64
	work    int64 // set aside for good, since the pool keeps its buffers
	tile    int64 // the largest so far: records have no size until they are made
	workers int
	side    int // tiles in the same square of this side may be made in one run
}

// newBudget gives work at most half of the memory, unless one tile needs more.
func newBudget(m *maker, limit int64, workers int) (budget, error) {
	b := budget{limit: min(limit, math.MaxInt), tile: m.rasterBytes(), side: 1}
	cost := func(side int) (samplesEach, bytes int64) {
		samples, bytes := m.areas.Cost(m.area(world.TileCoord{}, world.TileCoord{X: side - 1, Z: side - 1}))
		tiles := int64(side * side)
		// Areas differ in shape, and a buffer made for a smaller one stays in the pool beside the largest.
		return samples / tiles, 2*bytes + tiles*b.tile
	}
	samples, each := cost(1)
	if each+b.tile > b.limit {
		return b, &MemoryError{each + b.tile, b.limit}
	}
	b.workers = int(min(max(b.limit/2/each, 1), int64(workers)))
	// Neighbours share their halos. Take that where it saves a fifth of the work.
	for side := 2; side <= maxBatchSide && side*m.lattice.Tile <= stagegraph.MaxTile; side *= 2 {
		fewer, bytes := cost(side)
		if 5*fewer > 4*samples || bytes*int64(b.workers) > b.limit/2 {
			break
		}
		b.side, samples, each = side, fewer, bytes
	}
	b.work = each * int64(b.workers)
	return b, nil
}

// capacity is how many tiles may be loaded.
func (b *budget) capacity() int { return int((b.limit - b.work) / b.tile) }

// rasterBytes is the size of a tile without its records.
func (m *maker) rasterBytes() int64 {
	graph, g := m.areas.Graph(), m.grid(world.TileCoord{})
	bytes := groundBytes(g)
	for _, b := range graph.Outputs {
		if kind := graph.Port(b.Link).Kind; b.Name != stagegraph.HeightOutput && kind != field.KindRecords {
			on := g.Coarsen(graph.Plan.Stage(b.Link.Stage).Step)
			bytes += keptBytes(b.Name, int64(on.Len())*int64(kind.Size()), on != g)
		}
	}
	return bytes
}

// SetMemoryLimit changes the budget, and drops the least urgent tiles if it must. What Open set aside for
// work stays, so it fails with a *MemoryError, and changes nothing, if that leaves no room for a tile.
func (s *Stream) SetMemoryLimit(bytes int64) error {
	return s.update(func() error {
		if need := s.budget.work + s.budget.tile; bytes < need {
			return &MemoryError{need, bytes}
		}
		s.budget.limit = min(bytes, math.MaxInt)
		s.rank()
		return nil
	})
}
