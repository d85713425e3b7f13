package gate

import (
	"bytes"
	"context"
	"image"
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

// drawStages pictures each stage by the first of its samples that can be drawn.
func (j *judge) drawStages(ctx context.Context, s *subject) {
	for _, n := range j.graph.Nodes {
		for _, o := range s.samples[n.Stage.ID] {
			var encoded bytes.Buffer
			if picture, caption, err := j.draw(ctx, s.world, n.Stage, o); err == nil && preview.WriteJPEG(&encoded, picture) == nil {
				entry := j.entry(n.Stage.ID)
				entry.Picture, entry.Caption = encoded.Bytes(), caption
				break
			}
		}
	}
}

func (j *judge) draw(ctx context.Context, under *world.World, s *stagegraph.Stage, o stage.Named) (picture *image.RGBA, caption string, err error) {
	options := preview.Options{Workers: j.Workers, Size: pictureSize}
	if s.Decides {
		picture, err = preview.Draw(ctx, under, options)
		return picture, "the layout, on the finished world", err
	}
	if o.Kind == field.KindHeight && !preview.IsAmount(o.Name) {
		if under, err = bare(ctx, j.recipe.Plan, field.View[int32](o.Field)); err != nil {
			return nil, "", err
		}
	}
	options.NoLayout = true
	picture, caption, err = preview.DrawField(ctx, under, o.Name, o.Field, options)
	return picture, o.Name + ": " + caption, err
}

// bare makes just enough of a world to draw some heights in their own relief.
func bare(ctx context.Context, plan *stagegraph.Plan, heights field.Raster[int32]) (*world.World, error) {
	r := stagegraph.Range{Min: slices.Min(heights.Values), Max: slices.Max(heights.Values)}
	codes, err := world.Quantise(ctx, 1, heights, r)
	small := &stagegraph.Plan{Domain: stagegraph.Domain{Grid: heights.Grid, Tile: plan.Domain.Tile}}
	return &world.World{Manifest: world.Manifest{Plan: small, Range: r}, Codes: codes}, err
}
