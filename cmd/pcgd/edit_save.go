package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/plural"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func (e *editor) saveCommand() *cobra.Command {
	return e.verb(&cobra.Command{
		Use: "save FILE", Short: "Write the match's edits to a file",
		Long:    "It holds only the edits and which world they are of. An earlier file stays as it was unless all goes well.",
		Example: "arena.pcgedits",
	}, []string{"FILE"}, func(ctx context.Context, args []string) error {
		if err := editsFile.check(args[0]); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		stream, err := e.edits.FetchEdits(ctx, &matchv1.FetchEditsRequest{Match: e.options.Match})
		if err != nil {
			return err
		}
		save := &saveReader{stream: stream}
		var header edit.Header
		err = writeOutput(ctx, args[0], func(w io.Writer) (err error) {
			if header, err = edit.ReadHeader(io.TeeReader(save, w)); err == nil {
				_, err = io.Copy(w, save)
			}
			return err
		})
		if err != nil {
			return cmp.Or(save.failed, err)
		}
		e.result(map[string]any{"revision": header.Revision, "state": header.State, "output": args[0], "bytes": save.got}, func(w io.Writer) {
			printRevision(w, header.Revision, header.State)
			fmt.Fprintf(w, "saved     %s, %s\n", args[0], plural.Count(int(save.got), "byte"))
		})
		return nil
	})
}

// saveReader reads a stream's chunks, and ends well only after as many bytes as the first promised.
type saveReader struct {
	stream        grpc.ServerStreamingClient[matchv1.FetchEditsResponse]
	unread        []byte
	promised, got uint64
	failed        error // the server's, which is not the file's fault
}

func (s *saveReader) Read(into []byte) (int, error) {
	for len(s.unread) == 0 && s.failed == nil {
		chunk, err := s.stream.Recv()
		s.promised, s.unread = cmp.Or(s.promised, chunk.GetBytes()), chunk.GetData()
		s.got += uint64(len(s.unread))
		switch ended := errors.Is(err, io.EOF); {
		case s.got > s.promised || ended && s.got < s.promised:
			s.failed = fmt.Errorf("the server sent %d bytes of a save of %d; try again", s.got, s.promised)
		case ended:
			return 0, io.EOF
		default:
			s.failed = err
		}
	}
	n := copy(into, s.unread)
	s.unread = s.unread[n:]
	return n, s.failed
}

func (e *editor) loadCommand() *cobra.Command {
	return e.verb(&cobra.Command{
		Use: "load FILE", Short: "Put a save in place of the match's edits",
		Long:    "It cannot be undone, and every author's history is forgotten. It takes the admin token, if the server has one.\nA save of another world is refused.",
		Example: "arena.pcgedits",
	}, []string{"FILE"}, func(ctx context.Context, args []string) error {
		// Opening a pipe could wait for ever.
		if info, err := os.Stat(args[0]); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a file; give one that pcgd edit save wrote, or a world's edits.pcgedits", args[0])
		}
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		var start bytes.Buffer
		if _, err := edit.ReadHeader(io.TeeReader(file, &start)); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		r, err := editwire.SendSave(ctx, e.edits, e.options.Match, io.MultiReader(&start, file))
		if err == nil {
			e.result(map[string]any{"revision": r.GetRevision(), "state": r.GetState()}, func(w io.Writer) { printRevision(w, r.GetRevision(), r.GetState()) })
		}
		return err
	})
}
