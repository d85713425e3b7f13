package export

import (
	"fmt"
	"io"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/gridjson"
)

// MaxTiles bounds the files of a tiled set. It is as many tiles as a world can have.
const MaxTiles = 1 << 16

// window is a rectangle of samples, from its north-west one.
type window struct {
	field.Sample
	cols, rows int
}

func (w window) of(g field.Grid) field.Grid {
	x, z := g.Position(w.Sample)
	return field.Grid{X: x, Z: z, Cols: w.cols, Rows: w.rows, Spacing: g.Spacing}
}

// cut returns a window of a field, which it copies unless that is all of it.
func (w window) cut(f field.Field) field.Field {
	part, size := field.Field{Kind: f.Kind, Grid: w.of(f.Grid)}, f.Kind.Size()
	if part.Grid == f.Grid {
		return f
	}
	part.Data = field.Bytes(make([]int32, (part.Grid.Len()*size+3)/4))[:0] // aligned for any sample
	for row := range w.rows {
		part.Data = append(part.Data, f.Data[((w.Row+row)*f.Grid.Cols+w.Col)*size:][:w.cols*size]...)
	}
	return part
}

// Tiled cuts a file into tiles of side × side samples, which share their borders and their
// range, and lists them in tiles.json. Those on the east and south edges are cropped.
func (f File) Tiled(name string, side int) (*Folder, error) {
	across, down := (f.Grid.Cols-2)/(side-1)+1, (f.Grid.Rows-2)/(side-1)+1
	if across*down > MaxTiles {
		return nil, fmt.Errorf("that would be %d × %d files, and the limit is %d; use a larger --tile-size", across, down, MaxTiles)
	}
	type entry struct {
		File string `json:"file"`
		Tile [2]int `json:"tile"`
		gridjson.Placement
	}
	var tiles []entry
	folder := new(Folder)
	for i := range across * down {
		x, z := i%across, i/across
		first := field.Sample{Col: x * (side - 1), Row: z * (side - 1)}
		part := window{first, min(side, f.Grid.Cols-first.Col), min(side, f.Grid.Rows-first.Row)}
		// Unreal knows a tiled set by this ending.
		file := folder.Add(fmt.Sprintf("%.40s_x%d_y%d", name, x, z), extensions[f.format], func(w io.Writer) error { return f.part(w, part) })
		tiles = append(tiles, entry{file, [2]int{x, z}, gridjson.PlacementOf(part.of(f.Grid))})
	}
	index := map[string]any{"field": name, "format": f.format, "grid": gridjson.PlacementOf(f.Grid), "tiles": tiles}
	if f.Range != nil {
		index["z_min_mm"], index["z_max_mm"] = f.Range.Min, f.Range.Max
	}
	folder.Add("tiles", ".json", func(w io.Writer) error { return writeJSON(w, index) })
	return folder, nil
}
