package volume

import (
	"cmp"
	"slices"

	"github.com/pcgd/pcgd/world"
)

// Field is a plan over a ground, with digs. Its answers never change, and any goroutine may use it.
// It evaluates bricks as they are needed, and keeps a bounded number.
//
// It takes a hole in the ground as ground. Where there is no tile it is air, whatever the operators say.
type Field struct {
	plan   *Plan
	ground *world.Snapshot
	digs   Digs

	cache             *cache
	version, groundAt uint64 // name the field and its ground in the cache, which must keep neither alive
}

// Over returns the plan's field over a ground. digs may be nil.
func (p *Plan) Over(ground *world.Snapshot, digs Digs) *Field {
	return (&Field{plan: p, cache: p.doubts.newCache()}).With(ground, digs)
}

// With returns the field over another ground and other digs, at once. The two share their bricks
// wherever they are the same, which each region finds out when it is first used.
func (f *Field) With(ground *world.Snapshot, digs Digs) *Field {
	next := *f
	next.ground, next.digs, next.version = ground, digs, f.cache.versions.Add(1)
	if ground != f.ground {
		next.groundAt = next.version
	}
	return &next
}

// Plan returns its plan.
func (f *Field) Plan() *Plan { return f.plan }

// Ground returns its ground.
func (f *Field) Ground() *world.Snapshot { return f.ground }

// Class is what is certain of a block of samples.
type Class uint8

// The classes.
const (
	Uncertain Class = iota
	Solid
	Air
	Absent // the ground has no tile there
)

// programOf lists all that reaches a box.
func (f *Field) programOf(box Box) *program {
	return &program{pieces: f.plan.routes.within(appendDigs(f.plan.shapes.within(nil, box), f.digsWithin(box)), box)}
}

// Classify bounds the final field over any box, without evaluating it.
func (f *Field) Classify(box Box) Class {
	if box = box.limited(); box.empty() {
		return Absent
	}
	ground := f.reliefOf(box)
	if ground.low > ground.high {
		return Absent
	}
	// A region has its pieces at hand.
	var from *program
	if region := box.Min.over(RegionSide); box.Max.least(region.plus(1).times(RegionSide)) == box.Max {
		from = &f.region(region).root.program
	} else {
		from = f.programOf(box)
	}
	b := batches.Get().(*batch)
	defer batches.Put(b)
	p := b.pruner.prune(from, box, ground)
	return f.trusted(p.class(ground))
}

// Class certifies a brick with the samples just beyond its far faces, 9³ in all, so a solid or an
// air brick has no surface in any of its cells. Once there are digs, just which bricks stay uncertain
// can depend on the fields that came before.
func (f *Field) Class(brick Coord) Class {
	brick = brick.within(farthest / BrickSide)
	return f.trusted(f.regionOf(brick).find(brick, func(n *node) bool { return n.class != Uncertain }).class)
}

// Brick is the densities of 8³ samples, indexed [y][z][x]. Nobody changes it.
type Brick [BrickSide * BrickSide * BrickSide]int16

// place returns the index of a sample in its brick, or of a brick in its region.
func place(c Coord) int64 { return c.Y&7<<6 | c.Z&7<<3 | c.X&7 }

// Brick evaluates a brick of any class, or finds it kept.
func (f *Field) Brick(brick Coord) *Brick {
	brick = brick.within(farthest / BrickSide)
	if f.byReference() {
		return f.referenceBrick(brick)
	}
	return f.regionOf(brick).brick(brick)
}

// Density returns one sample.
func (f *Field) Density(sample Coord) int16 { return f.Brick(brickOf(sample))[place(sample)] }

func brickOf(sample Coord) Coord { return Coord{sample.X >> 3, sample.Y >> 3, sample.Z >> 3} }

func (f *Field) regionOf(brick Coord) *region { return f.region(brickOf(brick)) }

// Plain reports whether no operator or dig reaches a box, so that the field there is the ground's alone.
// Paint changes no density, and does not count.
func (f *Field) Plain(box Box) bool {
	none := func(*piece) bool { return false }
	box = box.limited()
	return box.empty() || f.plan.shapes.each(&box, none) && f.plan.routes.each(&box, none) && len(f.digsWithin(box)) == 0
}

// Regions lists those that meet a box and are not plain, ordered by y, z and x.
func (f *Field) Regions(box Box) (list []Coord) {
	if box = box.limited(); box.empty() {
		return nil
	}
	wanted := box.regions()
	seen := map[Coord]bool{}
	var last Box
	for _, c := range f.programOf(Box{wanted.Min.times(RegionSide), wanted.Max.plus(1).times(RegionSide).plus(-1)}).pieces {
		reached := c.box.regions().clip(wanted)
		if reached == last && len(list) > 0 {
			continue
		}
		last = reached
		for r := range reached.all {
			if !seen[r] {
				seen[r], list = true, append(list, r)
			}
		}
	}
	slices.SortFunc(list, func(a, b Coord) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	})
	return list
}
