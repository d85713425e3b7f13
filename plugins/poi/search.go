package poi

import (
	"context"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// Costs are in sixteenths of a step across one level cell.
const (
	pace          = 16
	wadingToll    = 5 * pace
	corridorTimes = 12 // how much dearer the primary's corridor is to the alternate
	crossingTimes = 8  // and a crossing than level ground
	crossingToll  = 40 * pace
)

// A move is one of sixteen steps, among them a knight's: with only eight, roads would run at multiples of 45°.
type move struct {
	col, row int32
	offset   int32
	via      [2]int32 // the cells that it brushes
	length   int32
	perRise  int64 // turns a rise into an index of climbTolls, with 24 fraction bits
}

// climbTolls has the toll for each sixteenth of the road's grade: four times level ground's at the grade itself.
var climbTolls = func() (tolls [64]int32) {
	for i := range tolls {
		tolls[i] = int32(i * i * 4 * pace / 256)
	}
	return tolls
}()

// searcher finds cheap ways across a survey, by A* (Hart, Nilsson and Raphael, 1968).
type searcher struct {
	moves   [16]move
	toll    []uint8
	cost    []uint32 // one more than the cheapest way yet, or 0
	via     []uint8  // the move that led here, or len(moves) + a crossing's direction; and the bit closed
	touched []int32
	queue   buckets
}

const closed = 0x80

// prepareSearch prices each cell: by its side slope, its water, and a slow noise that makes roads wind across plains.
func (p *planner) prepareSearch(ctx context.Context) error {
	cols := int32(p.cells.Cols)
	for i, d := range [16][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1},
		{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}} {
		m := move{col: d[0], row: d[1], offset: d[1]*cols + d[0], via: [2]int32{d[0], d[1] * cols}}
		if i >= 8 {
			m.via[0] = d[1]/2*cols + d[0]/2
			m.via[1] = m.offset - m.via[0]
		}
		m.length = int32(fixed.RoundDiv(fixed.Hypot(int64(d[0])*pace*16, int64(d[1])*pace*16), 16))
		m.perRise = min(16<<24/max(p.grade.Of(int64(p.cells.Spacing))*int64(m.length)/pace, 1), 1<<28)
		p.searcher.moves[i] = m
	}
	p.toll, p.cost, p.via = make([]uint8, len(p.marks)), make([]uint32, len(p.marks)), make([]uint8, len(p.marks))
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
			p.toll[i] = uint8(pace + wander + int32(p.steepness[i])/6 + int32(p.marks[i]&wet/wet)*wadingToll)
		}
	})
}

// search returns the cells of a way from start to the cell goal, or to the first that has one of the marks
// until, listed from that end back to start; or nil. Cells marked shun are dear. It overestimates what is left,
// by the toll of typical open ground, which trades a little cost for far fewer cells looked at.
func (p *planner) search(ctx context.Context, start, goal int32, until, shun marks) []int32 {
	for _, i := range p.touched {
		p.cost[i], p.via[i] = 0, 0
	}
	p.touched, p.cost[start] = append(p.touched[:0], start), 1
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
		if p.cost[to] == 0 {
			p.touched = append(p.touched, to)
		}
		p.cost[to], p.via[to] = cost, uint8(via)
		p.queue.push(int64(cost)+int64(left(col, row))-int64(base), to)
	}
	marks, height, costs, vias := p.marks, p.height, p.cost, p.via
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
		vias[at] |= closed
		col, row, h, times := at%cols, at/cols, int64(height[at]), uint32(1)
		sofar := min(costs[at], 1<<31)
		if marks[at]&shun != 0 {
			times = corridorTimes
		}
		for i := range p.searcher.moves {
			m := &p.searcher.moves[i]
			to := at + m.offset
			if (marks[at+m.via[0]]|marks[at+m.via[1]])&impassable != 0 || vias[to]&closed != 0 || marks[to]&impassable != 0 {
				continue
			}
			climb := climbTolls[min(abs(int64(height[to])-h)*m.perRise>>24, 63)&63]
			toll := max(p.toll[to], p.toll[at+m.via[0]])
			if cost := sofar + uint32(m.length*(int32(toll)+climb))*times/pace; cost <= costs[to]-1 {
				offer(to, col+m.col, row+m.row, cost, i)
			}
		}
		if marks[at]&bank == 0 {
			continue
		}
		for direction, d := range compass {
			cells := p.hop(at, direction)
			to, length := at+cells*(d[1]*cols+d[0]), cells*(pace+int32(direction&1)*7)
			if cost := sofar + uint32(length*crossingTimes+crossingToll)*times; vias[to]&closed == 0 && cost <= costs[to]-1 {
				offer(to, col+cells*d[0], row+cells*d[1], cost, len(p.searcher.moves)+direction)
			}
		}
	}
	return nil
}

func (p *planner) trace(start, at int32) []int32 {
	way := []int32{at}
	for at != start {
		if via := int(p.via[at] &^ closed); via < len(p.searcher.moves) {
			at -= p.searcher.moves[via].offset
		} else {
			d := compass[via-len(p.searcher.moves)]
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
