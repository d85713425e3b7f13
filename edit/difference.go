package edit

import "cmp"

// pagePair is one page in two states, in either of which it may be absent.
type pagePair struct {
	key           pageKey
	before, after *page
}

// featurePair is the same for one feature.
type featurePair struct{ before, after *placed }

// difference lists what differs between two states: pages by region and key, and features by id.
// It passes over all that they share, so it is quick when one follows from the other.
func difference(before, after *State) (pages []pagePair, features []featurePair) {
	pairUp(before.regions, after.regions, func(a, b *region) int { return a.key.compare(b.key) }, func(a, b *region) {
		none := &region{}
		pairUp(cmp.Or(a, none).pages, cmp.Or(b, none).pages, func(a, b *page) int { return a.key.compare(b.key) }, func(a, b *page) {
			if *a.read() != *b.read() {
				pages = append(pages, pagePair{cmp.Or(a, b).key, a, b})
			}
		})
	})
	if before.features != after.features {
		pairUp(before.features.list, after.features.list, func(a, b *placed) int { return cmp.Compare(a.ID, b.ID) }, func(a, b *placed) {
			if a == nil || b == nil || a.sum != b.sum {
				features = append(features, featurePair{a, b})
			}
		})
	}
	return pages, features
}

// digDifference is the same for digs, by region and key.
func digDifference(before, after *State) (changes []digChange) {
	pairUp(before.regions, after.regions, func(a, b *region) int { return a.key.compare(b.key) }, func(a, b *region) {
		none := &region{}
		changes = cmp.Or(a, none).digs.until(cmp.Or(b, none).digs, changes)
	})
	return changes
}

// pairUp walks two sorted lists, and visits each item that is not in both, with its match or nil.
func pairUp[T any](a, b []*T, compare func(a, b *T) int, visit func(a, b *T)) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(a) > 0 && len(b) > 0 && a[0] == b[0]:
			a, b = a[1:], b[1:]
		case len(b) == 0 || len(a) > 0 && compare(a[0], b[0]) < 0:
			visit(a[0], nil)
			a = a[1:]
		case len(a) == 0 || compare(a[0], b[0]) > 0:
			visit(nil, b[0])
			b = b[1:]
		default:
			visit(a[0], b[0])
			a, b = a[1:], b[1:]
		}
	}
}
