package edit

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
)

// The sculpt layer is cut into pages, which share no samples, and those are hashed in regions.
const (
	pageBits   = 6
	pageSide   = 1 << pageBits
	pageValues = pageSide * pageSide
	regionBits = 2 // a region is 4 × 4 pages
)

// layer says what a page's values are.
type layer uint8

const (
	sculptLayer layer = iota // millimetres above the base
	paintLayer               // how much of a sample one material's paint covers, 0 to field.MaskOne
)

// pageKey addresses a page. Page (0, 0) starts at the world's sample (0, 0).
type pageKey struct {
	layer layer
	level int64 // a paint's material, and otherwise 0
	x, z  int32
}

func (k pageKey) compare(o pageKey) int {
	return cmp.Or(cmp.Compare(k.layer, o.layer), cmp.Compare(k.level, o.level), cmp.Compare(k.z, o.z), cmp.Compare(k.x, o.x))
}

func (k pageKey) region() regionKey { return regionKey{k.x >> regionBits, k.z >> regionBits} }

// page is immutable once it is in a state. One that would be all zero is left out.
type page struct {
	key    pageKey
	values *[pageValues]int32 // in rows; zero beyond the world's edge

	once sync.Once
	sum  digest.Digest
}

// digest is of exactly the values, in little-endian order.
func (p *page) digest() digest.Digest {
	p.once.Do(func() { p.sum = sha256.Sum256(field.Bytes(p.values[:])) })
	return p.sum
}

var noValues [pageValues]int32

// read returns zeros for an absent page. The caller must not change them.
func (p *page) read() *[pageValues]int32 {
	if p == nil {
		return &noValues
	}
	return p.values
}

type regionKey struct{ x, z int32 }

func (k regionKey) compare(o regionKey) int {
	return cmp.Or(cmp.Compare(k.z, o.z), cmp.Compare(k.x, o.x))
}

// region is immutable once it is in a state.
type region struct {
	key   regionKey
	pages []*page  // by key
	digs  *digTree // those whose middle is over it

	once sync.Once
	sum  digest.Digest
}

func (r *region) empty() bool { return len(r.pages) == 0 && r.digs == nil }

func (r *region) search(key pageKey) (int, bool) {
	return slices.BinarySearchFunc(r.pages, key, func(p *page, key pageKey) int { return p.key.compare(key) })
}

func (r *region) page(key pageKey) *page {
	if i, ok := r.search(key); ok {
		return r.pages[i]
	}
	return nil
}

func (r *region) digest() digest.Digest {
	r.once.Do(func() {
		e := digest.NewEncoder("region")
		e.Count(len(r.pages))
		for _, p := range r.pages {
			e.Uint8(uint8(p.key.layer))
			e.Int64(p.key.level)
			e.Int64(int64(p.key.x))
			e.Int64(int64(p.key.z))
			e.Digest(p.digest())
		}
		if r.digs != nil {
			e.Digest(r.digs.digest())
		}
		r.sum = e.Sum()
	})
	return r.sum
}
