package volume

import (
	"context"
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var checkV1 = stage.Define[checkStage](stage.Info{
	Name: "check", Version: 1, Decides: true, Scratch: 5,
	Doc: "Walks a capsule along every protected route of a volume, on the final ground as it will be after quantising, " +
		"and rejects the seed if it is blocked, has no floor or meets too steep a one.",
})

type checkStage struct {
	Density  []ops.Operator `input:"density" doc:"The final volume: the one that the recipe's output names."`
	Ground   field.Height   `input:"height" doc:"The final ground."`
	Radius   fixed.Length   `param:"radius" default:"0.4" min:"0.1" max:"4" doc:"The capsule's radius."`
	Height   fixed.Length   `param:"stature" default:"1.8" min:"0.2" max:"8" doc:"Its whole height."`
	Step     fixed.Length   `param:"step" default:"0.35" min:"0.05" max:"2" doc:"The most that it climbs or drops in one stride."`
	MaxSlope fixed.Angle    `param:"max_slope" default:"45" min:"5" max:"80" doc:"The steepest floor that it stands on."`
	Walks    []layout.Walk  `output:"walks" doc:"Each route's length on the map, and its steepest stretch."`
}

func (s *checkStage) Check() error {
	if s.Height < max(2*s.Radius, s.Step) {
		return errors.New("stature must be at least twice the radius, and at least the step")
	}
	return nil
}

func isRoute(o ops.Operator) bool { return o.Op == ops.Route }

func (s *checkStage) Run(ctx context.Context, env *stage.Env) error {
	routes := slices.DeleteFunc(slices.Clone(s.Density), func(o ops.Operator) bool { return !isRoute(o) })
	if len(routes) == 0 {
		return errors.New("the volume has no route to check; give it the density that follows volume/network@1 or volume/route@1")
	}
	env.Phase(0, 10)
	heights, err := world.RangeOf(ctx, env.Workers, s.Ground.Values)
	if err != nil {
		return err
	}
	if env.HeightRange != nil {
		heights.Min, heights.Max = env.HeightRange[0], env.HeightRange[1]
	}
	f, err := fieldOver(ctx, env, s.Density, isRoute, s.Ground, func(h int32) int32 { return world.Rounded(heights, h) })
	if err != nil {
		return err
	}
	env.Phase(10, 100)
	s.Walks = make([]layout.Walk, len(routes))
	return env.Parallel(ctx, len(routes), func(_, i int) error {
		err := f.Walk(ctx, routes[i], volume.Walker{Radius: s.Radius, Height: s.Height, Step: s.Step, MaxSlope: s.MaxSlope})
		if stop := (*volume.WalkError)(nil); errors.As(err, &stop) {
			return stage.Reject("route %d of stage %d cannot be walked: %v; %s", routes[i].ID, routes[i].Stage, stop, remedy(stop.Fault))
		}
		s.Walks[i] = measure(routes[i])
		return err
	})
}

func remedy(fault volume.Fault) string {
	if fault == volume.Blocked {
		return "give it more width or headroom, or a gentler slope, and keep it from crossing another"
	}
	return "give it a gentler slope, keep it within the world, and keep it from crossing another"
}

func measure(route ops.Operator) layout.Walk {
	w := layout.Walk{Stage: route.Stage, Route: route.ID}
	for i := 1; i < len(route.X); i++ {
		a, b := pointOf(route, i-1), pointOf(route, i)
		w.Length, w.Steepest = w.Length+a.run(b), max(w.Steepest, fixed.Atan2(int64(abs(b.y-a.y)), int64(a.run(b))))
	}
	return w
}
