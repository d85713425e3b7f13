package edit

import (
	"slices"

	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Change says where a revision changed the ground.
type Change struct {
	Revision uint64
	Area     Area              // around the samples that changed; zero if no tile did
	Tiles    []world.TileCoord // in row order
	// Boxes cover the samples of the volume that digs and fills changed. The volume also moves with the ground in Area.
	Boxes []volume.Box
}

// Since returns where a state differs from an earlier one. A feature counts as changing all the ground that it could.
func (s *State) Since(earlier *State) Change {
	fine, marks := &s.base.fine, s.marksSince(earlier)
	change := Change{Revision: s.revision, Boxes: boxesOf(digDifference(earlier, s))}
	var all block
	marks = slices.DeleteFunc(marks, func(m mark) bool { return blockIn(fine.grid, m.area).empty() })
	for i, m := range marks {
		if i == 0 {
			all = blockIn(fine.grid, m.area)
		}
		all = all.join(blockIn(fine.grid, m.area))
		change.Area = all.area(fine.grid)
	}
	for _, d := range fine.damaged(marks) {
		change.Tiles = append(change.Tiles, d.coord)
	}
	return change
}

// mark is an area in which two states differ.
type mark struct {
	area  Area
	paint bool // in paint alone
}

func (s *State) marksSince(earlier *State) (marks []mark) {
	pages, features := difference(earlier, s)
	for _, p := range pages {
		marks = append(marks, mark{p.changed().area(s.base.grid), p.key.layer == paintLayer})
	}
	for _, pair := range features {
		for _, f := range [...]*placed{pair.before, pair.after} {
			if f != nil {
				marks = append(marks, mark{area: f.area})
			}
		}
	}
	return marks
}

// changed bounds the samples that differ.
func (p pagePair) changed() block {
	e := block{pageSide, pageSide, 0, 0}
	before, after := p.before.read(), p.after.read()
	for row := range pageSide {
		a, b := (*[pageSide]int32)(before[row*pageSide:]), (*[pageSide]int32)(after[row*pageSide:])
		if *a == *b {
			continue
		}
		first, last := 0, pageSide-1
		for first < e.west && a[first] == b[first] {
			first++
		}
		for last >= e.east && a[last] == b[last] {
			last--
		}
		e = e.join(block{first, row, last + 1, row + 1})
	}
	x, z := int(p.key.x)<<pageBits, int(p.key.z)<<pageBits
	return block{x + e.west, z + e.north, x + e.east, z + e.south}
}

type damagedTile struct {
	coord world.TileCoord
	damage
}

// damaged lists, in row order, the tiles that some marks touch.
func (s *scale) damaged(marks []mark) (all []damagedTile) {
	for _, m := range marks {
		if s.step > 1 {
			m.area = m.area.widened(s.grid.Spacing) // to reach a sample that stands for the edge
		}
		e := blockIn(s.grid, m.area)
		for c := range s.tiles(e) {
			i, ok := slices.BinarySearchFunc(all, s.index(c), func(d damagedTile, index int) int { return s.index(d.coord) - index })
			if !ok {
				all = slices.Insert(all, i, damagedTile{coord: c})
			}
			switch d, on := &all[i], e.meet(s.blockOf(c)); {
			case m.paint:
				d.painted = true
			case d.shaped:
				d.heights = d.heights.join(on)
			default:
				d.heights, d.shaped = on, true
			}
		}
	}
	return all
}
