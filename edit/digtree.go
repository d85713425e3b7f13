package edit

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// digKey orders a region's digs so that neighbours are together. It counts as 128 bits.
type digKey struct {
	place uint64 // the Morton code of its middle
	id    uint64 // the revision that made it, which is its turn in the field
}

// mortonOf interleaves 21 bits each of y, z and x, in units of 1,024 mm from −2³⁰ mm.
func mortonOf(p world.Point) (code uint64) {
	for i, v := range [...]fixed.Length{p.X, p.Z, p.Y} {
		for bit := range 21 {
			code |= uint64(v+1<<30) >> (10 + bit) & 1 << (3*bit + i)
		}
	}
	return code
}

func (k digKey) compare(o digKey) int {
	return cmp.Or(cmp.Compare(k.place, o.place), cmp.Compare(k.id, o.id))
}

// shared counts the leading bits that two keys have in common.
func (k digKey) shared(o digKey) int {
	if k.place != o.place {
		return bits.LeadingZeros64(k.place ^ o.place)
	}
	return 64 + bits.LeadingZeros64(k.id^o.id)
}

// bit counts from the top.
func (k digKey) bit(i int) int {
	if i < 64 {
		return int(k.place >> (63 - i) & 1)
	}
	return int(k.id >> (127 - i) & 1)
}

// binDigs is the most digs in a bin.
const binDigs = 32

// digTree is a region's digs: a bin of a few, or else two halves that part at the first bit in which
// the keys differ. So its form depends on its digs alone. Nobody changes it, and nil is empty.
type digTree struct {
	bin    []*dug // by key
	halves [2]*digTree
	split  int // the bit at which the halves part

	first    digKey
	count    int
	latest   uint64       // of its ids
	thinnest fixed.Length // of its radii
	box      volume.Box   // all that they bear on
	starts   volume.Box   // around where they start

	once sync.Once
	sum  digest.Digest
}

// newDigTree keeps digs that are in the order of their keys.
func newDigTree(digs []*dug) *digTree {
	if len(digs) == 0 {
		return nil
	}
	first := digs[0]
	if len(digs) > binDigs {
		split := first.shared(digs[len(digs)-1].digKey)
		i := sort.Search(len(digs), func(i int) bool { return digs[i].bit(split) == 1 })
		return joinDigs([2]*digTree{newDigTree(digs[:i]), newDigTree(digs[i:])})
	}
	t := &digTree{bin: slices.Clone(digs), first: first.digKey, count: len(digs), thinnest: first.Radius, box: first.box, starts: boxAround(first.From, 0)}
	for _, d := range digs {
		t.latest, t.thinnest = max(t.latest, d.id), min(t.thinnest, d.Radius)
		t.box, t.starts = joinBoxes(t.box, d.box), joinBoxes(t.starts, boxAround(d.From, 0))
	}
	return t
}

func joinDigs(halves [2]*digTree) *digTree {
	switch low, high := halves[0], halves[1]; {
	case low == nil || high == nil:
		return cmp.Or(low, high)
	case low.count+high.count <= binDigs:
		return newDigTree(slices.Concat(low.bin, high.bin))
	default:
		return &digTree{
			halves: halves, split: low.first.shared(high.first), first: low.first, count: low.count + high.count,
			latest: max(low.latest, high.latest), thinnest: min(low.thinnest, high.thinnest),
			box: joinBoxes(low.box, high.box), starts: joinBoxes(low.starts, high.starts),
		}
	}
}

// changed returns false if the tree lacks a dig that is to go, or has the key of one that is to come.
func (t *digTree) changed(c digChange) (_ *digTree, ok bool) {
	if t == nil {
		return newDigTree([]*dug{c.dug}), !c.gone
	}
	if t.bin != nil {
		i, found := slices.BinarySearchFunc(t.bin, c.digKey, func(d *dug, k digKey) int { return d.compare(k) })
		switch {
		case found != c.gone || found && t.bin[i].Dig != c.Dig:
			return t, false
		case found:
			return newDigTree(slices.Concat(t.bin[:i], t.bin[i+1:])), true
		}
		return newDigTree(slices.Concat(t.bin[:i], []*dug{c.dug}, t.bin[i:])), true
	}
	halves, split := t.halves, min(t.split, t.first.shared(c.digKey))
	side := c.bit(split)
	if split < t.split {
		halves[side], halves[1-side] = nil, t
	}
	halves[side], ok = halves[side].changed(c)
	return joinDigs(halves), ok
}

// eachBin visits, in order, the bins under every node that enter accepts. It returns false if yield did.
func (t *digTree) eachBin(enter func(*digTree) bool, yield func(*digTree) bool) bool {
	switch {
	case t == nil || !enter(t):
		return true
	case t.bin != nil:
		return yield(t)
	}
	return t.halves[0].eachBin(enter, yield) && t.halves[1].eachBin(enter, yield)
}

func (t *digTree) bins() (all []*digTree) {
	t.eachBin(func(*digTree) bool { return true }, func(bin *digTree) bool {
		all = append(all, bin)
		return true
	})
	return all
}

func (t *digTree) all() (digs []*dug) {
	for _, b := range t.bins() {
		digs = append(digs, b.bin...)
	}
	return digs
}

func packBin(b []byte, digs []*dug) []byte {
	b = packCount(b, len(digs))
	var last *dug
	for _, d := range digs {
		b, last = packDig(b, d, last), d
	}
	return b
}

func (t *digTree) digest() digest.Digest {
	t.once.Do(func() {
		if t.bin != nil {
			e := digest.NewEncoder("dig-bin")
			e.Text(string(packBin(make([]byte, 0, 24*len(t.bin)), t.bin)))
			t.sum = e.Sum()
			return
		}
		e := digest.NewEncoder("digs")
		e.Digest(t.halves[0].digest())
		e.Digest(t.halves[1].digest())
		t.sum = e.Sum()
	})
	return t.sum
}

// until adds the changes that lead to another tree. It passes over all that they share.
func (t *digTree) until(next *digTree, changes []digChange) []digChange {
	if t == next {
		return changes
	}
	if t == nil || next == nil || t.bin != nil || next.bin != nil {
		pairUp(t.all(), next.all(), func(a, b *dug) int { return a.compare(b.digKey) }, func(a, b *dug) {
			if a != nil && (b == nil || a.Dig != b.Dig) {
				changes = append(changes, digChange{a, true})
			}
			if b != nil && (a == nil || a.Dig != b.Dig) {
				changes = append(changes, digChange{b, false})
			}
		})
		return changes
	}
	split := min(t.split, next.split)
	before, after := t.partedAt(split), next.partedAt(split)
	return before[1].until(after[1], before[0].until(after[0], changes))
}

// partedAt takes a bit that is no later than the tree's own split.
func (t *digTree) partedAt(split int) (halves [2]*digTree) {
	if split == t.split {
		return t.halves
	}
	halves[t.first.bit(split)] = t
	return halves
}
