package export

import (
	"context"
	"runtime"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/paint"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Source is a saved world, read as it was generated or as one surface of its edits.
type Source struct {
	*world.Reader
	Range stagegraph.Range // of Codes: the world's own, widened to hold the edits

	state     *edit.State // nil as generated
	heights   field.Raster[int32]
	materials []world.Material
	paint     []world.Material
	covered   []uint16 // by all the paint
}

// Generated reads a world without edits.
func Generated(r *world.Reader) *Source { return &Source{Reader: r, Range: r.Range} }

// Edited reads a surface of the ground, with its paint, and the depth of the water over it.
func Edited(ctx context.Context, r *world.Reader, state *edit.State, surface edit.Surface) (s *Source, err error) {
	if s = Generated(r); surface == edit.Pristine {
		return s, nil
	}
	if s.materials, err = state.Base().Materials(ctx); err != nil {
		return nil, err
	}
	if s.heights, err = state.Heights(ctx, surface); err != nil {
		return nil, err
	}
	own, err := world.RangeOf(ctx, runtime.GOMAXPROCS(0), s.heights.Values)
	s.state, s.paint, s.Range = state, state.Paint(), stagegraph.Range{Min: min(own.Min, r.Range.Min), Max: max(own.Max, r.Range.Max)}
	if len(s.paint) > 0 {
		s.covered = make([]uint16, s.heights.Len())
	}
	for _, m := range s.paint {
		for i, cover := range m.Weights.Values {
			s.covered[i] = uint16(min(int(s.covered[i])+int(cover), field.MaskOne))
		}
	}
	return s, err
}

// Codes returns the ground over Range.
func (s *Source) Codes(ctx context.Context) (field.Raster[uint16], error) {
	if s.state == nil {
		return s.Reader.Codes(ctx)
	}
	return world.Quantise(ctx, runtime.GOMAXPROCS(0), s.heights, s.Range)
}

// Field reads an output. If there is any paint, each material's weights are at the ground's resolution.
func (s *Source) Field(ctx context.Context, name string) (field.Field, error) {
	f, err := s.Reader.Field(ctx, name)
	switch i := slices.IndexFunc(s.materials, func(m world.Material) bool { return m.Name == name }); {
	case err != nil || s.state == nil:
		return f, err
	case name == "water" && f.Kind == field.KindHeight:
		return f, s.keepLevel(ctx, field.View[int32](f))
	case i >= 0 && len(s.paint) > 0:
		return s.painted(ctx, field.View[uint16](f), s.materials[i].ID)
	}
	return f, nil
}

// keepLevel measures the water's depths from the edited ground.
func (s *Source) keepLevel(ctx context.Context, water field.Raster[int32]) error {
	codes, err := s.Reader.Codes(ctx)
	if err != nil {
		return err
	}
	g := codes.Grid
	step, west, north := int(water.Spacing/g.Spacing), int((water.X-g.X)/g.Spacing), int((water.Z-g.Z)/g.Spacing)
	for i, depth := range water.Values {
		if depth > 0 {
			at := min(max(north+i/water.Cols*step, 0), g.Rows-1)*g.Cols + min(max(west+i%water.Cols*step, 0), g.Cols-1)
			water.Values[i] = int32(min(max(int64(depth)+int64(s.Height(codes.Values[at]))-int64(s.heights.Values[at]), 0), field.MaxHeight))
		}
	}
	return nil
}

func (s *Source) painted(ctx context.Context, weights field.Raster[uint16], id int64) (field.Field, error) {
	g := s.heights.Grid
	out := make([]uint16, g.Len())
	if i := slices.IndexFunc(s.paint, func(m world.Material) bool { return m.ID == id }); i >= 0 {
		copy(out, s.paint[i].Weights.Values)
	}
	cols, rows := viewOf(g).taps(weights.Grid)
	return field.Field{Kind: field.KindMask, Grid: g, Data: field.Bytes(out)}, eachRow(ctx, g.Rows, func(row int) {
		for col, x := range cols {
			i := row*g.Cols + col
			out[i] = paint.Under(uint16(blend(&weights, x, rows[row])+0.5), out[i], int(s.covered[i]))
		}
	})
}

// Load reads the whole world, to be drawn. With edits, its digests are still those of the generated one.
func (s *Source) Load(ctx context.Context) (w *world.World, err error) {
	w = &world.World{Manifest: s.Manifest}
	w.Range, w.Outputs = s.Range, slices.Clone(w.Outputs)
	if w.Codes, err = s.Codes(ctx); err != nil {
		return nil, err
	}
	for i, o := range w.Outputs {
		f, err := s.Field(ctx, o.Name)
		if err != nil {
			return nil, err
		}
		w.Fields, w.Outputs[i].Grid, w.Outputs[i].Bytes = append(w.Fields, f), f.Grid, len(f.Data)
	}
	return w, nil
}
