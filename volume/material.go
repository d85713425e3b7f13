package volume

import "unsafe"

// coat is the materials of a brick's samples. Nobody changes it.
type coat struct {
	materials []int64               // the first is that of the samples which no other claims
	choice    *[len(Brick{})]uint16 // nil if there is only that one
}

// Material returns that of the rock at or beside a sample, or 0 where it is the ground's own.
func (f *Field) Material(sample Coord) int64 {
	brick := brickOf(sample.within(farthest))
	r := f.regionOf(brick)
	if len(r.coats) == 0 {
		return 0
	}
	slot := &r.shelf().coats[place(brick)]
	c := slot.Load()
	if c == nil {
		c = newCoat(r.coats, brick)
		slot.Store(c)
		bytes := int64(unsafe.Sizeof(*c)) + 8*int64(cap(c.materials))
		if c.choice != nil {
			bytes += int64(unsafe.Sizeof(*c.choice))
		}
		r.grow(bytes)
	}
	if c.choice == nil {
		return c.materials[0]
	}
	return c.materials[c.choice[place(sample)]]
}

// newCoat works back from the last piece, since that wins.
func newCoat(pieces []*piece, brick Coord) *coat {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	b.corner, b.step = brick.times(BrickSide), 1
	c, box := &coat{materials: []int64{0}}, cube(b.corner, BrickSide-1)
	for end := len(pieces); end > 0; {
		last, start := pieces[end-1], end-1
		for start > 0 && pieces[start-1].operator == last.operator && pieces[start-1].material == last.material {
			start--
		}
		b.pruner.kept = b.pruner.kept[:0]
		if b.pruner.shape(pieces[start:end], box, last.amplitude, -last.skin).Low > -last.skin {
			c.materials[0] = last.material
			break
		}
		if end = start; len(b.pruner.kept) > 0 {
			b.shape(b.pruner.kept)
			c.claim(b, last)
		}
	}
	return c
}

// claim gives a piece's material to the samples in its skin that have none yet.
func (c *coat) claim(b *batch, by *piece) {
	next := len(c.materials)
	for i, depth := range &b.depth {
		if depth <= -by.skin {
			continue
		}
		if c.choice == nil {
			c.choice = new([len(Brick{})]uint16)
		}
		if c.choice[i] == 0 {
			c.choice[i], c.materials = uint16(next), append(c.materials[:next], by.material)
		}
	}
}
