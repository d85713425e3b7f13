package poi

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

// place is the north-west corner of a cell, and how much it is wanted.
type place struct {
	point
	cell  int32
	merit int64
}

func byMerit(a, b place) int {
	if a.merit != b.merit {
		return cmp.Compare(b.merit, a.merit)
	}
	return cmp.Compare(a.cell, b.cell)
}

// lattice visits the dry, open cells on a lattice of about the given pitch, away from the map's edge.
func (p *planner) lattice(pitch, north, south fixed.Length, visit func(place)) {
	size := p.cells.Spacing
	stride := int(max(pitch/size, 1))
	for row := 0; row < p.cells.Rows; row += stride {
		z := fixed.Length(row) * size
		for col := 0; col < p.cells.Cols && z >= max(north, p.Margin) && z <= min(south, p.size.z-p.Margin); col += stride {
			x, cell := fixed.Length(col)*size, row*p.cells.Cols+col
			if x >= p.Margin && x <= p.size.x-p.Margin && p.marks[cell]&(blocked|wet) == 0 {
				visit(place{point: point{x, z}, cell: int32(cell)})
			}
		}
	}
}

// reachOf is half a window in whole cells, and at least one.
func (p *planner) reachOf(window fixed.Length) int {
	return int(min(max(fixed.RoundDiv(window, 2*p.cells.Spacing), 1), maxCellsAcross))
}

// isLevel is the small window's test of slope.
func (p *planner) isLevel(at place) bool {
	n, cols := p.reachOf(p.FlatWindow), p.cells.Cols
	col, row := int(at.cell)%cols, int(at.cell)/cols
	if min(col, row, cols-col, p.cells.Rows-row) < n {
		return false
	}
	spare := int64(4*n*n) - fixed.CeilDiv(int64(p.FlatShare)*int64(4*n*n), int64(fixed.One))
	for r := row - n; r < row+n; r++ {
		for _, m := range p.marks[r*cols+col-n:][:2*n] {
			if m&level == 0 {
				spare--
			}
		}
		if spare < 0 {
			return false
		}
	}
	return true
}

// isWithin reports whether all the samples of a window lie within a relief. Where coarse
// samples force a larger window, the relief grows with it.
func (p *planner) isWithin(at place, window, relief fixed.Length) bool {
	n := p.reachOf(window) * p.step
	relief = max(relief, relief*2*p.cells.Spacing/window)
	i, cols := p.nearest(at.point), p.grid.Cols
	// Most windows fail, and a sparse look is enough to see it.
	for _, stride := range []int{max(n/4, 1), 1} {
		low, high := unbounded, -unbounded
		for row := max(i/cols-n, 0); row <= min(i/cols+n, p.grid.Rows-1); row += stride {
			for col := max(i%cols-n, 0); col <= min(i%cols+n, cols-1); col += stride {
				h := fixed.Length(p.ground.Values[row*cols+col])
				low, high = min(low, h), max(high, h)
			}
			if high-low > relief {
				return false
			}
		}
	}
	return true
}

// band holds the places for one role, best first: those near the map's edge, give or take the seed.
type band struct {
	role         string
	north, south fixed.Length
	places       []place
}

func (p *planner) newBand(role string, limits [2]fixed.Ratio, edge fixed.Length) *band {
	b := &band{role: role, north: fixed.Length(limits[0].Of(int64(p.size.z))), south: fixed.Length(limits[1].Of(int64(p.size.z)))}
	p.lattice(max(p.FlatWindow/2, p.size.x/512), b.north, b.south, func(at place) {
		if p.isLevel(at) {
			// Luck is drawn for patches, so that the choice is among places and not among samples.
			const patch = 64 * fixed.Metre
			luck := p.random.At(int32(at.x/patch), int32(at.z/patch), 0, drawEnds)[0] % 600
			at.merit = int64(luck) - int64(1000*abs(at.z-edge)/max(b.south-b.north, 1)) - p.roughness(at, 8*fixed.Metre)
			b.places = append(b.places, at)
		}
	})
	slices.SortFunc(b.places, byMerit)
	return b
}

func (p *planner) passesGates(at place) bool {
	return p.isWithin(at, p.FlatWindow, p.FlatRelief) && p.isWithin(at, p.BroadWindow, p.BroadRelief)
}

// maxFits bounds the places at which one cell is tried for one site.
const maxFits = 2000

// fitEnd offers accept the sites that a band has in the home region, until it takes one.
func (p *planner) fitEnd(ctx context.Context, b *band, id int64, toward func(point) point, accept func(*site) bool) *site {
	for _, c := range p.catalogue.draw(b.role, "") {
		fits, roads := 0, 0
		for _, at := range b.places {
			if ctx.Err() != nil || fits == maxFits || roads == maxRoads {
				break
			}
			if p.region[at.cell] != p.home || !p.isApart(at.point) || !p.passesGates(at) {
				continue
			}
			fits++
			if s := p.fit(c, at.point, toward(at.point)); s != nil {
				s.id, s.role = id, b.role
				if roads++; accept(s) {
					return s
				}
			}
		}
	}
	return nil
}

func (p *planner) isApart(at point) bool {
	return !slices.ContainsFunc(p.sites, func(s *site) bool { return s.middle.squaredTo(at) < int64(p.Apart*p.Apart) })
}

// placeEnds picks the home region, which is the largest that has room for a spawn and an
// extraction, and joins the two by the primary and the alternate route.
func (p *planner) placeEnds(ctx context.Context) (south, north *band, err error) {
	var sizes []int32
	jobs := []func(){
		func() { sizes = p.findRegions(ctx) },
		func() { south = p.newBand(layout.RoleSpawn, p.SpawnBand, p.size.z) },
		func() { north = p.newBand(layout.RoleExtraction, p.ExtractionBand, 0) },
	}
	if err := p.env.Parallel(ctx, len(jobs), func(_, job int) error { jobs[job](); return nil }); err != nil {
		return nil, nil, err
	}
	// Each band's regions are those with a place that passes the gates.
	reaches := make([]uint8, len(sizes))
	var regions []int32
	for i, b := range []*band{south, north} {
		if 2*p.Margin > p.size.x || max(b.north, p.Margin) > min(b.south, p.size.z-p.Margin) {
			return nil, nil, fmt.Errorf("all of %s_band lies within the margin of %v about a world of %v by %v; lower margin, or widen the band", b.role, p.Margin, p.size.x, p.size.z)
		}
		found := false
		for _, at := range b.places {
			if id := p.region[at.cell]; reaches[id]>>i == 0 && ctx.Err() == nil && p.passesGates(at) {
				if found, reaches[id] = true, reaches[id]|1<<i; reaches[id] == 3 {
					regions = append(regions, id)
				}
				if p.home == 0 || i == 0 && sizes[id] > sizes[p.home] {
					p.home = id
				}
				p.trouble = append(p.trouble, at.cell)
			}
		}
		if !found {
			return nil, nil, p.reject("no dry place from z = %v to %v is flat enough for the %s; widen %[3]s_band, lower margin, or raise flat_slope, flat_relief or broad_relief",
				p.origin.z+b.north, p.origin.z+b.south, b.role)
		}
	}
	if len(regions) == 0 {
		return nil, nil, p.reject("the extraction is disconnected: no place for it can be reached from a place for the spawn; open a pass, or raise max_slope or span")
	}
	p.trouble, p.home = nil, slices.MaxFunc(regions, func(a, b int32) int { return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(b, a)) })
	for i, id := range p.region {
		if id == p.home {
			p.marks[i] |= escapes
		}
	}
	p.findEscapes(ctx, p.env.Workers)

	take := func(s *site) bool {
		p.reserve(s)
		p.take(s)
		return true
	}
	spawn := p.fitEnd(ctx, south, p.endID(south, 0), func(at point) point { return point{at.x, 0} }, take)
	if spawn == nil {
		return nil, nil, p.rejectEnd(south)
	}
	extraction := p.fitEnd(ctx, north, p.endID(north, 0), func(point) point { return spawn.middle }, take)
	if extraction == nil {
		return nil, nil, p.rejectEnd(north)
	}
	return south, north, p.joinEnds(ctx, spawn, extraction)
}

// endID numbers the spawns after the POIs, and the extractions after those.
func (p *planner) endID(b *band, n int) int64 {
	if b.role == layout.RoleExtraction {
		n += p.SpawnCount
	}
	return int64(p.POICount + n + 1)
}

func (p *planner) rejectEnd(b *band) error {
	return p.reject("each flat place left for the %s is too cramped for its cell, cut off, or near a trap; widen %[1]s_band, or lower its footprint, margin, apart or trap_radius", b.role)
}

func (p *planner) joinEnds(ctx context.Context, spawn, extraction *site) error {
	for _, kind := range []string{layout.Primary, layout.Alternate} {
		var r *route
		if way := p.search(ctx, extraction.gate, spawn.gate, 0, corridor); way != nil {
			r = p.newRoute(kind, spawn, spawn.approach(), way, extraction)
		}
		if r == nil {
			return p.reject("the extraction at %s is disconnected: no road from the spawn at %s reaches it within the grade; raise grade or max_slope",
				p.spell(extraction.middle), p.spell(spawn.middle))
		}
		if p.build(r); kind == layout.Primary {
			// The spare cells allow for the alternate's corners being rounded off.
			line := r.line()
			for i, to := range line[1:] {
				p.mark(segment(line[i], to), p.Corridor+2*p.cells.Spacing, corridor)
			}
			// Both routes use the same gates. Were it dear to leave them, the alternate would go round behind the site.
			for _, s := range []*site{spawn, extraction} {
				gate := newBox(p.middle(s.gate), 0, 0, 0)
				gate.each(p.cells, min(5*p.Corridor/2, spawn.middle.to(extraction.middle)/12), func(i int, _ fixed.Length) bool {
					p.marks[i] &^= corridor
					return true
				})
			}
		}
	}
	if share := overlap(p.routes[1].line(), p.routes[0].line(), p.Corridor, p.cells.Spacing); share >= p.MaxOverlap {
		return p.reject("%s", tooMuchOverlap(share, p.MaxOverlap))
	}
	return nil
}

// placeMoreEnds spreads further spawns or extractions along their band, each as far as can be from the others.
func (p *planner) placeMoreEnds(ctx context.Context, b *band, count int) error {
	for n := 1; n < count; n++ {
		for i := range b.places {
			b.places[i].merit = p.nearestSite(b.places[i].point)
		}
		slices.SortFunc(b.places, byMerit)
		if p.fitEnd(ctx, b, p.endID(b, n), p.towardRoad, func(s *site) bool { return p.connect(ctx, s) }) == nil {
			return p.rejectEnd(b)
		}
	}
	return nil
}

// nearestSite returns the squared distance to it.
func (p *planner) nearestSite(at point) int64 {
	nearest := int64(1) << 62
	for _, s := range p.sites {
		nearest = min(nearest, s.middle.squaredTo(at))
	}
	return nearest
}

func (p *planner) towardRoad(from point) point {
	near, _ := p.nearestJunction(from)
	return near.point
}
