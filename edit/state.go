// Package edit changes a world's ground during a match. The ground has three layers: the
// generated world, which never changes, a sculpt layer, and features. Digs and fills
// change the volume over that ground.
//
// An Authority orders requests and makes records of them. Every machine applies those to a
// State, and reads it through a Ground. docs/editing.md says what each edit does, and
// docs/edit-format.md specifies the arithmetic and the bytes.
package edit

import (
	"cmp"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/digest"
)

// State is every edit of one world, at one revision. Nobody changes it, so any goroutine may
// use it, and states share all that they have in common.
type State struct {
	base     *Base
	revision uint64
	regions  []*region // by key; none is empty
	features *featureSet

	once sync.Once
	sum  digest.Digest
}

// Unedited returns the state of a world that nobody has edited. Its revision is 0.
func Unedited(base *Base) *State { return &State{base: base, features: &featureSet{}} }

// Base returns the world that the edits lie on.
func (s *State) Base() *Base { return s.base }

// Revision counts the records that have led here. An undo raises it, as any edit does.
func (s *State) Revision() uint64 { return s.revision }

// Digest is the root of a hash tree over the features, the digs and the pages that differ from the
// base. It leaves out the revision, so an undo brings the old one back.
func (s *State) Digest() digest.Digest {
	s.once.Do(func() {
		e := digest.NewEncoder("state")
		e.Digest(s.features.digest())
		e.Count(len(s.regions))
		for _, r := range s.regions {
			e.Digest(r.digest())
		}
		s.sum = e.Sum()
	})
	return s.sum
}

// Features returns the features, by id, which is the order in which they shape the ground.
// The caller must not change them.
func (s *State) Features() []Feature {
	all := make([]Feature, len(s.features.list))
	for i, f := range s.features.list {
		all[i] = f.Feature
	}
	return all
}

// Feature returns the feature with an id, which the caller must not change.
func (s *State) Feature(id uint64) (Feature, bool) {
	if i, ok := s.features.search(id); ok {
		return s.features.list[i].Feature, true
	}
	return Feature{}, false
}

func searchRegions(regions []*region, key regionKey) (int, bool) {
	return slices.BinarySearchFunc(regions, key, func(r *region, key regionKey) int { return r.key.compare(key) })
}

// page returns nil where the ground is the base's.
func (s *State) page(key pageKey) *page {
	if i, ok := searchRegions(s.regions, key.region()); ok {
		return s.regions[i].page(key)
	}
	return nil
}

// featureSet is immutable, and shared by the states that have the same features.
type featureSet struct {
	list []*placed // by id

	once sync.Once
	sum  digest.Digest
}

func (f *featureSet) search(id uint64) (int, bool) {
	return slices.BinarySearchFunc(f.list, id, func(p *placed, id uint64) int { return cmp.Compare(p.ID, id) })
}

func (f *featureSet) digest() digest.Digest {
	f.once.Do(func() {
		e := digest.NewEncoder("features")
		e.Count(len(f.list))
		for _, p := range f.list {
			e.Digest(p.sum)
		}
		f.sum = e.Sum()
	})
	return f.sum
}
