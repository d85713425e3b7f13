package streampower

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// wall is the height of the ring around a level, which nothing drains into.
const wall = math.MaxInt32

// none is the direction of an outlet, a pit or the ring. Directions 0 to 7 go clockwise
// from east, so that odd ones are diagonal and d^4 is the way back.
const none = simd.NoDescent

// bandRows is few enough for a band to stay in cache, and enough to leave little to the trunk.
const bandRows = 64

// network is where each sample of a level drains. Its grid includes the ring.
type network struct {
	field.Grid
	env     *stage.Env
	steps   [none + 1]int32
	outlet  []bool
	luck    []uint16 // each sample's draw, kept through the rounds so that they settle
	way     []uint8
	area    []int32 // samples drained, itself included
	source  []int32 // the last in row order of the sources that it drains
	waiting []uint8
	basin   []int32
	bands   []band
	trunk   []int32 // the samples that are in no band's order, each before the one that it drains into
	changed []int32 // scratch
}

// band is some rows that one worker can sort and walk alone.
type band struct {
	first, end int
	// order has the samples that drain nothing of the band's first and last rows, each before
	// the one that it drains into.
	order []int32
	found []int32 // scratch
}

func newNetwork(env *stage.Env, g field.Grid) *network {
	size, c := g.Len(), int32(g.Cols)
	n := &network{
		Grid: g, env: env, steps: [...]int32{1, c + 1, c, c - 1, -1, -c - 1, -c, -c + 1, 0},
		outlet: make([]bool, size), luck: make([]uint16, size), area: make([]int32, size), source: make([]int32, size),
		// Ways are read eight at a time, which runs past the last row.
		way: slices.Repeat([]uint8{none}, size+8), waiting: make([]uint8, size),
		basin: make([]int32, size), trunk: make([]int32, 0, size),
	}
	rows := g.Rows - 2
	count := (rows + 2*bandRows - 1) / (2 * bandRows) * 2 // even, to share out well
	for k, first := 1, 1; k <= count; k++ {
		if end := 1 + int(int64(rows)*int64(k)/int64(count)); end > first {
			n.bands = append(n.bands, band{first: first, end: end, order: make([]int32, 0, (end-first)*g.Cols)})
			first = end
		}
	}
	return n
}

func (n *network) setRing(values []int32, v int32) {
	for col := range n.Cols {
		values[col], values[len(values)-1-col] = v, v
	}
	for start := n.Cols; start < len(values); start += n.Cols {
		values[start-1], values[start] = v, v
	}
}

func (n *network) eachBand(ctx context.Context, do func(b *band)) error {
	return n.env.Parallel(ctx, len(n.bands), func(_, i int) error {
		do(&n.bands[i])
		return nil
	})
}

// upstream visits every sample within the ring, after the one that it drains into.
// visit goes through its samples from the last to the first.
func (n *network) upstream(ctx context.Context, visit func(order []int32)) error {
	visit(n.trunk)
	return n.eachBand(ctx, func(b *band) { visit(b.order) })
}

// choose picks the way down for each sample of a row, with odds that follow the slopes.
// Always taking the steepest would draw valleys along the grid's eight directions.
func (n *network) choose(heights []int32, row int) {
	start := row * n.Cols
	ways := n.way[start:][:n.Cols]
	simd.Descend(ways, heights[start-n.Cols:], heights[start:], heights[start+n.Cols:], n.luck[start:])
	for i, outlet := range n.outlet[start:][:len(ways)] {
		if outlet {
			ways[i] = none
		}
	}
}

// sort fills area, source and the orders. Each band holds back its first and last rows, so
// that no flow leaves it, and the trunk starts from those.
func (n *network) sort(ctx context.Context) error {
	err := n.eachBand(ctx, func(b *band) {
		b.order = b.order[:0]
		for row := b.first; row < b.end; row++ {
			n.countDonors(row, row == b.first || row == b.end-1)
			b.order = n.addReady(b.order, row)
		}
		b.order = n.drain(b.order)
	})
	n.trunk = n.trunk[:0]
	release := func(row int) {
		for i := row*n.Cols + 1; i < (row+1)*n.Cols-1; i++ {
			if n.waiting[i]--; n.waiting[i] == 0 {
				n.trunk, n.source[i] = append(n.trunk, int32(i)), cmp.Or(n.source[i], int32(i))
			}
		}
	}
	if err != nil {
		return err
	}
	for _, b := range n.bands {
		if release(b.first); b.end-1 > b.first {
			release(b.end - 1)
		}
	}
	n.trunk = n.drain(n.trunk)
	return nil
}

// countDonors sets waiting to how many neighbours drain into each sample of a row, and one more if it is held.
func (n *network) countDonors(row int, held bool) {
	const ones = 0x0101010101010101
	most := uint64(8 * ones)
	if held {
		most += ones
	}
	start := row * n.Cols
	above, middle, below, out := n.way[start-n.Cols:], n.way[start:], n.way[start+n.Cols:], n.waiting[start+1:start+n.Cols-1]
	// elsewhere has a 1 for each of eight neighbours that does not drain this way.
	elsewhere := func(ways []uint8, way uint64) uint64 {
		return (binary.LittleEndian.Uint64(ways) ^ way*ones + 15*ones) >> 4 & ones
	}
	for i := 0; i < len(out); i += 8 {
		a, m, b := above[i:i+10], middle[i:i+10], below[i:i+10]
		counts := most - elsewhere(m, 0) - elsewhere(a, 1) - elsewhere(a[1:], 2) - elsewhere(a[2:], 3) -
			elsewhere(m[2:], 4) - elsewhere(b[2:], 5) - elsewhere(b[1:], 6) - elsewhere(b, 7)
		if i+8 <= len(out) {
			binary.LittleEndian.PutUint64(out[i:], counts)
		} else {
			copy(out[i:], binary.LittleEndian.AppendUint64(make([]byte, 0, 8), counts))
		}
	}
}

// isZero is 1 or 0. Queues grow by it, since a branch would be mispredicted.
func isZero(v uint8) int { return int((uint32(v) - 1) >> 31) }

// addReady starts the areas of a row, and appends its sources to a queue that has room to spare.
func (n *network) addReady(queue []int32, row int) []int32 {
	start, end := row*n.Cols+1, len(queue)
	waiting := n.waiting[start:][:n.Cols-2]
	area, source := n.area[start:][:len(waiting)], n.source[start:][:len(waiting)]
	queue = queue[:cap(queue)]
	for col, count := range waiting {
		i, ready := int32(start+col), isZero(count)
		area[col], source[col], queue[end] = 1, i&-int32(ready), i
		end += ready
	}
	return queue[:end]
}

// drain passes each sample's area down, and appends those that then await nothing, after Kahn (1962).
//
//go:noinline
func (n *network) drain(queue []int32) []int32 {
	area, end := n.area, len(queue)
	way, waiting, source := n.way[:len(area)], n.waiting[:len(area)], n.source[:len(area)]
	queue = queue[:cap(queue)]
	for k := 0; k < end; k++ {
		i := queue[k]
		if way[i] >= none {
			continue
		}
		next := i + n.steps[way[i]]
		area[next] += area[i]
		source[next] = max(source[next], source[i])
		waiting[next]--
		queue[end] = next
		end += isZero(waiting[next])
	}
	return queue[:end]
}
