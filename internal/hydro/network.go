package hydro

import (
	"context"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// NetworkScratch is the memory that Drain takes, in bytes a sample.
const NetworkScratch = 14

// Network leads every sample to an outlet.
type Network struct {
	Next  []int32 // the sample that each drains into; an outlet's is itself
	Order []int32 // every sample, after the one that it drains into
}

// Drain routes flow over ground that has not been filled, by growing from the outlets and
// always taking the lowest sample next, after Metz, Mitasova and Harmon, "Efficient
// extraction of drainage networks from massive, radar-based elevation models with least
// cost path search" (2011). Flow takes the steepest way down, with the ties of Route, and
// leaves a depression from its floor through its lowest pass. Of equally low samples, the
// one that was reached first is taken first. A nil mask of outlets means every edge.
func Drain(ctx context.Context, env *stage.Env, ground field.Raster[int32], outlets []uint16) (Network, error) {
	if !anyOutlet(outlets) {
		return Network{}, errNoOutlet
	}
	const unseen, queued, routed, beyond = 0, 1, 2, 3
	heights, cols, wide := ground.Values, ground.Cols, ground.Cols+2
	net := Network{make([]int32, len(heights)), make([]int32, 0, len(heights))}
	states := ringed(kernel.New[uint8](ground.Grid), beyond).Values
	around, aroundState := neighbours(cols), neighbours(wide)
	queue := newLevelQueue(heights)
	for row := range ground.Rows {
		for col := range cols {
			i := row*cols + col
			if outlets != nil && outlets[i] >= Open || outlets == nil && (row == 0 || col == 0 || row == ground.Rows-1 || col == cols-1) {
				net.Next[i], states[(row+1)*wide+col+1] = int32(i), queued
				queue.push(int32(i))
			}
		}
	}
	for len(net.Order) < len(heights) {
		if len(net.Order)%(checkEvery/4) == 0 {
			if err := ctx.Err(); err != nil {
				return Network{}, err
			}
			env.Progress(len(net.Order), len(heights))
		}
		i := int(queue.pop())
		at := i + 2*int(uint32(i)/uint32(cols)) + wide + 1
		next, steepest := net.Next[i], uint64(0)
		for k := range around {
			j := i + around[k].step
			switch state := &states[at+aroundState[k].step]; *state {
			case unseen:
				*state, net.Next[j] = queued, int32(i)
				queue.push(int32(j))
			case routed:
				drop := uint64(max(int64(heights[i])-int64(heights[j]), 0))
				if slope := drop * drop << (1 - k>>2); slope > steepest {
					next, steepest = int32(j), slope
				}
			}
		}
		if int(net.Next[i]) != i {
			net.Next[i] = next
		}
		states[at], net.Order = routed, append(net.Order, int32(i))
	}
	return net, nil
}

// levelBits sets the most levels in a queue. They are a millimetre apart for up to 1,048 m
// of relief, and proportionally more beyond.
const levelBits = 20

// levelQueue is a priority queue with a list for each level, and two tiers of bits that
// say which lists are in use.
type levelQueue struct {
	heights      []int32
	lowest       int32
	shift        int
	last         []int32 // of each level's list, which is a ring
	link         []int32
	used, groups []uint64
	firstGroup   int // no earlier one is in use
}

func newLevelQueue(heights []int32) *levelQueue {
	q := &levelQueue{heights: heights, lowest: slices.Min(heights), link: make([]int32, len(heights))}
	relief := uint32(slices.Max(heights) - q.lowest)
	q.shift = max(bits.Len32(relief)-levelBits, 0)
	top := relief >> q.shift
	q.last, q.used, q.groups = make([]int32, top+1), make([]uint64, top>>6+1), make([]uint64, top>>12+1)
	return q
}

func (q *levelQueue) push(i int32) {
	level := uint32(q.heights[i]-q.lowest) >> q.shift
	if q.used[level>>6]&(1<<(level&63)) != 0 {
		last := q.last[level]
		q.link[i], q.link[last] = q.link[last], i
	} else {
		q.link[i] = i
		q.used[level>>6] |= 1 << (level & 63)
		q.groups[level>>12] |= 1 << (level >> 6 & 63)
		q.firstGroup = min(q.firstGroup, int(level>>12))
	}
	q.last[level] = i
}

func (q *levelQueue) pop() int32 {
	for q.groups[q.firstGroup] == 0 {
		q.firstGroup++
	}
	word := q.firstGroup<<6 + bits.TrailingZeros64(q.groups[q.firstGroup])
	last := q.last[word<<6+bits.TrailingZeros64(q.used[word])]
	first := q.link[last]
	q.link[last] = q.link[first]
	if first == last {
		if q.used[word] &= q.used[word] - 1; q.used[word] == 0 {
			q.groups[q.firstGroup] &= q.groups[q.firstGroup] - 1
		}
	}
	return first
}

// Reorder restores Order after Next has been changed, without a cycle.
func (n Network) Reorder() {
	donors := make([]uint8, len(n.Next))
	for i, next := range n.Next {
		if int(next) != i {
			donors[next]++
		}
	}
	const placed = 255
	end := len(n.Order)
	for source := range n.Next {
		for i := int32(source); donors[i] == 0; i = n.Next[i] {
			end--
			n.Order[end], donors[i] = i, placed
			if n.Next[i] != i {
				donors[n.Next[i]]--
			}
		}
	}
}

// Areas counts the samples that drain through each, as AccumulateWith does.
func (n Network) Areas(inflows []Inflow) []int32 {
	areas := make([]int32, len(n.Next))
	for _, in := range inflows {
		areas[in.At] += in.Samples
	}
	for _, i := range slices.Backward(n.Order) {
		if areas[i]++; n.Next[i] != i {
			areas[n.Next[i]] += areas[i]
		}
	}
	return areas
}
