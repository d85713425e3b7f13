package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/areas"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// writeWindow saves some of a stream as a world, whose plan is the recipe's with the domain moved there.
func (s *streamer) writeWindow(ctx context.Context, recipe *stagegraph.Recipe) error {
	plan := *recipe.Plan
	d, w := &plan.Domain, s.window
	if most := (stagegraph.MaxSide - 1) / d.Tile; max(w[2], w[3]) > most {
		return usagef("--window: a world has at most %d of these tiles along each edge", most)
	}
	if limit := stagegraph.MaxAddress/d.Tile + 1; min(w[0], w[1]) < -limit || max(w[0], w[1]) > limit {
		return fmt.Errorf("--window: tile (%d, %d) is beyond the address limit of %d samples", w[0], w[1], stagegraph.MaxAddress)
	}
	width := d.Spacing * fixed.Length(d.Tile)
	d.X, d.Z, d.Cols, d.Rows = d.X+fixed.Length(w[0])*width, d.Z+fixed.Length(w[1])*width, w[2]*d.Tile+1, w[3]*d.Tile+1
	if _, err := plan.Bind(s.catalog()); err != nil {
		return fmt.Errorf("--window: it reaches beyond the address limit of %d samples; move it nearer", stagegraph.MaxAddress)
	}
	if err := world.CheckDestination(s.output); err != nil {
		return err
	}
	options, err := s.options()
	if err != nil {
		return err
	}
	maker, err := areas.New(recipe, options)
	if err != nil {
		return err
	}
	err = maker.Run(ctx, d.Grid, func(outputs []stage.Named) error {
		parts := world.Parts{Name: recipe.Name, Plan: &plan, Seeds: stagegraph.Seeds{Initial: recipe.Seed, Resolved: recipe.Seed}, Range: *d.Range}
		for _, o := range outputs {
			if o.Name == stagegraph.HeightOutput {
				parts.Ground = field.View[int32](o.Field)
			} else {
				parts.Others = append(parts.Others, o)
			}
		}
		own, err := world.RangeOf(ctx, s.workers, parts.Ground.Values)
		if err != nil {
			return err
		}
		if log := s.logger(); own.Min < parts.Range.Min || own.Max > parts.Range.Max {
			log.Warn().Msgf("the ground spans %v and is clipped to domain.height_range, %v; widen the range to keep it all", own, parts.Range)
		}
		made, err := world.New(ctx, s.workers, parts)
		if err != nil {
			return err
		}
		if err = s.saveWorld(ctx, made); err == nil {
			s.result(struct {
				worldSummary
				Output string `json:"output"`
			}{summarize(&made.Manifest), s.output}, func(w io.Writer) {
				fmt.Fprintf(w, "Wrote %s\n", s.output)
				printSummary(w, &made.Manifest)
			})
		}
		return err
	})
	if short := (*engine.MemoryError)(nil); errors.As(err, &short) {
		return fmt.Errorf("--window: it needs about %d MiB of memory and may use %d MiB; give fewer tiles, or raise --max-memory", short.Need>>20, short.Limit>>20)
	}
	return err
}
