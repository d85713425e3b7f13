package volumeapi

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/worldapi"
	"github.com/pcgd/pcgd/plugins/meshing"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxPages bounds a list of pages.
const MaxPages = 1 << 20

// tilesAround returns the tiles that the pages in some boxes depend on. What a volume takes over reaches
// a few cells of the ground beyond what it changes.
func tilesAround(m *world.Manifest, boxes ...volume.Box) map[world.TileCoord]bool {
	wide := make([]volume.Box, len(boxes))
	for i, b := range boxes {
		wide[i] = regions.Widened(b, reach(m))
	}
	return regions.Under(m, wide...)
}

// reach is how many samples from a change a page may be, and still see it.
func reach(m *world.Manifest) int64 {
	return 2*volume.RegionSide + 4*int64(m.Plan.Domain.Spacing/volume.Spacing)
}

func join(f *volume.Field) (*meshing.Volume, error) {
	v, err := meshing.Join(f)
	if err != nil {
		return nil, status.Error(codes.FailedPrecondition, err.Error())
	}
	return v, nil
}

// Pages lists a state's pages by y, z and x, and the tiles that they may take cells from. It holds
// only a few tiles at a time.
func Pages(ctx context.Context, s *edit.State) (pages []volume.Coord, tiles []world.TileCoord, err error) {
	m := s.Base().Manifest()
	if !regions.HasVolume(s) {
		return nil, nil, nil
	}
	all, err := regions.Of(ctx, s, regions.Extent(m))
	if err != nil {
		return nil, nil, err
	}
	tiles = inRows(tilesAround(m, regions.Boxes(all)...))
	for _, tile := range tiles {
		box := regions.Over(regions.AreaOf(m, tile))
		f, err := regions.FieldOver(ctx, s, tilesAround(m, box))
		if err != nil {
			return nil, nil, err
		}
		v, err := join(f)
		if err != nil {
			return nil, nil, err
		}
		if pages = append(pages, v.PagesIn(regions.Widened(box, 1))...); len(pages) > MaxPages {
			return nil, nil, status.Errorf(codes.FailedPrecondition, "the volume has more than the limit of %d pages for one list; export the world instead", MaxPages)
		}
	}
	slices.SortFunc(pages, regions.Compare)
	return slices.Compact(pages), tiles, nil
}

func inRows(tiles map[world.TileCoord]bool) []world.TileCoord {
	return slices.SortedFunc(maps.Keys(tiles), func(a, b world.TileCoord) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) })
}

// ToPages returns pages as messages.
func ToPages(pages []volume.Coord) []*matchv1.VolumePage {
	list := make([]*matchv1.VolumePage, len(pages))
	for i, p := range pages {
		list[i] = &matchv1.VolumePage{X: int32(p.X), Y: int32(p.Y), Z: int32(p.Z)}
	}
	return list
}

func (s *service) ListVolumePages(ctx context.Context, r *matchv1.ListVolumePagesRequest) (*matchv1.ListVolumePagesResponse, error) {
	return with(ctx, s, r, func(state *edit.State) (*matchv1.ListVolumePagesResponse, error) {
		pages, _, err := Pages(ctx, state)
		return &matchv1.ListVolumePagesResponse{Revision: state.Revision(), PageMm: uint32(regions.Edge), Pages: ToPages(pages)}, err
	})
}

func (s *service) GetVolumeMesh(ctx context.Context, r *matchv1.GetVolumeMeshRequest) (*matchv1.GetVolumeMeshResponse, error) {
	return with(ctx, s, r, func(state *edit.State) (*matchv1.GetVolumeMeshResponse, error) {
		page := volume.Coord{X: int64(r.GetPage().GetX()), Y: int64(r.GetPage().GetY()), Z: int64(r.GetPage().GetZ())}
		steps, err := stepsOf(r)
		if err := cmp.Or(err, checkPlace("page", page)); err != nil {
			return nil, err
		}
		f, err := regions.FieldOver(ctx, state, tilesAround(state.Base().Manifest(), regions.Box(page)))
		if err != nil {
			return nil, err
		}
		options := meshing.Options{Step: func(x, z int64) int { return int(steps[3*(z-page.Z+1)+x-page.X+1]) }}
		if options.Volume, err = join(f); err != nil {
			return nil, err
		}
		file, err := export.Meshes{Snapshot: f.Ground(), Pages: []volume.Coord{page}, Options: options}.Prepare(ctx)
		if err != nil {
			return nil, err
		}
		var glb bytes.Buffer
		if err := cmp.Or(worldapi.Fits("the mesh", int(file.Bytes)), file.Write(&glb)); err != nil {
			return nil, err
		}
		return &matchv1.GetVolumeMeshResponse{Revision: state.Revision(), Glb: glb.Bytes()}, nil
	})
}

// stepsOf returns those of a page and the eight around it, in rows.
func stepsOf(r *matchv1.GetVolumeMeshRequest) ([]uint32, error) {
	own, around := max(r.GetStep(), 1), r.GetAround()
	if len(around) == 0 {
		around = slices.Repeat([]uint32{own}, 8)
	} else if len(around) != 8 {
		return nil, status.Errorf(codes.InvalidArgument, "around has %d steps; give those of the 8 pages around, in rows from the north-west, or none", len(around))
	}
	steps := slices.Insert(slices.Clone(around), 4, own)
	if slices.ContainsFunc(steps, func(step uint32) bool { return step != 1 && step != 2 && step != meshing.MaxPageStep }) {
		return nil, status.Error(codes.InvalidArgument, "the step of a page is 1, 2 or 4")
	}
	return steps, nil
}
