package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// FetchEdits writes the update out first, so that a slow reader holds a file rather than an old state in memory.
func (s editors) FetchEdits(request *matchv1.FetchEditsRequest, stream grpc.ServerStreamingServer[matchv1.FetchEditsResponse]) error {
	ctx := stream.Context()
	who, e, err := s.editsOf(ctx, request.GetMatch(), request.GetGeneration())
	if err != nil {
		return err
	}
	defer e.release()
	leave, err := s.fetchers.enter(who)
	if err != nil {
		return err
	}
	defer leave()
	update := &spool{server: s.Server}
	defer update.discard()
	if err := e.writeUpdate(ctx, request, update); err != nil {
		return e.public(err)
	}
	for offset := int64(0); offset < update.bytes; offset += publish.ChunkBytes {
		chunk := &matchv1.FetchEditsResponse{Data: make([]byte, min(publish.ChunkBytes, update.bytes-offset))}
		if offset == 0 {
			chunk.Bytes = uint64(update.bytes)
		}
		if _, err := update.ReadAt(chunk.Data, offset); err != nil {
			return e.public(err)
		}
		if who.player != "" {
			if err := s.pace(ctx, rateKey{who.generation, who.player}, len(chunk.Data)); err != nil {
				return err
			}
		}
		if err := stream.Send(chunk); err != nil {
			return err
		}
		s.metrics.updateBytes.Add(float64(len(chunk.Data)))
	}
	return nil
}

func (e *editing) writeUpdate(ctx context.Context, request *matchv1.FetchEditsRequest, into *spool) error {
	select {
	case e.server.packing <- struct{}{}:
		defer func() { <-e.server.packing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	w := bufio.NewWriterSize(files.Interruptible(ctx, into), publish.ChunkBytes)
	err := e.backlog.head().WriteUpdate(w, request.GetInventory(), editwire.FromPosition(request.GetNear()))
	// A writer keeps its first error, so any other is the inventory's.
	if errWrite := w.Flush(); errWrite != nil || err == nil {
		return errWrite
	}
	return status.Error(codes.InvalidArgument, err.Error())
}

// spool holds an update: in memory while it is small, so that most joins need no disk, and then in a file.
type spool struct {
	server *Server
	small  []byte
	file   *os.File
	bytes  int64
}

func (p *spool) Write(data []byte) (n int, err error) {
	p.bytes += int64(len(data))
	// One that is alone may be of any size, or a large match could never be joined.
	if all := p.server.spooled.Add(int64(len(data))); all > p.server.options.Limits.UpdateBytes && all > p.bytes {
		p.server.metrics.limited.WithLabelValues("updates").Inc()
		return 0, status.Error(codes.ResourceExhausted, "the server is busy sending other updates; try again")
	}
	if p.bytes <= smallUpdateBytes {
		p.small = append(p.small, data...)
		return len(data), nil
	}
	if p.file == nil {
		if p.file, err = os.CreateTemp(p.server.store.path(editsName), updatePrefix); err != nil {
			return 0, err
		}
		if _, err := p.file.Write(p.small); err != nil {
			return 0, err
		}
		p.small = nil
	}
	return p.file.Write(data)
}

func (p *spool) ReadAt(into []byte, offset int64) (int, error) {
	if p.file != nil {
		return p.file.ReadAt(into, offset)
	}
	return bytes.NewReader(p.small).ReadAt(into, offset)
}

func (p *spool) discard() {
	if p.server.spooled.Add(-p.bytes); p.file != nil {
		_ = errors.Join(p.file.Close(), os.Remove(p.file.Name()))
	}
}
