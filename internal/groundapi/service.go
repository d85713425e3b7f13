package groundapi

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

type service struct {
	matchv1.UnimplementedGroundServiceServer
	work    worldapi.Work
	resolve func(context.Context, string) (*Live, error)
}

// New returns the service. Resolve decides whether the caller may read a match, and fails with a gRPC
// status. Where a token names the caller, it returns Live.For that player.
func New(resolve func(ctx context.Context, match string) (*Live, error)) matchv1.GroundServiceServer {
	return &service{work: worldapi.NewWork(), resolve: resolve}
}

// with answers a request from the match that it names.
func with[T any](ctx context.Context, s *service, match string, answer func(*Live) (*T, error)) (*T, error) {
	l, err := s.resolve(ctx, match)
	if err != nil {
		return nil, err
	}
	response, err := answer(l)
	if err == nil {
		return response, nil
	}
	select {
	case <-l.closed:
		return nil, errClosed // its world may have gone from under the call
	default:
		return nil, worldapi.StatusOf(err)
	}
}

var surfaces = map[string]edit.Surface{"": edit.Modified, "modified": edit.Modified, "natural": edit.Natural, "pristine": edit.Pristine, "top": edit.Top}

func surfaceOf(name string) (edit.Surface, error) {
	surface, ok := surfaces[name]
	if !ok {
		return 0, status.Errorf(codes.InvalidArgument, "tiles have no surface %.40q; give modified, natural, pristine or top", name)
	}
	return surface, nil
}

func loadTile(ctx context.Context, s *edit.State, surface edit.Surface, x, z int32) (*world.Tile, error) {
	m, tile := s.Base().Manifest(), world.TileCoord{X: int(x), Z: int(z)}
	page, err := m.Page(world.PageID{Output: "height", X: tile.X, Z: tile.Z})
	if err != nil {
		across, down := m.Plan.Domain.Tiles()
		return nil, status.Errorf(codes.NotFound, "there is no tile (%d, %d); they run from (0, 0) to (%d, %d)", x, z, across-1, down-1)
	}
	if err := worldapi.Fits("the tile", page.Cols*page.Rows*4); err != nil {
		return nil, err
	}
	snapshot, err := s.Snapshot(ctx, surface, func(c world.TileCoord) bool { return c == tile })
	if err != nil {
		return nil, err
	}
	return snapshot.Tile(tile), nil
}

func (s *service) GetGroundTile(ctx context.Context, r *matchv1.GetGroundTileRequest) (*matchv1.GetGroundTileResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.GetGroundTileResponse, error) {
		surface, err := surfaceOf(r.GetSurface())
		if err != nil {
			return nil, err
		}
		state := l.State()
		tile, err := loadTile(ctx, state, surface, r.GetX(), r.GetZ())
		if err != nil {
			return nil, err
		}
		heights := tile.Heights()
		return &matchv1.GetGroundTileResponse{Revision: state.Revision(), Columns: uint32(heights.Cols), Rows: uint32(heights.Rows), Heights: field.Bytes(heights.Values)}, nil
	})
}

func (s *service) GetGroundMesh(ctx context.Context, r *matchv1.GetGroundMeshRequest) (*matchv1.GetGroundMeshResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.GetGroundMeshResponse, error) {
		surface, err := surfaceOf(r.GetSurface())
		if err != nil {
			return nil, err
		}
		state := l.State()
		cut := map[edit.Surface]*edit.State{edit.Modified: state, edit.Pristine: edit.Unedited(state.Base())}[surface]
		glb, err := s.work.Mesh(ctx, state.Base().Manifest(), cut, r.GetMesh(), func(ctx context.Context, tile world.TileCoord) (*world.Snapshot, error) {
			return state.Snapshot(ctx, surface, func(c world.TileCoord) bool { return max(c.X-tile.X, tile.X-c.X, c.Z-tile.Z, tile.Z-c.Z) <= 1 })
		})
		return &matchv1.GetGroundMeshResponse{Revision: state.Revision(), Glb: glb}, err
	})
}

func (s *service) GetGroundPaint(ctx context.Context, r *matchv1.GetGroundPaintRequest) (*matchv1.GetGroundPaintResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.GetGroundPaintResponse, error) {
		state := l.State()
		tile, err := loadTile(ctx, state, edit.Natural, r.GetX(), r.GetZ())
		if err != nil {
			return nil, err
		}
		size, bytes := tile.Heights().Grid, 0
		response := &matchv1.GetGroundPaintResponse{Revision: state.Revision(), Columns: uint32(size.Cols), Rows: uint32(size.Rows)}
		for _, paint := range tile.Cover().Paint {
			cover := field.Bytes(paint.Weights.Values)
			response.Paints, bytes = append(response.Paints, &matchv1.Paint{Material: paint.ID, Cover: cover}), bytes+len(cover)
		}
		return response, worldapi.Fits("the tile's paint", bytes)
	})
}
