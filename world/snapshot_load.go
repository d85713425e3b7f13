package world

import (
	"bytes"
	"context"
	"runtime"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

// The outputs that snapshots know by name.
const (
	waterOutput = "water"
	holesOutput = "holes"
)

// Snapshot decodes the tiles for which keep returns true, with the world's water, holes and
// materials. A nil keep takes every tile.
func (w *World) Snapshot(ctx context.Context, keep func(TileCoord) bool) (*Snapshot, error) {
	layers, _ := w.layers()
	return (&decoder{
		Manifest: &w.Manifest,
		read: func(k int, _ window) (field.Field, error) {
			return field.Field{Grid: layers[k].grid, Data: w.bytesOf(k)}, nil
		},
		records: func(i int) ([]byte, error) { return w.Fields[i].Data, nil },
	}).snapshot(ctx, keep)
}

// Snapshot is as World's, and reads only the pages that its tiles need.
func (r *Reader) Snapshot(ctx context.Context, keep func(TileCoord) bool) (*Snapshot, error) {
	pages := &pageCache{Reader: r, pages: map[[2]int]func() ([]byte, error){}}
	pages.all, _ = r.layers()
	return (&decoder{Manifest: &r.Manifest, paged: true, read: pages.window, records: func(i int) ([]byte, error) {
		// A table names its type at its start, so one page rules out a large one of another type.
		if first, err := pages.page(i+1, 0); err != nil || !mayBePalette(first) {
			return nil, err
		}
		return r.load(ctx, i+1, r.Outputs[i].Bytes)
	}}).snapshot(ctx, keep)
}

func mayBePalette(table []byte) bool {
	const typeWithin = 256
	return bytes.Contains(table[:min(len(table), typeWithin)], []byte(records.Material{}.RecordType()))
}

// decoder makes tiles from a world in memory or on disk.
type decoder struct {
	*Manifest
	read    func(k int, w window) (field.Field, error) // at least a window of layer k
	records func(i int) ([]byte, error)                // output i, or nil if it is surely no palette
	paged   bool                                       // what read returns is not kept by the world

	arena        *arena
	water, holes int // layers, or 0
	materials    []Material
	underground  []Material
	weights      []int // the layer of each material
}

func (d *decoder) snapshot(ctx context.Context, keep func(TileCoord) bool) (*Snapshot, error) {
	empty, err := NewSnapshot(d.Lattice())
	if err != nil {
		return nil, err
	}
	if err := d.findCover(); err != nil {
		return nil, err
	}
	var wanted []int
	ground := d.ground()
	for i := range ground.pages() {
		if keep == nil || keep(ground.coord(i)) {
			wanted = append(wanted, i)
		}
	}
	heights := make([]int32, 1<<16)
	for code := range heights {
		heights[code] = d.Height(uint16(code))
	}
	d.arena = &arena{left: int64(len(wanted)) * int64(ground.page(0).Len()) * 17 / 16} // with their pyramids
	tiles := make([]*Tile, len(wanted))
	err = stage.Parallel(ctx, runtime.GOMAXPROCS(0), len(wanted), func(_, i int) (err error) {
		tiles[i], err = d.tile(ground.coord(wanted[i]), ground.page(wanted[i]).Grid, (*[1 << 16]int32)(heights))
		return err
	})
	if err != nil {
		return nil, err
	}
	return empty.With(tiles...)
}

// findCover passes over outputs that have a known name and another kind, as pictures do.
func (d *decoder) findCover() error {
	find := func(name string, kind field.Kind) int {
		return 1 + slices.IndexFunc(d.Outputs, func(o Output) bool { return o.Name == name && o.Kind == kind })
	}
	d.water, d.holes = find(waterOutput, field.KindHeight), find(holesOutput, field.KindMask)
	for i, o := range d.Outputs {
		if o.Kind != field.KindRecords {
			continue
		}
		data, err := d.records(i)
		if err != nil {
			return err
		}
		if !mayBePalette(data) {
			continue
		}
		var palette []records.Material
		if table, err := field.ParseTable(data); err != nil || table.Unpack(&palette) != nil {
			continue
		}
		for _, m := range palette {
			if k := find(m.Name, field.KindMask); k > 0 && !slices.Contains(d.weights, k) {
				d.materials, d.weights = append(d.materials, Material{ID: m.ID, Name: m.Name}), append(d.weights, k)
			} else if k == 0 {
				d.underground = append(d.underground, Material{ID: m.ID, Name: m.Name})
			}
		}
	}
	return nil
}

func (d *decoder) tile(c TileCoord, g field.Grid, heightOf *[1 << 16]int32) (*Tile, error) {
	heights, err := d.heightsOn(g, heightOf)
	if err != nil {
		return nil, err
	}
	cover := Cover{Materials: slices.Clone(d.materials), Underground: d.underground}
	for i, k := range d.weights {
		if cover.Materials[i].Weights, err = readCover[uint16](d, k, g); err != nil {
			return nil, err
		}
	}
	if cover.Holes, err = readCover[uint16](d, d.holes, g); err != nil {
		return nil, err
	}
	water, err := readCover[int32](d, d.water, g)
	if err != nil {
		return nil, err
	}
	if anyAbove(water, g) {
		cover.Water = crop(water, windowOver(water.Grid, g))
		if cover.Bed = heights; cover.Water.Grid != g {
			if cover.Bed, err = d.heightsOn(cover.Water.Grid, heightOf); err != nil {
				return nil, err
			}
		}
	}
	return newTile(d.arena, d.Lattice(), c, g.Cols, g.Rows, heights.Values, cover)
}

func readCover[T field.Element](d *decoder, k int, tile field.Grid) (field.Raster[T], error) {
	if k == 0 {
		return field.Raster[T]{}, nil
	}
	f, err := d.read(k, windowOver(d.Outputs[k-1].Grid, tile))
	r := field.Raster[T]{Grid: f.Grid, Values: field.Samples[T](f.Data)}
	if err == nil && d.paged {
		r = crop(r, windowOver(r.Grid, tile)) // or one tile would keep a whole coarse page alive
	}
	return r, err
}

// heightsOn decodes the ground at g's samples. Those of a coarse grid that lie beyond the
// domain take the nearest within it.
func (d *decoder) heightsOn(g field.Grid, heightOf *[1 << 16]int32) (field.Raster[int32], error) {
	domain := d.Plan.Domain.Grid
	step, west, north := int(g.Spacing/domain.Spacing), int((g.X-domain.X)/domain.Spacing), int((g.Z-domain.Z)/domain.Spacing)
	nearest := func(col, row int) field.Sample {
		return field.Sample{Col: min(max(west+col*step, 0), domain.Cols-1), Row: min(max(north+row*step, 0), domain.Rows-1)}
	}
	f, err := d.read(0, window{nearest(0, 0), nearest(g.Cols-1, g.Rows-1)})
	if err != nil {
		return field.Raster[int32]{}, err
	}
	codes := field.Raster[uint16]{Grid: f.Grid, Values: field.Samples[uint16](f.Data)}
	left, top := int((f.Grid.X-domain.X)/domain.Spacing), int((f.Grid.Z-domain.Z)/domain.Spacing)
	heights := field.Raster[int32]{Grid: g, Values: d.arena.take(g.Len())}
	for row := range g.Rows {
		in, out := codes.Row(nearest(0, row).Row-top), heights.Row(row)
		if step == 1 {
			for col, code := range in[west-left:][:len(out)] {
				out[col] = heightOf[code]
			}
			continue
		}
		for col := range out {
			out[col] = heightOf[in[nearest(col, row).Col-left]]
		}
	}
	return heights, nil
}

func (w window) of(g field.Grid) field.Grid {
	x, z := g.Position(w.first)
	return field.Grid{X: x, Z: z, Cols: w.last.Col - w.first.Col + 1, Rows: w.last.Row - w.first.Row + 1, Spacing: g.Spacing}
}

func crop[T field.Element](r field.Raster[T], w window) field.Raster[T] {
	part := field.Raster[T]{Grid: w.of(r.Grid)}
	if part.Grid == r.Grid {
		return r
	}
	part.Values = make([]T, 0, part.Len())
	for row := w.first.Row; row <= w.last.Row; row++ {
		part.Values = append(part.Values, r.Row(row)[w.first.Col:w.last.Col+1]...)
	}
	return part
}
