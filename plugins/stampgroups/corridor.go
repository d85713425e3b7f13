package stampgroups

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/grade"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var corridorV1 = stage.Define[corridorStage](stage.Info{
	Name: "corridor", Version: 1, Scratch: 5,
	Doc: "Roads along splines, with cuttings and embankments. No triangle of a road's bed is steeper than its grade, " +
		"even in a hairpin or at a junction. Roads fold in id order, a later one meets an earlier one at its level, and the seed plays no part.",
})

type corridorStage struct {
	Ground  field.Height    `input:"height,main" doc:"The ground to cross."`
	Protect field.Mask      `input:"protect,optional" doc:"Ground that must not change. A road meets it at its level. Less than 1 holds back only the shoulders, since the bed must keep its grade."`
	Roads   []road          `param:"road" doc:"The roads."`
	Height  field.Height    `output:"height" doc:"The ground, with its roads."`
	Stamps  []records.Stamp `output:"stamps" doc:"One for each stretch of a few metres, under its road's id."`
	Mask    field.Mask      `output:"mask,optional" doc:"The footprints: 1 on a bed, and fading over its shoulders. Give it to later stages as protect."`
	Bed     field.Mask      `output:"bed,optional" doc:"The beds alone, for painting them."`
}

type road struct {
	ID        uint32
	Points    [][2]fixed.Length `param:"points" min:"-500000" max:"500000" doc:"Two or more places that it curves through."`
	Width     fixed.Length      `param:"width" default:"6" min:"0.1" max:"200" doc:"Width of the bed, which is never less than three samples."`
	Shoulder  fixed.Length      `param:"shoulder" default:"16" min:"0" max:"1000" doc:"The farthest from the bed that the ground is cut or filled."`
	Bank      fixed.Angle       `param:"bank" default:"33" min:"1" max:"80" doc:"The slope of cuttings and embankments. They steepen where the shoulder is too narrow for it."`
	Grade     fixed.Ratio       `param:"grade" default:"0.1" min:"0" max:"1" doc:"The most rise over run, in any direction on the bed. The centre line climbs at up to 70% of it, which leaves the rest for bends and junctions."`
	Smoothing fixed.Length      `param:"smoothing" default:"24" min:"0" max:"1000" doc:"The distance along the road over which bumps are evened out."`
}

// Limits on one road.
const (
	maxStretches  = 50_000
	maxBedSamples = 2_000_000
)

// stretch is about the length of the straight pieces that make up a curve.
const stretch = 5 * fixed.Metre

// works is the state of a corridor stage.
type works struct {
	*corridorStage
	env   *stage.Env
	paved []bool // the beds so far
	cover int64
}

func (s *corridorStage) Run(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 20)
	if err := begin(ctx, env, s.Height, s.Ground, s.Mask); err != nil {
		return err
	}
	clear(s.Bed.Values)
	w := works{corridorStage: s, env: env, paved: make([]bool, s.Height.Len())}
	for i := range s.Roads {
		env.Phase(20+80*i/len(s.Roads), 20+80*(i+1)/len(s.Roads))
		if err := w.build(ctx, &s.Roads[i]); err != nil {
			return fmt.Errorf("road %d: %w", s.Roads[i].ID, err)
		}
	}
	return nil
}

// alignment is a road's centre line.
type alignment struct {
	kernel.Path
	levels []fixed.Length // at each point
	half   fixed.Length   // of the bed's width
}

func (w *works) build(ctx context.Context, r *road) error {
	if len(r.Points) < 2 {
		return errors.New("points needs two places or more, as in [[0, 0], [100, 50]]")
	}
	longest := fixed.Length(1)
	for i, p := range r.Points[1:] {
		longest = max(longest, fixed.Hypot(p[0]-r.Points[i][0], p[1]-r.Points[i][1]))
	}
	pieces := int(min(fixed.CeilDiv(longest, stretch), 512))
	if len(r.Points)-1 > maxStretches/pieces {
		return fmt.Errorf("it has more than %d stretches, which is the limit; split it, or space its points more evenly", maxStretches)
	}
	g := w.Height.Grid
	a := &alignment{Path: kernel.NewPath(kernel.Spline(r.Points, pieces, false)), half: min(max(r.Width/2, g.Spacing*3/2), kernel.MaxReach/2)}
	for i, p := range a.Points[1:] {
		o := a.Points[i]
		f := newFrame(g, kernel.Point{(o[0] + p[0]) / 2, (o[1] + p[1]) / 2}, 0, (a.Along[i+1]-a.Along[i])/2+3+a.half+r.Shoulder)
		w.cover += f.area()
		w.Stamps = append(w.Stamps, records.Stamp{
			ID: int64(r.ID), Stage: int64(w.env.Random.Stage), Kind: "corridor", X: f.at[0], Z: f.at[1], Radius: f.radius,
			Yaw: fixed.Atan2(int64(p[1]-o[1]), int64(p[0]-o[0])),
		})
	}
	if err := checkCover(g, w.cover); err != nil {
		return err
	}
	a.survey(w.Height.Raster, r)
	if err := w.pave(ctx, a, r); err != nil {
		return err
	}
	return w.bank(ctx, a, r)
}

// survey sets the levels: the ground's, smoothed, and then halfway between the highest line
// within the grade that only cuts and the lowest that only fills.
func (a *alignment) survey(ground field.Raster[int32], r *road) {
	n := len(a.Points)
	a.levels = make([]fixed.Length, n)
	for i, p := range a.Points {
		a.levels[i] = fixed.Length(kernel.Bilinear(ground, p[0], p[1]))
	}
	a.smooth(r.Smoothing / 2)
	cut, fill := slices.Clone(a.levels), slices.Clone(a.levels)
	// This is the share of the grade that the bed can climb in every direction.
	limit := func(i, from int) {
		rise := fixed.Length(r.Grade.Of(int64(max(a.Along[i]-a.Along[from], a.Along[from]-a.Along[i]))) * 70 / 100)
		cut[i], fill[i] = min(cut[i], cut[from]+rise), max(fill[i], fill[from]-rise)
	}
	for i := 1; i < n; i++ {
		limit(i, i-1)
	}
	for i := n - 2; i >= 0; i-- {
		limit(i, i+1)
	}
	for i := range a.levels {
		a.levels[i] = (cut[i] + fill[i]) >> 1
	}
	a.smooth(r.Smoothing / 2)
}

// smooth averages over as many points on either side as lie within reach on both, so the ends stay.
func (a *alignment) smooth(reach fixed.Length) {
	sums := make([]fixed.Length, len(a.levels)+1)
	for i, h := range a.levels {
		sums[i+1] = sums[i] + h
	}
	for i, at := range a.Along {
		first, _ := slices.BinarySearch(a.Along, at-reach)
		end, _ := slices.BinarySearch(a.Along, at+reach+1)
		n := min(i-first, end-1-i)
		a.levels[i] = fixed.RoundDiv(sums[i+n+1]-sums[i-n], fixed.Length(2*n+1))
	}
}

// bank cuts and fills the shoulders.
func (w *works) bank(ctx context.Context, a *alignment, r *road) error {
	g, radius := w.Height.Grid, a.half+r.Shoulder
	hold, edge, outline := kernel.NewRamp(r.Shoulder, r.Shoulder/2), kernel.NewRamp(g.Spacing, 0), kernel.NewRamp(r.Shoulder, 0)
	return kernel.Bands(ctx, w.env, g.Rows, func(first, end int) {
		var stretches []int
		for i, p := range a.Points[1:] {
			from, to := within(p[1]-g.Z, radius+a.Along[i+1]-a.Along[i]+1, g.Spacing, g.Rows)
			if from < end && to > first {
				stretches = append(stretches, i)
			}
		}
		if stretches == nil {
			return
		}
		near, banks := make([]kernel.Near, g.Cols), grade.NewBanks(g.Cols, r.Bank)
		for row := first; row < end && ctx.Err() == nil; row++ {
			for _, i := range stretches {
				from, to := kernel.Path{Points: a.Points[i : i+2], Along: a.Along[i : i+2]}.Row(g, row, radius, near)
				for col := from; col < to; col++ {
					if n := near[col]; n.Distance >= 0 {
						banks.Bound(col, n.Between(a.levels[i:]), max(n.Distance-a.half, 0))
					}
				}
			}
			banks.Finish(func(col int, s grade.Shoulder) {
				i, beyond := row*g.Cols+col, int64(s.Beyond)
				weight, painted := outline.Smooth(beyond), edge.Linear(beyond)
				if beyond == 0 {
					weight = one
				}
				if h := fixed.Length(w.Height.Values[i]); !w.paved[i] {
					share := kernel.Scale(int64(hold.Smooth(beyond)), one-kernel.At(w.Protect.Values, i, 0))
					w.Height.Values[i] = kernel.Height(kernel.Mix(h, s.Target(h), uint16(share)))
				}
				if w.Mask.Values != nil {
					w.Mask.Values[i] = max(w.Mask.Values[i], weight)
				}
				if w.Bed.Values != nil {
					w.Bed.Values[i] = max(w.Bed.Values[i], painted)
				}
			})
		}
	})
}
