package volume

import (
	"flag"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/pcgd/pcgd/digest"
)

var randomPlans = flag.Uint64("plans", 90, "how many random plans to compare with the reference")

// block is the densities of a box.
type block struct {
	box    Box
	values []int16
}

func (b block) at(c Coord) int16 {
	size, c := b.box.size(), c.sub(b.box.Min)
	return b.values[(c.Y*size.Z+c.Z)*size.X+c.X]
}

func referenceOf(t testing.TB, f *Field, box Box) block {
	size := box.size()
	b := block{box, make([]int16, size.X*size.Y*size.Z)}
	if err := f.Reference(t.Context(), b.values, box, 1); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b block) agrees(t *testing.T, class Class, box Box) {
	t.Helper()
	for c := range box.all {
		if class == Uncertain {
			return
		}
		if v := b.at(c); v > 0 != (class == Solid) || class == Absent && v != -MaxDensity {
			t.Fatalf("%v is of class %d, but %v is %d", box, class, c, v)
		}
	}
}

// checkBricks compares each brick's class and values with the reference, and counts the certified.
func checkBricks(t *testing.T, f *Field, bricks Box) (want block, certified int) {
	t.Helper()
	want = referenceOf(t, f, Box{bricks.Min.times(BrickSide), bricks.Max.plus(1).times(BrickSide)})
	for brick := range bricks.all {
		class, values := f.Class(brick), f.Brick(brick)
		want.agrees(t, class, cube(brick.times(BrickSide), BrickSide))
		for c := range cube(brick.times(BrickSide), BrickSide-1).all {
			if got := values[place(c)]; got != want.at(c) {
				t.Fatalf("%v is %d, and %d by the reference", c, got, want.at(c))
			}
		}
		if class != Uncertain {
			certified++
		}
	}
	return want, certified
}

func TestRandomPlansEqualTheReference(t *testing.T) {
	t.Parallel()
	certified := 0
	for seed := range *randomPlans {
		t.Logf("seed %d", seed)
		f, d := randomField(t, seed)
		want, n := checkBricks(t, f, cube(brickOf(d.near(d.centre, 24)).plus(-2), 3))
		certified += n

		for range 20 {
			a, b := d.near(want.box.Min.plus(16), 16), d.near(want.box.Min.plus(16), 16)
			box := Box{a.least(b), a.most(b).least(a.least(b).plus(d.Int64N(20)))}
			want.agrees(t, f.Classify(box), box)
			if f.Plain(box) && !slices.Equal(referenceOf(t, f, box).values, referenceOf(t, new(Plan).Over(f.ground, nil), box).values) {
				t.Fatalf("%v is not plain", box)
			}
		}
		for _, step := range []int64{1, d.between(2, 9), d.between(10, 300)} {
			box := cube(d.near(d.centre, 20).plus(-5*step), 10*step+d.Int64N(step))
			got, want := make([]int16, 11*11*11), make([]int16, 11*11*11)
			if f.Read(t.Context(), got, box, int(step)) != nil || f.Reference(t.Context(), want, box, int(step)) != nil || !slices.Equal(got, want) {
				t.Fatalf("reading every %d of %v differs from the reference", step, box)
			}
		}
		for range 200 {
			if at := d.near(d.centre, 20); f.Material(at) != materialByDefinition(f, at) {
				t.Fatalf("the material of %v is %d, want %d", at, f.Material(at), materialByDefinition(f, at))
			}
		}
	}
	if total := int(*randomPlans) * 64; certified < total/3 || certified > total*9/10 {
		t.Errorf("%d of %d bricks are certified, which tests too little", certified, total)
	}
}

func materialByDefinition(f *Field, at Coord) (material int64) {
	for _, c := range reaching(nil, appendDigs(slices.Clone(f.plan.coats.pieces), f.digs.(DigList)), Box{at, at}) {
		if c.coats() && depthOf([]*piece{c}, at, noiseAt(c.noise, at)) > -c.skin {
			material = c.material
		}
	}
	return material
}

// Whatever a field inherits, and however little the cache keeps, it equals one made afresh.
func TestFieldsThatShareACacheStayApart(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		f, d := randomField(t, seed)
		if seed%2 == 1 {
			f.cache.budget = 300_000
		}
		fields, bricks := []*Field{f}, cube(brickOf(d.centre).plus(-1), 2)
		for range 8 {
			f := fields[d.IntN(len(fields))]
			ground, digs := f.ground, slices.Clone(f.digs.(DigList))
			switch d.IntN(6) {
			case 0:
				ground = d.ground(t)
			case 1:
				digs = digs[min(len(digs), 1):]
			case 2:
				digs = digs[:len(digs)/2]
			default:
				digs = append(digs, d.digs(2)...)
			}
			checkBricks(t, f, bricks)
			fields = append(fields, f.With(ground, digs))
		}
		var group sync.WaitGroup
		for _, f := range fields {
			group.Go(func() {
				fresh := f.plan.Over(f.ground, f.digs)
				for brick := range bricks.all {
					if *f.Brick(brick) != *fresh.Brick(brick) || f.Material(brick.times(BrickSide)) != fresh.Material(brick.times(BrickSide)) {
						t.Errorf("seed %d: brick %v differs from a fresh field's", seed, brick)
					}
				}
			})
		}
		group.Wait()
	}
}

func TestWithKeepsBricksThatADigLeaves(t *testing.T) {
	t.Parallel()
	f := new(Plan).Over(levelGround(t, 100), nil)
	near, far := f.Brick(Coord{}), f.Brick(Coord{X: 5})
	dug := f.With(levelGround(t, 100), DigList{{Radius: 1000}})
	if dug.Brick(Coord{X: 5}) != far || *dug.Brick(Coord{}) == *near || *f.Brick(Coord{}) != *near {
		t.Error("a brick is not shared, or is shared wrongly")
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	t.Parallel()
	f := new(Plan).Over(levelGround(t, 100), nil)
	f.cache.budget = 1 << 20
	for brick := range (Box{Coord{-40, -1, -40}, Coord{40, 0, 40}}).all {
		f.Brick(brick)
	}
	regions, bytes := map[*region]bool{}, int64(0)
	for _, generation := range []map[key]*entry{f.cache.young, f.cache.old} {
		for _, e := range generation {
			if e.region != nil && !regions[e.region] {
				regions[e.region], bytes = true, bytes+e.region.bytes.Load()
			}
		}
	}
	if bytes == 0 || bytes > f.cache.budget*5/4 {
		t.Errorf("the cache holds %d bytes", bytes)
	}
}

func TestAnyAddressHasAnAnswer(t *testing.T) {
	t.Parallel()
	f, _ := randomField(t, 3)
	everything := Box{Coord{}.plus(math.MinInt64), Coord{}.plus(math.MaxInt64)}
	for _, c := range []Coord{everything.Min, everything.Max} {
		if f.Class(c) != Absent || f.Density(c) != -MaxDensity || f.Material(c) != 0 || f.Digest(c) == (digest.Digest{}) {
			t.Errorf("%v is not absent", c)
		}
	}
	if f.Classify(everything) != Uncertain || f.Plain(everything) || len(f.Regions(everything)) == 0 {
		t.Error("the whole field is taken for empty")
	}
	level := new(Plan).Over(levelGround(t, 0), nil)
	if level.Class(Coord{Y: math.MinInt64}) != Solid || level.Class(Coord{Y: math.MaxInt64}) != Air {
		t.Error("the ground does not go down for ever")
	}
	for _, box := range []Box{everything, cube(Coord{}, 1<<40), cube(Coord{}, 2), cube(Coord{}, -1)} {
		if f.Read(t.Context(), make([]int16, 8), box, 1) == nil {
			t.Errorf("%v fits 8 samples", box)
		}
	}
}

func TestRegionsAreThoseThatAreNotPlain(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		f, d := randomField(t, seed)
		box := cube(d.centre.plus(-150), 300)
		var want []Coord
		for r := range box.regions().all {
			if !f.Plain(cube(r.times(RegionSide), RegionSide-1)) {
				want = append(want, r)
			}
		}
		if got := f.Regions(box); !slices.Equal(got, want) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
