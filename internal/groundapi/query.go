package groundapi

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// MaxWaitSamples bounds the ground that is loaded for one batch. It is all of a standard world.
const MaxWaitSamples = 17_000_000

// Answers is the JSON of a batch's answers, which are all from one revision.
type Answers struct {
	Revision uint64 `json:"revision"`
	query.Response
}

func (s *service) QueryGround(ctx context.Context, r *matchv1.QueryGroundRequest) (*matchv1.QueryGroundResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.QueryGroundResponse, error) {
		text, err := s.work.Batch(ctx, r.GetJson(), func(ctx context.Context, request query.Request) (worldapi.Answerer, error) {
			view := l.ground.View()
			if r.GetWait() {
				var err error
				if view, err = load(ctx, l.State(), request); err != nil {
					return nil, err
				}
			}
			return func(ctx context.Context) (any, error) {
				response, err := request.AnswerFrom(ctx, view)
				return Answers{view.State().Revision(), response}, err
			}, nil
		})
		return &matchv1.QueryGroundResponse{Json: text}, err
	})
}

func load(ctx context.Context, s *edit.State, request query.Request) (*edit.View, error) {
	m := s.Base().Manifest()
	d, needed, tiles := m.Plan.Domain, request.Needs(m), 0
	across, down := d.Tiles()
	for i := range across * down {
		if needed(world.TileCoord{X: i % across, Z: i / across}) {
			tiles++
		}
	}
	// Four may meet at one point, whatever their size.
	if most := max(4, MaxWaitSamples/(d.Tile*d.Tile)); tiles > most {
		return nil, status.Errorf(codes.InvalidArgument, "the batch would wait for %d tiles, above the limit of %d; split it by area", tiles, most)
	}
	return request.Load(ctx, s)
}
