package export

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/offsets"
	"github.com/pcgd/pcgd/world"
)

// Offsets returns an offset file of how far a surface is from the generated ground, and how many samples that moves.
func Offsets(ctx context.Context, s *edit.State, surface edit.Surface) (file []byte, moved int, err error) {
	const batch = 64 // tiles in memory at once
	domain := s.Base().Manifest().Plan.Domain
	sheet := offsets.NewSheet(domain.Grid)
	for some := range slices.Chunk(s.Since(edit.Unedited(s.Base())).Tiles, batch) {
		keep := func(c world.TileCoord) bool { return slices.Contains(some, c) }
		before, err := s.Snapshot(ctx, edit.Pristine, keep)
		if err != nil {
			return nil, 0, err
		}
		after, err := s.Snapshot(ctx, surface, keep)
		if err != nil {
			return nil, 0, err
		}
		for _, c := range some {
			was, is := before.Tile(c).Heights(), after.Tile(c).Heights()
			for i, h := range is.Values {
				// A border is left to the tile west or north of it.
				if col, row := i%is.Cols, i/is.Cols; h != was.Values[i] && (col > 0 || c.X == 0) && (row > 0 || c.Z == 0) {
					sheet.Set(field.Sample{Col: c.X*domain.Tile + col, Row: c.Z*domain.Tile + row}, h-was.Values[i])
					moved++
				}
			}
		}
	}
	return sheet.Bytes(), moved, nil
}
