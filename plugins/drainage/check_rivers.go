package drainage

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var checkRiversV1 = stage.Define[checkRiversStage](stage.Info{
	Name: "check_rivers", Version: 1,
	Doc: "Checks the authored rivers against the final ground, and names each stamp that dams or reverses one. " +
		"It passes the ground through, so that it runs whenever the ground is needed.",
})

type checkRiversStage struct {
	Ground    field.Height    `input:"height,main" doc:"The ground after carving and stamps."`
	Rivers    []records.River `input:"rivers" doc:"The rivers that were carved."`
	Sources   []stampSource   `param:"source" doc:"The stamps that were placed since, one block for each stage."`
	Tolerance fixed.Length    `param:"tolerance" default:"0.25" min:"0" max:"1000" doc:"How far ground may stand above the water, or lie below the bed, unreported."`
	Natural   bool            `param:"natural" default:"false" doc:"Whether to check the rivers that were not authored too."`
	Report    string          `param:"report" default:"error" choices:"error warning" doc:"How a fault is reported."`
	Height    field.Height    `output:"height" doc:"The ground, unchanged."`
}

type stampSource struct {
	ID     uint32
	Stamps []records.Stamp `input:"stamps" doc:"A stamp stage's records."`
}

// maxFaults is how many are reported.
const maxFaults = 50

// fault is the worst place on a stretch of river that is too high or too low.
type fault struct {
	at     kernel.Point
	excess fixed.Length // above the water, or if negative below the bed
}

func (s *checkRiversStage) Run(ctx context.Context, env *stage.Env) error {
	copy(s.Height.Values, s.Ground.Values)
	var messages []string
	for k, r := range s.Rivers {
		env.Progress(k, len(s.Rivers))
		if r.ID >= firstNaturalID && !s.Natural {
			continue
		}
		points, err := course(r)
		if err != nil {
			return err
		}
		var named []records.Stamp
		for _, f := range s.faults(r, points) {
			if err := ctx.Err(); err != nil {
				return err
			}
			stamps := s.stampsAt(f.at)
			verb, how := "dams", fmt.Sprintf("the ground stands %v above its water", f.excess)
			if f.excess < 0 {
				verb, how = "reverses", fmt.Sprintf("its bed has sunk by %v and climbs from there", -f.excess)
			} else if len(stamps) == 0 {
				// A deep place with no stamp is a lake or the sea, but nothing excuses a dam.
				messages = append(messages, fmt.Sprintf("river %d is dammed at %s, by none of the given stamps: %s; carve it first, and list every stamp stage as a source", r.ID, spell(f.at), how))
			}
			for _, st := range stamps {
				if !slices.ContainsFunc(named, func(o records.Stamp) bool { return o.ID == st.ID && o.Stage == st.Stage }) {
					named = append(named, st)
					messages = append(messages, fmt.Sprintf("stamp %d (%s) of stage %d %s river %d at %s: %s; move the stamp, or protect the river from it", st.ID, st.Kind, st.Stage, verb, r.ID, spell(f.at), how))
				}
			}
			if len(messages) >= maxFaults {
				return report(env, s.Report, messages[:maxFaults]...)
			}
		}
	}
	return report(env, s.Report, messages...)
}

// faults follows the lowest ground across the river, since water passes a stamp that only narrows it.
func (s *checkRiversStage) faults(r records.River, points []kernel.Point) (faults []fault) {
	g, before := s.Ground.Grid, fixed.Length(0)
	var hollows []fault // those that the bed has yet to climb out of
	var floor fixed.Length
	walk(points, g.Spacing/2, func(p kernel.Point, at kernel.Near) {
		if _, inside := nearest(g, p); !inside {
			return
		}
		a, b := points[at.Segment], points[at.Segment+1]
		dx, dz, width := b[0]-a[0], b[1]-a[1], at.Between(r.Width)
		run, lowest := 10*max(fixed.Hypot(dx, dz), 1), fixed.Length(field.MaxHeight)
		for side := fixed.Length(-4); side <= 4; side++ {
			lowest = min(lowest, fixed.Length(kernel.Bilinear(s.Ground.Raster, p[0]-dz*width*side/run, p[1]+dx*width*side/run)))
		}
		level, excess := at.Between(r.Level), fixed.Length(0)
		switch bed := level - at.Between(r.Depth); {
		case lowest > level+s.Tolerance:
			if excess = lowest - level; before <= 0 {
				faults = append(faults, fault{p, excess})
			} else if worst := &faults[len(faults)-1]; excess > worst.excess {
				*worst = fault{p, excess}
			}
		case lowest < bed-s.Tolerance && (hollows == nil || lowest < floor):
			hollows, floor = []fault{{p, lowest - bed}}, lowest
		}
		if hollows != nil && lowest > floor+s.Tolerance && excess == 0 {
			faults, hollows = append(faults, hollows...), nil
		}
		before = excess
	})
	return faults
}

func (s *checkRiversStage) stampsAt(p kernel.Point) (stamps []records.Stamp) {
	for _, source := range s.Sources {
		for _, st := range source.Stamps {
			dx, dz := st.X-p[0], st.Z-p[1]
			if max(dx, -dx, dz, -dz) <= min(st.Radius, math.MaxInt32) && fixed.Hypot(dx, dz) <= st.Radius {
				stamps = append(stamps, st)
			}
		}
	}
	return stamps
}
