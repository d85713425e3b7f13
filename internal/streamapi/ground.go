package streamapi

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

// MaxQuerySamples bounds the ground that is generated for one batch: 128 standard tiles.
const MaxQuerySamples = 1 << 23

// snapshotOf returns just some tiles, which stay for as long as the caller needs them.
func (l *live) snapshotOf(ctx context.Context, coords []world.TileCoord) (*world.Snapshot, error) {
	tiles, err := l.Tiles(ctx, coords...)
	if err != nil {
		return nil, err
	}
	grounds := make([]*world.Tile, len(tiles))
	for i, t := range tiles {
		grounds[i] = t.Ground
	}
	empty, err := world.NewSnapshot(l.Lattice())
	if err != nil {
		return nil, err
	}
	return empty.With(grounds...)
}

func (s *service) GetStreamMesh(ctx context.Context, r *matchv1.GetStreamMeshRequest) (*matchv1.GetStreamMeshResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, _ Match) (*matchv1.GetStreamMeshResponse, error) {
		side, tile := l.home.Tile+1, world.TileCoord{X: int(r.GetX()), Z: int(r.GetZ())}
		glb, err := s.work.TileMesh(ctx, tile, side, side, r.GetMesh(), func(ctx context.Context, c world.TileCoord) (*world.Snapshot, error) {
			coords := []world.TileCoord{c}
			first, last := l.Bounds()
			for i := range 9 { // the normals on its borders take its neighbours
				if n := (world.TileCoord{X: c.X + i%3 - 1, Z: c.Z + i/3 - 1}); n != c && n.X >= first.X && n.X <= last.X && n.Z >= first.Z && n.Z <= last.Z {
					coords = append(coords, n)
				}
			}
			return l.snapshotOf(ctx, coords)
		})
		return &matchv1.GetStreamMeshResponse{Glb: glb}, err
	})
}

func (s *service) QueryStream(ctx context.Context, r *matchv1.QueryStreamRequest) (*matchv1.QueryStreamResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, _ Match) (*matchv1.QueryStreamResponse, error) {
		text, err := s.work.Batch(ctx, r.GetJson(), func(ctx context.Context, request query.Request) (_ worldapi.Answerer, err error) {
			snapshot := l.Snapshot()
			if !r.GetLoaded() {
				// Four may meet at one point, whatever their size.
				most := min(max(4, MaxQuerySamples/(l.home.Tile*l.home.Tile)), stream.MaxTilesPerCall)
				first, last := l.Bounds()
				coords, ok := request.Tiles(l.Lattice(), first, last, most)
				if !ok {
					return nil, status.Errorf(codes.InvalidArgument, "the batch would generate more than the limit of %d tiles; split it by area, or shorten its rays", most)
				}
				snapshot, err = l.snapshotOf(ctx, coords)
			}
			return func(ctx context.Context) (any, error) { return request.Answer(ctx, snapshot, nil) }, err
		})
		return &matchv1.QueryStreamResponse{Json: text}, err
	})
}
