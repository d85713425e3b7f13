package server

import (
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func (s players) FetchPages(request *matchv1.FetchPagesRequest, stream grpc.ServerStreamingServer[matchv1.FetchPagesResponse]) error {
	if len(request.GetPages()) > publish.MaxPagesPerFetch {
		return status.Errorf(codes.InvalidArgument, "%d pages were asked for; ask for at most %d at a time", len(request.GetPages()), publish.MaxPagesPerFetch)
	}
	var c *session
	var ids []world.PageID
	err := s.inSession(stream.Context(), request, func(found *session) error {
		c = found
		for _, p := range request.GetPages() {
			id := world.PageID{Output: p.GetOutput(), X: int(int32(p.GetX())), Z: int(int32(p.GetZ()))}
			if _, err := c.match.world.Page(id); err != nil {
				return status.Errorf(codes.InvalidArgument, "the world has no page (%d, %d) of %.80q", p.GetX(), p.GetZ(), p.GetOutput())
			}
			ids = append(ids, id)
		}
		if err := s.permit(c, ids); err != nil {
			return err
		}
		return s.beginFetch(c)
	})
	if err != nil {
		return err
	}
	defer s.endStream(c)
	defer s.locked(func() { s.sessions.fetches-- })
	for i, id := range ids {
		if s.locked(func() {
			if c.over() {
				err = status.Errorf(codes.FailedPrecondition, "the session is over: %s", c.reason)
			}
		}); err != nil {
			return err
		}
		if err := s.sendPage(c, id, request.GetPages()[i], stream); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) beginFetch(c *session) error {
	if s.sessions.fetches >= maxFetches {
		s.metrics.limited.WithLabelValues("fetches").Inc()
		return status.Errorf(codes.ResourceExhausted, "the server is sending its limit of %d streams of pages; try again", maxFetches)
	}
	err := s.beginStream(c)
	if err == nil {
		s.sessions.fetches++
	}
	return err
}

func (s *Server) sendPage(c *session, id world.PageID, page *matchv1.PageId, stream grpc.ServerStreamingServer[matchv1.FetchPagesResponse]) error {
	m := c.match
	data, err := m.world.Pages.Compressed(id)
	if err != nil {
		return status.Error(codes.DataLoss, err.Error())
	}
	for offset := 0; offset == 0 || offset < len(data); offset += publish.ChunkBytes {
		chunk := data[offset:min(offset+publish.ChunkBytes, len(data))]
		if err := s.pace(stream.Context(), rateKey{m.Generation, c.player}, len(chunk)); err != nil {
			return err
		}
		err := stream.Send(&matchv1.FetchPagesResponse{
			Generation: m.Generation, Page: page, ZMinMm: m.world.Range.Min, ZMaxMm: m.world.Range.Max,
			Bytes: uint32(len(data)), Offset: uint32(offset), Data: chunk,
		})
		if err != nil {
			return err
		}
		s.metrics.pageBytes.Add(float64(len(chunk)))
	}
	return nil
}
