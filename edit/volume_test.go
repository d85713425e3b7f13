package edit

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
)

func TestAViewShowsAllOfADigOrNone(t *testing.T) {
	t.Parallel()
	s := terrain(oddGrid, 32, func(int, int) int32 { return 30_000 })
	const x, y, z = 61, 16, 71 // where four tiles meet
	g := anchoredGround(t, s, 0, metresOf(x), metresOf(z), 20_000)
	var readers sync.WaitGroup
	var done atomic.Bool
	var seen atomic.Uint64
	defer func() { done.Store(true); readers.Wait() }()
	for reader := range fixed.Length(2) {
		readers.Go(func() {
			for n := fixed.Length(0); !done.Load(); n++ {
				v := g.View()
				revision := v.State().Revision()
				for i := range 8 {
					corner := spotAt(x+float64(i&1*6-3), y+float64(i&2*3-3), z+float64(i&4/4*6-3))
					if rock := revision%2 == 0; v.Field().Buried(corner) != rock || v.Field().Raycast(spotAt(x, y, z), corner).Buried != rock {
						t.Errorf("revision %d shows part of another at %v", revision, corner)
						done.Store(true)
					}
				}
				if seen.Store(revision); reader == 0 && n%16 == 0 {
					succeeds(0, g.Anchor("b", metresOf(x)+n/16%2*100_000, metresOf(z), 20_000))
				}
			}
		})
	}
	a := succeeds(NewAuthority(t.Context(), s, Options{Committed: func(c Commit) { succeeds(0, g.Show(t.Context(), c.State)) }}))
	for i := 0; (i < 200 || seen.Load() < 100) && !done.Load(); i++ {
		ball := hollow(x, y, z, 6)
		succeeds(a.Submit(t.Context(), Request{Author: "ann", Op: []Op{ball, ball.filled(), Undo{}, Redo{}}[i%4]}))
	}
}

func TestAFieldThatFollowsEditsEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	d, states := newDice(9), []*State{levelTerrain()}
	centre := spotAt(108, 30, 39) // on the edge of two regions
	g := anchoredGround(t, states[0], 0, centre.X, centre.Z, 200_000)
	if g.View().HasVolume() || g.View().Field().Density(volume.Coord{X: 40, Y: 119, Z: 80}) != 250 {
		t.Error("an undug world is not just its ground")
	}
	for step := range 36 {
		s := states[len(states)-1]
		switch op := d.dig(centre, 5000, 3000); step % 6 {
		case 2:
			s = afterOps(s, Brush{Tool: Lower, X: op.From.X, Z: op.From.Z, Radius: 4000, Amount: 900})
		case 3:
			s = afterOps(s, Place{slab(100, 35, 106+float64(step)/9, 41, 29+float64(step)/30)})
		case 4:
			s = states[max(len(states)-4, 0)]
		default:
			s = afterOps(s, op)
		}
		states = append(states, s)
		succeeds(0, g.Show(t.Context(), s))
		got, want := g.View().Field(), succeeds(s.Field(t.Context(), nil))
		for i := range int64(6 * 4 * 6) {
			if brick := (volume.Coord{X: 51 + i%6, Y: 13 + i/36, Z: 17 + i/6%6}); *got.Brick(brick) != *want.Brick(brick) || got.Class(brick) != want.Class(brick) {
				t.Fatalf("step %d: brick %v is stale", step, brick)
			}
		}
	}
	s := afterOps(levelTerrain(), hollow(10, 30, 20, 3))
	succeeds(0, g.Show(t.Context(), s))
	beside := volume.Coord{X: 6, Y: 14, Z: 10}
	kept := g.View().Field().Brick(beside)
	next := afterOps(s, hollow(90, 30, 120, 3))
	if succeeds(0, g.Show(t.Context(), next)); g.View().Field().Brick(beside) != kept {
		t.Error("a brick far from a dig is evaluated again")
	}
	if c := next.Since(s); len(c.Tiles) > 0 || !slices.Equal(c.Boxes, []volume.Box{volume.Dig(hollow(90, 30, 120, 3)).Bounds()}) {
		t.Errorf("the change is %+v", c)
	}
}
