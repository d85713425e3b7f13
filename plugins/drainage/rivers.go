package drainage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var riversV1 = stage.Define[riversStage](stage.Info{
	Name: "rivers", Version: 1, Scratch: hydro.NetworkScratch + 16,
	Doc: "Finds the rivers, as smooth lines with an order, a width, a depth and a water level that never rises; drainage/carve@1 cuts them. " +
		"Give it real ground, not filled: a river leaves a depression at the level of its floor, unless water stands there. " +
		"About 1,000 samples a side is enough.",
})

type riversStage struct {
	Ground      field.Height    `input:"height" doc:"The ground."`
	Outlets     field.Mask      `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Water       field.Height    `input:"water,optional" doc:"Lakes and the sea, from drainage/lakes@1. Rivers meet and cross them at their surface."`
	MeanderMask field.Mask      `input:"meander_mask,optional" doc:"Scales the meanders."`
	MinArea     fixed.Ratio     `param:"min_area" default:"4" min:"0.0001" max:"1000000" doc:"Hectares that must drain through a place for a river to start there."`
	Width       fixed.Length    `param:"width" default:"9" min:"0.01" max:"1000" doc:"Width of a river that drains a square kilometre. It grows as the square root of the area."`
	Depth       fixed.Length    `param:"depth" default:"1.2" min:"0.01" max:"100" doc:"Depth of a river that drains a square kilometre. It grows as the fourth root of the area."`
	Incision    fixed.Ratio     `param:"incision" default:"0.5" min:"0" max:"20" doc:"How far the water lies below the ground, as a share of its depth."`
	Meander     fixed.Ratio     `param:"meander" default:"1" min:"0" max:"3" doc:"How far rivers swing on flat ground. At 1 it is up to about two widths to each side."`
	Inflows     []inflow        `param:"inflow" doc:"Rivers that enter from beyond the map."`
	Authored    []authoredRiver `param:"river" doc:"Authored rivers. Each is one record with its own id; the ids of the others are 2³² or more."`
	Rivers      []records.River `output:"rivers" doc:"The reaches, in order of id."`
}

type authoredRiver struct {
	ID     uint32
	Points []kernel.Point `param:"points" min:"-500000" max:"500000" doc:"Its course, from source to mouth. It ends early at an outlet or at an authored river of lower id; from anywhere else the water finds its own way on."`
	Area   fixed.Ratio    `param:"area" default:"25" min:"0" max:"1000000" doc:"Hectares that it has drained at its source, which sets its size there."`
}

// Limits on rivers.
const (
	maxWidth       = 10_000 * fixed.Metre
	maxRiverPoints = 2_000_000 // samples that rivers run through
	firstNaturalID = 1 << 32
)

// stem is a river from its source, through each confluence at which it is the larger, to
// its end. It has a point for each of its samples.
type stem struct {
	id                  int64 // if it is authored
	cells               []int32
	points              []kernel.Point
	level, width, depth []fixed.Length
	joins               bool // its last sample belongs to another stem
}

// tracing is the state of one run.
type tracing struct {
	*riversStage
	hydro.Network
	env     *stage.Env
	surface field.Raster[int32] // the ground, or the water on it
	areas   []int32
	fed     map[int32]bool // the samples at which area enters
	stems   []*stem
	nodes   map[int32]*node // by sample
	cells   []int32         // those with a node, each before the one that it drains into
}

// node is a sample that a river runs through.
type node struct {
	stem         *stem // the one that it belongs to
	index        int   // in that stem
	donors       int
	main         int32 // the donor that drains most; of equal ones, the first in row order
	order, peers int64 // the highest order among the donors, and how many have it; then its own
	level        fixed.Length
	bank         fixed.Length // the lowest surface here or upstream
}

func (s *riversStage) Run(ctx context.Context, env *stage.Env) error {
	t := tracing{riversStage: s, env: env, surface: s.Ground.Raster, nodes: map[int32]*node{}}
	if s.Water.Values != nil {
		t.surface = kernel.New[int32](s.Ground.Grid)
		for i, h := range s.Ground.Values {
			t.surface.Values[i] = kernel.Height(int64(h) + int64(max(s.Water.Values[i], 0)))
		}
	}
	var err error
	env.Phase(0, 80)
	if t.Network, err = hydro.Drain(ctx, env, t.surface, s.Outlets.Values); err != nil {
		return err
	}

	for _, r := range s.Authored {
		if err := cmp.Or(t.impose(r), ctx.Err()); err != nil {
			return err
		}
	}
	inflows, err := placeInflows(s.Inflows, s.Ground.Grid, s.Outlets)
	if err != nil {
		return err
	}
	if inflows, err = t.addSprings(inflows); err != nil {
		return err
	}
	t.areas, t.fed = t.Areas(inflows), map[int32]bool{}
	for _, in := range inflows {
		t.fed[int32(in.At)] = true
	}
	if err := t.findStems(ctx); err != nil {
		return err
	}
	env.Phase(80, 100)
	for i, st := range t.stems {
		if err := ctx.Err(); err != nil {
			return err
		}
		env.Progress(i, len(t.stems))
		t.shape(st)
	}
	t.setLevels()
	for _, st := range t.stems {
		t.emit(st)
	}
	slices.SortFunc(s.Rivers, func(a, b records.River) int { return cmp.Compare(a.ID, b.ID) })
	return nil
}

// findStems makes a node of each sample that drains enough, and joins them into stems,
// each listed after the natural one that it flows into.
func (t *tracing) findStems(ctx context.Context) error {
	least, wet := max(samplesIn(t.Ground.Grid, t.MinArea), 2), make([]bool, len(t.Next))
	for i, area := range t.areas {
		if int64(area) >= least && int(t.Next[i]) != i {
			wet[i] = true
		}
	}
	for _, st := range t.stems {
		wet[st.cells[0]] = true
	}
	for _, i := range slices.Backward(t.Order) {
		if !wet[i] {
			continue
		}
		next := t.Next[i]
		if t.cells = append(t.cells, i); len(t.cells) > maxRiverPoints {
			return fmt.Errorf("rivers run through more than %d samples; raise min_area or use a coarser resolution", maxRiverPoints)
		}
		if len(t.cells)%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		n := t.node(i)
		if n.peers != 1 {
			n.order++
		}
		if next == i {
			continue
		}
		down := t.node(next)
		if down.donors == 0 || cmp.Or(cmp.Compare(t.areas[i], t.areas[down.main]), cmp.Compare(down.main, i)) > 0 {
			down.main = i
		}
		if n.order > down.order {
			down.order, down.peers = n.order, 1
		} else if n.order == down.order {
			down.peers++
		}
		down.donors, wet[next] = down.donors+1, true
	}
	for _, i := range slices.Backward(t.cells) {
		// The mouth of an authored river starts a stem too, unless one has been traced up to it.
		if own, down := t.nodes[i].stem, t.nodes[t.Next[i]]; own != nil &&
			(own.id == 0 || t.reachID(i) < firstNaturalID || down.stem.id == 0 && down.main == i) {
			continue
		}
		st := &stem{joins: t.Next[i] != i}
		if st.joins {
			st.cells = append(st.cells, t.Next[i])
		}
		for n := t.nodes[i]; ; n = t.nodes[i] {
			if st.cells = append(st.cells, i); n.stem != nil || n.donors == 0 {
				break
			}
			i = n.main
		}
		slices.Reverse(st.cells)
		for k, i := range st.cells {
			if n := t.nodes[i]; n.stem == nil {
				n.stem, n.index = st, k
			}
		}
		t.stems = append(t.stems, st)
	}
	return nil
}

func (t *tracing) node(i int32) *node {
	if t.nodes[i] == nil {
		t.nodes[i] = &node{}
	}
	return t.nodes[i]
}

// reachID returns the id of the reach that runs on from a sample, or 0 at an outlet.
func (t *tracing) reachID(i int32) int64 {
	switch st := t.nodes[i].stem; {
	case t.Next[i] == i:
		return 0
	case st.id != 0 && st.cells[len(st.cells)-1] != i:
		return st.id
	}
	return firstNaturalID + int64(i)
}

// emit cuts a natural stem into reaches at its confluences, and keeps every other point.
func (t *tracing) emit(st *stem) {
	last := len(st.cells) - 1
	var r records.River
	add := func(k int) {
		r.X, r.Z, r.Level = append(r.X, st.points[k][0]), append(r.Z, st.points[k][1]), append(r.Level, st.level[k])
		r.Width, r.Depth = append(r.Width, st.width[k]), append(r.Depth, st.depth[k])
	}
	for k, i := range st.cells {
		if k > 0 && (k == last || st.id == 0 && t.nodes[i].donors > 1) {
			add(k)
			// The water of the confluence belongs to the next reach.
			n := len(r.X) - 1
			r.Width[n], r.Depth[n] = st.width[k-1], st.depth[k-1]
			r.Into, r.Order = t.reachID(i), t.nodes[st.cells[k-1]].order
			t.Rivers, r = append(t.Rivers, r), records.River{}
		}
		if r.X == nil {
			r.ID = cmp.Or(st.id, firstNaturalID+int64(i))
			add(k)
		} else if k%2 == 0 || t.nodes[i].donors > 1 {
			add(k)
		}
	}
}
