package preview

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	latticeStep = float64(volume.Spacing) / 1000
	brickSize   = volume.BrickSide * latticeStep
	regionSize  = volume.RegionSide * latticeStep
	regionWidth = volume.RegionSide / volume.BrickSide // in bricks
	blockSide   = volume.BrickSide + 1
	saturated   = volume.MaxDensity / 1000.0
)

// vector is a position or a direction: east, up and south.
type vector struct{ x, y, z float64 }

func (a vector) step(d vector, t float64) vector {
	return vector{a.x + d.x*t, a.y + d.y*t, a.z + d.z*t}
}
func (a vector) dot(b vector) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vector) unit() vector { return vector{}.step(a, 1/math.Sqrt(a.dot(a)+1e-18)) }

// in returns the cube of a lattice of that size which holds a position.
func (a vector) in(size float64) volume.Coord {
	k := 1 / size
	return volume.Coord{X: int64(math.Floor(a.x * k)), Y: int64(math.Floor(a.y * k)), Z: int64(math.Floor(a.z * k))}
}

// leaving is how far a ray runs from a position to just outside its cube.
func (a vector) leaving(d vector, size float64) float64 {
	far := func(at, rate float64) float64 {
		if at -= size * math.Floor(at/size); rate > 0 {
			return (size - at) / rate
		}
		return at / (1e-12 - rate)
	}
	return min(far(a.x, d.x), far(a.y, d.y), far(a.z, d.z)) + 1e-3
}

// bedrock is a volume, read as rays come to each part of it. Outside its regions it is the scene's ground.
type bedrock struct {
	*scene
	field     *volume.Field
	regions   map[volume.Coord]*region
	low, high vector // about all of them
}

type region [regionWidth * regionWidth * regionWidth]atomic.Pointer[block]

// block is a brick, and what has been learnt of it.
type block struct {
	class     volume.Class
	densities atomic.Pointer[[blockSide * blockSide * blockSide]int16]
	materials atomic.Pointer[[len(volume.Brick{})]atomic.Int32] // each plus 1
	daylight  [8]atomic.Uint32                                  // at each metre: the bits of the share of the sky that is seen, plus 1
}

// addRock gives the scene a world's volume, unless that is just the ground.
func (s *scene) addRock(ctx context.Context, w *world.World, plan *volume.Plan, digs volume.Digs) error {
	if len(plan.Operators()) == 0 && digs == nil {
		return nil
	}
	ground, err := w.Snapshot(ctx, nil)
	if err == nil {
		s.rock = newBedrock(s, plan.Over(ground, digs))
	}
	return err
}

// newBedrock returns nil if nothing bears on the world.
func newBedrock(s *scene, f *volume.Field) *bedrock {
	const deepest = 1e6
	g := s.ground.frame
	b := &bedrock{s, f, map[volume.Coord]*region{}, vector{1e18, 1e18, 1e18}, vector{-1e18, -1e18, -1e18}}
	for _, c := range f.Regions(volume.Box{Min: vector{g.x, -deepest, g.z}.in(latticeStep), Max: vector{g.east(), deepest, g.south()}.in(latticeStep)}) {
		at := vector{}.step(vector{float64(c.X), float64(c.Y), float64(c.Z)}, regionSize)
		b.regions[c] = new(region)
		b.low = vector{min(b.low.x, at.x), min(b.low.y, at.y), min(b.low.z, at.z)}
		b.high = vector{max(b.high.x, at.x+regionSize), max(b.high.y, at.y+regionSize), max(b.high.z, at.z+regionSize)}
	}
	if len(b.regions) == 0 {
		return nil
	}
	return b
}

// probe reads a bedrock for one goroutine, and remembers where it last was.
type probe struct {
	*bedrock
	regionAt, blockAt volume.Coord
	region            *region
	block             *block
}

func (b *bedrock) probe() *probe {
	nowhere := volume.Coord{X: math.MinInt64}
	return &probe{bedrock: b, regionAt: nowhere, blockAt: nowhere}
}

// find returns a brick's block, or nil outside the regions.
func (p *probe) find(brick volume.Coord) *block {
	if brick == p.blockAt {
		return p.block
	}
	if c := (volume.Coord{X: brick.X >> 3, Y: brick.Y >> 3, Z: brick.Z >> 3}); c != p.regionAt {
		p.regionAt, p.region = c, p.regions[c]
	}
	if p.blockAt, p.block = brick, nil; p.region != nil {
		slot := &p.region[brick.Y&7<<6|brick.Z&7<<3|brick.X&7]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, &block{class: p.field.Class(brick)})
		}
		p.block = slot.Load()
	}
	return p.block
}

// samples returns the densities of the last block that was found, with those just beyond its far faces.
func (p *probe) samples() *[blockSide * blockSide * blockSide]int16 {
	if d := p.block.densities.Load(); d != nil {
		return d
	}
	var d [blockSide * blockSide * blockSide]int16
	var bricks [8]*volume.Brick
	for i := range int64(8) {
		bricks[i] = p.field.Brick(volume.Coord{X: p.blockAt.X + i&1, Y: p.blockAt.Y + i>>2, Z: p.blockAt.Z + i>>1&1})
	}
	for i := range d {
		x, z, y := i%blockSide, i/blockSide%blockSide, i/(blockSide*blockSide)
		d[i] = bricks[y>>3<<2|z>>3<<1|x>>3][y&7<<6|z&7<<3|x&7]
	}
	p.block.densities.Store(&d)
	return &d
}

// depth is about how far a position is within rock, and negative in air.
func (p *probe) depth(at vector) float32 {
	const k = 1 / latticeStep
	fx, fy, fz := math.Floor(at.x*k), math.Floor(at.y*k), math.Floor(at.z*k)
	x, y, z := int64(fx), int64(fy), int64(fz)
	if b := p.find(volume.Coord{X: x >> 3, Y: y >> 3, Z: z >> 3}); b == nil || b.class == volume.Absent {
		return clamp(p.buried(at), -saturated, saturated)
	}
	d := p.samples()[((y&7)*blockSide+z&7)*blockSide+x&7:][:blockSide*blockSide+blockSide+2]
	u, v, w := float32(at.x*k-fx), float32(at.y*k-fy), float32(at.z*k-fz)
	along := func(i int) float32 { return mix(float32(d[i]), float32(d[i+1]), u) }
	return mix(mix(along(0), along(blockSide), w), mix(along(blockSide*blockSide), along(blockSide*blockSide+blockSide), w), v) / 1000
}

// buried is how far a position lies under the ground, whatever the volume does there.
func (s *scene) buried(at vector) float32 { return s.height(at.x, at.z) - float32(at.y) }

func (p *probe) material(at vector) int64 {
	c := at.step(vector{1, 1, 1}, latticeStep/2).in(latticeStep)
	b := p.find(volume.Coord{X: c.X >> 3, Y: c.Y >> 3, Z: c.Z >> 3})
	if b == nil {
		return 0
	}
	if b.materials.Load() == nil {
		b.materials.CompareAndSwap(nil, new([len(volume.Brick{})]atomic.Int32))
	}
	slot := &b.materials.Load()[c.Y&7<<6|c.Z&7<<3|c.X&7]
	if slot.Load() == 0 {
		slot.Store(int32(p.field.Material(c)) + 1)
	}
	return int64(slot.Load() - 1)
}

// normal points out of the rock.
func (p *probe) normal(at vector) vector {
	fall := func(d vector) float64 { return float64(p.depth(at.step(d, -0.17)) - p.depth(at.step(d, 0.17))) }
	return vector{fall(vector{x: 1}), fall(vector{y: 1}), fall(vector{z: 1})}.unit()
}

// crossing narrows a stretch of a ray to where it is among the regions.
func (b *bedrock) crossing(from, d vector, first, last float64) (float64, float64) {
	first, last = within(first, last, from.x, d.x, b.low.x, b.high.x)
	first, last = within(first, last, from.y, d.y, b.low.y, b.high.y)
	return within(first, last, from.z, d.z, b.low.z, b.high.z)
}

// march finds how far a ray of unit direction runs to rock, between first and last. Until
// open it is known to be above the ground, so there it heeds only the regions.
func (p *probe) march(from, d vector, first, open, last, fineness float64) (float64, bool) {
	for before, t := first, first; t < last; {
		at := from.step(d, t)
		var depth, stride float64
		switch b := p.find(at.in(brickSize)); {
		case b == nil && t < open:
			stride = min(at.leaving(d, regionSize), open-t+1e-3)
		case b == nil || b.class == volume.Absent:
			if !p.ground.holds(at.x, at.z) {
				return 0, false
			}
			depth = float64(p.buried(at))
			stride = min(max(-depth/3, fineness, t/200), at.leaving(d, regionSize))
		case b.class == volume.Air:
			stride = at.leaving(d, brickSize)
		default:
			depth = float64(p.depth(at))
			stride = float64(clamp(float32(-0.6*depth), float32(fineness), float32(0.4+fineness)))
		}
		if depth > 0 {
			return p.refine(from, d, max(before, t-2*brickSize), t), true
		}
		before, t = t, t+stride
	}
	return 0, false
}

// refine closes in on the surface, between a distance in air and one in rock.
func (p *probe) refine(from, d vector, air, rock float64) float64 {
	over, under := p.depth(from.step(d, air)), p.depth(from.step(d, rock))
	for rock-air > 0.07 {
		middle := (air + rock) / 2
		if depth := p.depth(from.step(d, middle)); depth > 0 {
			rock, under = middle, depth
		} else {
			air, over = middle, depth
		}
	}
	return air + (rock-air)*float64(unit(over/(over-under)))
}
