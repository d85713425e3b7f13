package volume_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func TestNoDigOrFillStopsAPlayerOnTheExamplesRoute(t *testing.T) {
	t.Parallel()
	isRoute := func(o ops.Operator) bool { return o.Op == ops.Route }
	for seed := 1; seed <= max(*cubeSeeds, 1); seed++ {
		plan, ground := caves(t, uint64(seed), 257)
		route := plan.Operators()[slices.IndexFunc(plan.Operators(), isRoute)]
		unprotected, err := volume.Compile(slices.DeleteFunc(slices.Clone(plan.Operators()), isRoute))
		if err != nil {
			t.Fatal(err)
		}
		random, f := rand.New(rand.NewPCG(uint64(seed), 7)), plan.Over(ground, nil)
		near := func(i int, within int) world.Point {
			off := func() mm { return mm(random.IntN(2*within+1) - within) }
			return world.Point{X: route.X[i] + off(), Y: route.Y[i] + off(), Z: route.Z[i] + off()}
		}
		// Each round adds to the last: a rough path, a bridge, a bore, and then a mix of those.
		var digs volume.DigList
		for round, radius := range []int{1200, 9000, 6000, 2500} {
			for range 150 {
				i := random.IntN(len(route.X))
				digs = append(digs, volume.Dig{From: near(i, 2000), To: near(i, 2000), Radius: mm(250 + random.IntN(radius)), Fill: round == 2 || round != 1 && random.IntN(2) == 0})
			}
			if f = f.With(ground, digs); f.Walk(t.Context(), route, volume.Player()) != nil {
				t.Errorf("seed %d, round %d: %v", seed, round, f.Walk(t.Context(), route, volume.Player()))
			}
			if err := unprotected.Over(ground, digs).Walk(t.Context(), route, volume.Player()); !errors.As(err, new(*volume.WalkError)) {
				t.Errorf("seed %d, round %d: without the route's protection, the walk gives %v", seed, round, err)
			}
		}
	}
}
