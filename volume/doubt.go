package volume

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/doubt"
)

func init() {
	doubt.DropBricks = func(plan any) { plan.(*Plan).dropBricks() }
	doubt.UseReference = func(plan any) { plan.(*Plan).useReference() }
	doubt.ReferenceDigest = func(field, region any) digest.Digest { return field.(*Field).referenceDigest(region.(Coord)) }
}

// doubts is how a plan's fields are put right on a machine that has been found to drift.
type doubts struct {
	byReference atomic.Bool

	mutex  sync.Mutex
	caches []weak.Pointer[cache]
}

func (d *doubts) newCache() *cache {
	c := &cache{budget: MaxCacheBytes}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if len(d.caches) == cap(d.caches) {
		d.caches = slices.DeleteFunc(d.caches, func(p weak.Pointer[cache]) bool { return p.Value() == nil })
	}
	d.caches = append(d.caches, weak.Make(c))
	return c
}

func (p *Plan) dropBricks() {
	p.doubts.mutex.Lock()
	defer p.doubts.mutex.Unlock()
	for _, pointer := range p.doubts.caches {
		if c := pointer.Value(); c != nil {
			c.mutex.Lock()
			c.young, c.old = nil, nil
			for i := range c.recent {
				c.recent[i].Store(nil)
			}
			c.mutex.Unlock()
		}
	}
}

func (p *Plan) useReference() {
	p.doubts.byReference.Store(true)
	p.dropBricks()
}

func (f *Field) byReference() bool { return f.plan.doubts.byReference.Load() }

// trusted withdraws a certificate once the reference is in use.
func (f *Field) trusted(c Class) Class {
	if c != Absent && f.byReference() {
		return Uncertain
	}
	return c
}

func (f *Field) referenceBrick(brick Coord) *Brick {
	r := f.regionOf(brick)
	slot := &r.shelf().bricks[place(brick)]
	if kept := slot.Load(); kept != nil && kept.digs == len(r.digs) {
		return kept.Brick
	}
	values := new(Brick)
	_ = f.Reference(context.Background(), values[:], cube(brick.times(BrickSide), BrickSide-1), 1) // a brick fits
	slot.Store(&keptBrick{values, len(r.digs)})
	r.grow(brickBytes)
	return values
}

func (f *Field) referenceDigest(region Coord) digest.Digest {
	const side = RegionSide + 1
	region = region.within(farthest/RegionSide - 1)
	samples := make([]int16, side*side*side)
	_ = f.Reference(context.Background(), samples, cube(region.times(RegionSide), RegionSide), 1) // a region fits
	return digestOf(region, samples)
}
