package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/internal/export"
)

// engineFlags are the flags of export that only engines' folders take.
type engineFlags struct {
	set  *pflag.FlagSet
	fit  choice
	size numbers
}

func newEngineFlags() *engineFlags {
	f := &engineFlags{
		set:  pflag.NewFlagSet("engine", pflag.ContinueOnError),
		fit:  choice{value: export.Crop, choices: []string{export.Crop, export.Pad, export.Resample}},
		size: numbers{form: "W[,H]", least: 1, most: 2},
	}
	f.set.Var(&f.fit, "fit", "engines: how to reach a size that the engine accepts; crop and pad keep exact samples")
	f.set.Var(&f.size, "size", "engines: the samples of the heightmap (default the nearest size that suits --fit)")
	return f
}

func (f *engineFlags) check(format string) error {
	for _, name := range []string{"fit", "size"} {
		if f.set.Changed(name) && !slices.Contains(export.Engines, format) {
			return usagef("--%s is for engines; use it with --format unreal, unity or godot", name)
		}
	}
	if slices.ContainsFunc(f.size.values, func(v float64) bool { return v != math.Trunc(v) || v < 2 || v > math.MaxInt32 }) {
		return usagef("--size takes one or two whole numbers of samples, such as 1009")
	}
	return nil
}

// export writes the folder, and returns the result as JSON and as text.
func (f *engineFlags) export(ctx context.Context, c *console, r *export.Source, engine, dir string) (map[string]any, func(io.Writer), error) {
	var size [2]int
	if v := f.size.values; len(v) > 0 {
		size = [2]int{int(v[0]), int(v[len(v)-1])}
	}
	kit, err := export.PrepareEngine(ctx, r, engine, f.fit.value, size)
	if err == nil {
		err = kit.Write(ctx, dir)
	}
	if err != nil {
		return nil, nil, err
	}
	s, log := kit.Summary, c.logger()
	for _, warning := range s.Warnings {
		log.Warn().Msg(warning)
	}
	result := map[string]any{
		"samples": s.Samples, "origin_mm": s.Origin, "spacing_mm": s.Spacing, "z_min_mm": s.ZMin, "z_max_mm": s.ZMax, "exact": s.Exact,
		"sites_cut_off": s.CutOff, "settings": s.Settings, "warnings": s.Warnings, "files": s.Files,
	}
	return result, func(w io.Writer) {
		g, how := r.Plan.Domain.Grid, "exact"
		if !s.Exact {
			how = "resampled"
		}
		fmt.Fprintf(w, "Wrote %s: %d files, with %d × %d %s samples from the world's %d × %d\nThe settings to type are in %s\n",
			dir, len(s.Files), s.Samples[0], s.Samples[1], how, g.Cols, g.Rows, filepath.Join(dir, export.NoteName))
	}, nil
}
