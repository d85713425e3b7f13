package stream

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/areas"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// ErrOutOfRange marks a tile or a point beyond the stream's Bounds.
var ErrOutOfRange = errors.New("beyond the address limit")

// Tile is all that a recipe makes on one tile, which is never cropped. Nobody may change it.
type Tile struct {
	Coord   world.TileCoord
	Codes   field.Raster[uint16] // the ground as R16 codes, borders included
	Digest  digest.Digest        // of Codes, as in a built world
	Clipped bool                 // some of the ground is beyond the height range
	// Outputs are the recipe's others, by name. A raster has the samples of its stage that cover the
	// tile. Instances are those on the tile, less its east and south borders; a palette is whole.
	Outputs []stage.Named
	Ground  *world.Tile // for a snapshot
}

// tileOverhead covers a tile's own structs, and its share of the indexes.
const tileOverhead = 2 << 10

// groundBytes is the size of a tile's codes, heights and their bounds.
func groundBytes(g field.Grid) int64 { return tileOverhead + int64(g.Len())*(2*4+4*4+1)/4 }

func (t *Tile) bytes() int64 {
	bytes := groundBytes(t.Codes.Grid)
	for _, o := range t.Outputs {
		bytes += keptBytes(o.Name, int64(len(o.Data)), o.Grid != t.Codes.Grid)
	}
	return bytes
}

// keptBytes counts the bed that coarse water needs.
func keptBytes(name string, bytes int64, coarse bool) int64 {
	if name == waterOutput && coarse {
		return 2 * bytes
	}
	return bytes
}

// The outputs that snapshots know by name.
const (
	waterOutput = "water"
	holesOutput = "holes"
)

// maker turns rectangles of tiles into areas, and what the engine makes there into tiles.
type maker struct {
	areas       areas.Maker
	manifest    world.Manifest // only its plan and its range
	lattice     world.Lattice
	first, last world.TileCoord
	waterStep   int
}

func newMaker(recipe *stagegraph.Recipe, options Options) (*maker, error) {
	// Tiles side by side need no waiting on each other, as the stages of one tile would.
	made, err := areas.New(recipe, engine.Options{Plugins: options.Plugins, Buffers: options.Buffers, Workers: 1})
	if err != nil {
		return nil, err
	}
	d := recipe.Plan.Domain
	m := &maker{areas: made, manifest: world.Manifest{Plan: recipe.Plan, Range: *d.Range}, waterStep: 1}
	m.lattice = m.manifest.Lattice()
	m.first.X, m.last.X = tilesWithinLimit(d.X, d)
	m.first.Z, m.last.Z = tilesWithinLimit(d.Z, d)
	for _, b := range made.Graph().Outputs {
		if b.Name == waterOutput {
			m.waterStep = recipe.Plan.Stage(b.Link.Stage).Step
		}
	}
	return m, nil
}

// tilesWithinLimit finds, along one axis, the tiles that have a cell within the address limit of
// both the world's origin and the domain's.
func tilesWithinLimit(origin fixed.Length, d stagegraph.Domain) (first, last int) {
	limit, width := d.Spacing*stagegraph.MaxAddress, d.Spacing*fixed.Length(d.Tile)
	return int(fixed.FloorDiv(-limit-min(origin, 0), width)), int(fixed.CeilDiv(limit-max(origin, 0), width)) - 1
}

func (m *maker) check(c world.TileCoord) error {
	if c.X < m.first.X || c.X > m.last.X || c.Z < m.first.Z || c.Z > m.last.Z {
		return fmt.Errorf("tile (%d, %d) is %w of %d samples; tiles run from (%d, %d) to (%d, %d)",
			c.X, c.Z, ErrOutOfRange, stagegraph.MaxAddress, m.first.X, m.first.Z, m.last.X, m.last.Z)
	}
	return nil
}

// grid returns the samples of the smallest rectangle that holds some tiles.
func (m *maker) grid(coords ...world.TileCoord) field.Grid {
	from, to, l := coords[0], coords[0], m.lattice
	for _, c := range coords {
		from, to = world.TileCoord{X: min(from.X, c.X), Z: min(from.Z, c.Z)}, world.TileCoord{X: max(to.X, c.X), Z: max(to.Z, c.Z)}
	}
	x, z := l.Position(field.Sample{Col: from.X * l.Tile, Row: from.Z * l.Tile})
	return field.Grid{X: x, Z: z, Cols: (to.X-from.X+1)*l.Tile + 1, Rows: (to.Z-from.Z+1)*l.Tile + 1, Spacing: l.Spacing}
}

// area widens that rectangle to the samples of coarse water, each of which needs the ground under it.
func (m *maker) area(coords ...world.TileCoord) field.Grid {
	g := m.grid(coords...).Coarsen(m.waterStep)
	g.Cols, g.Rows, g.Spacing = (g.Cols-1)*m.waterStep+1, (g.Rows-1)*m.waterStep+1, m.lattice.Spacing
	return g
}

// make generates some tiles in one run.
func (m *maker) make(ctx context.Context, coords []world.TileCoord) (tiles []*Tile, err error) {
	err = m.areas.Run(ctx, m.area(coords...), func(outputs []stage.Named) error {
		for _, c := range coords {
			t, err := m.cut(ctx, c, outputs)
			if err != nil {
				return err
			}
			tiles = append(tiles, t)
		}
		return nil
	})
	return tiles, err
}

func (m *maker) cut(ctx context.Context, c world.TileCoord, outputs []stage.Named) (_ *Tile, err error) {
	t, g := &Tile{Coord: c}, m.grid(c)
	var ground field.Field
	for _, o := range outputs {
		switch {
		case o.Name == stagegraph.HeightOutput:
			ground = o.Field
			continue
		case o.Kind == field.KindRecords:
			o.Data, err = recordsOn(g, o.Data)
		default:
			o.Field = crop(o.Field, g.Coarsen(int(o.Grid.Spacing/g.Spacing)))
			err = o.Check()
		}
		if err != nil {
			return nil, fmt.Errorf("output %q: %w", o.Name, err)
		}
		t.Outputs = append(t.Outputs, o)
	}
	heights := field.View[int32](crop(ground, g))
	own, err := world.RangeOf(ctx, 1, heights.Values)
	if err != nil {
		return nil, err
	}
	t.Clipped = own.Min < m.manifest.Range.Min || own.Max > m.manifest.Range.Max
	if t.Codes, err = m.quantise(ctx, heights); err != nil {
		return nil, err
	}
	t.Digest = digest.Of(field.Bytes(t.Codes.Values))
	cover := t.cover()
	if cover.Water.Values != nil {
		if cover.Bed = heights; cover.Water.Grid != g {
			cover.Bed = field.View[int32](crop(ground, cover.Water.Grid))
			if _, err := m.quantise(ctx, cover.Bed); err != nil {
				return nil, err
			}
		}
	}
	t.Ground, err = world.NewTile(m.lattice, c, g.Cols, g.Rows, heights.Values, cover)
	return t, err
}

// quantise returns the codes of some heights, and replaces each height with what its code stands for.
func (m *maker) quantise(ctx context.Context, heights field.Raster[int32]) (field.Raster[uint16], error) {
	codes, err := world.Quantise(ctx, 1, heights, m.manifest.Range)
	for i, code := range codes.Values {
		heights.Values[i] = m.manifest.Height(code)
	}
	return codes, err
}
