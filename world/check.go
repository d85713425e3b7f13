package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Check returns the first way in which a manifest from any source disagrees with its plan, which
// must be valid, or with its own digests.
func (m *Manifest) Check() error {
	if err := m.checkShape(); err != nil {
		return err
	}
	layers, pages := m.layers()
	for k, l := range layers {
		if err := l.checkCount(len(pages[k])); err != nil {
			return err
		}
	}
	return m.checkDigests()
}

func (l layer) checkCount(pages int) error {
	if pages != l.pages() {
		return fmt.Errorf("%q lists %d pages where its grid has %d", l.name, pages, l.pages())
	}
	return nil
}

func (m *Manifest) checkDigests() error {
	if wrong := m.computeDigests().Differences(m.Digests); len(wrong) > 0 {
		return fmt.Errorf("its %s digest is not that of what its manifest lists", wrong[0])
	}
	return nil
}

// checkShape covers all but the pages and the digests.
func (m *Manifest) checkShape() error {
	if fixedRange := m.Plan.Domain.Range; !validRange(m.Range) || fixedRange != nil && *fixedRange != m.Range {
		return errors.New("its height range is not its plan's")
	}
	if !m.Plan.Reaches(m.Seeds) {
		return errors.New("its resolved seed does not follow from its initial seed and retries")
	}
	return errors.Join(m.checkLayout(), m.checkOutputs())
}

func (m *Manifest) checkLayout() error {
	seen := map[stage.Link]bool{}
	for _, d := range m.Layout {
		if s := m.Plan.Stage(d.Link.Stage); !m.Plan.Hidden() && (s == nil || !s.Decides) {
			return fmt.Errorf("its layout has records from stage %d, which decides none", d.Link.Stage)
		}
		if _, err := field.ParseTable(d.Records); err != nil {
			return fmt.Errorf("its layout: %w", err)
		}
		if seen[d.Link] {
			return fmt.Errorf("its layout has output %.80q of stage %d twice", d.Link.Output, d.Link.Stage)
		}
		seen[d.Link] = true
	}
	return nil
}

func (m *Manifest) checkOutputs() error {
	bound := slices.DeleteFunc(slices.Clone(m.Plan.Outputs), func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })
	if !slices.EqualFunc(m.Outputs, bound, func(o Output, b stagegraph.Binding) bool { return o.Name == b.Name }) {
		return errors.New("its outputs are not its plan's")
	}
	domain := m.Plan.Domain
	for _, o := range m.Outputs {
		var grid field.Grid
		valid := o.Kind == field.KindRecords && o.Bytes > 0 && o.Bytes <= field.MaxRecordsBytes
		if step := o.Grid.Spacing / domain.Spacing; o.Kind.Size() > 0 && step >= 1 && step <= stagegraph.MaxStep {
			grid = domain.Coarsen(int(step))
			valid = o.Bytes == grid.Len()*o.Kind.Size()
		}
		if !valid || o.Grid != grid {
			return fmt.Errorf("output %.80q has a kind, a grid or a size that does not fit the domain", o.Name)
		}
	}
	return nil
}
