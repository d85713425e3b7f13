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
	seams   []band  // each runs from the middle of one band to the middle of the next
	trunk   []int32 // the samples that are in no other order, each before the one that it drains into
	changed []int32 // scratch
}

// band is some rows that one worker can sort and walk alone.
type band struct {
	first, end int
	// order has the samples that drain nothing of the band's first and last rows, each before
	// the one that it drains into. A seam's leaves out those that a band has.
	order []int32
	found []int32 // scratch
	sum   int32   // of what warm read, so that the compiler keeps the reading
}

// warm brings values into the cache. Memory serves that far faster than it would a walk in the band's order.
func (b *band) warm(values []int32) {
	const perLine = 16
	var sum int32
	for i := 0; i < len(values); i += perLine {
		sum += values[i]
	}
	b.sum = sum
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
	if rows < 8 {
		count = 1
	}
	between := func(first, end int) band {
		return band{first: first, end: end, order: make([]int32, 0, (end-first)*g.Cols)}
	}
	for k := range count {
		n.bands = append(n.bands, between(1+int(int64(rows)*int64(k)/int64(count)), 1+int(int64(rows)*int64(k+1)/int64(count))))
	}
	for k := 1; k < count; k++ {
		n.seams = append(n.seams, between(n.bands[k-1].middle(), n.bands[k].middle()))
	}
	return n
}

func (b *band) middle() int { return (b.first + b.end) / 2 }

func (n *network) setRing(values []int32, v int32) {
	for col := range n.Cols {
		values[col], values[len(values)-1-col] = v, v
	}
	for start := n.Cols; start < len(values); start += n.Cols {
		values[start-1], values[start] = v, v
	}
}

func (n *network) each(ctx context.Context, bands []band, do func(b *band)) error {
	return n.env.Parallel(ctx, len(bands), func(_, i int) error {
		do(&bands[i])
		return nil
	})
}

// upstream visits every sample within the ring, after the one that it drains into. visit goes
// through its samples from the last to the first, and mostly reads the given rasters.
func (n *network) upstream(ctx context.Context, visit func(order []int32), rasters ...[]int32) error {
	visit(n.trunk)
	return cmp.Or(n.each(ctx, n.seams, func(b *band) { visit(b.order) }), n.each(ctx, n.bands, func(b *band) {
		for _, values := range rasters {
			b.warm(values[b.first*n.Cols : b.end*n.Cols])
		}
		visit(b.order)
	}))
}

// choose picks the way down for each sample of a row, with odds that follow the slopes.
// Always taking the steepest would draw valleys along the grid's eight directions.
func (n *network) choose(heights []int32, row int) {
	start := row * n.Cols
	if vector {
		start += chooseAVX2(n.way[start:], heights[start-n.Cols:], heights[start:], heights[start+n.Cols:], n.luck[start:], n.outlet[start:], n.Cols-2)
	}
	ways := n.way[start : (row+1)*n.Cols]
	simd.Descend(ways, heights[start-n.Cols:], heights[start:], heights[start+n.Cols:], n.luck[start:])
	for i, outlet := range n.outlet[start:][:len(ways)] {
		if outlet {
			ways[i] = none
		}
	}
}

// sort fills area, source and the orders. Each band holds back its first and last rows, so that no
// flow leaves it. A seam starts from those and holds back its own, which the trunk starts from.
func (n *network) sort(ctx context.Context) error {
	err := n.each(ctx, n.bands, func(b *band) {
		b.order = b.order[:0]
		for row := b.first; row < b.end; row++ {
			// No flow leaves by the grid's own first and last rows.
			n.countDonors(row, row == b.first && row > 1 || row == b.end-1 && row < n.Rows-2)
			b.order = n.addReady(b.order, row)
		}
		b.order = n.drain(b.order)
	})
	err = cmp.Or(err, n.env.Parallel(ctx, len(n.seams), func(_, k int) error {
		s, border := &n.seams[k], n.bands[k].end
		n.hold(s.first)
		n.hold(s.end - 1)
		s.order = n.drain(n.release(n.release(s.order[:0], border-1), border))
		return nil
	}))
	if err != nil {
		return err
	}
	n.trunk = n.trunk[:0]
	for _, s := range n.seams {
		n.trunk = n.release(n.release(n.trunk, s.first), s.end-1)
	}
	n.trunk = n.drain(n.trunk)
	return nil
}

// hold makes each sample of a row that is still waiting wait for release as well.
func (n *network) hold(row int) {
	waiting := n.waiting[row*n.Cols:][:n.Cols]
	for i, count := range waiting {
		waiting[i] = count + uint8(isZero(count)^1)
	}
}

// release appends the samples of a row that waited for nothing else to a queue that has room to spare.
func (n *network) release(queue []int32, row int) []int32 {
	start, end := row*n.Cols+1, len(queue)
	waiting := n.waiting[start:][:n.Cols-2]
	source := n.source[start:][:len(waiting)]
	queue = queue[:cap(queue)]
	for col, count := range waiting {
		i, ready := int32(start+col), isZero(count^1)
		waiting[col], queue[end] = count-uint8(isZero(count)^1), i
		end += ready
		source[col] |= i & -int32(ready) & ((source[col] - 1) >> 31) // it is a source if none drains into it
	}
	return queue[:end]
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
