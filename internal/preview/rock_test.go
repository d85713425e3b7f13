package preview

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func hollow(y, radius fixed.Length) ops.Operator {
	return ops.Operator{Op: ops.Subtract, Shape: ops.Ellipsoid, X: []fixed.Length{0}, Y: []fixed.Length{y}, Z: []fixed.Length{0}, HalfX: radius, HalfY: radius, HalfZ: radius}
}

// hollowed is a scene of gently sloping ground with some operators.
func hollowed(t *testing.T, operators ...ops.Operator) *scene {
	t.Helper()
	g := square(101, 2000)
	w := land(g, func(x, _ float64) float64 { return 30 + x/10 })
	s, lattice, heights := newScene(w, 1), world.Lattice{X: g.X, Z: g.Z, Spacing: g.Spacing, Tile: 128}, make([]int32, g.Len())
	for i, code := range w.Codes.Values {
		heights[i] = int32(code)
	}
	tile, err := world.NewTile(lattice, world.TileCoord{}, g.Cols, g.Rows, heights, world.Cover{})
	if err != nil {
		t.Fatal(err)
	}
	ground, _ := world.NewSnapshot(lattice)
	ground, _ = ground.With(tile)
	plan, err := volume.Compile(operators)
	if err != nil {
		t.Fatal(err)
	}
	s.rock = newBedrock(s, plan.Over(ground, nil))
	return s
}

func look(t *testing.T, s *scene, e Eye) *image.RGBA {
	t.Helper()
	picture, err := s.perspective(t.Context(), Options{Size: 96, Eye: &e}, new(layout.Layout))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestRaysMeetARoomAtItsRadius(t *testing.T) {
	t.Parallel()
	p := hollowed(t, hollow(10_000, 6000)).rock.probe()
	for _, d := range skyRays {
		centre := vector{y: 10}
		if got, hit := p.march(centre, d, 0, 0, 100, 0.08); !hit || abs(float32(got-6)) > 0.03 || p.normal(centre.step(d, got)).dot(d) > -0.99 {
			t.Errorf("toward %v the wall is at %g m (%v)", d, got, hit)
		}
	}
}

func TestAHiddenVolumeLeavesNoMarkOnTheGround(t *testing.T) {
	t.Parallel()
	eye := Eye{Z: 30, Height: 12}
	with, without := look(t, hollowed(t, hollow(20_000, 6000)), eye), look(t, hollowed(t), eye)
	for i, v := range with.Pix {
		if abs(float32(v)-float32(without.Pix[i])) > 12 {
			t.Fatalf("pixel %d has %d, and without the volume %d", i/4, v, without.Pix[i])
		}
	}
}

func TestTheLampLightsACaveAndRockIsRefused(t *testing.T) {
	t.Parallel()
	route := ops.Operator{Op: ops.Route, Shape: ops.Passage, X: []fixed.Length{-2000, 2000}, Y: []fixed.Length{8000, 8000}, Z: make([]fixed.Length, 2), Radius: []fixed.Length{900, 900}, Headroom: 2500}
	s := hollowed(t, hollow(10_000, 6000), route)
	inside := look(t, s, Eye{OnRoute: true, Distance: 2, Height: 2})
	if middle, corner := inside.RGBAAt(48, 30), inside.RGBAAt(0, 0); middle.R < 80 || middle.B > middle.R || corner.R >= middle.R {
		t.Errorf("the middle is %v, and the corner %v", middle, corner)
	}
	if s.workers = 3; !bytes.Equal(inside.Pix, look(t, s, Eye{OnRoute: true, Distance: 2, Height: 2}).Pix) {
		t.Error("three workers draw another picture")
	}
	if _, err := s.perspective(t.Context(), Options{Eye: &Eye{X: 20, Height: -20}}, new(layout.Layout)); err == nil || !strings.Contains(err.Error(), "in rock") {
		t.Errorf("an eye in rock gave %v", err)
	}
}

func TestOpenGroundBesideTheVolumeHasFullDaylight(t *testing.T) {
	t.Parallel()
	p := hollowed(t, hollow(10_000, 6000)).rock.probe()
	// The ground rises through two whole metres, and so through every place among the lattice of daylight.
	for x := 60.0; x < 80; x += 0.25 {
		if got := p.daylight(vector{x, 30.7 + x/10, 0}); got != 1 {
			t.Errorf("at x = %v the daylight is %v", x, got)
		}
	}
}

func TestAHiddenCaveLeavesNoMarkOnTheGround(t *testing.T) {
	t.Parallel()
	// Its regions come up through the ground, and the eye looks down on their side.
	eye := Eye{Z: 42, Height: 10}
	bare, over := look(t, hollowed(t), eye), look(t, hollowed(t, hollow(22_000, 3000)), eye)
	for i := range bare.Pix {
		if abs(float32(bare.Pix[i])-float32(over.Pix[i])) > 12 {
			t.Fatalf("pixel (%d, %d) is %d over the cave, and %d without it", i/4%96, i/4/96, over.Pix[i], bare.Pix[i])
		}
	}
}
