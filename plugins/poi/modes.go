package poi

import (
	"github.com/pcgd/pcgd/fixed"
)

// A mode says where POIs belong, apart from their types.
type mode interface {
	// misfit rates each candidate for a POI, in the units of a type's score: 0 is ideal, and -1 is not allowed.
	misfit(id int64) func(candidate int) int64
	// taken is told where a POI went.
	taken(s *site, candidate int)
}

// greedy puts each POI as far as it can from every earlier site. A type can pull it a fifth nearer.
type greedy struct{ *planner }

func (g greedy) misfit(int64) func(int) int64 {
	distances, farthest := make([]int64, len(g.candidates)), int64(1)
	for i, c := range g.candidates {
		distances[i] = fixed.Sqrt(g.nearestSite(c.point))
		farthest = max(farthest, distances[i])
	}
	return func(i int) int64 { return 5 * fullScore * (farthest - distances[i]) / farthest }
}

func (greedy) taken(*site, int) {}

// voronoi gives each POI a territory of its own. A POI takes the free one that suits its type best.
type voronoi struct {
	candidates []place
	seeds      []point
	owner      []int // of each candidate
	radius     []int64
	used       []bool
}

// newVoronoi seeds territories at the farthest points, and relaxes them by Lloyd's method. The earlier seed wins a tie.
func (p *planner) newVoronoi(count int) *voronoi {
	v := &voronoi{candidates: p.candidates, owner: make([]int, len(p.candidates)), radius: make([]int64, count), used: make([]bool, count)}
	nearest := make([]int64, len(p.candidates))
	for i, c := range p.candidates {
		nearest[i] = p.nearestSite(c.point)
	}
	for range count {
		farthest := 0
		for i, d := range nearest {
			if d > nearest[farthest] {
				farthest = i
			}
		}
		v.seeds = append(v.seeds, p.candidates[farthest].point)
		for i, c := range p.candidates {
			nearest[i] = min(nearest[i], c.squaredTo(p.candidates[farthest].point))
		}
	}
	for pass := 0; ; pass++ {
		sums, members := make([]point, count), make([]fixed.Length, count)
		for i, c := range p.candidates {
			best, least := 0, c.squaredTo(v.seeds[0])
			for k, seed := range v.seeds {
				if d := c.squaredTo(seed); d < least {
					best, least = k, d
				}
			}
			v.owner[i], nearest[i], sums[best] = best, least, sums[best].plus(c.point)
			members[best]++
		}
		if pass == p.LloydPasses {
			break
		}
		for k, n := range members {
			if n > 0 {
				v.seeds[k] = point{}.toward(sums[k], 1, n)
			}
		}
	}
	for i, k := range v.owner {
		v.radius[k] = max(v.radius[k], nearest[i], 1)
	}
	return v
}

func (v *voronoi) misfit(int64) func(int) int64 {
	return func(i int) int64 {
		k := v.owner[i]
		if v.used[k] {
			return -1
		}
		return v.candidates[i].squaredTo(v.seeds[k]) / (v.radius[k]/(3*fullScore/2) + 1)
	}
}

func (v *voronoi) taken(_ *site, candidate int) { v.used[v.owner[candidate]] = true }

// rings gives the first POIs a territory each, and spaces the rest evenly on rings about them.
type rings struct {
	*planner
	territories *voronoi
	anchors     []*site
}

func (p *planner) newRings() *rings {
	count := min(p.Strongholds, p.POICount)
	return &rings{p, p.newVoronoi(count), make([]*site, count)}
}

func (r *rings) misfit(id int64) func(int) int64 {
	count := int64(len(r.anchors))
	if id <= count {
		return r.territories.misfit(id)
	}
	k, nth := (id-1)%count, (id-1)/count-1
	satellites, anchor := (int64(r.POICount)-1-k)/count, r.anchors[k]
	// The stronghold's road leaves between two of them.
	arm := newBox(anchor.middle, anchor.outward+fullTurn*fixed.Angle(2*nth+1)/fixed.Angle(2*satellites), 0, 0)
	ideal := arm.at(r.Ring, 0)
	return func(i int) int64 {
		at := r.candidates[i].point
		return int64((2*at.to(ideal) + 8*abs(at.to(anchor.middle)-r.Ring)) * fullScore / r.Ring)
	}
}

func (r *rings) taken(s *site, candidate int) {
	if count := int64(len(r.anchors)); s.id > count {
		s.parent = (s.id-1)%count + 1
		return
	}
	r.anchors[s.id-1] = s
	r.territories.taken(s, candidate)
}
