package edit

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/world"
)

// Outline is a digest of each region and of the features, from which another machine learns where it differs.
func (s *State) Outline() []byte {
	return s.list(false, func(*region) bool { return false })
}

// Inventory says what a state holds: by page and by bin of digs where it differs from an outline, and by region elsewhere.
// With no outline, all is by page.
func (s *State) Inventory(outline []byte) ([]byte, error) {
	theirs, err := s.base.readHoldings(outline)
	if err != nil {
		return nil, fmt.Errorf("the outline cannot be read: %w", err)
	}
	return s.list(theirs.allFeatures != s.features.digest(), func(r *region) bool {
		sum, ok := theirs.regions[r.key]
		return len(outline) == 0 || ok && sum != r.digest()
	}), nil
}

// list writes an outline or an inventory, which differ only in their detail.
func (s *State) list(byFeature bool, byPage func(*region) bool) []byte {
	b := packDigest([]byte{FormatVersion}, s.features.digest())
	var features []*placed
	if byFeature {
		features = s.features.list
	}
	b = packCount(b, len(features))
	for _, f := range features {
		b = packDigest(binary.AppendUvarint(b, f.ID), f.sum)
	}
	b = packCount(b, len(s.regions))
	for _, r := range s.regions {
		var pages []*page
		var bins []*digTree
		if byPage(r) {
			pages, bins = r.pages, r.digs.bins()
		}
		b = packCount(packDigest(packRegionKey(b, r.key), r.digest()), len(pages))
		for _, p := range pages {
			b = packDigest(packKey(b, p.key), p.digest())
		}
		b = packCount(b, len(bins))
		for _, bin := range bins {
			b = packDigest(b, bin.digest())
		}
	}
	return b
}

func packDigest(b []byte, d digest.Digest) []byte { return append(b, d[:]...) }

func packRegionKey(b []byte, k regionKey) []byte { return packCount(packCount(b, int(k.x)), int(k.z)) }

const regionSide = pageSide << regionBits

// regionsAcross is how many regions the world has along each axis.
func (b *Base) regionsAcross() (x, z int) {
	return (b.grid.Cols + regionSide - 1) / regionSide, (b.grid.Rows + regionSide - 1) / regionSide
}

// eachRegion reads a count of regions, and the key that starts each. None comes twice.
func (u *unpacker) eachRegion(b *Base) func(yield func(regionKey) bool) {
	return func(yield func(regionKey) bool) {
		across, down := b.regionsAcross()
		seen := make([]bool, across*down)
		for range u.each("regions", len(seen)) {
			x, z := u.count("as a region's x", across-1), u.count("as a region's z", down-1)
			if seen[z*across+x] {
				u.fail(errors.New("a region comes twice"))
			}
			if seen[z*across+x] = true; u.err != nil || !yield(regionKey{int32(x), int32(z)}) {
				return
			}
		}
	}
}

// holdings are what an outline or an inventory claims.
type holdings struct {
	allFeatures digest.Digest
	features    map[uint64]digest.Digest
	keys        []regionKey
	regions     map[regionKey]digest.Digest
	pages       map[pageKey]digest.Digest
	bins        map[digest.Digest]bool
}

func (b *Base) readHoldings(data []byte) (*holdings, error) {
	h := &holdings{features: map[uint64]digest.Digest{}, regions: map[regionKey]digest.Digest{}, pages: map[pageKey]digest.Digest{}, bins: map[digest.Digest]bool{}}
	if len(data) == 0 {
		return h, nil
	}
	u := unpack(data)
	u.version()
	h.allFeatures = u.digest()
	for range u.each("features", MaxStateFeatures) {
		id := u.unsigned()
		h.features[id] = u.digest()
	}
	room, binRoom := MaxStatePages, MaxStateDigs
	for key := range u.eachRegion(b) {
		h.keys, h.regions[key] = append(h.keys, key), u.digest()
		for range u.each("pages", room) {
			at := u.key()
			h.pages[at] = u.digest()
			room--
		}
		for range u.each("bins of digs", binRoom) {
			h.bins[u.digest()] = true
			binRoom--
		}
	}
	return h, u.finish()
}

func init() {
	faults.Spoil = func(s any, c world.TileCoord) any { return s.(*State).spoiled(c) }
}

func (s *State) spoiled(c world.TileCoord) *State {
	g, tile := s.base.grid, s.base.manifest.Plan.Domain.Tile
	middle := func(i, samples int) int {
		first := min(max(i, 0), (samples-2)/tile) * tile
		return (first + min(first+tile, samples-1)) / 2
	}
	at := field.Sample{Col: middle(c.X, g.Cols), Row: middle(c.Z, g.Rows)}
	d := s.draft()
	d.write(block{west: at.Col, north: at.Row}.pageOf(sculptLayer, 0))[slot(at.Col, at.Row)]++
	return d.commit(s.revision)
}
