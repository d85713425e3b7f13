package studio

import (
	"context"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stagegraph"
)

// job is all that a build takes.
type job struct {
	recipe  stagegraph.Recipe
	options engine.Options
	note    string // what it leaves out
}

// build returns a world in ordinary memory. The engine leaves a world in pooled buffers, which
// nothing would free, and which could not be reused while any request still read them.
func (j job) build(ctx context.Context) (*engine.Result, error) {
	loans := &loans{Buffers: j.options.Buffers, out: map[*byte][]byte{}}
	defer loans.end()
	j.options.Buffers = loans
	result, err := engine.Build(ctx, &j.recipe, j.options)
	if err != nil {
		return nil, err
	}
	for i, f := range result.World.Fields {
		if f.Kind.Size() > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			result.World.Fields[i].Data = slices.Clone(f.Data)
		}
	}
	return result, nil
}

// loans notes the buffers that a build has not put back.
type loans struct {
	engine.Buffers
	mu  sync.Mutex
	out map[*byte][]byte
}

func (l *loans) Get(size int) ([]byte, error) {
	buffer, err := l.Buffers.Get(size)
	if err == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.out[&buffer[0]] = buffer
	}
	return buffer, err
}

func (l *loans) Put(buffer []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.out, &buffer[0])
	l.Buffers.Put(buffer)
}

func (l *loans) end() {
	for _, buffer := range l.out {
		l.Buffers.Put(buffer)
	}
}
