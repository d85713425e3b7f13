package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const npyFormat = "npy"

// pageReach is more than a page can depend on beyond the tile that it belongs with.
const pageReach = 2 * volume.RegionSide * volume.Spacing

func (g shownGround) hasRaster(name string) bool {
	return slices.ContainsFunc(g.Outputs, func(o world.Output) bool { return o.Name == name && o.Kind != field.KindRecords })
}

// digs returns those that its surface shows, or nil. The natural ground has none.
func (g shownGround) digs() volume.Digs {
	if g.state == nil || g.surface == edit.Natural {
		return nil
	}
	return g.state.Digs()
}

func (g shownGround) hasVolume() bool {
	return g.digs() != nil || slices.ContainsFunc(g.Outputs, func(o world.Output) bool { return o.Name == stagegraph.VolumeOutput && o.Kind == field.KindRecords })
}

func (g shownGround) volumePlan(ctx context.Context) (*volume.Plan, error) {
	return edit.NewBase(&g.Manifest, g.Reader).Plan(ctx)
}

// join adds the volume to some meshes, with the pages that belong with their tiles.
func (g shownGround) join(ctx context.Context, m *export.Meshes) error {
	plan, err := g.volumePlan(ctx)
	if err != nil {
		return err
	}
	if m.Options.Volume, err = meshing.Join(plan.Over(m.Snapshot, g.digs())); err != nil {
		return err
	}
	chosen := map[world.TileCoord]bool{}
	for _, c := range m.Tiles {
		chosen[c] = true
	}
	m.Pages = slices.DeleteFunc(m.Options.Volume.Pages(), func(page volume.Coord) bool {
		c, ok := m.Options.Volume.TileOf(page)
		return !ok || !chosen[c]
	})
	return ctx.Err()
}

// densityBox returns the samples to export: the least box around that of the flag, or else the plan's window.
func densityBox(plan *volume.Plan, flag *numbers) (volume.Box, error) {
	if len(flag.values) == 0 {
		box, ok := plan.Window()
		if !ok {
			return box, errors.New("this world has no volume stages, and so no window; choose a part of its ground with --box X,Y,Z,X,Y,Z")
		}
		return box, nil
	}
	var low, high [3]int64
	for axis := range 3 {
		a, b := flag.length(axis), flag.length(axis+3)
		low[axis], high[axis] = int64(fixed.FloorDiv(min(a, b), volume.Spacing)), int64(fixed.CeilDiv(max(a, b), volume.Spacing))
	}
	return volume.Box{Min: volume.Coord{X: low[0], Y: low[1], Z: low[2]}, Max: volume.Coord{X: high[0], Y: high[1], Z: high[2]}}, nil
}

// exportDensity writes a box of the volume, and returns the result as JSON and as a line of text.
func exportDensity(ctx context.Context, c *console, g shownGround, flag *numbers, path string) (map[string]any, func(io.Writer), error) {
	plan, err := g.volumePlan(ctx)
	if err != nil {
		return nil, nil, err
	}
	box, err := densityBox(plan, flag)
	if err != nil {
		return nil, nil, err
	}
	shape, err := export.DensityShape(box)
	if err != nil {
		return nil, nil, fmt.Errorf("%w; choose a smaller one with --box X,Y,Z,X,Y,Z", err)
	}
	at := func(sample int64) fixed.Length { return fixed.Length(sample) * volume.Spacing }
	west, north, east, south := at(box.Min.X), at(box.Min.Z), at(box.Max.X), at(box.Max.Z)
	domain, l := g.Plan.Domain.Grid, g.Lattice()
	lastX, lastZ := domain.Position(field.Sample{Col: domain.Cols - 1, Row: domain.Rows - 1})
	bounds := fmt.Sprintf("the world, which has x from %v to %v and z from %v to %v", domain.X, lastX, domain.Z, lastZ)
	if log := c.logger(); east < domain.X || west > lastX || south < domain.Z || north > lastZ {
		return nil, nil, fmt.Errorf("the box is outside %s; choose another with --box X,Y,Z,X,Y,Z", bounds)
	} else if west < domain.X || east > lastX || north < domain.Z || south > lastZ {
		log.Warn().Msgf("the box is partly outside %s; the samples there are air", bounds)
	}
	size := fixed.Length(l.Tile) * l.Spacing
	ground, err := g.snapshot(ctx, func(c world.TileCoord) bool {
		x, z := l.Position(field.Sample{Col: c.X * l.Tile, Row: c.Z * l.Tile})
		return x <= east && x+size >= west && z <= south && z+size >= north
	})
	if err != nil {
		return nil, nil, err
	}
	result := map[string]any{"shape": shape, "origin_mm": [3]fixed.Length{west, at(box.Min.Y), north}, "spacing_mm": volume.Spacing}
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %d × %d × %d densities as [y, z, x], every %v from x %v, y %v, z %v; rock is above 0\n",
			path, shape[0], shape[1], shape[2], volume.Spacing, west, at(box.Min.Y), north)
	}, writeOutput(ctx, path, func(w io.Writer) error { return export.WriteDensity(ctx, w, plan.Over(ground, g.digs()), box) })
}
