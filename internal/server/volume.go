package server

import (
	"context"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/volumeapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Volumes is as Matches, for caves and digs.
func (s *Server) Volumes() matchv1.VolumeServiceServer {
	return volumeapi.New(s.findVolume, s.findWorld)
}

// findVolume needs no ground for queries, so that a join does not load one.
func (s *Server) findVolume(ctx context.Context, id string) (*edit.State, *regions.Cache, error) {
	_, e, err := s.editsOf(ctx, id, 0)
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(ctx, e.release)
	return e.backlog.head(), e.regions, nil
}
