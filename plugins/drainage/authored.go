package drainage

import (
	"fmt"

	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
)

// addSprings adds the area that each authored river starts with.
func (t *tracing) addSprings(inflows []hydro.Inflow) ([]hydro.Inflow, error) {
	var total int64
	for k, r := range t.Authored {
		samples := samplesIn(t.Ground.Grid, r.Area)
		if total += samples; total > maxInflow/2 {
			return nil, fmt.Errorf("river %d brings the authored areas to more than %d samples; use less area or a coarser resolution", r.ID, maxInflow/2)
		}
		inflows = append(inflows, hydro.Inflow{At: int(t.stems[k].cells[0]), Samples: int32(samples)})
	}
	if len(t.Authored) > 0 {
		t.Reorder()
	}
	return inflows, nil
}

// impose makes flow follow an authored river.
func (t *tracing) impose(r authoredRiver) error {
	g, st := t.Ground.Grid, &stem{id: int64(r.ID)}
	for _, p := range r.Points {
		if _, err := place(g, p, "a point of river", r.ID); err != nil {
			return err
		}
	}
	ended := false
	visit := func(i int32, p kernel.Point) {
		// It may start among outlets, as on an open edge, and ends at the first after them.
		n, last := t.nodes[i], len(st.cells)-1
		if ended || n != nil && n.stem == st {
			return
		}
		if last >= 0 {
			ended = t.Next[i] == i && t.Next[st.cells[last]] != st.cells[last]
		}
		if st.cells, st.points = append(st.cells, i), append(st.points, p); n != nil {
			ended, st.joins = true, true
		} else {
			t.nodes[i] = &node{stem: st, index: last + 1}
		}
	}
	const pieces = 32
	walk(kernel.Spline(r.Points, pieces, false), g.Spacing/4, func(p kernel.Point, _ kernel.Near) {
		i, _ := nearest(g, p)
		// Taking the corner of a diagonal step keeps other flow from slipping across.
		if n := len(st.cells); n > 0 {
			last := int(st.cells[n-1])
			if dx, dz := i%g.Cols-last%g.Cols, i/g.Cols-last/g.Cols; dx*dx == 1 && dz*dz == 1 {
				visit(int32(last+dx), p)
			}
		}
		visit(int32(i), p)
	})
	if len(st.cells) < 2 {
		return fmt.Errorf("river %d has no length; give it two points or more, a sample apart, and start it off other authored rivers", r.ID)
	}
	mouth := st.cells[len(st.cells)-1]
	for i := mouth; t.Next[i] != i; i = t.Next[i] {
		if n := t.nodes[t.Next[i]]; n != nil && n.stem == st {
			t.env.Warnf("river %d has no way on from %s but back into itself; list its points from source to mouth, and end it lower or at an outlet", r.ID, spell(st.points[len(st.points)-1]))
			t.Next[i] = i
		}
	}
	for k, i := range st.cells[1:] {
		t.Next[st.cells[k]] = i
	}
	t.stems = append(t.stems, st)
	return nil
}
