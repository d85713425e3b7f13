package edit

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

// stack is every surface of one tile. Surfaces that are equal share their heights. Nobody changes it.
type stack struct {
	bare  [surfaces]*world.Tile // without paint, and Water without regard to the ground; nil if that was not asked for
	shown [surfaces]*world.Tile
	paint []world.Material
	bytes int64
}

// damage is what a change has touched of one tile.
type damage struct {
	heights block
	shaped  bool // heights is set
	painted bool
}

func (s *State) newStack(sc *scale, pristine *world.Tile, water bool) (*stack, error) {
	st := &stack{bare: [surfaces]*world.Tile{Modified: pristine, Natural: pristine, Pristine: pristine, Top: pristine}}
	if water {
		st.bare[Water] = pristine.WaterSurface()
	}
	e := sc.blockOf(pristine.Coord())
	d := damage{heights: e, painted: true, shaped: slices.ContainsFunc(s.features.list, func(f *placed) bool { return f.area.meets(e.area(sc.grid)) })}
	for range s.pagesUnder(sc, e, sculptLayer) {
		d.shaped = true
	}
	return s.repair(sc, st, d)
}

// repair returns this state's stack, from one that differs from it only by some damage.
func (s *State) repair(sc *scale, old *stack, d damage) (_ *stack, err error) {
	st := *old
	if d.shaped {
		if err := s.reshape(sc, &st, d.heights); err != nil {
			return nil, err
		}
	}
	if d.painted {
		st.paint = s.paintOn(sc, sc.blockOf(st.bare[Pristine].Coord()))
	}
	st.shown = st.bare
	for _, surface := range [...]Surface{Natural, Modified, Top} {
		if len(st.paint) == 0 {
			break
		} else if surface != Natural && st.bare[surface] == st.bare[Natural] {
			st.shown[surface] = st.shown[Natural]
		} else if st.shown[surface], err = st.bare[surface].WithPaint(st.paint); err != nil {
			return nil, err
		}
	}
	if st.bare[Water] != nil {
		if st.shown[Water] = old.shown[Water]; st.shown[Water] == nil || st.bare[Modified] != old.bare[Modified] {
			st.shown[Water] = st.bare[Water].Above(st.bare[Modified])
		}
	}
	st.bytes = world.TileBytes(slices.Concat(st.bare[:], st.shown[:])...)
	return &st, nil
}

// reshape makes some samples of each surface again, from the bottom up.
func (s *State) reshape(sc *scale, st *stack, e block) error {
	was, below := st.bare, Pristine
	part := field.Raster[int32]{Grid: sc.gridOf(e)}
	part.Values = make([]int32, part.Len())
	copyShared(part, was[Pristine].Heights())
	s.addSculpt(sc, e, part)
	for _, surface := range [...]Surface{Natural, Modified, Top} {
		from := was[surface]
		if surface != Natural {
			s.addFeatures(e.area(sc.grid), part, surface == Top)
		}
		if from == was[below] {
			from = st.bare[below] // they are still equal outside the part
		}
		t, err := from.Revised(part)
		if err != nil {
			return err
		}
		if t != st.bare[below] && slices.Equal(t.Heights().Values, st.bare[below].Heights().Values) {
			t = st.bare[below]
		}
		st.bare[surface], below = t, surface
	}
	return nil
}
