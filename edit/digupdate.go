package edit

import (
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
)

// packBinUpdate sends a bin, or only its digest if the reader has it.
func packBinUpdate(b []byte, bin *digTree, theirs *holdings) []byte {
	if theirs.bins[bin.digest()] {
		return packDigest(packFlag(b, false), bin.digest())
	}
	return packBin(packFlag(b, true), bin.bin)
}

// digTree reads all of a region's digs, of which there is room for so many.
func (u *unpacker) digTree(held *State, key regionKey, room int) *digTree {
	own := map[digest.Digest][]*dug{}
	for _, bin := range held.digsOf(key).bins() {
		own[bin.digest()] = bin.bin
	}
	var digs []*dug
	add := func(d *dug) {
		switch n := len(digs); {
		case u.err != nil:
		case n == room:
			u.fail(fmt.Errorf("they have more than %d digs", MaxStateDigs))
		case d.region != key || n > 0 && digs[n-1].compare(d.digKey) >= 0:
			u.fail(errors.New("a dig is out of order, or in another's region"))
		default:
			digs = append(digs, d)
		}
	}
	for range u.each("bins of digs", room) {
		if u.flag() {
			var last *dug
			for range u.each("digs", binDigs) {
				last = u.dig(held.base, last)
				add(last)
			}
			continue
		}
		bin := own[u.digest()]
		if bin == nil {
			u.fail(errNotHeld)
		}
		for _, d := range bin {
			add(d)
		}
	}
	return newDigTree(digs)
}

// overhang returns how far some digs bear on the field beyond their region.
func (b *Base) overhang(key regionKey, digs *digTree) fixed.Length {
	if digs == nil {
		return 0
	}
	in := b.areaOf(key)
	out, _ := areaUnder(digs.box).shared(gridArea(b.grid))
	return min(max(in.West-out.West, in.North-out.North, out.East-in.East, out.South-in.South, 0), digOverhang)
}
