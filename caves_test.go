package pcgd_test

import (
	"flag"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/volume"
)

var (
	caveSeeds = flag.Int("cave-seeds", 1, "how many seeds the tests of the caves example try")
	caveSide  = flag.Int("cave-side", 257, "and at how many samples a side")
)

func TestTheCavesExamplePassesAlmostEverySeedAtOnce(t *testing.T) {
	t.Parallel()
	recipe, retried := loadExample(t, "caves", map[string]string{"side": strconv.Itoa(*caveSide)}), 0
	recipe.Plan.Outputs = recipe.Plan.Outputs[:2] // density and height; the surface rejects nothing
	for seed := range *caveSeeds {
		recipe.Seed = uint64(seed + 1)
		w, err := pcgd.Build(t.Context(), recipe)
		if err != nil {
			t.Fatalf("seed %d: %v", recipe.Seed, err)
		}
		if l := w.Gameplay(); len(l.Walks) != 1 || len(l.Rooms) < 5 {
			t.Errorf("seed %d has %d walks and %d rooms", recipe.Seed, len(l.Walks), len(l.Rooms))
		}
		retried += min(w.Seeds.Retries, 1)
	}
	if t.Logf("%d of %d seeds needed a retry", retried, *caveSeeds); retried*20 > *caveSeeds {
		t.Fail()
	}
}

func TestTheCubeAboutTheEntranceHasCavesAndNoFloatingRock(t *testing.T) {
	t.Parallel()
	const side = 257
	recipe := loadExample(t, "caves", map[string]string{"side": strconv.Itoa(*caveSide)})
	for seed := range *caveSeeds {
		recipe.Seed = uint64(seed + 1)
		w, err := pcgd.Build(t.Context(), recipe)
		if err != nil {
			t.Fatal(err)
		}
		plan, err := volume.Load(t.Context(), w)
		if err != nil {
			t.Fatal(err)
		}
		ground, err := w.Snapshot(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		box, _ := plan.Window()
		cube := make([]int16, side*side*side)
		if err := plan.Over(ground, nil).Read(t.Context(), cube, box, 1); err != nil {
			t.Fatal(err)
		}
		in := w.Gameplay().Entrance[0]
		if off := max(math.Abs(float64(box.Min.X+128)/4-metres(in.X)), math.Abs(float64(box.Min.Y+128)/4-metres(in.Y)), math.Abs(float64(box.Min.Z+128)/4-metres(in.Z))); off > 0.125 {
			t.Errorf("seed %d: the cube's centre is %g m from the entrance", recipe.Seed, off)
		}
		roofed := 0
		for column := range side * side {
			for y, roof := side-1, false; y >= 0; y-- {
				if rock := cube[y*side*side+column] > 0; rock {
					roof = true
				} else if roof {
					roofed++
				}
			}
		}
		floating := floatingRock(cube, side)
		if t.Logf("seed %d: %d m³ of air under rock, and floating pieces of %v samples", recipe.Seed, roofed/64, floating); roofed/64 < 1000 || len(floating) > 0 {
			t.Fail()
		}
	}
}

// floatingRock returns the size of each piece of rock that reaches no face of a cube, which it empties.
// Samples that share a cell's face are joined, as they are in meshes.
func floatingRock(cube []int16, side int) (sizes []int) {
	strides := []int{1, side, side * side}
	steps := slices.Clone(strides)
	for i, a := range strides {
		for _, b := range strides[:i] {
			steps = append(steps, a+b, a-b)
		}
	}
	onFace := func(i int) bool {
		return slices.ContainsFunc(strides, func(s int) bool { return i/s%side%(side-1) == 0 })
	}
	for start := range cube {
		if cube[start] <= 0 {
			continue
		}
		// Steps that wrap round join only samples on faces, which are held anyway.
		size, held := 0, false
		cube[start] = 0
		for stack := []int{start}; len(stack) > 0; size++ {
			at := stack[len(stack)-1]
			stack, held = stack[:len(stack)-1], held || onFace(at)
			for _, step := range steps {
				for _, next := range [2]int{at - step, at + step} {
					if next >= 0 && next < len(cube) && cube[next] > 0 {
						cube[next], stack = 0, append(stack, next)
					}
				}
			}
		}
		if !held {
			sizes = append(sizes, size)
		}
	}
	return sizes
}
