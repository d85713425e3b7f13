package volume

import (
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// dice draws plans, grounds and digs around a centre.
type dice struct {
	*rand.Rand
	centre Coord // a sample
}

func (d dice) between(low, high int64) int64 { return low + d.Int64N(high-low+1) }

// length is mostly of a usual size, and sometimes anything up to its limit, or at one.
func (d dice) length(least, usual, most fixed.Length) fixed.Length {
	switch d.IntN(24) {
	case 0:
		return least
	case 1:
		return most
	case 2, 3:
		return least + fixed.Length(d.between(0, int64(most-least))>>d.IntN(10))
	}
	return fixed.Length(d.between(int64(least), int64(min(usual, most))))
}

func (d dice) near(at Coord, within int64) Coord {
	return at.add(Coord{d.between(-within, within), d.between(-within, within), d.between(-within, within)})
}

func (d dice) position() Coord { return d.near(d.centre.times(spacing), 9000) }

func asPoint(c Coord) world.Point {
	return world.Point{X: fixed.Length(c.X), Y: fixed.Length(c.Y), Z: fixed.Length(c.Z)}
}

func addPoint(o *ops.Operator, at Coord, radius fixed.Length) {
	p := asPoint(at)
	o.X, o.Y, o.Z, o.Radius = append(o.X, p.X), append(o.Y, p.Y), append(o.Z, p.Z), append(o.Radius, radius)
}

func (d dice) operator() ops.Operator {
	pick := func(from ...string) string { return from[d.IntN(len(from))] }
	sometimes := func(l fixed.Length) fixed.Length { return l * fixed.Length(d.IntN(2)) }
	half := func() fixed.Length { return d.length(1, 7000, ops.MaxHalf) }
	wavelength := func() fixed.Length { return d.length(ops.MinWavelength, 9000, ops.MaxWavelength) }
	o := ops.Operator{
		Op:    pick(ops.Union, ops.Union, ops.Subtract, ops.Subtract, ops.Subtract, ops.Displace, ops.Paint, ops.Route),
		Shape: pick(ops.Ellipsoid, ops.Box, ops.Cylinder, ops.Torus, ops.Strata, ops.Passage, ops.Passage),
		HalfX: half(), HalfY: half(), HalfZ: half(), Yaw: fixed.Angle(d.Uint64()), Pitch: fixed.Angle(d.Uint64() * d.Uint64N(2)),
		Floor: sometimes(d.length(0, 3000, ops.MaxRadius)), Smooth: sometimes(d.length(0, 2500, ops.MaxSmooth)),
		Period: d.length(1, 6000, ops.MaxRadius), Headroom: d.length(1, 3000, ops.MaxRadius),
		Seed: int64(d.Uint64()), Amplitude: sometimes(d.length(0, 1500, ops.MaxAmplitude)), Wavelength: wavelength(),
		Octaves: d.between(1, 1+(ops.MaxOctaves-1)>>d.IntN(4)), Gain: fixed.Ratio(d.length(0, 700_000, 1_000_000)), Ridged: d.Int64N(2),
		Squash: fixed.Ratio(sometimes(d.length(10_000, 2_000_000, 100_000_000))),
		Warp:   sometimes(sometimes(d.length(0, 2000, ops.MaxAmplitude))), WarpWavelength: wavelength(), Material: d.Int64N(4),
	}
	o.Thickness = d.length(1, o.Period, o.Period)
	at, points := d.position(), 1
	switch o.Op {
	case ops.Displace:
		o.Amplitude = d.length(0, 1500, ops.MaxDisplacement)
	case ops.Route:
		o.Shape, o.Thickness = ops.Passage, sometimes(o.Thickness)
	}
	if o.Shape == ops.Passage {
		points += d.IntN(6)
	}
	radius := func() fixed.Length { return d.length(1, 3000, ops.MaxRadius>>(4*min(points-1, 1))) }
	// A large shape is moved so that its surface, not its inside, passes near the centre.
	first := radius()
	if o.Shape == ops.Passage {
		at.X += int64(first)
	} else if sin, cos := fixed.SinCos(o.Yaw); d.IntN(2) == 0 {
		at = at.add(Coord{-sin, 0, cos}.times(int64(o.HalfZ)).over(1 << fixed.TrigBits))
	}
	for addPoint(&o, at, first); len(o.X) < points; addPoint(&o, at, radius()) {
		step := d.near(Coord{}, int64(d.length(0, 7000, 40_000)))
		step.Y >>= d.IntN(4)
		at = at.add(step)
	}
	if o.Op == ops.Route && o.Check() != nil {
		return d.operator()
	}
	return o
}

func (d dice) plan(t testing.TB) *Plan {
	for {
		operators := make([]ops.Operator, d.IntN(12))
		for i := range operators {
			operators[i] = d.operator()
			if err := operators[i].Check(); err != nil {
				t.Fatal(err)
			}
		}
		if p, err := Compile(operators); err == nil { // or it asks for too much work
			return p
		}
	}
}

func (d dice) digs(n int) (list DigList) {
	for range n {
		from, radius := d.position(), d.length(1, 3000, maxDigRadius)
		from.Y += int64(radius)
		to := d.near(from, int64(d.length(0, 4000, maxDigLength))*d.Int64N(2))
		list = append(list, Dig{asPoint(from), asPoint(to), radius, d.IntN(3) == 0, d.Int64N(3)})
	}
	return list
}

// ground is rough, and has 4 × 4 tiles around the centre, of which one may be missing.
func (d dice) ground(t testing.TB) *world.Snapshot {
	const tile = 16
	l := world.Lattice{Spacing: fixed.Length(d.between(200, 1500)), Tile: tile}
	corner := asPoint(d.near(d.centre.times(spacing), 500).plus(-2 * tile * int64(l.Spacing)))
	l.X, l.Z = corner.X, corner.Z
	base, slope, rough := d.position().Y, d.between(-600, 600), d.between(1, 2000)>>d.IntN(5)
	var heights [4*tile + 1][4*tile + 1]int32
	for z := range heights {
		for x := range heights {
			heights[z][x] = int32(base + slope*int64(x-2*tile) + d.between(0, rough))
		}
	}
	var tiles []*world.Tile
	for i, missing := 0, d.IntN(48); i < 16; i++ {
		var values []int32
		for _, row := range heights[i/4*tile:][:tile+1] {
			values = append(values, row[i%4*tile:][:tile+1]...)
		}
		if i != missing {
			tiles = append(tiles, sure[*world.Tile](t)(world.NewTile(l, world.TileCoord{X: i % 4, Z: i / 4}, tile+1, tile+1, values, world.Cover{})))
		}
	}
	return sure[*world.Snapshot](t)(sure[*world.Snapshot](t)(world.NewSnapshot(l)).With(tiles...))
}

func sure[T any](t testing.TB) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// randomField is near the origin, or as far out as a world can be.
func randomField(t testing.TB, seed uint64) (*Field, dice) {
	d := dice{Rand: rand.New(rand.NewPCG(seed, 9))}
	const edge = int64(world.MaxPosition)/spacing - 1<<16
	d.centre = d.near([]Coord{{}, {1 << 31, 3_900_000, -1 << 31}, {-edge, -3_900_000, edge}}[seed%3], 40)
	return d.plan(t).Over(d.ground(t), d.digs(d.IntN(12))), d
}
