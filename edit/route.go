package edit

import (
	"container/heap"
	"context"
	"math"
	"slices"
)

// foothold is one piece of connected walkable ground within a plot.
type foothold struct {
	plot  int
	piece uint16
}

// front is one end of a search. It is a heap of the footholds that it has yet to leave, nearest to the other end first.
type front struct {
	goals    []walkSite
	cameFrom map[foothold]foothold // a start has itself
	waiting  []lead
	looked   []int // the plots that it has seen, some more than once
}

type lead struct {
	foothold
	distance int
}

func (f *front) Len() int           { return len(f.waiting) }
func (f *front) Less(i, j int) bool { return f.waiting[i].distance < f.waiting[j].distance }
func (f *front) Swap(i, j int)      { f.waiting[i], f.waiting[j] = f.waiting[j], f.waiting[i] }
func (f *front) Push(l any)         { f.waiting = append(f.waiting, l.(lead)) }

func (f *front) Pop() any {
	last := f.waiting[len(f.waiting)-1]
	f.waiting = f.waiting[:len(f.waiting)-1]
	return last
}

func (f *front) arrive(at, from foothold, across int) {
	if _, seen := f.cameFrom[at]; seen || at.piece == 0 {
		return
	}
	distance := math.MaxInt
	for _, goal := range f.goals {
		dx, dz := goal.plot%across-at.plot%across, goal.plot/across-at.plot/across
		distance = min(distance, dx*dx+dz*dz)
	}
	f.cameFrom[at] = from
	heap.Push(f, lead{at, distance})
}

// trail adds the plots from a foothold back to its start.
func (f *front) trail(plots []int, at foothold) []int {
	for ; f.cameFrom[at] != at; at = f.cameFrom[at] {
		plots = append(plots, at.plot)
	}
	return append(plots, at.plot)
}

// search looks for a route from a spawn to any extraction, within some plots. It works from both
// ends, so that it stops soon if either is walled in. It leaves each foothold once, which bounds it.
func (g *routeGuard) search(ctx context.Context, spawn int, within func(plot int) bool) (*route, error) {
	ends := [2][]walkSite{g.sites[spawn : spawn+1], g.sites[g.spawns:]}
	var fronts [2]*front
	for i, sites := range ends {
		f := &front{goals: ends[1-i], cameFrom: map[foothold]foothold{}}
		for _, site := range sites {
			if !within(site.plot) {
				continue
			}
			p, err := g.plot(ctx, site.plot)
			if err != nil {
				return nil, err
			}
			at := foothold{site.plot, p.sites[site.nth]}
			f.arrive(at, at, g.across)
			f.looked = append(f.looked, site.plot)
		}
		fronts[i] = f
	}
	for f, other := fronts[0], fronts[1]; ; f, other = other, f {
		if f.Len() == 0 {
			return &route{plots: sortedSet(f.looked)}, nil
		}
		at := heap.Pop(f).(lead).foothold
		if _, met := other.cameFrom[at]; met {
			return &route{open: true, plots: sortedSet(f.trail(other.trail(nil, at), at))}, nil
		}
		if err := g.spread(ctx, f, at, within); err != nil {
			return nil, err
		}
	}
}

// spread steps from a foothold to those that it meets in the four plots around.
func (g *routeGuard) spread(ctx context.Context, f *front, at foothold, within func(plot int) bool) error {
	here := g.plots[at.plot]
	for side, step := range [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		x, z := at.plot%g.across+step[0], at.plot/g.across+step[1]
		next := z*g.across + x
		if x < 0 || x >= g.across || z < 0 || z >= g.down || !slices.Contains(here.edges[side][:], at.piece) || !within(next) {
			continue
		}
		there, err := g.plot(ctx, next)
		if err != nil {
			return err
		}
		f.looked = append(f.looked, next)
		var last uint16
		for i, piece := range there.edges[side^2] {
			if here.edges[side][i] == at.piece && piece != last {
				f.arrive(foothold{next, piece}, at, g.across)
				last = piece
			}
		}
	}
	return nil
}

func sortedSet(plots []int) []int {
	slices.Sort(plots)
	return slices.Compact(plots)
}
