package volume

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func routeThrough(points ...Coord) ops.Operator {
	return through(ops.Operator{Op: ops.Route, Shape: ops.Passage, Headroom: 2200, Thickness: 1000}, 1000, points...)
}

// floorAt returns where the surface crosses a column, within a metre of a height.
func floorAt(f *Field, x, z int64, near float64) float64 {
	for y := int64(near)/spacing + 4; y > int64(near)/spacing-5; y-- {
		if below, above := float64(f.Density(Coord{x, y, z})), float64(f.Density(Coord{x, y + 1, z})); below > 0 && above <= 0 {
			return (float64(y) + below/(below-above)) * float64(spacing)
		}
	}
	return math.NaN()
}

func TestARouteKeepsItsRoomAndASmoothFloor(t *testing.T) {
	t.Parallel()
	for seed := range uint64(24) {
		d := dice{Rand: rand.New(rand.NewPCG(seed, 1))}
		points, heading := []Coord{{}}, d.Float64()*7
		for i := range 5 {
			run := 2500 + d.Float64()*9000
			heading += float64(i%2*2-1) * d.Float64() * 1.2
			points = append(points, points[i].add(Coord{int64(run * math.Cos(heading)), int64(run * (d.Float64() - 0.5) * 0.7), int64(run * math.Sin(heading))}))
		}
		// One meets solid rock and a fill, and the other thin air and a dig.
		everywhere := DigList{{Radius: 100_000, Fill: seed%2 == 0}}
		f := fieldOf(t, levelGround(t, int32(seed%4/2)*200_000-100_000), everywhere, routeThrough(points...))
		for i, to := range points[1:] {
			from, step := points[i], to.sub(points[i])
			run := math.Hypot(float64(step.X), float64(step.Z))
			for range 200 {
				share, side := d.Float64(), (d.Float64()*2-1)*800/run*float64(d.IntN(2))
				x := int64(math.Round((float64(from.X) + share*float64(step.X) - side*float64(step.Z)) / 250))
				z := int64(math.Round((float64(from.Z) + share*float64(step.Z) + side*float64(step.X)) / 250))
				want := float64(from.Y) + share*float64(step.Y)
				floor := floorAt(f, x, z, want)
				if !(math.Abs(floor-want) <= 100+math.Abs(side*run)*0.35) {
					t.Fatalf("seed %d: the floor at (%d, %d) is %.0f, want %.0f", seed, x, z, floor, want)
				}
				for _, beside := range []float64{floorAt(f, x+1, z, want), floorAt(f, x, z+1, want)} {
					if math.Abs(side*run) < 600 && !(math.Abs(beside-floor) <= 0.6*250) {
						t.Fatalf("seed %d: the floor steps from %.0f to %.0f at (%d, %d)", seed, floor, beside, x, z)
					}
				}
				for y := int64(math.Ceil((floor - 1000) / 250)); float64(y*spacing) <= floor+2200; y++ {
					if height := float64(y*spacing) - floor; math.Abs(height) > 1 && f.Density(Coord{x, y, z}) > 0 != (height < 0) {
						t.Fatalf("seed %d: (%d, %d, %d) is %d, at %.0f above the floor", seed, x, y, z, f.Density(Coord{x, y, z}), height)
					}
				}
			}
		}
	}
}

func TestARouteLeavesGroundThatSuitsIt(t *testing.T) {
	t.Parallel()
	ground, box := slopingGround(t, 70, 200), cube(Coord{}.plus(-40), 80)
	plain := referenceOf(t, fieldOf(t, ground, nil), box)
	routed := referenceOf(t, fieldOf(t, ground, nil, routeThrough(Coord{-6000, -1130, 0}, Coord{1000, 270, 0}, Coord{6000, 1270, 0})), box)
	for i, want := range plain.values {
		if got := routed.values[i]; got > 0 != (want > 0) || max(want, -want) <= 400 && max(got-want, want-got) > 1 {
			t.Fatalf("sample %d is %d, and %d without the route", i, got, want)
		}
	}
}

func TestRoomWinsWhereRoutesCross(t *testing.T) {
	t.Parallel()
	lower, upper := routeThrough(Coord{X: -9000}, Coord{X: 9000}), routeThrough(Coord{0, 3100, -9000}, Coord{0, 3100, 9000})
	loop := routeThrough(Coord{X: -9000}, Coord{X: 9000}, Coord{9000, 1500, 9000}, Coord{0, 3100, 9000}, Coord{0, 3100, -9000})
	for _, routes := range [][]ops.Operator{{lower, upper}, {upper, lower}, {loop}} {
		f := fieldOf(t, levelGround(t, 50_000), DigList{{From: world.Point{}, Radius: 8000}}, routes...)
		var rock []int64
		for y := int64(-8); y < 24; y++ {
			if f.Density(Coord{Y: y}) > 0 {
				rock = append(rock, y)
			}
		}
		if want := []int64{-4, -3, -2, -1, 10, 11, 12}; !slices.Equal(rock, want) {
			t.Errorf("the rock is in layers %v, want %v", rock, want)
		}
	}
}
