package edit

import (
	"context"
	"errors"
	"fmt"
)

// Record is one accepted edit, whole: applying it takes no mask and no history.
type Record struct {
	Revision uint64
	Author   string

	change change
}

// change is a Brush, a Crater, a Dig, or a *patch, which is what every other edit becomes.
type change interface {
	apply(ctx context.Context, d *draft) error
}

var errBlankRecord = errors.New("the record holds no edit; take records from an authority or a decoder")

// Apply returns the state after a record, which must be of the next revision. It checks one from any source.
func (s *State) Apply(ctx context.Context, r Record) (*State, error) {
	if r.change == nil {
		return nil, errBlankRecord
	}
	if r.Revision != s.revision+1 {
		return nil, fmt.Errorf("record %d does not follow revision %d; apply records in order, or fetch an update", r.Revision, s.revision)
	}
	d := s.draft()
	if err := r.change.apply(ctx, d); err != nil {
		return nil, fmt.Errorf("record %d: %w", r.Revision, err)
	}
	next := d.commit(r.Revision)
	if err := next.checkSize(); err != nil {
		return nil, fmt.Errorf("record %d: %w", r.Revision, err)
	}
	return next, nil
}

// checkSize refuses a state that no save could hold.
func (s *State) checkSize() error {
	pages := 0
	for _, r := range s.regions {
		pages += len(r.pages)
	}
	if pages > MaxStatePages || len(s.features.list) > MaxStateFeatures {
		return fmt.Errorf("the edits would have %d pages and %d features, and the most are %d and %d",
			pages, len(s.features.list), MaxStatePages, MaxStateFeatures)
	}
	if n := s.CountDigs(); n > MaxStateDigs {
		return fmt.Errorf("the edits would have %d digs, and the most is %d", n, MaxStateDigs)
	}
	return nil
}

// MarshalBinary gives a record that stands alone.
func (r Record) MarshalBinary() ([]byte, error) {
	if r.change == nil {
		return nil, errBlankRecord
	}
	if err := checkLabel("author", r.Author); err != nil {
		return nil, err
	}
	return new(Encoder).Append(nil, r), nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (r *Record) UnmarshalBinary(data []byte) error {
	records, err := new(Decoder).Decode(data)
	if err != nil {
		return err
	}
	if len(records) != 1 {
		return fmt.Errorf("the bytes hold %d records rather than one", len(records))
	}
	*r = records[0]
	return nil
}

// Size is about how many bytes of memory a record holds.
func (r Record) Size() int {
	const ofABrush = 112
	n := ofABrush + len(r.Author)
	if p, ok := r.change.(*patch); ok {
		n += len(p.data)
	}
	return n
}
