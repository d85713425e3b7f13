package edit

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

// walkMap says what can be walked in one state. A walker goes from triangle to triangle across
// their edges, at full resolution, so no wall is too thin and no corner can be cut. The map
// sums that up by plot: the cells whose north-west samples are in one page. It surveys each when asked.
type walkMap struct {
	state        *State
	grid         field.Grid
	wish         layout.Guard
	rise         int64 // the most that walkable ground climbs across a cell
	bridges      []layout.Crossing
	sites        []walkSite
	across, down int
	plots        []*plotSurvey // in rows; nil until surveyed
}

// plotSurvey numbers a plot's pieces of connected walkable ground. 0 is ground that cannot be walked.
type plotSurvey struct {
	edges [4][pageSide]uint16 // along the north, east, south and west
	sites []uint16            // under each of the plot's sites
}

type walkSite struct {
	at       Area
	plot     int
	nth      int // among the plot's sites
	triangle int
}

// A plot's triangles are in rows. Each cell has its south-west one and then its north-east one,
// so each triangle shares an edge with the next, and a north-east one with the south-west one above.
const plotRow = 2 * pageSide

func newWalkMap(s *State, wish layout.Guard, crossings []layout.Crossing) *walkMap {
	g := s.base.grid
	m := &walkMap{state: s, grid: g, wish: wish, across: (g.Cols-2)/pageSide + 1, down: (g.Rows-2)/pageSide + 1}
	m.rise = min(max(fixed.Tan(wish.MaxSlope)*int64(g.Spacing)>>fixed.SlopeBits, 1), 2*field.MaxHeight)
	m.plots = make([]*plotSurvey, m.across*m.down)
	for _, c := range crossings {
		sound := checkPlace(c.X0, c.Z0) == nil && checkPlace(c.X1, c.Z1) == nil && c.Width >= 0 && c.Width <= MaxFeatureReach
		if c.Kind == layout.Bridge && sound && pointArea(c.X0, c.Z0).nearTo(c.X1, c.Z1, MaxExtent) {
			m.bridges = append(m.bridges, c)
		}
	}
	return m
}

// addSite reports false for a point outside the world.
func (m *walkMap) addSite(x, z fixed.Length) bool {
	g := m.grid
	at, ok := pointArea(x, z).shared(gridArea(g))
	if !ok {
		return false
	}
	col, row := min(int((x-g.X)/g.Spacing), g.Cols-2), min(int((z-g.Z)/g.Spacing), g.Rows-2)
	west, north := g.Position(field.Sample{Col: col, Row: row})
	site := walkSite{at: at, plot: row/pageSide*m.across + col/pageSide, triangle: row%pageSide*plotRow + col%pageSide*2 + int(flagByte(x-west >= z-north))}
	for _, other := range m.sites {
		site.nth += int(flagByte(other.plot == site.plot))
	}
	m.sites = append(m.sites, site)
	return true
}

// plotsIn adds to a list the plots of the world that are in a block of them.
func (m *walkMap) plotsIn(b block, plots []int) []int {
	b = b.meet(block{0, 0, m.across, m.down})
	for z := b.north; z < b.south; z++ {
		for x := b.west; x < b.east; x++ {
			plots = append(plots, z*m.across+x)
		}
	}
	return plots
}

// plotsChanged lists, in order, the plots that have a corner of a cell in some differences.
func (m *walkMap) plotsChanged(pages []pagePair, features []featurePair, digs []digChange) (plots []int) {
	add := func(samples block) {
		plots = m.plotsIn(block{(samples.west - 1) >> pageBits, (samples.north - 1) >> pageBits, (samples.east-1)>>pageBits + 1, (samples.south-1)>>pageBits + 1}, plots)
	}
	for _, p := range pages {
		if p.key.layer != sculptLayer {
			continue
		}
		west, north := int(p.key.x)*pageSide, int(p.key.z)*pageSide
		b := block{west + 1, north + 1, west + pageSide, north + pageSide}
		eachChangedRow(p.before.read(), p.after.read(), func(first int, before, after []int32) {
			if b.north = min(b.north, north+first/pageSide); before[0] != after[0] {
				b.west = west
			}
		})
		add(b)
	}
	for _, f := range features {
		for _, p := range []*placed{f.before, f.after} {
			if p != nil {
				add(blockIn(m.grid, p.area))
			}
		}
	}
	for _, c := range digs {
		add(m.cellsNear(c.dug))
	}
	return sortedSet(plots)
}

// show moves the map to a state that differs in some plots, and returns how to move it back.
func (m *walkMap) show(s *State, changed []int) (goBack func()) {
	before, surveys := m.state, make([]*plotSurvey, len(changed))
	for i, plot := range changed {
		surveys[i], m.plots[plot] = m.plots[plot], nil
	}
	m.state = s
	return func() {
		for i, plot := range changed {
			m.plots[plot] = surveys[i]
		}
		m.state = before
	}
}

func (m *walkMap) plot(ctx context.Context, plot int) (*plotSurvey, error) {
	if m.plots[plot] != nil {
		return m.plots[plot], nil
	}
	west, north := plot%m.across*pageSide, plot/m.across*pageSide
	var pieces [pageSide * plotRow]uint16
	if err := m.markWalkable(ctx, block{west, north, min(west+pageSide+1, m.grid.Cols), min(north+pageSide+1, m.grid.Rows)}, &pieces); err != nil {
		return nil, err
	}
	pieceOf := joinPieces(&pieces)
	p := &plotSurvey{}
	for i := range pageSide {
		for side, triangle := range [4]int{2*i + 1, (i+1)*plotRow - 1, (pageSide-1)*plotRow + 2*i, i * plotRow} {
			p.edges[side][i] = pieceOf(triangle)
		}
	}
	for _, site := range m.sites {
		if site.plot == plot {
			p.sites = append(p.sites, pieceOf(site.triangle))
		}
	}
	m.plots[plot] = p
	return p, nil
}

// joinPieces takes triangles that are 1 where they can be walked. It numbers the runs of
// each row, and joins those that meet by union-find.
func joinPieces(runs *[pageSide * plotRow]uint16) (pieceOf func(triangle int) uint16) {
	parents := []uint16{0}
	root := func(run uint16) uint16 {
		for parents[run] != run {
			parents[run] = parents[parents[run]]
			run = parents[run]
		}
		return run
	}
	var run, joined uint16
	for i := range runs {
		if runs[i] == 0 {
			continue
		}
		if i%plotRow == 0 || runs[i-1] == 0 {
			run, joined = uint16(len(parents)), 0
			parents = append(parents, run)
		}
		if runs[i] = run; i&1 == 1 && i > plotRow {
			if above := runs[i-plotRow-1]; above != 0 && above != joined {
				own, other := root(run), root(above)
				parents[own], joined = other, above
			}
		}
	}
	return func(triangle int) uint16 { return root(runs[triangle]) }
}
