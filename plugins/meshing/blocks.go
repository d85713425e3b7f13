package meshing

import (
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// The ground is handed to the volume in square blocks of its own cells. A block is taken if it
// touches a post that is reached. Tiles leave the taken blocks out, and pages draw the ground in
// each post that touches only taken blocks. So however the two lattices lie, a gutter of more than
// nothing and at most a metre is left between them, over plain ground, and the seam fills it.

// leastBlock leaves whole posts inside every block.
const leastBlock = 4 * postLength

// blockShift keeps the blocks' edges off whole metres at the usual spacings, which narrows the gutter to a cell.
const blockShift = 1

type blocks struct {
	origin  [2]fixed.Length // of the ground's sample (0, 0)
	spacing fixed.Length
	cells   int64 // along a block's side
}

func blocksOf(l world.Lattice) blocks {
	return blocks{[2]fixed.Length{l.X, l.Z}, l.Spacing, int64(fixed.CeilDiv(leastBlock, l.Spacing))}
}

// start returns the ground's first sample in a block, along either axis.
func (b blocks) start(block int64) int64 { return block*b.cells + blockShift }

// position returns where one of the ground's samples lies along x (0) or z (1).
func (b blocks) position(axis int, sample int64) fixed.Length {
	return b.origin[axis] + fixed.Length(sample)*b.spacing
}

// touching returns the first and last blocks that touch some posts.
func (b blocks) touching(axis int, firstPost, lastPost int64) (first, last int64) {
	at := func(p fixed.Length) int64 {
		return int64(fixed.FloorDiv(p-b.position(axis, blockShift), fixed.Length(b.cells)*b.spacing))
	}
	return at(fixed.Length(firstPost)*postLength - 1), at(fixed.Length(lastPost+1) * postLength)
}

// posts returns the first and last that touch a block.
func (b blocks) posts(block plot) (first, last plot) {
	for axis, i := range block {
		first[axis] = int64(fixed.FloorDiv(b.position(axis, b.start(i))-1, postLength))
		last[axis] = int64(fixed.FloorDiv(b.position(axis, b.start(i+1)), postLength))
	}
	return first, last
}

// under returns the first and last blocks that touch a post which holds any of a box's samples.
func (b blocks) under(box volume.Box) (first, last plot) {
	first[0], last[0] = b.touching(0, (box.Min.X-1)>>2, box.Max.X>>2)
	first[1], last[1] = b.touching(1, (box.Min.Z-1)>>2, box.Max.Z>>2)
	return first, last
}

// box returns the samples of the posts that touch a block, at every height.
func (b blocks) box(block plot) volume.Box {
	first, last := b.posts(block)
	return upright(plot{first[0] * postSide, first[1] * postSide}, plot{(last[0] + 1) * postSide, (last[1] + 1) * postSide})
}

// plots yields a rectangle of them, in rows.
func plots(first, last plot) func(yield func(plot) bool) {
	return func(yield func(plot) bool) {
		for z := first[1]; z <= last[1]; z++ {
			for x := first[0]; x <= last[0]; x++ {
				if !yield(plot{x, z}) {
					return
				}
			}
		}
	}
}

// taken reports whether the volume draws the ground of a block.
func (v *Volume) taken(block plot) bool {
	if v.alone {
		return true
	}
	v.mutex.Lock()
	taken, known := v.takens[block]
	v.mutex.Unlock()
	if known {
		return taken
	}
	if !v.field.Plain(v.blocks.box(block)) {
		for p := range plots(v.blocks.posts(block)) {
			if taken = v.post(p).reached; taken {
				break
			}
		}
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.takens[block] = taken
	return taken
}

// draws reports whether the volume draws the ground of a post.
func (v *Volume) draws(post plot) bool {
	var first, last plot
	for axis, i := range post {
		first[axis], last[axis] = v.blocks.touching(axis, i, i)
	}
	for block := range plots(first, last) {
		if !v.taken(block) {
			return false
		}
	}
	return true
}

// takenUnder lists, each once, the taken blocks that are under a box.
func (v *Volume) takenUnder(box volume.Box) (list []plot) {
	first, last := v.blocks.under(box)
	if first[0] > last[0] || first[1] > last[1] {
		return nil
	}
	seen := map[plot]bool{}
	for _, region := range v.field.Regions(meet(v.extent, upright(corner(v.blocks.box(first).Min), corner(v.blocks.box(last).Max)))) {
		low, high := v.blocks.under(boxOf(region))
		for block := range plots(plot{max(low[0], first[0]), max(low[1], first[1])}, plot{min(high[0], last[0]), min(high[1], last[1])}) {
			if !seen[block] && v.taken(block) {
				list = append(list, block)
			}
			seen[block] = true
		}
	}
	return list
}

// Covers reports whether the volume's pages draw a cell of the ground, so that its tile does not.
func (v *Volume) Covers(cell field.Sample) bool {
	block := func(i int) int64 { return fixed.FloorDiv(int64(i)-blockShift, v.blocks.cells) }
	return v.taken(plot{block(cell.Col), block(cell.Row)})
}
