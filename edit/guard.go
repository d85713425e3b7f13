package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

const (
	maxGuardedSites = 1024
	maxGuardSlope   = 89 * fixed.Degree
	// detourPlots is how far around an edit a way round is sought, before the whole world is.
	detourPlots = 2
)

// adoptRecipe adds the zones and guards that the world's layout asks for.
func (a *Authority) adoptRecipe(ctx context.Context, s *State) error {
	l := s.base.manifest.Gameplay()
	zones := slices.Clone(a.options.Rules.Zones)
	for _, z := range l.Zones {
		zones = append(zones, Zone(z))
	}
	a.options.Rules.Zones = zones
	for _, wish := range l.Guards {
		g, err := newRouteGuard(s, wish, l.Crossings)
		if err == nil {
			err = g.moveTo(ctx, s, nil, false)
		}
		if err != nil {
			return fmt.Errorf("the route cannot be guarded: %w", err)
		}
		a.guards = append(a.guards, g)
	}
	return nil
}

// routeGuard keeps a walkable route from each spawn that has one to some extraction.
type routeGuard struct {
	*walkMap
	spawns int      // the first so many of the map's sites; the rest are extractions
	routes []*route // one for each spawn, on the map's state

	detours, searches int // how many there have been
}

// route is the outcome of a search, which stands until one of its plots changes.
type route struct {
	open bool
	// plots are those that the route crosses, or if there is none, those that enclose one end. They are sorted.
	plots []int
}

func newRouteGuard(s *State, wish layout.Guard, crossings []layout.Crossing) (*routeGuard, error) {
	xs, zs := slices.Concat(wish.SpawnX, wish.ExtractionX), slices.Concat(wish.SpawnZ, wish.ExtractionZ)
	if len(wish.SpawnX) != len(wish.SpawnZ) || len(xs) != len(zs) || len(wish.SpawnX) == 0 || len(wish.ExtractionX) == 0 || len(xs) > maxGuardedSites ||
		wish.MaxSlope <= 0 || wish.MaxSlope > maxGuardSlope || wish.Wade < 0 {
		return nil, errors.New("the layout's guard is not as poi/edit_rules@1 writes it")
	}
	g := &routeGuard{walkMap: newWalkMap(s, wish, crossings), spawns: len(wish.SpawnX), routes: make([]*route, len(wish.SpawnX))}
	for i := range xs {
		if !g.addSite(xs[i], zs[i]) {
			return nil, fmt.Errorf("its site at (%v, %v) is outside the world; give poi/edit_rules@1 this world's layout", xs[i], zs[i])
		}
	}
	return g, nil
}

// allow refuses a transaction that cuts a spawn off.
func (g *routeGuard) allow(ctx context.Context, t *transaction) error {
	// Replays and saves pass the guard by, and an edit that it allowed can still fail.
	if g.state != t.before {
		pages, features := difference(g.state, t.before)
		if err := g.moveTo(ctx, t.before, g.plotsChanged(pages, features, digDifference(g.state, t.before)), false); err != nil {
			return err
		}
	}
	return g.moveTo(ctx, t.after, g.plotsChanged(t.pages, t.features, t.digs), true)
}

// moveTo brings the routes up to a state, which differs in some plots. After an error, they are as they were.
func (g *routeGuard) moveTo(ctx context.Context, s *State, changed []int, mustStayOpen bool) (err error) {
	goBack := g.show(s, changed)
	defer func() {
		if err != nil {
			goBack()
		}
	}()
	routes := slices.Clone(g.routes)
	for spawn, old := range g.routes {
		if old != nil && !slices.ContainsFunc(changed, old.has) {
			continue
		}
		if routes[spawn], err = g.reroute(ctx, spawn, old, changed); err != nil {
			return err
		}
		if mustStayOpen && old.open && !routes[spawn].open {
			return refuse(ReasonRoute, "the edit would cut the last walkable route from the spawn at %s to an extraction; leave a way no steeper than %v, or make another first",
				g.sites[spawn].at.spellMiddle(), g.wish.MaxSlope)
		}
	}
	g.routes = routes
	return nil
}

func (r *route) has(plot int) bool {
	_, ok := slices.BinarySearch(r.plots, plot)
	return ok
}

// reroute looks first along the old route and near where it changed, and then everywhere.
func (g *routeGuard) reroute(ctx context.Context, spawn int, old *route, changed []int) (*route, error) {
	if old != nil && old.open {
		near := map[int]bool{}
		for _, plot := range changed {
			if old.has(plot) {
				x, z := plot%g.across, plot/g.across
				for _, other := range g.plotsIn(block{x - detourPlots, z - detourPlots, x + detourPlots + 1, z + detourPlots + 1}, nil) {
					near[other] = true
				}
			}
		}
		g.detours++
		if r, err := g.search(ctx, spawn, func(plot int) bool { return near[plot] || old.has(plot) }); err != nil || r.open {
			return r, err
		}
	}
	g.searches++
	return g.search(ctx, spawn, func(int) bool { return true })
}
