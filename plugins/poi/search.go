package poi

import (
	"context"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
)

// Costs are in sixteenths of a step across one level cell.
const (
	pace          = simd.Pace
	wadingToll    = 5 * pace
	corridorTimes = 12 // how much dearer the primary's corridor is to the alternate
	crossingTimes = 8  // and a crossing than level ground
	crossingToll  = 40 * pace
)

// moves are the columns and rows of sixteen steps, among them a knight's: with only eight, roads would run at multiples of 45°.
var moves = [16][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1},
	{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}

// searcher finds cheap ways across a survey, by A* (Hart, Nilsson and Raphael, 1968).
type searcher struct {
	terrain simd.Terrain // whose costs start from 1. A closed cell's is 1 again, so that nothing lowers it
	via     []uint8      // the move that led here, or len(moves) + a crossing's direction; and the bit closed
	touched []int32
	queue   buckets
}

const closed = 0x80

// prepareSearch prices each cell: by its side slope, its water, and a slow noise that makes roads wind across plains.
func (p *planner) prepareSearch(ctx context.Context) error {
	cols := int32(p.cells.Cols)
	p.terrain = simd.Terrain{Heights: p.height, Costs: make([]uint32, len(p.marks)), Marks: p.marks, Tolls: make([]uint8, len(p.marks)), Shut: impassable}
	p.via = make([]uint8, len(p.marks))
	neighbour := func(col, row int32) uint8 {
		if col == 0 && row == 0 {
			return simd.Start
		}
		return uint8(slices.Index(moves[:], [2]int32{col, row}))
	}
	for i, d := range moves {
		brushed := [2]uint8{neighbour(d[0], 0), neighbour(0, d[1])}
		if i >= 8 {
			brushed = [2]uint8{neighbour(d[0]/2, d[1]/2), neighbour(d[0]-d[0]/2, d[1]-d[1]/2)}
		}
		length := fixed.RoundDiv(fixed.Hypot(int64(d[0])*pace*16, int64(d[1])*pace*16), 16)
		// A climb is in sixteenths of the road's grade, so at the grade itself its toll is four times level ground's.
		perRise := min(16<<simd.RiseBits/max(p.grade.Of(int64(p.cells.Spacing))*length/pace, 1), 1<<28)
		p.terrain.Set(i, d[1]*cols+d[0], int32(length), int32(perRise), brushed)
	}
	const bends = 32 // cells between the noise's points
	noise := make([]int32, (p.cells.Cols/bends+2)*(p.cells.Rows/bends+2))
	across := p.cells.Cols/bends + 2
	for i := range noise {
		noise[i] = int32(p.Wander.Of(int64(p.random.At(int32(i%across), int32(i/across), 0, drawWander)[0] % (4 * pace))))
	}
	return kernel.Rows(ctx, p.env, p.cells.Rows, func(row int) {
		v, line := int32(row%bends), noise[row/bends*across:]
		for col := range p.cells.Cols {
			i, u, n := row*p.cells.Cols+col, int32(col%bends), line[col/bends:]
			wander := ((n[0]*(bends-u)+n[1]*u)*(bends-v) + (n[across]*(bends-u)+n[across+1]*u)*v) / (bends * bends)
			p.terrain.Tolls[i] = uint8(pace + wander + int32(p.steepness[i])/6 + int32(p.marks[i]&wet/wet)*wadingToll)
		}
	})
}

// search returns the cells of a way from start to the cell goal, or to the first that has one of the marks
// until, listed from that end back to start; or nil. Cells marked shun are dear. It overestimates what is left,
// by the toll of typical open ground, which trades a little cost for far fewer cells looked at.
func (p *planner) search(ctx context.Context, start, goal int32, until, shun marks) []int32 {
	marks, costs, vias := p.marks, p.terrain.Costs, p.via
	for _, i := range p.touched {
		costs[i], vias[i] = 0, 0
	}
	p.touched, costs[start] = append(p.touched[:0], start), 1
	p.queue.reset()
	p.queue.push(0, start)
	cols := int32(p.cells.Cols)
	goalCol, goalRow, typical := goal%cols, goal/cols, uint32(2*pace+p.Wander.Of(2*pace))
	left := func(col, row int32) uint32 {
		far, near := uint32(max(abs(col-goalCol), abs(row-goalRow))), uint32(min(abs(col-goalCol), abs(row-goalRow)))
		return max(16*far+4*near, 13*far+10*near) * typical / pace
	}
	base := left(start%cols, start/cols)
	offer := func(to, col, row int32, cost uint32, via int) {
		if costs[to] == 0 {
			p.touched = append(p.touched, to)
		}
		costs[to], vias[to] = cost, uint8(via)
		p.queue.push(int64(cost)+int64(left(col, row))-int64(base), to)
	}
	var offers [len(moves)]uint32
	for n := 0; n&0xfff != 0 || ctx.Err() == nil; n++ {
		at, ok := p.queue.pop()
		switch {
		case !ok:
			return nil
		case vias[at]&closed != 0:
			continue
		case at == goal || marks[at]&until != 0:
			return p.trace(start, at)
		}
		col, row, sofar, times := at%cols, at/cols, min(costs[at], 1<<31), uint32(1)
		vias[at], costs[at] = vias[at]|closed, 1
		if marks[at]&shun != 0 {
			times = corridorTimes
		}
		for better := p.terrain.Price(&offers, at, sofar, times); better != 0; better &= better - 1 {
			i := bits.TrailingZeros32(better) % len(moves)
			offer(at+p.terrain.Offset(i), col+moves[i][0], row+moves[i][1], offers[i], i)
		}
		if marks[at]&bank == 0 {
			continue
		}
		for direction, d := range compass {
			cells := p.hop(at, direction)
			to, length := at+cells*(d[1]*cols+d[0]), cells*(pace+int32(direction&1)*7)
			if cost := sofar + uint32(length*crossingTimes+crossingToll)*times; cost <= costs[to]-1 {
				offer(to, col+cells*d[0], row+cells*d[1], cost, len(moves)+direction)
			}
		}
	}
	return nil
}

func (p *planner) trace(start, at int32) []int32 {
	way := []int32{at}
	for at != start {
		if via := int(p.via[at] &^ closed); via < len(moves) {
			at -= p.terrain.Offset(via)
		} else {
			d := compass[via-len(moves)]
			stride := d[1]*int32(p.cells.Cols) + d[0]
			for at -= stride; p.marks[at]&blocked != 0; {
				at -= stride
			}
		}
		way = append(way, at)
	}
	return way
}

// buckets is Dial's queue. Keys within a pace of each other tie, and the last one in wins. A key outside
// the ring of buckets counts as its nearest end.
type buckets struct {
	heads   [1 << 12]int32 // one more than an index into entries, or 0
	entries []entry
	spare   int32
	first   int64
	size    int
}

type entry struct{ cell, next int32 }

func (q *buckets) reset() { *q = buckets{entries: q.entries[:0]} }

func (q *buckets) push(key int64, cell int32) {
	head := &q.heads[min(max(key/pace, q.first), q.first+int64(len(q.heads))-1)&int64(len(q.heads)-1)]
	i := q.spare
	if i == 0 {
		q.entries = append(q.entries, entry{})
		i = int32(len(q.entries))
	} else {
		q.spare = q.entries[i-1].next
	}
	q.entries[i-1], *head = entry{cell, *head}, i
	q.size++
}

func (q *buckets) pop() (cell int32, ok bool) {
	for ; q.size > 0; q.first++ {
		head := &q.heads[q.first&int64(len(q.heads)-1)]
		if i := *head; i != 0 {
			e := &q.entries[i-1]
			*head, e.next, q.spare = e.next, q.spare, i
			q.size--
			return e.cell, true
		}
	}
	return 0, false
}
