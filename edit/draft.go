package edit

import (
	"fmt"
	"slices"
)

// draft is one transaction on its way from a state to the next. Nobody sees any of it until
// commit, so a failed one is simply dropped.
type draft struct {
	from     *State
	pages    []*page // those written so far, by key
	features *featureSet
	dug      []*region // those whose digs have changed, by key, without their pages
}

func (s *State) draft() *draft { return &draft{from: s, features: s.features} }

func (d *draft) search(key pageKey) (int, bool) {
	return slices.BinarySearchFunc(d.pages, key, func(p *page, key pageKey) int { return p.key.compare(key) })
}

// write returns the draft's own copy of a page.
func (d *draft) write(key pageKey) *[pageValues]int32 {
	i, ok := d.search(key)
	if !ok {
		d.pages = slices.Insert(d.pages, i, &page{key: key, values: new(*d.from.page(key).read())})
	}
	return d.pages[i].values
}

func (d *draft) ownFeatures() *featureSet {
	if d.features == d.from.features {
		d.features = &featureSet{list: slices.Clone(d.features.list)}
	}
	return d.features
}

// put adds a feature, or replaces the one with its id.
func (d *draft) put(p *placed) {
	set := d.ownFeatures()
	if i, ok := set.search(p.ID); ok {
		set.list[i] = p
	} else {
		set.list = slices.Insert(set.list, i, p)
	}
}

// remove takes a feature away, if it is there.
func (d *draft) remove(id uint64) {
	if i, ok := d.features.search(id); ok {
		set := d.ownFeatures()
		set.list = slices.Delete(set.list, i, i+1)
	}
}

// changeDig adds a dig, or takes away one that is there.
func (d *draft) changeDig(c digChange) error {
	i, ok := searchRegions(d.dug, c.region)
	if !ok {
		d.dug = slices.Insert(d.dug, i, &region{key: c.region, digs: d.from.digsOf(c.region)})
	}
	if d.dug[i].digs, ok = d.dug[i].digs.changed(c); !ok {
		return fmt.Errorf("dig %d is not as the edit expects", c.id)
	}
	return nil
}

// commit ends the draft. A page that is as it was stays shared, and one of zeros is left out.
func (d *draft) commit(revision uint64) *State {
	regions := slices.Clone(d.from.regions)
	for _, p := range d.pages {
		if *p.values == *d.from.page(p.key).read() {
			continue
		}
		key := p.key.region()
		i, ok := searchRegions(regions, key)
		if !ok {
			regions = slices.Insert(regions, i, &region{key: key})
		} else if j, ok := searchRegions(d.from.regions, key); ok && d.from.regions[j] == regions[i] {
			regions[i] = &region{key: key, pages: slices.Clone(regions[i].pages), digs: regions[i].digs}
		}
		r := regions[i]
		switch j, ok := r.search(p.key); {
		case *p.values == noValues:
			r.pages = slices.Delete(r.pages, j, j+1)
		case ok:
			r.pages[j] = p
		default:
			r.pages = slices.Insert(r.pages, j, p)
		}
	}
	for _, r := range d.dug {
		if i, ok := searchRegions(regions, r.key); ok {
			regions[i] = &region{key: r.key, pages: regions[i].pages, digs: r.digs}
		} else {
			regions = slices.Insert(regions, i, &region{key: r.key, digs: r.digs})
		}
	}
	regions = slices.DeleteFunc(regions, (*region).empty)
	return &State{base: d.from.base, revision: revision, regions: regions, features: d.features}
}
