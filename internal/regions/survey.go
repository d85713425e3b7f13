package regions

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxSurveyed bounds the regions under a world's root. Locks depend on it, so it never changes.
const MaxSurveyed = 2048

// Survey is the digests of a generated world's volume. It is zero if there is none.
type Survey struct {
	// Count is how many regions an operator bears on.
	Count int
	// Regions are all of those, or MaxSurveyed that are spread among them.
	Regions []volume.Coord
	Digests []digest.Digest
	Root    digest.Digest
}

// HasOperators reports whether a world was generated with a volume.
func HasOperators(m *world.Manifest) bool {
	return slices.ContainsFunc(m.Outputs, func(o world.Output) bool { return o.Name == stagegraph.VolumeOutput && o.Kind == field.KindRecords })
}

// HasVolume reports whether the field is anything but the ground.
func HasVolume(s *edit.State) bool { return HasOperators(s.Base().Manifest()) || s.Digs() != nil }

// Extent returns the samples over and under a world's ground.
func Extent(m *world.Manifest) volume.Box {
	g := m.Plan.Domain.Grid
	return Over(edit.Area{West: g.X, North: g.Z, East: g.X + fixed.Length(g.Cols-1)*g.Spacing, South: g.Z + fixed.Length(g.Rows-1)*g.Spacing})
}

// AreaOf returns a tile's, as if it were whole.
func AreaOf(m *world.Manifest, tile world.TileCoord) edit.Area {
	d := m.Plan.Domain
	edge := d.Spacing * fixed.Length(d.Tile)
	west, north := d.X+fixed.Length(tile.X)*edge, d.Z+fixed.Length(tile.Z)*edge
	return edit.Area{West: west, North: north, East: west + edge, South: north + edge}
}

// Over returns the samples around an area, at every height.
func Over(a edit.Area) volume.Box {
	const far = int64(4 * field.MaxHeight / volume.Spacing)
	down := func(v fixed.Length) int64 { return int64(fixed.FloorDiv(v, volume.Spacing)) }
	return volume.Box{Min: volume.Coord{X: down(a.West), Y: -far, Z: down(a.North)}, Max: volume.Coord{X: -down(-a.East), Y: far, Z: -down(-a.South)}}
}

// Of lists a state's regions that meet a box and are not plain. It reads no ground.
func Of(ctx context.Context, s *edit.State, box volume.Box) ([]volume.Coord, error) {
	f, err := FieldAt(ctx, s)
	if err != nil {
		return nil, err
	}
	return f.Regions(box), nil
}

// FieldAt returns a new field, with no bricks, over just the ground that some regions need.
func FieldAt(ctx context.Context, s *edit.State, list ...volume.Coord) (*volume.Field, error) {
	return FieldOver(ctx, s, Under(s.Base().Manifest(), Boxes(list)...))
}

// FieldOver returns a new field over some tiles.
func FieldOver(ctx context.Context, s *edit.State, tiles map[world.TileCoord]bool) (*volume.Field, error) {
	return s.Field(ctx, func(c world.TileCoord) bool { return tiles[c] })
}

// margin is how many samples beyond a box its digest or its mesh may read.
const margin = 2 * volume.BrickSide

// Under returns the tiles that the field in some boxes depends on.
func Under(m *world.Manifest, boxes ...volume.Box) map[world.TileCoord]bool {
	d, tiles := m.Plan.Domain, map[world.TileCoord]bool{}
	across, down := d.Tiles()
	span := func(low, high int64, origin fixed.Length, tiles int) (first, last int) {
		at := func(sample int64) int {
			return int(min(max(fixed.FloorDiv(fixed.Length(sample)*volume.Spacing-origin, d.Spacing*fixed.Length(d.Tile)), -1), fixed.Length(tiles)))
		}
		return max(at(low-margin), 0), min(at(high+margin), tiles-1)
	}
	for _, b := range boxes {
		west, east := span(b.Min.X, b.Max.X, d.X, across)
		north, south := span(b.Min.Z, b.Max.Z, d.Z, down)
		for z := north; z <= south; z++ {
			for x := west; x <= east; x++ {
				tiles[world.TileCoord{X: x, Z: z}] = true
			}
		}
	}
	return tiles
}

// Unedited returns the state of a world that is in memory.
func Unedited(w *world.World) *edit.State { return edit.Unedited(edit.NewBase(&w.Manifest, w)) }

// Take surveys a state.
func Take(ctx context.Context, s *edit.State) (survey Survey, err error) {
	if !HasVolume(s) {
		return survey, nil
	}
	all, err := Of(ctx, s, Extent(s.Base().Manifest()))
	if err != nil {
		return survey, err
	}
	survey.Count, survey.Regions = len(all), Spread(all, MaxSurveyed)
	if survey.Digests, err = Evaluate(ctx, s, survey.Regions); err != nil {
		return Survey{}, err
	}
	survey.Root = Root(survey.Regions, survey.Digests)
	return survey, nil
}

// Evaluate digests some regions afresh.
func Evaluate(ctx context.Context, s *edit.State, list []volume.Coord) ([]digest.Digest, error) {
	f, err := FieldAt(ctx, s, list...)
	if err != nil {
		return nil, err
	}
	return Digests(ctx, f.Digest, list)
}
