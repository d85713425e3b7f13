package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// patch is the difference between two states, compressed: what to add to each page, the features before and after,
// and the digs that come and go. Its first byte is 1 if it runs backward.
type patch struct{ data []byte }

// newPatch takes what difference gives.
func newPatch(pages []pagePair, features []featurePair, digs []digChange) *patch {
	pages = slices.DeleteFunc(slices.Clone(pages), func(p pagePair) bool { return *p.before.read() == *p.after.read() })
	slices.SortFunc(pages, func(a, b pagePair) int { return cmp.Or(a.key.region().compare(b.key.region()), a.key.compare(b.key)) })
	b := packCount([]byte{0}, len(pages))
	var delta [pageValues]int32
	for _, p := range pages {
		before, after := p.before.read(), p.after.read()
		for i := range delta {
			delta[i] = after[i] - before[i]
		}
		b = packValues(packKey(b, p.key), &delta)
	}
	b = packCount(b, len(features))
	for _, pair := range features {
		for _, f := range []*placed{pair.before, pair.after} {
			if b = packFlag(b, f != nil); f != nil {
				b = packFeature(b, &f.Feature)
			}
		}
	}
	b = packCount(b, len(digs))
	var last *dug
	for _, c := range digs {
		b, last = packDig(packFlag(b, c.gone), c.dug, last), c.dug
	}
	return &patch{slices.Clone(b)}
}

// decode gives what the patch adds to each page, its features before and after, and its digs.
func (p *patch) decode(base *Base) (deltas []*page, features []featurePair, digs []digChange, err error) {
	u := unpack(p.data)
	backward := u.flag()
	for range u.each("pages", MaxPatchPages) {
		delta := u.page(u.keyAfter(deltas))
		if deltas = append(deltas, delta); backward {
			for i, v := range delta.values {
				delta.values[i] = -v
			}
		}
	}
	optional := func() *placed {
		if u.flag() {
			return u.feature()
		}
		return nil
	}
	for range u.each("features", 2*MaxStateFeatures) {
		pair := featurePair{optional(), optional()}
		if pair == (featurePair{}) || pair.before != nil && pair.after != nil && pair.before.ID != pair.after.ID {
			u.fail(errors.New("a change is not of one feature"))
		}
		if backward {
			pair = featurePair{pair.after, pair.before}
		}
		features = append(features, pair)
	}
	var last *dug
	for range u.each("digs", 2*MaxStateDigs) {
		gone := u.flag() != backward
		last = u.dig(base, last)
		digs = append(digs, digChange{last, gone})
	}
	if backward {
		slices.Reverse(digs)
	}
	if err := u.finish(); err != nil {
		return nil, nil, nil, fmt.Errorf("the patch cannot be read: %w", err)
	}
	return deltas, features, digs, nil
}

func (p *patch) inverse() (*patch, error) {
	if len(p.data) == 0 {
		return nil, errCutShort
	}
	data := slices.Clone(p.data)
	data[0] ^= 1
	return &patch{data}, nil
}

func (p *patch) apply(ctx context.Context, d *draft) error {
	deltas, features, digs, err := p.decode(d.from.base)
	if err != nil {
		return err
	}
	for _, delta := range deltas {
		if err := cmp.Or(ctx.Err(), d.from.base.checkPage(ctx, delta)); err != nil {
			return err
		}
		values := d.write(delta.key)
		for i, v := range delta.values {
			values[i] += v
		}
	}
	for _, pair := range features {
		id := cmp.Or(pair.before, pair.after).ID
		if i, ok := d.features.search(id); ok != (pair.before != nil) || ok && d.features.list[i].sum != pair.before.sum {
			return fmt.Errorf("feature %d is not as the patch expects", id)
		}
		if pair.after == nil {
			d.remove(id)
		} else {
			d.put(pair.after)
		}
	}
	for _, c := range digs {
		if err := cmp.Or(ctx.Err(), d.changeDig(c)); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(deltas, func(p *page) bool { return p.key.layer == paintLayer }) {
		return d.commit(0).checkPainted(deltas)
	}
	return nil
}
