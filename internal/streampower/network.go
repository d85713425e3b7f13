package streampower

import (
	"math"

	"github.com/pcgd/pcgd/field"
)

// wall is the height of the ring around a level, which nothing drains into.
const wall = math.MaxInt32

// none is the direction of an outlet, a pit or the ring. Directions 0 to 7 go clockwise
// from east, so that odd ones are diagonal and d^4 is the way back.
const none = 8

// network is where each sample of a level drains. Its grid includes the ring.
type network struct {
	field.Grid
	steps   [none + 1]int32
	outlet  []bool
	luck    []uint16 // each sample's draw, kept through the rounds so that they settle
	way     []uint8
	area    []int32 // samples drained, itself included
	order   []int32 // every sample within the ring, each before the one that it drains into
	waiting []uint8
	basin   []int32
}

func newNetwork(g field.Grid) *network {
	n, c := g.Len(), int32(g.Cols)
	return &network{
		Grid: g, steps: [...]int32{1, c + 1, c, c - 1, -1, -c - 1, -c, -c + 1, 0},
		outlet: make([]bool, n), luck: make([]uint16, n), way: make([]uint8, n), area: make([]int32, n),
		order: make([]int32, 0, n), waiting: make([]uint8, n), basin: make([]int32, n),
	}
}

// choose picks the way down for each sample of a row, with odds that follow the slopes.
// Always taking the steepest would draw valleys along the grid's eight directions.
func (n *network) choose(heights []int32, row int) {
	start := row * n.Cols
	ways := n.way[start:][:n.Cols]
	above, middle, below := heights[start-n.Cols:][:len(ways)], heights[start:][:len(ways)], heights[start+n.Cols:][:len(ways)]
	luck, outlet := n.luck[start:][:len(ways)], n.outlet[start:][:len(ways)]
	for i := 1; i < len(ways)-1; i++ {
		h := int64(middle[i])
		// The odds are the slope squared, which would count a diagonal's drop a half. Counting
		// it three eighths leaves as many slopes facing along the axes as between them.
		odds := func(neighbour int32) int64 {
			drop := min(max(h-int64(neighbour), 0), 1<<20)
			return drop * drop
		}
		s0 := 8 * odds(middle[i+1])
		s1 := s0 + 3*odds(below[i+1])
		s2 := s1 + 8*odds(below[i])
		s3 := s2 + 3*odds(below[i-1])
		s4 := s3 + 8*odds(middle[i-1])
		s5 := s4 + 3*odds(above[i-1])
		s6 := s5 + 8*odds(above[i])
		s7 := s6 + 3*odds(above[i+1])
		drawn := s7 * int64(luck[i]) >> 16
		// Each sum above the draw takes one off; with no way down, none is left.
		ways[i] = uint8(none + (drawn-s0)>>63 + (drawn-s1)>>63 + (drawn-s2)>>63 + (drawn-s3)>>63 +
			(drawn-s4)>>63 + (drawn-s5)>>63 + (drawn-s6)>>63 + (drawn-s7)>>63)
		if outlet[i] {
			ways[i] = none
		}
	}
}

// sort fills order and area, walking down from each source as far as nothing else is awaited.
func (n *network) sort() {
	clear(n.waiting)
	way, waiting, area := n.way, n.waiting, n.area
	n.eachInner(func(first, end int32) {
		for i := first; i < end; i++ {
			waiting[i+n.steps[way[i]]] |= uint8(1) << way[i]
			area[i] = 1
		}
	})
	order := n.order[:0]
	n.eachInner(func(first, end int32) {
		for source := first; source < end; source++ {
			// The last awaited bit is never cleared, so only a source has none.
			for i, ready := source, waiting[source] == 0; ready; {
				if order = append(order, i); way[i] == none {
					break
				}
				bit, next := uint8(1)<<way[i], i+n.steps[way[i]]
				area[next] += area[i]
				if i, ready = next, waiting[next] == bit; !ready {
					waiting[next] &^= bit
				}
			}
		}
	})
	n.order = order
}

// eachInner visits the indexes of each row, without the ring.
func (n *network) eachInner(visit func(first, end int32)) {
	for row := 1; row < n.Rows-1; row++ {
		visit(int32(row*n.Cols+1), int32((row+1)*n.Cols-1))
	}
}

// exit is a pair of neighbours in different basins.
type exit struct {
	level, from int32
	way         uint8
}

// connect leads every pit to an outlet, by reversing the way down from its basin's lowest
// pass, after Cordonnier, Bovy and Braun (2019). It merges basins in Borůvka's rounds, and
// needs and renews order. There must be an outlet.
func (n *network) connect(heights []int32) {
	var sunk []int32
	joined := []int32{0} // the basin that each has been merged into; 0 drains to an outlet
	for k := len(n.order) - 1; k >= 0; k-- {
		i := n.order[k]
		switch {
		case n.way[i] != none:
			n.basin[i] = n.basin[i+n.steps[n.way[i]]]
		case n.outlet[i]:
			n.basin[i] = 0
		default:
			n.basin[i] = int32(len(joined))
			joined = append(joined, n.basin[i])
		}
		if n.basin[i] != 0 {
			sunk = append(sunk, i)
		}
	}
	if len(sunk) == 0 {
		return
	}
	find := func(b int32) int32 {
		for joined[b] != b {
			joined[b] = joined[joined[b]]
			b = joined[b]
		}
		return b
	}
	exits := make([]exit, len(joined))
	for len(sunk) > 0 {
		n.lowestExits(heights, sunk, exits)
		for b, e := range exits {
			// Of two basins that chose each other, the second finds itself on both sides.
			if e.level == wall || find(n.basin[e.from+n.steps[e.way]]) == int32(b) {
				continue
			}
			joined[b] = find(n.basin[e.from+n.steps[e.way]])
			for i, way := e.from, e.way; way != none^4; {
				way, n.way[i] = n.way[i], way
				i, way = i+n.steps[way], way^4
			}
		}
		remaining := sunk[:0]
		for _, i := range sunk {
			if n.basin[i] = find(n.basin[i]); n.basin[i] != 0 {
				remaining = append(remaining, i)
			}
		}
		sunk = remaining
	}
	n.sort()
}

// lowestExits finds each basin's lowest pass. Of equals, the first in sunk wins.
func (n *network) lowestExits(heights, sunk []int32, exits []exit) {
	for b := range exits {
		exits[b].level = wall
	}
	for _, i := range sunk {
		best := &exits[n.basin[i]]
		for way := 0; way < none && heights[i] < best.level; way++ {
			j := i + n.steps[way]
			if level := max(heights[i], heights[j]); level < best.level && n.basin[j] != n.basin[i] {
				*best = exit{level, i, uint8(way)}
			}
		}
	}
}
