package volume

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

// mesaHeight is a cliff 30 m tall about the origin, 70 m from it.
func mesaHeight(x, z float64) float64 { return min(max(2*(70-math.Hypot(x, z)), 0), 30) }

var mesa = land(mesaHeight)

func TestANetworkKeepsTheRulesOfAStage(t *testing.T) {
	t.Parallel()
	stagetest.Check(t, networkV1, caseOf(args{"height": mesa, "rooms": 2, "span": 60 * m, "branches": 1, "decoration": fixed.One / 4}))
}

func TestANetworkIsOpenCoveredAndGentle(t *testing.T) {
	t.Parallel()
	west := stagetest.Mask(testGrid, func(col, _ int) uint16 { return uint16(field.MaskOne * min(max(50-col, 0), 1)) })
	for seed := range uint64(3) {
		c := caseOf(args{"height": mesa, "avoid": west, "span": 110 * m, "rooms": 3, "branches": 3})
		c.Seed = seed
		out, err := stagetest.Run(t, networkV1, c)
		if err != nil {
			t.Fatal(err)
		}
		table, passages := unpack[ops.Operator](t, out, "density"), unpack[layout.Passage](t, out, "passages")
		// Without the route, which would force a way through.
		f, places := over(t, table[:len(table)-1], mesa), map[int64]point{}
		for _, name := range []string{"entrance", "exit", "rooms"} {
			for _, p := range unpack[layout.Place](t, out, name) {
				places[p.ID] = point{p.X, p.Y, p.Z}
				if ground := fixed.Length(1000 * mesaHeight(float64(p.X)/1000, float64(p.Z)/1000)); name != "rooms" && (abs(ground-p.Y) > m || p.X < -30*m) {
					t.Errorf("seed %d: the %s is at %v, over ground at %v", seed, name, places[p.ID], ground)
				}
			}
		}
		if len(places) < 6 || len(passages) < len(places)-4 {
			t.Errorf("seed %d has %d places and %d passages", seed, len(places), len(passages))
		}
		for _, p := range passages {
			line := ops.Operator{X: p.X, Y: p.Y, Z: p.Z}
			if pointOf(line, 0) != places[p.From] || pointOf(line, len(p.X)-1) != places[p.To] || measure(line).Steepest > 16_100 {
				t.Errorf("seed %d: passage %d misses its places, or climbs at %v", seed, p.ID, measure(line).Steepest)
			}
			for i := range p.X {
				at := pointOf(line, i)
				roof := sampleAt(point{at.x, fixed.Length(1000*mesaHeight(float64(at.x)/1000, float64(at.z)/1000)) - 2*m, at.z})
				inner := min(at.run(places[entranceID]), at.run(places[exitID])) > throat
				if f.Density(sampleAt(at.up(3*m/2))) > 0 || f.Density(sampleAt(at.up(-m))) <= 0 || inner && f.Density(roof) <= 0 {
					t.Errorf("seed %d: at %v, passage %d is shut, or lacks a floor or a roof", seed, at, p.ID)
				}
			}
		}
		if err := over(t, table, mesa).Walk(t.Context(), table[len(table)-1], volume.Player()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestANetworkSaysWhyNothingFits(t *testing.T) {
	t.Parallel()
	for want, a := range map[string]args{
		"no hillside":      {"height": plain},
		"no two are about": {"height": mesa, "span": 600 * m},
		"rooms do not fit": {"height": mesa, "cover": 40 * m},
	} {
		var rejection *stage.Rejection
		if _, err := stagetest.Run(t, networkV1, caseOf(a)); !errors.As(err, &rejection) || !strings.Contains(rejection.Reason, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
