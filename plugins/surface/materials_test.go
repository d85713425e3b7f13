package surface

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
)

func unpack[T field.Record](t *testing.T, f field.Field) (all []T) {
	t.Helper()
	table, err := field.ParseTable(f.Data)
	if err == nil {
		err = table.Unpack(&all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func palette() rows {
	return rows{
		{ID: 1, Args: args{"name": "earth", "colour": "#0a0B0c"}},
		{ID: 4, Args: args{"name": "grass", "mask": eastward(grid), "cover": fixed.One * 2 / 3, "noise": fixed.One}},
		{ID: 5, Args: args{"name": "rock", "slope": [2]fixed.Angle{30 * deg, 90 * deg}, "strength_mask": eastward(grid)}},
		{ID: 9, Args: args{"name": "snow", "height": [2]fixed.Length{5 * m, 99 * m}, "exclude": eastward(grid), "strength": fixed.One * 7 / 9}},
	}
}

func TestWeightsSumExactly(t *testing.T) {
	out := check(t, materialsV1, args{"height": land(grid, hills), "material": palette()})
	listed := unpack[records.Material](t, out["materials"])
	if len(listed) != 4 || listed[0] != (records.Material{ID: 1, Name: "earth", Colour: 0x0a0b0c}) {
		t.Fatalf("the materials are %v", listed)
	}
	seen := map[int32]bool{}
	for i, dominant := range field.View[int32](out["dominant"]).Values {
		var weights []int
		sum := 0
		for _, material := range listed {
			weights = append(weights, int(field.View[uint16](out[material.Name]).Values[i]))
			sum += weights[len(weights)-1]
		}
		if sum != one || int64(dominant) != listed[slices.Index(weights, slices.Max(weights))].ID {
			t.Fatalf("sample %d has the weights %v, and %d is dominant", i, weights, dominant)
		}
		seen[dominant] = true
	}
	if len(seen) != len(listed) {
		t.Errorf("only %v are ever dominant", seen)
	}
}

func TestRemovingAMaterialLeavesThoseAboveIt(t *testing.T) {
	all := check(t, materialsV1, args{"height": land(grid, hills), "material": palette()})
	fewer := check(t, materialsV1, args{"height": land(grid, hills), "material": slices.Delete(palette(), 1, 2)})
	for _, name := range []string{"rock", "snow"} {
		if !bytes.Equal(all[name].Data, fewer[name].Data) {
			t.Errorf("%s changed", name)
		}
	}
}

func TestBands(t *testing.T) {
	paint := func(ground func(x, z float64) float64, rule args) field.Field {
		rule["name"] = "top"
		return check(t, materialsV1, args{"height": land(grid, ground), "material": rows{{ID: 1, Args: args{"name": "base"}}, {ID: 2, Args: rule}}})["top"]
	}
	ramp := func(x, _ float64) float64 { return x }
	strata := func(noise fixed.Ratio) field.Field {
		return paint(ramp, args{"height": [2]fixed.Length{0, 10 * m}, "height_fade": 4 * m, "repeat": 25 * m, "noise": noise})
	}
	smooth, noisy := strata(0), strata(fixed.One)
	for _, c := range [][2]float64{{-2, 0}, {0, 0.5}, {2, 1}, {8, 1}, {10, 0.5}, {13, 0}} {
		for x := int(c[0]) - 50; x < 60; x += 25 {
			near(t, "a stratum", share(smooth, x, 0), c[1], 0.001)
			if c[1] != 0.5 {
				near(t, "a noisy stratum, outside its border", share(noisy, x, 0), c[1], 0.001)
			}
		}
	}
	bowl := func(x, _ float64) float64 { return x * x / 60 }
	steep := paint(bowl, args{"slope": [2]fixed.Angle{0, 45 * deg}, "slope_fade": 2 * deg, "noise": fixed.Ratio(0)})
	for _, c := range [][2]float64{{0, 1}, {28, 1}, {30, 0.5}, {32, 0}} {
		near(t, "a band of slope", share(steep, int(c[0]), 0), c[1], 0.02)
	}
	var sum, squares float64
	for _, v := range field.View[uint16](paint(level, args{"cover": fixed.One * 2 / 5, "wavelength": 6 * m})).Values {
		sum, squares = sum+float64(v)/one, squares+math.Pow(float64(v)/one-0.4, 2)
	}
	near(t, "the share that patches cover", sum/float64(grid.Len()), 0.4, 0.05)
	near(t, "their contrast", math.Sqrt(squares/float64(grid.Len())), 0.33, 0.1)
}

func TestSlopeClassesAgreeWithThePlainSlope(t *testing.T) {
	b, _ := slopeBand([2]fixed.Angle{20 * deg, 70 * deg}, 30*deg)
	for _, spacing := range []fixed.Length{1, m / 2, 10_000 * m} {
		ground := field.View[int32](land(grid, func(x, z float64) float64 { return 4 * hills(x, z) * float64(spacing) / 1000 }))
		ground.Spacing = spacing
		table, classes := b.byClass(spacing), make([]uint16, grid.Cols)
		for row := range grid.Rows {
			classify(classes, ground, row)
			for col, class := range classes {
				if got, want := int(table[class]), int(b.at(kernel.Slope(ground, col, row))); max(got-want, want-got) > one/150 {
					t.Fatalf("at %v, sample (%d, %d) has %d, want %d", spacing, col, row, got, want)
				}
			}
		}
	}
}
