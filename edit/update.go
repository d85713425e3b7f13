package edit

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// WriteUpdate writes what the holder of an inventory lacks, nearest to a point first. With no inventory, that is a save.
// Whatever the inventory claims, the work is at most that of a save.
func (s *State) WriteUpdate(w io.Writer, inventory []byte, near world.Point) error {
	theirs, err := s.base.readHoldings(inventory)
	if err != nil {
		return fmt.Errorf("the inventory cannot be read: %w", err)
	}
	if err := s.checkSize(); err != nil {
		return err
	}
	regions := s.regionsToSend(theirs, near)
	b := packFlag(Header{s.base.manifest.Digests.World, s.revision, s.Digest()}.pack(), len(inventory) == 0)
	b = packCount(b, len(regions))
	for _, r := range regions {
		b = packRegionKey(b, r.key)
	}
	for _, r := range regions {
		b = packCount(b, int(s.base.overhang(r.key, r.digs)))
	}
	flush := func(least int) error {
		if len(b) < least {
			return nil
		}
		_, err := w.Write(b)
		b = b[:0]
		return err
	}
	const chunk = 32 << 10
	differ := theirs.allFeatures != s.features.digest()
	if b = packFlag(b, differ); differ {
		b = packCount(b, len(s.features.list))
		for _, f := range s.features.list {
			if theirs.features[f.ID] == f.sum {
				b = binary.AppendUvarint(packFlag(b, false), f.ID)
			} else {
				b = packFeature(packFlag(b, true), &f.Feature)
			}
			if err := flush(chunk); err != nil {
				return err
			}
		}
	}
	for _, r := range regions {
		b = packCount(b, len(r.pages))
		for _, p := range r.pages {
			lacked := theirs.pages[p.key] != p.digest()
			if b = packFlag(packKey(b, p.key), lacked); lacked {
				b = packValues(b, p.values)
			}
			if err := flush(chunk); err != nil {
				return err
			}
		}
		bins := r.digs.bins()
		b = packCount(b, len(bins))
		for _, bin := range bins {
			b = packBinUpdate(b, bin, theirs)
			if err := flush(chunk); err != nil {
				return err
			}
		}
	}
	return flush(1)
}

// regionsToSend lists those that differ, nearest first and then by key. One that is gone is empty.
func (s *State) regionsToSend(theirs *holdings, near world.Point) (regions []*region) {
	for _, r := range s.regions {
		if theirs.regions[r.key] != r.digest() {
			regions = append(regions, r)
		}
	}
	for _, key := range theirs.keys {
		if _, ok := searchRegions(s.regions, key); !ok {
			regions = append(regions, &region{key: key})
		}
	}
	g := s.base.grid
	apart := func(at, origin fixed.Length, samples int, index int32) int64 {
		sample := (min(max(at, origin), origin+fixed.Length(samples)*g.Spacing) - origin) / g.Spacing
		d := 2*int64(sample) + 1 - int64(2*index+1)*regionSide
		return d * d
	}
	distance := func(r *region) int64 {
		return apart(near.X, g.X, g.Cols, r.key.x) + apart(near.Z, g.Z, g.Rows, r.key.z)
	}
	slices.SortFunc(regions, func(a, b *region) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), a.key.compare(b.key)) })
	return regions
}

// Update reads an update for this state, to its end, and returns the writer's once its digest is checked.
// If arrived is set, it sees the state so far, now and then, with the areas that are still to come.
// Such a state has this one's revision, and is unchecked: it is for showing, not for keeping.
func (s *State) Update(r io.Reader, arrived func(partial *State, pending []Area)) (*State, error) {
	h, err := ReadHeader(r)
	if err != nil {
		return nil, err
	}
	if own := s.base.manifest.Digests.World; h.World != own {
		return nil, fmt.Errorf("%w: they were made on %v, and this is %v; use the recipe and seed that they were made with", ErrOtherBase, h.World, own)
	}
	u := &unpacker{from: bufio.NewReader(r)}
	whole := u.flag()
	keys := slices.Collect(u.eachRegion(s.base))
	overhangs := map[regionKey]fixed.Length{}
	for _, key := range keys {
		overhangs[key] = max(fixed.Length(u.count("as an overhang", int(digOverhang))), s.base.overhang(key, s.digsOf(key)))
	}
	regions, features := slices.Clone(s.regions), s.features
	if whole {
		regions = slices.DeleteFunc(regions, func(r *region) bool { return !slices.Contains(keys, r.key) })
	}
	if u.flag() {
		features = u.featureSet(s.features)
	}
	room, digRoom := MaxStatePages, MaxStateDigs
	for n, key := range keys {
		// At 0, 1, 2, 4 and so on: the nearest ground shows at once, and showing costs little in all.
		if arrived != nil && u.err == nil && n&(n-1) == 0 {
			arrived(&State{base: s.base, revision: s.revision, regions: slices.Clone(regions), features: features}, s.base.areasOf(keys[n:], overhangs))
		}
		next := u.region(s, key, room)
		room -= len(next.pages)
		if next.digs = u.digTree(s, key, digRoom); next.digs != nil {
			digRoom -= next.digs.count
		}
		i, ok := searchRegions(regions, key)
		if ok {
			regions = slices.Delete(regions, i, i+1)
		}
		if !next.empty() {
			regions = slices.Insert(regions, i, next)
		}
	}
	next := &State{base: s.base, revision: h.Revision, regions: regions, features: features}
	u.fail(next.checkSize())
	if err := u.finish(); err != nil {
		return nil, unreadable(err)
	}
	if got := next.Digest(); got != h.State {
		return nil, unreadable(fmt.Errorf("they give the state %s rather than %s, so they are damaged or meant for another state; fetch them again", got.Short(), h.State.Short()))
	}
	return next, nil
}

var errNotHeld = errors.New("they are an update that builds on other edits than these; fetch a whole save")

func (u *unpacker) featureSet(held *featureSet) *featureSet {
	set := &featureSet{}
	for range u.each("features", MaxStateFeatures) {
		var f *placed
		if u.flag() {
			f = u.feature()
		} else if i, ok := held.search(u.unsigned()); ok {
			f = held.list[i]
		}
		switch n := len(set.list); {
		case f == nil:
			u.fail(errNotHeld)
		case n > 0 && set.list[n-1].ID >= f.ID:
			u.fail(errors.New("the features are out of order"))
		default:
			set.list = append(set.list, f)
		}
	}
	return set
}

func (u *unpacker) region(held *State, key regionKey, room int) *region {
	r := &region{key: key}
	for range u.each("pages", room) {
		at := u.keyAfter(r.pages)
		p := held.page(at)
		if u.flag() {
			if p = u.page(at); u.err == nil {
				u.fail(held.base.checkPage(context.Background(), p))
			}
		}
		switch {
		case p == nil:
			u.fail(errNotHeld)
		case at.region() != key:
			u.fail(fmt.Errorf("%v is in another's region", at))
		default:
			r.pages = append(r.pages, p)
		}
	}
	u.fail((&State{regions: []*region{r}}).checkPainted(r.pages))
	return r
}

// areaOf returns every cell that touches a sample of a region.
func (b *Base) areaOf(key regionKey) Area {
	x, z := int(key.x)*regionSide, int(key.z)*regionSide
	return block{x - 1, z - 1, x + regionSide + 1, z + regionSide + 1}.meet(block{0, 0, b.grid.Cols, b.grid.Rows}).area(b.grid)
}

// areasOf covers some regions, and as far beyond each as its digs reach. It joins neighbours in a row.
func (b *Base) areasOf(keys []regionKey, overhangs map[regionKey]fixed.Length) (areas []Area) {
	keys = slices.SortedFunc(slices.Values(keys), regionKey.compare)
	for i, key := range keys {
		a, _ := b.areaOf(key).widened(overhangs[key]).shared(gridArea(b.grid))
		if i > 0 && keys[i-1] == (regionKey{key.x - 1, key.z}) {
			areas[len(areas)-1] = areas[len(areas)-1].joined(a)
		} else {
			areas = append(areas, a)
		}
	}
	return areas
}
