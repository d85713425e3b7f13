package volume

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

// region is what is known so far of 64³ samples, for one ground and one list of digs. Goroutines
// that race to learn the same thing store equal values.
type region struct {
	cache  *cache
	bytes  atomic.Int64
	ground *patch
	digs   []Dig
	dug    []*piece // of digs
	routes []*piece
	coats  []*piece
	root   *node
	kept   atomic.Pointer[shelf] // nil until it has a brick
}

// node is an eighth of its parent, down to a brick. Its program holds one sample beyond its far faces.
type node struct {
	program
	class    Class
	children [8]atomic.Pointer[node]
}

type shelf struct {
	bricks [regionBricks * regionBricks * regionBricks]atomic.Pointer[keptBrick]
	coats  [regionBricks * regionBricks * regionBricks]atomic.Pointer[coat]
}

// keptBrick has had so many of its region's digs.
type keptBrick struct {
	*Brick
	digs int
}

const (
	patchBytes   = int64(unsafe.Sizeof(patch{}))
	brickBytes   = int64(unsafe.Sizeof(Brick{}) + unsafe.Sizeof(keptBrick{}))
	digBytes     = int64(unsafe.Sizeof(Dig{}) + unsafe.Sizeof(piece{}) + pointerBytes)
	pointerBytes = 8
)

func (r *region) grow(bytes int64) {
	r.bytes.Add(bytes)
	r.cache.grow(bytes)
}

// newRegion takes what it can from the last that any field made in the same place.
func (f *Field) newRegion(at Coord, last *region) *region {
	box := cube(at.times(RegionSide), RegionSide)
	ground, digs, shared := f.patch(at), f.digsWithin(box), 0
	if last != nil && last.ground != ground {
		last = nil
	}
	var dug []*piece
	if last != nil {
		for shared < min(len(digs), len(last.digs)) && digs[shared] == last.digs[shared] {
			shared++
		}
		if shared == len(digs) && shared == len(last.digs) {
			return last
		}
		dug = slices.Clip(last.dug[:shared])
	}
	r := &region{cache: f.cache, ground: ground, digs: digs, dug: appendDigs(dug, digs[shared:])}
	r.routes, r.coats = f.plan.routes.within(nil, box), f.plan.coats.within(nil, box)
	for _, c := range r.dug {
		if c.coats() {
			r.coats = append(r.coats, c)
		}
	}
	r.grow(int64(unsafe.Sizeof(*r)) + int64(len(digs))*digBytes + int64(len(r.routes)+len(r.coats))*pointerBytes)
	if last != nil && shared == len(last.digs) {
		r.root = r.extend(last.root, r.dug[shared:], at.times(regionBricks), regionBricks)
	} else {
		r.root = r.prune(&program{pieces: slices.Concat(f.plan.shapes.within(nil, box), r.dug, r.routes)}, at.times(regionBricks), regionBricks)
	}
	if last != nil && last.kept.Load() != nil {
		from, to := last.kept.Load(), r.shelf()
		for i := range from.bricks {
			if k := from.bricks[i].Load(); k != nil && k.digs <= shared {
				to.bricks[i].Store(k)
				r.bytes.Add(brickBytes) // the cache has counted it once
			}
		}
	}
	return r
}

func (r *region) shelf() *shelf {
	if r.kept.Load() == nil && r.kept.CompareAndSwap(nil, new(shelf)) {
		r.grow(int64(unsafe.Sizeof(shelf{})))
	}
	return r.kept.Load()
}

// prune makes the node of a cube of bricks.
func (r *region) prune(parent *program, brick Coord, side int64) *node {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	ground := r.ground.relief(brick, side)
	return r.newNode(b.pruner.prune(parent, cube(brick.times(BrickSide), side*BrickSide), ground), ground)
}

func (r *region) newNode(p program, ground relief) *node {
	p.pieces = append([]*piece(nil), p.pieces...)
	n := &node{program: p, class: p.class(ground)}
	r.grow(n.bytes())
	return n
}

func (n *node) bytes() int64 { return int64(unsafe.Sizeof(*n)) + int64(cap(n.pieces))*pointerBytes }

// extend adds digs to a tree, at a cost that does not grow with the digs that it has had. It shares the nodes that they miss.
func (r *region) extend(old *node, digs []*piece, brick Coord, side int64) *node {
	box, n := cube(brick.times(BrickSide), side*BrickSide), old
	if digs = reaching(nil, digs, box); len(digs) == 0 {
		r.bytes.Add(old.bytes())
	} else {
		b := batches.Get().(*batch)
		n = r.newNode(b.pruner.extend(old.program, slices.Concat(digs, r.routes), box), r.ground.relief(brick, side))
		batches.Put(b)
	}
	for i := range int64(len(old.children)) {
		if child := old.children[i].Load(); child != nil {
			n.children[i].Store(r.extend(child, digs, brick.add(Coord{X: i & 1, Z: i >> 1 & 1, Y: i >> 2}.times(side/2)), side/2))
		}
	}
	return n
}

// find descends toward a brick until a node is enough, or is the brick's own.
func (r *region) find(brick Coord, enough func(*node) bool) *node {
	n := r.root
	for level := 2; level >= 0 && !enough(n); level-- {
		slot := &n.children[brick.X>>level&1|brick.Z>>level&1<<1|brick.Y>>level&1<<2]
		child := slot.Load()
		if child == nil {
			child = r.prune(&n.program, Coord{brick.X >> level, brick.Y >> level, brick.Z >> level}.times(1<<level), 1<<level)
			slot.Store(child)
		}
		n = child
	}
	return n
}

// saturated returns the one brick that stands for all of a node's, or nil.
func (n *node) saturated() *Brick {
	switch {
	case n.class == Absent || n.bound.High == -MaxDensity:
		return allAir
	case n.class == Solid && n.bound.Low == MaxDensity:
		return allRock
	}
	return nil
}

var allAir, allRock = uniform(-MaxDensity), uniform(MaxDensity)

func uniform(density int16) *Brick { return (*Brick)(slices.Repeat([]int16{density}, len(Brick{}))) }

func (r *region) brick(brick Coord) *Brick {
	var old *keptBrick
	if s := r.kept.Load(); s != nil {
		if old = s.bricks[place(brick)].Load(); old != nil && old.digs == len(r.digs) {
			return old.Brick
		}
	}
	values := r.evaluate(nil, brick, old)
	if values != allAir && values != allRock {
		r.shelf().bricks[place(brick)].Store(&keptBrick{values, len(r.digs)})
		if old == nil {
			r.grow(brickBytes)
		} else if values != old.Brick {
			r.cache.grow(brickBytes)
		}
	}
	return values
}

// evaluate returns a brick that it has at hand, or else fills into, or a new one if that is nil.
func (r *region) evaluate(into *Brick, brick Coord, old *keptBrick) *Brick {
	var pieces []*piece
	if old != nil {
		if pieces = reaching(nil, r.dug[old.digs:], cube(brick.times(BrickSide), BrickSide-1)); len(pieces) == 0 {
			return old.Brick
		}
	}
	n := r.find(brick, func(n *node) bool { return n.saturated() != nil })
	if values := n.saturated(); values != nil {
		return values
	}
	if into == nil {
		into = new(Brick)
	}
	b := batches.Get().(*batch)
	defer batches.Put(b)
	b.corner, b.step = brick.times(BrickSide), 1
	if old == nil || len(pieces) >= len(n.pieces) {
		b.evaluate(into, &n.program, r.ground.under(brick))
		return into
	}
	// Digs and routes only clamp the field, so it does no harm that the old brick has had its routes.
	for i, v := range old.Brick {
		b.field[i] = int32(v)
	}
	b.apply(reaching(pieces, r.routes, cube(b.corner, BrickSide-1)))
	b.finish(into, r.ground.under(brick))
	return into
}
