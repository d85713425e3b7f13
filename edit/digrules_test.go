package edit

import (
	"bytes"
	"context"
	"errors"
	"math"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func TestEveryRuleBindsADig(t *testing.T) {
	t.Parallel()
	rules := Rules{Reach: 30_000, MaxSide: 40_000, MaxHeight: 25_000, MaxDigs: 3, Zones: []Zone{{"spawn", 50_000, 70_000, 5000}}}
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: rules, Policy: func(_ context.Context, p Proposal) error {
		if d, _ := p.Op.(Dig); d.Material == 2 && p.Area == (Area{49_000, 49_000, 51_000, 51_000}) {
			return errors.New("no grass")
		}
		return nil
	}})
	of := func(material int64, d Dig) Dig { d.Material = material; return d }
	small := hollow(50, 0, 50, 1)
	m.refuses(ReasonReach, "ann", small, "send a position")
	if reasonOf(t, m.Locate("ann", world.Point{Y: math.MinInt64}, false)) != ReasonMalformed || m.Locate("ann", spotAt(50, 2, 50), false) != nil {
		t.Fatal("a position's height is not checked")
	}
	m.refuses(ReasonMalformed, "ann", hollow(50, 0, 50, 0.2), "radius", "0.25 m")
	m.refuses(ReasonMalformed, "ann", hollow(50, 0, 50, 65), "64 m")
	m.refuses(ReasonMalformed, "ann", small.runTo(50, -300, 50), "300 m apart")
	m.refuses(ReasonMalformed, "ann", Dig{To: world.Point{Y: math.MinInt64}, Radius: 1000}, "y is")
	m.refuses(ReasonMalformed, "ann", of(1, small), "no material")
	m.refuses(ReasonOutside, "ann", hollow(-9, 0, 50, 1))
	m.refuses(ReasonReach, "ann", hollow(50, -29, 50, 1), "-29 m")
	m.refuses(ReasonReach, "ann", small.runTo(72, -20, 50))
	m.refuses(ReasonSize, "ann", hollow(50, 0, 40, 21), "42 m across")
	m.refuses(ReasonSize, "ann", hollow(50, 0, 50, 13), "26 m tall")
	m.expect(ReasonSize, Request{Author: "server", Op: hollow(50, 100, 50, 1).filled(), Trusted: true}, "from the world's ground")
	m.refuses(ReasonUnknownMaterial, "ann", of(7, small.filled()))
	m.refuses(ReasonPolicy, "ann", of(2, small.filled()), "no grass")
	m.refuses(ReasonProtected, "ann", hollow(40, -10, 70, 1).runTo(60, -10, 70), "spawn")
	m.refuses(ReasonProtected, "ann", hollow(50, 0, 63, 2).filled())
	m.do("ann", hollow(40, 0, 70, 1).runTo(50, 0, 60)) // only its box meets the zone
	m.expect("", Request{Author: "ann", Op: hollow(50, 0, 70, 1), Trusted: true})
	m.refuses(ReasonProtected, "ann", Undo{})
	m.expect("", Request{Author: "ann", ID: "a", Op: of(1, small.filled())})
	m.expect(ReasonIDReused, Request{Author: "ann", ID: "a", Op: small.filled()})
	m.refuses(ReasonFull, "ann", hollow(30, 0, 50, 1), "3 digs")
	m.do("ann", hollow(50, 0, 50, 2))
}

func TestNewDigsComeAfterThoseOfALoadedSave(t *testing.T) {
	t.Parallel()
	base := bumpyPitch.base(t)
	old, m := startMatch(t, base, Options{}), startMatch(t, base, Options{})
	for i := range 5 {
		old.do("ann", hollow(50+float64(i), -9, 50, 4))
	}
	valueOf(m.Replace(t.Context(), valueOf(Load(base, bytes.NewReader(saveBytes(old.State()))))))
	m.do("bob", hollow(54, -9, 50, 1).filled())
	if f := valueOf(m.State().Field(t.Context(), nil)); !f.Buried(spotAt(54, -9, 50)) || f.Buried(spotAt(52, -9, 50)) {
		t.Error("the fill is not in the hollow")
	}
}

func TestNoPitOrFilledWallFoolsTheGuard(t *testing.T) {
	t.Parallel()
	m := startMatch(t, pitch{side: 200, decided: guarding([][2]float64{{10, 100}}, [][2]float64{{190, 100}})}.base(t), Options{})
	across := func(x, y, radius float64) Dig { return hollow(x, y, 0, radius).runTo(x, y, 199) }
	for _, x := range []float64{63.5, 64, 100.5, 127.9} {
		for _, op := range []Dig{across(x, 0, 0.25), across(x, -5, 5.1), across(x, 0, 0.25).filled(), across(x, 1.5, 0.25).filled()} {
			m.refuses(ReasonRoute, "a", op, "(10 m, 100 m)")
		}
	}
	m.refuses(ReasonRoute, "a", hollow(0, 0, 0, 1).runTo(199, 0, 199))
	m.refuses(ReasonRoute, "a", hollow(190, 0, 100, 2))
	m.do("a", across(30, 5, 1).filled()) // a beam overhead
	m.do("a", across(80, -5, 2))         // a tunnel beneath
	m.refuses(ReasonRoute, "a", Brush{Tool: Lower, X: 80_000, Z: 100_000, Radius: 900_000, Hardness: fixed.One, Amount: 4000})

	// A trench with one gap, which the route must then take.
	trench := m.do("a", hollow(150, 0, 0, 2).runTo(150, 0, 180))
	m.refuses(ReasonRoute, "b", hollow(150, 0, 183, 1).runTo(150, 0, 199).filled())
	m.refuses(ReasonRoute, "b", fence(150, 180, 150, 199, 1))
	m.do("a", Undo{})
	m.do("b", hollow(150, 0, 183.5, 1).runTo(150, 0, 199).filled())
	m.refuses(ReasonRoute, "a", Redo{trench.Revision})
}

// Each shape lies across the world, but for a gap in the south.
func TestTheGuardTakesNoRouteThroughTheRecipesPitsOrWalls(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		op   string
		y    fixed.Length
		want Reason
	}{{ops.Subtract, 0, ReasonRoute}, {ops.Union, 0, ReasonRoute}, {ops.Subtract, -6000, ""}, {ops.Union, 6000, ""}} {
		across := ops.Operator{Op: c.op, Shape: ops.Box, X: []fixed.Length{64_000}, Y: []fixed.Length{c.y}, Z: []fixed.Length{80_000}, HalfX: 2000, HalfY: 3000, HalfZ: 100_000}
		m := startMatch(t, pitch{side: 200, operators: []ops.Operator{across}, decided: guarding([][2]float64{{10, 100}}, [][2]float64{{190, 100}})}.base(t), Options{})
		m.expect(c.want, Request{Author: "a", Op: hollow(64, 0, 178, 2).runTo(64, 0, 199)})
	}
}
