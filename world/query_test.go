package world

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/stagegraph"
)

// land is a random snapshot, and the same ground as a plain list of triangles.
type land struct {
	*Snapshot
	*rand.Rand
	grid      field.Grid
	relief    int64
	triangles [][3]Point // in the order in which they own a shared edge
}

// newLand has up to 3 × 3 tiles, the last ones cropped, with holes and absent tiles unless whole.
func newLand(t *testing.T, seed uint64, whole bool) *land {
	r := rand.New(rand.NewPCG(seed, 7))
	l := Lattice{Spacing: []fixed.Length{1, 7, 500, 500, 1024, 32768, 40_001, maxSpacing}[r.IntN(8)], Tile: []int{1, 3, 4, 8, 19}[r.IntN(5)]}
	l.X, l.Z = fixed.Length(r.Int64N(1<<r.IntN(54))), -fixed.Length(r.Int64N(1<<r.IntN(54)))
	far := stagegraph.MaxAddress / l.Tile
	first := []TileCoord{{0, 0}, {-1, -2}, {15, -17}, {-far, far - 2}}[r.IntN(4)]
	d := &land{Rand: r, grid: l.grid(first, 2+r.IntN(3*l.Tile), 2+r.IntN(3*l.Tile))}
	d.relief = []int64{0, 3, int64(l.Spacing), 4 * int64(l.Spacing), field.MaxHeight}[r.IntN(5)]
	heights := field.Raster[int32]{Grid: d.grid, Values: values(d.grid, func(int) int32 {
		if r.IntN(4) == 0 {
			return int32(d.relief * (2*r.Int64N(2) - 1))
		}
		return int32(d.spread(d.relief))
	})}
	holes := field.Raster[uint16]{Grid: d.grid, Values: make([]uint16, d.grid.Len())}
	for i := range holes.Values {
		if !whole && seed%2 == 0 && r.IntN(5) == 0 {
			holes.Values[i] = field.MaskOne
		}
	}
	var err error
	d.Snapshot, err = NewSnapshot(l)
	check(t, err)
	for row := 0; row < d.grid.Rows-1; row += l.Tile {
		for col := 0; col < d.grid.Cols-1; col += l.Tile {
			if !whole && r.IntN(6) == 0 {
				continue
			}
			part := crop(heights, window{field.Sample{Col: col, Row: row}, field.Sample{Col: min(col+l.Tile, d.grid.Cols-1), Row: min(row+l.Tile, d.grid.Rows-1)}})
			tile, err := NewTile(l, TileCoord{first.X + col/l.Tile, first.Z + row/l.Tile}, part.Cols, part.Rows, part.Values, Cover{Holes: holes})
			check(t, err)
			d.Snapshot, err = d.With(tile)
			check(t, err)
		}
	}
	for row := d.grid.Rows - 2; row >= 0; row-- {
		for col := d.grid.Cols - 2; col >= 0; col-- {
			var p [4]Point
			open := 0
			for k := range p {
				p[k].X, p[k].Z = d.grid.Position(field.Sample{Col: col + k&1, Row: row + k>>1})
				p[k].Y, open = fixed.Length(heights.Row(row + k>>1)[col+k&1]), open+int(holes.Row(row + k>>1)[col+k&1]/field.MaskOne)
			}
			if open < 2 && d.Tile(TileCoord{first.X + col/l.Tile, first.Z + row/l.Tile}) != nil {
				d.triangles = append(d.triangles, [3]Point{p[0], p[3], p[1]}, [3]Point{p[0], p[2], p[3]})
			}
		}
	}
	return d
}

func (d *land) spread(n int64) fixed.Length { return fixed.Length(d.Int64N(2*n+1) - n) }

// place favours the edges and corners of cells. It reaches a margin of cells beyond the grid.
func (d *land) place(margin int) Point {
	x, z := d.grid.Position(field.Sample{Col: d.IntN(d.grid.Cols-1+2*margin) - margin, Row: d.IntN(d.grid.Rows-1+2*margin) - margin})
	s := d.grid.Spacing
	u := []fixed.Length{0, s, 1, fixed.Length(d.Int64N(int64(s)))}[min(d.IntN(6), 3)]
	v := []fixed.Length{0, s, u, fixed.Length(d.Int64N(int64(s)))}[min(d.IntN(6), 3)]
	return Point{x + u, d.spread(2*d.relief + int64(s)), z + v}
}

type bigVector [3]*big.Int

func between(a, b Point) bigVector {
	return bigVector{big.NewInt(int64(b.X - a.X)), big.NewInt(int64(b.Y - a.Y)), big.NewInt(int64(b.Z - a.Z))}
}

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func (a bigVector) cross(b bigVector) (c bigVector) {
	for i := range c {
		c[i] = product(a[(i+1)%3], b[(i+2)%3])
		c[i].Sub(c[i], product(a[(i+2)%3], b[(i+1)%3]))
	}
	return c
}

func (a bigVector) dot(b bigVector) *big.Int {
	sum := product(a[0], b[0])
	return sum.Add(sum, product(a[1], b[1])).Add(sum, product(a[2], b[2]))
}

func (a bigVector) floats() (v floats) {
	for i := range a {
		v[i], _ = a[i].Float64()
	}
	return v
}

// exactCast tries every triangle, by the signs of the volumes between the ray and its edges.
func (d *land) exactCast(from, to Point) (first *big.Rat, normal floats) {
	ray := between(from, to)
	for _, p := range d.triangles {
		// Those whose cell is outside the ray's box need no arithmetic.
		if s := d.grid.Spacing; p[0].X > max(from.X, to.X) || p[0].X+s < min(from.X, to.X) || p[0].Z > max(from.Z, to.Z) || p[0].Z+s < min(from.Z, to.Z) {
			continue
		}
		n := between(p[0], p[1]).cross(between(p[0], p[2]))
		speed := n.dot(ray)
		if speed.Sign() == 0 {
			continue
		}
		at := new(big.Rat).SetFrac(n.dot(between(from, p[0])), speed)
		ok := at.Cmp(big.NewRat(1, 1)) <= 0 && (at.Sign() > 0 || at.Sign() == 0 && speed.Sign() < 0) && (first == nil || at.Cmp(first) < 0)
		for i := 0; ok && i < 3; i++ {
			ok = between(from, p[i]).cross(between(from, p[(i+1)%3])).dot(ray).Sign() != -speed.Sign()
		}
		if ok {
			first, normal = at, n.floats().times(-float64(speed.Sign())/n.floats().length())
		}
	}
	return first, normal
}

func rounded(start, move fixed.Length, at *big.Rat) fixed.Length {
	r := new(big.Rat).Mul(at, big.NewRat(int64(move), 1))
	r.Add(r, big.NewRat(1, 2))
	return start + fixed.Length(new(big.Int).Div(r.Num(), r.Denom()).Int64())
}

func (n Direction) floats() floats {
	return floats{float64(n.X), float64(n.Y), float64(n.Z)}.times(1e-6)
}

func TestPointsAgreeWithTheTriangles(t *testing.T) {
	for seed := range uint64(200) {
		d := newLand(t, seed, false)
		var singly, together []Elevation
		for range 130 {
			p := d.place(1)
			at, want := d.exactCast(Point{p.X, 2 * field.MaxHeight, p.Z}, Point{p.X, -2 * field.MaxHeight, p.Z})
			height, ground := d.Height(p.X, p.Z)
			singly, together = append(singly, Elevation{p.X, p.Z, height, ground}), append(together, Elevation{X: p.X, Z: p.Z})
			normal, _ := d.Normal(p.X, p.Z)
			slope, _ := d.Slope(p.X, p.Z)
			if slow, same := d.heightAnywhere(p.X, p.Z); slow != height || same != ground || (ground == GroundSolid) != (at != nil) {
				t.Fatalf("seed %d: %v is %v at %d, or %v at %d, and a ray finds %v", seed, p, ground, height, same, slow, at)
			}
			if at == nil {
				continue
			}
			degrees := math.Atan2(math.Hypot(want[0], want[2]), want[1]) * 180 / math.Pi
			if y := rounded(2*field.MaxHeight, -4*field.MaxHeight, at); height != y || normal.floats().minus(want).length() > 1e-6 || math.Abs(float64(slope)/1000-degrees) > 0.002 {
				t.Fatalf("seed %d: %v has %d, %v and %v; want %d, %v and %v", seed, p, height, normal, slope, y, want, degrees)
			}
		}
		if d.Heights(together); !slices.Equal(singly, together) {
			t.Fatalf("seed %d: Heights differs from Height", seed)
		}
		for _, far := range []fixed.Length{math.MinInt64, math.MaxInt64, d.grid.X + d.grid.Spacing<<32, MaxPosition} {
			if _, ground := d.Height(far, d.grid.Z); ground != GroundAbsent || d.Raycast(Point{X: far}, Point{X: far, Y: -far}).Hit {
				t.Fatalf("seed %d: there is ground at x = %d", seed, far)
			}
		}
	}
}

func TestRaysAgreeWithTheTriangles(t *testing.T) {
	hits, absent := 0, 0
	for seed := range uint64(100) {
		d := newLand(t, seed, false)
		for i := range 40 {
			from, to := d.place(1), d.place(1)
			if len(d.triangles) > 0 && i%2 == 0 { // exactly through a vertex, or from one
				v := d.triangles[d.IntN(len(d.triangles))][d.IntN(3)]
				if to = (Point{2*v.X - from.X, 2*v.Y - from.Y, 2*v.Z - from.Z}); i%8 == 0 {
					from = v
				}
			}
			if to.vector().Minus(from.vector()).Largest() >= 1<<contact.LegBits {
				continue
			}
			got := d.Raycast(from, to)
			at, normal := d.exactCast(from, to)
			if got.Hit != (at != nil) {
				t.Fatalf("seed %d: %v to %v gives %+v, want %v", seed, from, to, got, at)
			}
			if y, ground := d.Height(from.X, from.Z); got.Buried != (ground == GroundSolid && from.Y < y) {
				t.Fatalf("seed %d: %v over %d gives %+v", seed, from, y, got)
			}
			if d.checkAbsent(t, from, got) {
				absent++
			}
			if at == nil {
				continue
			}
			hits++
			part, _ := at.Float64()
			move := between(from, to).floats()
			if between(from, got.Point).floats().minus(move.times(part)).length() > 0.87 || got.normalOff(normal) || got.Below != (normal[1] < 0) ||
				math.Abs(float64(got.Distance)-part*move.length()) > 0.501 || math.Abs(float64(got.Fraction)-part*1e6) > 0.501 {
				t.Fatalf("seed %d: %v to %v gives %+v, want %v and %v", seed, from, to, got, part, normal)
			}
		}
	}
	if hits < 600 || absent < 300 {
		t.Fatalf("only %d hits, and %d rays that left the tiles", hits, absent)
	}
}

func (t Trace) normalOff(want floats) bool { return t.Normal.floats().minus(want).length() > 1e-6 }

// checkAbsent looks along the way for a point that is clearly off the tiles.
func (d *land) checkAbsent(t *testing.T, from Point, got Trace) bool {
	for k := range fixed.Length(65) {
		x, z, off := from.X+(got.End.X-from.X)*k/64, from.Z+(got.End.Z-from.Z)*k/64, true
		for i := fixed.Length(0); off && i < 49; i++ {
			_, ground := d.Height(x+i%7-3, z+i/7-3)
			off = ground == GroundAbsent
		}
		if off && !got.Absent {
			t.Fatalf("%v gives %+v, but no tile is at (%d, %d)", from, got, x, z)
		}
	}
	return got.Absent
}

func TestNothingPassesThroughWholeGround(t *testing.T) {
	for seed := range uint64(300) {
		d := newLand(t, seed, true)
		for i := range 20 {
			from, to := d.place(0), d.place(0)
			top, _ := d.Height(from.X, from.Z)
			bottom, _ := d.Height(to.X, to.Z)
			from.Y, to.Y = top+1+fixed.Length(d.Int64N(1<<d.IntN(54))), bottom-1-fixed.Length(d.Int64N(1<<d.IntN(54)))
			ray := d.Raycast(from, to)
			if visible, certain := d.Sight(to, from); !ray.Hit || ray.Below || ray.Absent || visible || !certain {
				t.Fatalf("seed %d: %v to %v gives %+v", seed, from, to, ray)
			}
			if i%4 == 0 {
				c := d.capsule()
				if sweep, err := d.Sweep(c, from, to); err != nil || !sweep.Hit || sweep.Distance > ray.Distance+1 {
					t.Fatalf("seed %d: %+v from %v to %v gives %+v, %v, beyond %+v", seed, c, from, to, sweep, err, ray)
				}
			}
		}
	}
}

func flatLand(t *testing.T) *Snapshot {
	l := Lattice{Spacing: 500, Tile: 40}
	s, err := NewSnapshot(l)
	check(t, err)
	tile, err := NewTile(l, TileCoord{}, 41, 41, make([]int32, 41*41), Cover{})
	check(t, err)
	s, err = s.With(tile)
	check(t, err)
	return s
}

func TestTheLongestMovementsFindTheGround(t *testing.T) {
	s, far := flatLand(t), MaxPosition-5000
	for _, way := range []Point{{0, far, 0}, {far, far, -far}, {far, far >> 10, far >> 1}} {
		from, to := Point{5000 + way.X, way.Y, 5000 + way.Z}, Point{5000 - way.X, -way.Y, 5000 - way.Z}
		if ray := s.Raycast(from, to); ray.Point != (Point{5000, 0, 5000}) || ray.Fraction != fixed.One/2 || ray.Absent != (way.X != 0) {
			t.Errorf("a ray along %v gives %+v", way, ray)
		}
		if sweep, err := s.Sweep(Capsule{Radius: 2}, from, to); err != nil || !sweep.Hit || sweep.End.Y != 2 {
			t.Errorf("a sphere along %v gives %+v, %v", way, sweep, err)
		}
	}
	if visible, certain := s.Sight(Point{-far, 1, -far}, Point{far, 1, far}); !visible || certain {
		t.Error("a line over the ground and far beyond is", visible, certain)
	}
	if visible, certain := s.Sight(Point{100, 50, 100}, Point{9000, 0, 700}); !visible || !certain {
		t.Error("a point on the ground is hidden")
	}
}

func TestQueriesAllocateNothingAndShareASnapshot(t *testing.T) {
	w := coveredWorld(t, 4)
	s, err := w.Snapshot(t.Context(), nil)
	check(t, err)
	ask := func() (sum int64) {
		var room [4]Share
		for x := fixed.Length(-1500); x < 9000; x += 777 {
			from, to := Point{x, 90_000, 4000}, Point{x + 900, -30_000, 5000}
			height, _ := s.Height(x, 4000)
			normal, _ := s.Normal(x, 4000)
			slope, _ := s.Slope(x, 4000)
			most, _ := s.Material(x, 4000)
			shares, _ := s.Materials(room[:0], x, 4000)
			depth, _, _ := s.Water(x, 4000)
			sweep, _ := s.Sweep(Capsule{Point{Y: 1000}, 400}, from, to)
			s.Sight(from, to)
			s.Heights([]Elevation{{X: x, Z: 4000}})
			sum += int64(height+depth+sweep.Distance+s.Raycast(from, to).Distance) + int64(normal.X) + int64(slope) + int64(most.Weight+len(shares))
		}
		return sum
	}
	if n := testing.AllocsPerRun(1, func() { ask() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	var group sync.WaitGroup
	sums := make([]int64, 8)
	for i := range sums {
		group.Go(func() {
			s.Without(s.Coords()[i])
			sums[i] = ask()
		})
	}
	group.Wait()
	if slices.Min(sums) != ask() || slices.Max(sums) != ask() {
		t.Error("goroutines disagree:", sums)
	}
}
