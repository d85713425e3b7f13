package edit

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// maxNearness bounds a reach and a zone's radius, so that squares of them fit in 64 bits.
const maxNearness = 1_000_000 * fixed.Metre

func pointArea(x, z fixed.Length) Area { return Area{x, z, x, z} }

func gridArea(g field.Grid) Area { return block{0, 0, g.Cols, g.Rows}.area(g) }

func (a Area) joined(b Area) Area {
	return Area{min(a.West, b.West), min(a.North, b.North), max(a.East, b.East), max(a.South, b.South)}
}

func (a Area) widened(by fixed.Length) Area {
	return Area{a.West - by, a.North - by, a.East + by, a.South + by}
}

// shared returns what two areas have in common, and false if that is nothing.
func (a Area) shared(b Area) (Area, bool) {
	c := Area{max(a.West, b.West), max(a.North, b.North), min(a.East, b.East), min(a.South, b.South)}
	return c, c.West <= c.East && c.North <= c.South
}

func (a Area) meets(b Area) bool {
	_, ok := a.shared(b)
	return ok
}

// nearTo reports whether any of an area is within a radius, of at most maxNearness, of a point.
func (a Area) nearTo(x, z, radius fixed.Length) bool {
	dx, dz := max(a.West-x, x-a.East, 0), max(a.North-z, z-a.South, 0)
	return max(dx, dz) <= radius && dx*dx+dz*dz <= radius*radius
}

func (a Area) spellMiddle() string {
	return fmt.Sprintf("(%v, %v)", (a.West+a.East)/2, (a.North+a.South)/2)
}

// spot returns where value i of a page lies.
func (k pageKey) spot(g field.Grid, i int) Area {
	return pointArea(g.Position(field.Sample{Col: int(k.x)*pageSide + i%pageSide, Row: int(k.z)*pageSide + i/pageSide}))
}

func (k pageKey) extent(g field.Grid) Area { return k.spot(g, 0).joined(k.spot(g, pageValues-1)) }
