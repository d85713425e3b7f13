package gate

import (
	"bytes"
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	pictureSize = 256 // pixels along the longer side
	thinnedSide = 600 // the most samples a side that a picture is drawn from
)

// thinned copies every few samples of a raster.
func thinned(o stage.Named) stage.Named {
	if o.Kind == field.KindRecords {
		return o
	}
	from, size := o.Grid, o.Kind.Size()
	step := min((max(from.Cols, from.Rows)-1)/thinnedSide+1, max(1, min(from.Cols, from.Rows)-1))
	to := field.Grid{X: from.X, Z: from.Z, Cols: (from.Cols-1)/step + 1, Rows: (from.Rows-1)/step + 1, Spacing: from.Spacing * fixed.Length(step)}
	data := field.Bytes(make([]int32, to.Len()))[:0] // aligned for any sample
	for row := range to.Rows {
		for col := range to.Cols {
			data = append(data, o.Data[(row*from.Cols+col)*step*size:][:size]...)
		}
	}
	return stage.Named{Name: o.Name, Field: field.Field{Kind: o.Kind, Grid: to, Data: data}}
}

// drawStages pictures each stage's first output. One that cannot be drawn goes without.
func (j *judge) drawStages(ctx context.Context, s *subject) {
	options := preview.Options{Workers: j.Workers, Size: pictureSize, NoLayout: true}
	for _, n := range j.graph.Nodes {
		o, ok := s.samples[n.Stage.ID]
		if !ok || ctx.Err() != nil {
			continue
		}
		under, err := s.world, error(nil)
		if o.Kind == field.KindHeight && !preview.IsAmount(o.Name) {
			if under, err = bare(ctx, j.recipe.Plan, field.View[int32](o.Field)); err != nil {
				continue
			}
		}
		var encoded bytes.Buffer
		if picture, legend, err := preview.DrawField(ctx, under, o.Name, o.Field, options); err == nil && preview.WriteJPEG(&encoded, picture) == nil {
			entry := j.entry(n.Stage.ID)
			entry.Picture, entry.Caption = encoded.Bytes(), o.Name+": "+legend
		}
	}
}

// bare makes just enough of a world to draw some heights in their own relief.
func bare(ctx context.Context, plan *stagegraph.Plan, heights field.Raster[int32]) (*world.World, error) {
	r := stagegraph.Range{Min: slices.Min(heights.Values), Max: slices.Max(heights.Values)}
	codes, err := world.Quantise(ctx, 1, heights, r)
	small := &stagegraph.Plan{Domain: stagegraph.Domain{Grid: heights.Grid, Tile: plan.Domain.Tile}}
	return &world.World{Manifest: world.Manifest{Plan: small, Range: r}, Codes: codes}, err
}
