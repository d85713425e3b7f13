package world

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// Draft is a world on its way to being the one that a manifest describes: its pages can be replaced.
// It is not safe for concurrent use.
type Draft struct {
	w World // its page digests are those of the last Hash
}

// NewDraft takes over the samples of from, which nobody may use afterwards, and gives them the shapes in
// want. Whatever from lacks, or all if it is nil, is zero. The digests of want's pages are not needed.
func NewDraft(want *Manifest, from *World) (*Draft, error) {
	if err := want.checkShape(); err != nil {
		return nil, err
	}
	d := &Draft{World{Manifest: *want, Codes: field.Raster[uint16]{Grid: want.Plan.Domain.Grid}}}
	d.w.Tiles, d.w.Outputs = nil, slices.Clone(want.Outputs)
	if from == nil {
		from = &World{}
	}
	if d.w.Codes.Values = from.Codes.Values; from.Codes.Grid != d.w.Codes.Grid {
		d.w.Codes.Values = make([]uint16, d.w.Codes.Len())
	}
	for i, o := range want.Outputs {
		f := field.Field{Kind: o.Kind, Grid: o.Grid}
		if j := slices.IndexFunc(from.Outputs, func(had Output) bool { return had.Name == o.Name && had.Kind == o.Kind && had.Grid == o.Grid }); j >= 0 {
			f.Data = from.Fields[j].Data
		}
		// Records are copied too, since an engine may have handed the same bytes to its cache or its layout.
		if len(f.Data) != o.Bytes || o.Kind == field.KindRecords {
			had := f.Data
			f.Data = make([]byte, o.Bytes, aligned(o.Bytes))
			copy(f.Data, had)
		}
		d.w.Outputs[i].Pages, d.w.Fields = nil, append(d.w.Fields, f)
	}
	return d, nil
}

// Hash digests the bytes that the draft holds now, and returns their manifest.
func (d *Draft) Hash(ctx context.Context, workers int) (*Manifest, error) {
	w := &d.w
	w.Outputs = slices.Clone(w.Outputs) // earlier manifests keep theirs
	var err error
	if w.Tiles, err = w.ground().digests(ctx, workers, w.bytesOf(0)); err != nil {
		return nil, err
	}
	for i, o := range w.Outputs {
		l := w.layer(o)
		l.unchecked = true // a wrong value is one more page to repair
		if w.Outputs[i].Pages, err = l.digests(ctx, workers, w.bytesOf(i+1)); err != nil {
			return nil, err
		}
	}
	w.Digests = w.computeDigests()
	return new(w.Manifest), nil
}

// Raw returns a copy of a page's bytes as they are now.
func (d *Draft) Raw(id PageID) ([]byte, error) {
	l, k, i, err := d.locate(id)
	if err != nil {
		return nil, err
	}
	return l.cut(nil, d.w.bytesOf(k), i), nil
}

// Put replaces a page, and with it the borders that its neighbours share.
func (d *Draft) Put(id PageID, raw []byte) error {
	l, k, i, err := d.locate(id)
	if err != nil {
		return err
	}
	p := l.page(i)
	if len(raw) != p.shape.Bytes() {
		return fmt.Errorf("%v has %d bytes, not %d", id, p.shape.Bytes(), len(raw))
	}
	width := p.shape.Cols * p.shape.Size
	for row := range p.shape.Rows {
		copy(d.w.bytesOf(k)[p.start+row*p.stride:], raw[row*width:][:width])
	}
	d.w.Tiles = nil
	return nil
}

func (d *Draft) locate(id PageID) (l layer, k, i int, err error) {
	l, k, _, ok := d.w.layerNamed(id.Output)
	if !ok || id.X < 0 || id.X >= l.across || id.Z < 0 || id.Z >= l.down {
		return l, 0, 0, fmt.Errorf("%w: %v", ErrNoPage, id)
	}
	return l, k, id.Z*l.across + id.X, nil
}

// World ends the draft, and returns the world that the last Hash described. It fails if a page was
// put since, or if an output holds what its kind does not allow.
func (d *Draft) World() (*World, error) {
	if d.w.Tiles == nil {
		return nil, errors.New("the draft has changed since it was hashed")
	}
	for i, f := range d.w.Fields {
		if err := f.Check(); err != nil {
			return nil, fmt.Errorf("output %q: %w", d.w.Outputs[i].Name, err)
		}
	}
	w := d.w
	d.w.Tiles = nil
	return &w, nil
}
