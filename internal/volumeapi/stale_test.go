package volumeapi

import (
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"testing"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	"github.com/pcgd/pcgd/world"
)

func TestWhatIsStaleDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or the tracker would forget at random
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, w := t.Context(), worldtest.Cave(t)
	ground, err := w.Snapshot(ctx, nil)
	check(err)
	authority, err := edit.NewAuthority(ctx, regions.Unedited(w), edit.Options{})
	check(err)
	random, reused := rand.New(rand.NewPCG(3, 1)), 0
	var tracker Tracker
	for i := range 60 {
		near := [][2]int{{0, 0}, {120_000, 92_000}}[i/5%2]
		at := world.Point{X: fixed.Length(near[0] + random.IntN(16_000)), Z: fixed.Length(near[1] + random.IntN(16_000))}
		at.Y, _ = ground.Height(at.X, at.Z)
		at.Y -= fixed.Length(random.IntN(4000))
		var op edit.Op = edit.Dig{From: at, To: at, Radius: fixed.Length(500 + random.IntN(2500)), Fill: i%3 == 0}
		if i%7 == 6 {
			op = edit.Undo{}
		} else if i%11 == 10 {
			op = edit.Brush{Tool: edit.Lower, X: at.X, Z: at.Z, Radius: 6000, Amount: 2500}
		}
		earlier, last := authority.State(), tracker.last.Value()
		_, err := authority.Submit(ctx, edit.Request{Author: "ana", Op: op})
		check(err)
		got, err := tracker.Between(ctx, earlier, authority.State())
		check(err)
		want, err := new(Tracker).Between(ctx, earlier, authority.State())
		if check(err); !reflect.DeepEqual(got, want) {
			t.Fatalf("edit %d, %+v, makes %+v stale, and afresh %+v", i, op, got, want)
		}
		if last != nil && last.volume.Field().Ground() == tracker.last.Value().volume.Field().Ground() {
			reused++
		}
	}
	if reused < 30 {
		t.Errorf("only %d of 60 edits went on from the last volume", reused)
	}
}
