package poi

import (
	"cmp"
	"context"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

const (
	// maxCandidates bounds the places that POIs are chosen from.
	maxCandidates = 6000
	// maxRoads bounds the roads that are sought for one cell at one site.
	maxRoads = 12
	// maxCellsTried bounds the cells that are tried for one POI.
	maxCellsTried = 16
)

// findCandidates lists the gentler places of the home region. Their merit is their levelness.
func (p *planner) findCandidates() {
	const pitch, roughest = 8 * fixed.Metre, 350
	p.lattice(max(pitch, p.size.x/512), 0, p.size.z, func(at place) {
		if p.region[at.cell] == p.home {
			if at.merit = -p.roughness(at, pitch); at.merit >= -roughest {
				p.candidates = append(p.candidates, at)
			}
		}
	})
	if n := int64(len(p.candidates)); n > maxCandidates {
		p.candidates = slices.DeleteFunc(p.candidates, func(at place) bool {
			return fixed.Between(p.random.At(at.cell, 0, 0, drawCandidates)[0], 0, n-1) >= maxCandidates
		})
	}
}

// placePOIs places strongholds, then pinned POIs, then the rest, each with its road, so that each can be reached.
func (p *planner) placePOIs(ctx context.Context) error {
	if p.POICount == 0 {
		return nil
	}
	if p.findCandidates(); len(p.candidates) < p.POICount {
		return p.reject("the POIs are unreachable: only %d gentle places can be reached from the spawn; lower pois, or raise max_slope", len(p.candidates))
	}
	var m mode
	anchors := int64(0)
	switch p.Mode {
	case "greedy":
		m = greedy{p}
	case "stronghold":
		m, anchors = p.newRings(), int64(p.Strongholds)
	default:
		m = p.newVoronoi(p.POICount)
	}
	var order []int64
	for id := range int64(p.POICount) {
		order = append(order, id+1)
	}
	later := func(id int64) bool { return id > anchors && p.catalogue.pinned[id] == nil }
	order = append(slices.DeleteFunc(slices.Clone(order), later), slices.DeleteFunc(order, func(id int64) bool { return !later(id) })...)
	scores := map[*cell][]int64{}
	for done, id := range order {
		cells := p.catalogue.draw(layout.RolePOI, "")
		if c := p.catalogue.pinned[id]; c != nil {
			cells = []*cell{c}
		} else if id <= anchors {
			cells = p.catalogue.draw(layout.RolePOI, layout.RoleStronghold)
		}
		place := func(misfit func(int) int64) bool {
			return slices.ContainsFunc(cells[:min(len(cells), maxCellsTried)], func(c *cell) bool {
				if scores[c] == nil {
					scores[c] = p.scores(c)
				}
				return p.placePOI(ctx, id, c, m, misfit, scores[c])
			})
		}
		// Where the mode leaves no room, such as a territory that is all ledges, the POI goes as far as it can from the rest.
		if !place(m.misfit(id)) && (p.Mode == "greedy" || !place(greedy{p}.misfit(id))) {
			return p.reject("POI %d is unreachable: no place that a road can reach has room for %s; lower pois or apart, or give a cell a smaller footprint or more relief",
				id, describe(cells))
		}
		p.env.Progress(done+1, len(order))
	}
	return nil
}

func describe(cells []*cell) string {
	if len(cells) == 1 {
		return "the cell " + cells[0].Name
	}
	return "any cell"
}

func (p *planner) placePOI(ctx context.Context, id int64, c *cell, m mode, misfit func(int) int64, scores []int64) bool {
	type option struct {
		candidate int
		merit     int64
	}
	var options []option
	for i, at := range p.candidates {
		if off := misfit(i); off >= 0 && p.isApart(at.point) {
			options = append(options, option{i, p.TypeWeight.Of(scores[i]) - off})
		}
	}
	slices.SortFunc(options, func(a, b option) int {
		if a.merit != b.merit {
			return cmp.Compare(b.merit, a.merit)
		}
		return a.candidate - b.candidate
	})
	roads := 0
	for _, o := range options[:min(len(options), maxFits)] {
		if ctx.Err() != nil || roads == maxRoads {
			break
		}
		at := p.candidates[o.candidate].point
		if s := p.fit(c, at, p.towardRoad(at)); s != nil {
			s.id, s.role = id, c.Role
			if roads++; p.connect(ctx, s) {
				m.taken(s, o.candidate)
				return true
			}
		}
	}
	return false
}
