package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// loan is the buffers that a plugin holds for one run.
type loan struct {
	plugin  *Plugin
	copies  []lentCopy
	outputs [][]byte
}

// lentCopy is a shared copy of something that is not in a shared buffer, or not to be trusted to the plugin.
type lentCopy struct {
	what             string
	original, shared []byte
}

func (l *loan) request(ctx context.Context, req *stage.Request) (*pb.RunRequest, error) {
	m := &pb.RunRequest{
		Run: l.plugin.runs.Add(1), Type: req.Type, Version: int32(req.Version), Id: req.ID, Seed: req.Seed,
		Domain: wire.FromGrid(req.Domain), Window: wire.FromGrid(req.Window.Grid), Halo: int32(req.Window.Halo),
		Args: wire.FromArgs(req.Args), Workers: int32(req.Workers), HeightRange: wire.FromRange(req.HeightRange),
	}
	describe := func(f field.Field, b *pb.Buffer) *pb.Field {
		return &pb.Field{Kind: pb.Kind(f.Kind), Grid: wire.FromGrid(f.Grid), Buffer: b}
	}
	for _, in := range req.Inputs {
		b, err := l.lend(ctx, in.Link.String(), in.Data)
		if err != nil {
			return nil, err
		}
		m.Inputs = append(m.Inputs, &pb.Input{Link: wire.FromLink(in.Link), Native: in.Native, Field: describe(in.Field, b)})
	}
	for _, a := range req.Assets {
		b, err := l.lend(ctx, "the file "+a.ID.String(), a.Data)
		if err != nil {
			return nil, err
		}
		m.Assets = append(m.Assets, &pb.Asset{Sha256: a.ID[:], Buffer: b})
	}
	for _, o := range req.Outputs {
		b := l.locate(o.Data)
		if b == nil {
			return nil, fmt.Errorf("the buffer for output %q is not from the host's pool", o.Name)
		}
		l.outputs = append(l.outputs, o.Data)
		m.Outputs = append(m.Outputs, &pb.Output{Name: o.Name, Field: describe(o.Field, b)})
	}
	return m, nil
}

func (l *loan) locate(data []byte) *pb.Buffer {
	if path, ok := l.plugin.host.arena.Path(data); ok {
		return &pb.Buffer{Path: path, Length: int64(len(data))}
	}
	return nil
}

func (l *loan) lend(ctx context.Context, what string, data []byte) (*pb.Buffer, error) {
	if b := l.locate(data); len(data) == 0 || b != nil && !l.plugin.Outside {
		return b, nil
	}
	shared, err := l.plugin.host.pool.Get(len(data))
	if err != nil {
		return nil, err
	}
	l.copies = append(l.copies, lentCopy{what, data, shared})
	for at := 0; at < len(data) && ctx.Err() == nil; at += files.Chunk {
		copy(shared[at:], data[at:min(at+files.Chunk, len(data))])
	}
	return l.locate(shared), ctx.Err()
}

// check returns an error if an outside plugin has changed what it was only to read.
func (l *loan) check(ctx context.Context) error {
	if !l.plugin.Outside {
		return nil
	}
	if !l.intact() {
		return errors.New("changed the size of a shared buffer")
	}
	for _, c := range l.copies {
		for at := 0; at < len(c.shared) && ctx.Err() == nil; at += files.Chunk {
			if end := min(at+files.Chunk, len(c.shared)); !bytes.Equal(c.original[at:end], c.shared[at:end]) {
				return fmt.Errorf("wrote to its input, %s; inputs are read-only", c.what)
			}
		}
	}
	return ctx.Err()
}

// intact also mends every buffer that is not, so that it can go back to the pool.
func (l *loan) intact() bool {
	all := true
	for _, c := range l.copies {
		all = l.plugin.host.arena.Intact(c.shared) && all
	}
	for _, data := range l.outputs {
		all = l.plugin.host.arena.Intact(data) && all
	}
	return all
}

func (l *loan) end() {
	l.intact()
	for _, c := range l.copies {
		l.plugin.host.pool.Put(c.shared)
	}
}
