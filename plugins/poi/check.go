package poi

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

var checkV1 = stage.Define[checkStage](stage.Info{
	Name: "check", Version: 1, Decides: true, Scratch: 2,
	Doc: "Checks a layout on the final ground, as it will be after quantising, and rejects the seed if a platform is not level or dry, " +
		"a route is too steep or too deep, a site has no road, the routes overlap too much, or there is a trap near a site.",
})

type checkStage struct {
	Ground      field.Height      `input:"height" doc:"The final ground: the one that the recipe's output names."`
	Water       field.Height      `input:"water,optional" doc:"Depth of water over it."`
	Spawns      []layout.Site     `input:"spawns" doc:"From poi/layout@1."`
	Extractions []layout.Site     `input:"extractions" doc:"From poi/layout@1."`
	POIs        []layout.Site     `input:"pois" doc:"From poi/layout@1."`
	Routes      []layout.Route    `input:"routes" doc:"From poi/layout@1."`
	Crossings   []layout.Crossing `input:"crossings" doc:"From poi/layout@1."`
	Rules       []layout.Rules    `input:"rules" doc:"From poi/layout@1."`
	Checks      []layout.Check    `output:"checks" doc:"The worst that it measured."`
}

// inspector is the state of a check stage.
type inspector struct {
	*checkStage
	*survey
	rules  layout.Rules
	lines  [][]point
	sites  []layout.Site
	boxes  []box
	decode func(int32) int32
	found  layout.Check
}

func (s *checkStage) Run(ctx context.Context, env *stage.Env) (err error) {
	in := &inspector{checkStage: s, sites: slices.Concat(s.Spawns, s.Extractions, s.POIs)}
	if in.rules, err = oneRule(s.Rules); err != nil {
		return err
	}
	w, err := newWorks(env.Window.Grid, nil, s.Routes, 0, 0, 0)
	if err != nil {
		return err
	}
	if len(s.Spawns) == 0 || len(s.Extractions) == 0 || len(in.sites) > maxStamps {
		return fmt.Errorf("a layout needs a spawn and an extraction, and has at most %d sites", maxStamps)
	}
	for _, site := range in.sites {
		b, ok := w.rectangle(site.X, site.Y, site.Z, site.Yaw, site.Length, site.Width)
		if !ok {
			return fmt.Errorf("site %d is too large or off the map; it is not of this world's layout", site.ID)
		}
		in.boxes = append(in.boxes, b)
	}
	heights, err := world.RangeOf(ctx, env.Workers, s.Ground.Values)
	if err != nil {
		return err
	}
	if env.HeightRange != nil {
		heights.Min, heights.Max = env.HeightRange[0], env.HeightRange[1]
	}
	in.lines, in.decode = w.lines, func(h int32) int32 { return world.Rounded(heights, h) }
	env.Phase(20, 60)
	if in.survey, err = newSurvey(ctx, env, w.frame, s.Ground, s.Water, limits{cell: in.rules.Cell, wade: in.rules.Wade, maxSlope: in.rules.MaxSlope}, in.decode); err != nil {
		return err
	}
	step := fixed.CeilDiv(fixed.Length(heights.Max)-fixed.Length(heights.Min), 65535)
	err = cmp.Or(in.checkPlatforms(ctx, step), in.walk(ctx))
	if err == nil {
		err = cmp.Or(in.checkNetwork(), in.checkTraps(ctx, env.Workers))
	}
	s.Checks = []layout.Check{in.found}
	return cmp.Or(ctx.Err(), err)
}

func (in *inspector) reject(trouble []int32, format string, args ...any) error {
	k := in.newSketch(func(cell int) bool { return in.marks[cell]&escapes != 0 || len(trouble) < 2 })
	for i, line := range in.lines {
		k.route(in.Routes[i].Kind, line)
	}
	for _, b := range in.boxes {
		k.paint(b, 1, showSite)
	}
	return k.reject(trouble, "on the final ground, "+format, args...)
}

func (in *inspector) name(i int) string {
	role := in.sites[i].Role
	if i >= len(in.Spawns)+len(in.Extractions) {
		role = "POI"
	}
	return fmt.Sprintf("%.20s %d at %s", role, in.sites[i].ID, in.spell(in.boxes[i].middle))
}

// checkPlatforms allows a platform one step of the quantised height.
func (in *inspector) checkPlatforms(ctx context.Context, step fixed.Length) error {
	for i, b := range in.boxes {
		low, high, dry := in.sites[i].Y, in.sites[i].Y, true
		b.each(in.grid, in.grid.Spacing, func(sample int, _ fixed.Length) bool {
			h := fixed.Length(in.decode(in.ground.Values[sample]))
			low, high, dry = min(low, h), max(high, h), dry && kernel.At(in.water.Values, sample, 0) <= 0
			return true
		})
		in.found.Uneven = max(in.found.Uneven, high-low)
		switch here := []int32{in.cellAt(b.middle)}; {
		case ctx.Err() != nil:
			return ctx.Err()
		case high-low > step:
			return in.reject(here, "the platform of %s is %v out of level; keep later stages off it with protect, and within domain.height_range", in.name(i), high-low)
		case !dry:
			return in.reject(here, "the platform of %s is under water; give the layout the same water as this stage", in.name(i))
		}
	}
	return nil
}

// heightAt returns the height of the world's triangles.
func (in *inspector) heightAt(p point) int64 {
	size := in.grid.Spacing
	p = point{min(max(p.x, 0), in.size.x), min(max(p.z, 0), in.size.z)}
	col, row := min(int(p.x/size), in.grid.Cols-2), min(int(p.z/size), in.grid.Rows-2)
	u, v := int64(p.x-fixed.Length(col)*size), int64(p.z-fixed.Length(row)*size)
	at := func(offset int) int64 { return int64(in.decode(in.ground.Values[row*in.grid.Cols+col+offset])) }
	nw, side, se := at(0), at(1), at(in.grid.Cols+1)
	if v > u {
		u, v, side = v, u, at(in.grid.Cols)
	}
	return nw + fixed.RoundDiv((side-nw)*u+(se-side)*v, int64(size))
}

// walk follows every route in steps of half a cell, on the ground even where there is a bridge.
func (in *inspector) walk(ctx context.Context) error {
	var decks []box
	for _, c := range in.Crossings {
		a, okA := in.local(c.X0, c.Y0, c.Z0)
		b, okB := in.local(c.X1, c.Y1, c.Z1)
		if okA && okB && c.Kind == layout.Bridge {
			decks = append(decks, segment(a, b).grown(min(max(c.Width/2, 0), maxReach)))
		}
	}
	half, steepest := max(in.cells.Spacing/2, 1), int64(0)
	for r, line := range in.lines {
		for i, to := range line[1:] {
			pieces := max(fixed.CeilDiv(line[i].to(to), half), 1)
			for n := fixed.Length(0); n <= pieces && ctx.Err() == nil; n++ {
				p := line[i].toward(to, n, pieces)
				cell := in.cellAt(p)
				in.marks[cell] |= escapes
				rise := fixed.Hypot(in.heightAt(point{p.x + half, p.z})-in.heightAt(point{p.x - half, p.z}), in.heightAt(point{p.x, p.z + half})-in.heightAt(point{p.x, p.z - half}))
				if rise > steepest {
					steepest, in.found.Steepest = rise, fixed.Atan2(rise, int64(2*half))
				}
				if in.found.Steepest > in.rules.MaxSlope {
					return in.reject([]int32{cell}, "the %.20s route meets a slope of %v at %s; keep later stages off the roads with protect, or lower grade", in.Routes[r].Kind, in.found.Steepest, in.spell(p))
				}
				depth, _ := in.waterAt(p)
				if depth <= in.found.Deepest || slices.ContainsFunc(decks, func(deck box) bool { _, off := deck.locate(p); return off == 0 }) {
					continue
				}
				if in.found.Deepest = depth; depth > in.rules.Wade {
					return in.reject([]int32{cell}, "the %.20s route meets %v of water at %s, with no bridge; raise wade", in.Routes[r].Kind, depth, in.spell(p))
				}
			}
		}
	}
	return nil
}

// checkNetwork requires two routes between the first spawn and extraction, and a road that joins each other site to them.
func (in *inspector) checkNetwork() error {
	meets := func(p point, line []point) bool {
		for i, to := range line[1:] {
			if nearSegment(p, line[i], to, in.cells.Spacing) {
				return true
			}
		}
		return false
	}
	spawn, extraction := in.boxes[0].middle, in.boxes[len(in.Spawns)].middle
	var joined [][]point
	for _, kind := range []string{layout.Primary, layout.Alternate} {
		i := slices.IndexFunc(in.Routes, func(r layout.Route) bool { return r.Kind == kind })
		if i < 0 || !meets(spawn, in.lines[i]) || !meets(extraction, in.lines[i]) {
			return in.reject([]int32{in.cellAt(extraction)}, "the extraction is disconnected: no %s route joins it to the spawn", kind)
		}
		joined = append(joined, in.lines[i])
	}
	if in.found.Overlap = overlap(joined[1], joined[0], in.rules.Corridor, in.cells.Spacing); in.found.Overlap >= in.rules.MaxOverlap {
		return in.reject(nil, "%s", tooMuchOverlap(in.found.Overlap, in.rules.MaxOverlap))
	}
	onRoad := func(p point) bool {
		return slices.ContainsFunc(joined, func(line []point) bool { return meets(p, line) })
	}
	for i, line := range in.lines {
		if in.Routes[i].Kind == layout.Access && onRoad(line[0]) {
			joined = append(joined, line)
		}
	}
	for i, b := range in.boxes {
		if !onRoad(b.middle) {
			return in.reject([]int32{in.cellAt(b.middle)}, "%s is unreachable: no road joins it to the routes", in.name(i))
		}
	}
	return nil
}

func (in *inspector) checkTraps(ctx context.Context, workers int) error {
	in.findEscapes(ctx, workers)
	for i, b := range in.boxes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if trap := in.trapNear(b.middle, fixed.Hypot(b.along, b.aside)+in.rules.TrapRadius, in.rules.TrapArea); trap != nil {
			return in.reject(trap, "there is a trap at %s, near %s: a player can drop in and not climb out; lower trap_radius, or raise trap_area",
				in.spell(in.middle(trap[0])), in.name(i))
		}
	}
	return nil
}
