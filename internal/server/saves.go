package server

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func (s editors) LoadEdits(stream grpc.ClientStreamingServer[matchv1.LoadEditsRequest, matchv1.LoadEditsResponse]) error {
	ctx := stream.Context()
	if _, err := s.operator(ctx); err != nil {
		return err
	}
	first, err := stream.Recv()
	if errors.Is(err, io.EOF) {
		return status.Error(codes.InvalidArgument, "the call has no save; send it in chunks")
	} else if err != nil {
		return err
	}
	_, e, err := s.editsOf(ctx, first.GetMatch(), 0)
	if err != nil {
		return err
	}
	defer e.release()
	if s.options.Editing.ReadOnly {
		return status.Error(codes.FailedPrecondition, errReadOnly.Message)
	}
	chunks := &saveChunks{stream: stream, rest: first.GetData()}
	save, err := edit.Load(e.base, chunks)
	switch {
	case chunks.err != nil && !errors.Is(chunks.err, io.EOF):
		return chunks.err
	case errors.Is(err, edit.ErrOtherBase):
		return status.Error(codes.FailedPrecondition, err.Error())
	case err != nil:
		return status.Error(codes.InvalidArgument, err.Error())
	}
	if err := e.alone(func(l *ledger) (err error) {
		save, err = l.replace(ctx, save)
		return err
	}); err != nil {
		return e.public(err)
	}
	e.match.log.Info().Uint64("revision", save.Revision()).Stringer("state", save.Digest()).Msg("loaded a save")
	return stream.SendAndClose(&matchv1.LoadEditsResponse{Revision: save.Revision(), State: save.Digest().String()})
}

// saveChunks reads a call's chunks as one file.
type saveChunks struct {
	stream grpc.ClientStreamingServer[matchv1.LoadEditsRequest, matchv1.LoadEditsResponse]
	rest   []byte
	err    error
}

func (c *saveChunks) Read(into []byte) (int, error) {
	for len(c.rest) == 0 {
		if c.err != nil {
			return 0, c.err
		}
		var next *matchv1.LoadEditsRequest
		next, c.err = c.stream.Recv()
		c.rest = next.GetData()
	}
	n := copy(into, c.rest)
	c.rest = c.rest[n:]
	return n, nil
}

// loadStartEdits gives the start match its save, unless it has been edited: then this is a restart,
// and the save is older than what the match has. It is called with gate locked, before any other call is served.
func (e *editing) loadStartEdits(path string) error {
	if now := e.backlog.head(); now.Revision() > 0 {
		e.match.log.Warn().Msgf("keeping its edits, which are at revision %d, rather than load %s; pcgd edit ADDR load replaces them", now.Revision(), path)
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("--edits: %w", err)
	}
	defer func() { _ = file.Close() }()
	save, err := edit.Load(e.base, bufio.NewReader(file))
	if errors.Is(err, edit.ErrOtherBase) && e.match.ChosenBy == byServer {
		return fmt.Errorf("--edits %s: %w (without --seed, the server draws its own)", path, err)
	} else if err != nil {
		return fmt.Errorf("--edits %s: %w", path, err)
	}
	if err = e.open(); err == nil {
		_, err = e.ledger.replace(e.alive, save)
	}
	return err
}

// startEdits reads the start match's edits, so that a server that cannot serve them says so at once.
func (s *Server) startEdits() error {
	var e *editing
	if s.locked(func() {
		if s.first.state == matchv1.MatchState_MATCH_STATE_READY {
			e = s.holdEdits(s.first)
		}
	}); e == nil {
		return nil
	}
	defer e.release()
	return e.start()
}
