package hydro

import (
	"cmp"
	"context"
	"encoding/binary"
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
	net := Network{make([]int32, ground.Len()), make([]int32, ground.Len())}
	turns := make([]int32, ground.Len())
	// The queue borrows two slices that are not needed until it is empty.
	if err := grow(ctx, env, net.Order, ground, outlets, newLevelQueue(ground.Values, turns, net.Next)); err != nil {
		return Network{}, err
	}
	quiet := &stage.Env{Workers: env.Workers}
	err := kernel.Bands(ctx, quiet, ground.Rows, func(first, end int) {
		for turn := first * ground.Cols; turn < end*ground.Cols; turn++ {
			turns[net.Order[turn]] = int32(turn)
		}
	})
	return net, cmp.Or(err, kernel.Bands(ctx, quiet, ground.Rows, func(first, end int) {
		net.lead(ground, outlets, turns, first, end)
	}))
}

// inTieOrder turns a 3 × 3 block of bits, in row order, into a bit for each of neighbours.
var inTieOrder = func() (table [1 << 9]uint8) {
	for block := range table {
		for k, n := range neighbours(3) {
			table[block] |= uint8(block >> (4 + n.step) & 1 << k)
		}
	}
	return table
}()

// grow lists the samples in the order that they are taken. It is serial and jumps about the
// map, so it touches as little memory as it can.
func grow(ctx context.Context, env *stage.Env, order []int32, ground field.Raster[int32], outlets []uint16, queue *levelQueue) error {
	// unseen has a bit for each sample, within a ring that has none set.
	cols, stride := uint32(ground.Cols), uint32(ground.Cols/8+2)
	unseen := make([]byte, int(stride)*(ground.Rows+2))
	for row := range ground.Rows {
		line, edge := unseen[(row+1)*int(stride):], row == 0 || row == ground.Rows-1
		for col := range ground.Cols {
			if i := row*ground.Cols + col; outlets != nil && outlets[i] >= Open || outlets == nil && (edge || col == 0 || col == ground.Cols-1) {
				queue.push(int32(i))
			} else {
				line[(col+1)>>3] |= 1 << ((col + 1) & 7)
			}
		}
	}
	see := func(at, shift uint32) uint16 {
		two := unseen[at : at+2 : at+2]
		word := binary.LittleEndian.Uint16(two)
		binary.LittleEndian.PutUint16(two, word&^(7<<shift))
		return word >> shift & 7
	}
	around := neighbours(ground.Cols)
	for turn := range order {
		if turn%(checkEvery/4) == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			env.Progress(turn, len(order))
		}
		i := queue.pop()
		order[turn] = i
		row, col := uint32(i)/cols, uint32(i)%cols
		at, shift := row*stride+col>>3, col&7
		for found := inTieOrder[see(at, shift)|see(at+stride, shift)<<3|see(at+2*stride, shift)<<6]; found != 0; found &= found - 1 {
			queue.push(i + int32(around[bits.TrailingZeros8(found)&7].step))
		}
	}
	return nil
}

// lead fills some rows of Next. A sample drains by the steepest way down to one that had its turn
// earlier, or else to the neighbour that had the first.
func (n Network) lead(ground field.Raster[int32], outlets []uint16, turns []int32, first, end int) {
	heights, cols, around := ground.Values, ground.Cols, neighbours(ground.Cols)
	var steps [256]int
	for _, to := range around {
		steps[to.direction] = to.step
	}
	offsets := [8][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	search := func(row, col int) int {
		i := row*cols + col
		next, slope := i, uint64(0)
		for k, to := range offsets {
			j := i + around[k].step
			if uint(col+to[0]) >= uint(cols) || uint(row+to[1]) >= uint(ground.Rows) || turns[j] > turns[i] {
				continue
			}
			drop := uint64(max(int64(heights[i])-int64(heights[j]), 0))
			if s := drop * drop << (1 - k>>2); s > slope || slope == 0 && turns[j] < turns[next] {
				next, slope = j, s
			}
		}
		return next
	}
	directions, flat := make([]uint8, cols), make([]uint8, cols)
	for row := first; row < end; row++ {
		if row > 0 && row < ground.Rows-1 {
			steepest(directions, flat, ground.Row(row-1), ground.Row(row), ground.Row(row+1))
		} else {
			clear(directions)
		}
		for col, direction := range directions {
			// Outside depressions, the steepest of all ways will do.
			i := row*cols + col
			next := i + steps[direction]
			if (outlets != nil || direction == 0) && IsOutlet(outlets, ground.Grid, i) {
				next = i
			} else if turns[next] >= turns[i] {
				next = search(row, col)
			}
			n.Next[i] = int32(next)
		}
	}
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
