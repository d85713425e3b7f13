package gate

import (
	"context"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/stage"
)

// interceptor stands between the engine and a plugin, and may answer in its place.
type interceptor func(ctx context.Context, req *stage.Request, plugin stage.Runner) (stage.Result, error)

type tap struct {
	stage.Runner
	intercept interceptor
}

func (t tap) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	return t.intercept(ctx, req, t.Runner)
}

// tapped returns options under which every stage that is needed reaches intercept, and none the cache.
func tapped(options engine.Options, intercept interceptor) engine.Options {
	options.Cache, options.Plugins = nil, slices.Clone(options.Plugins)
	for i, p := range options.Plugins {
		options.Plugins[i].Runner = tap{p.Runner, intercept}
	}
	return options
}

// loan lends a pool to one build. The engine leaves a world its buffers, which over dozens of
// builds would fill the memory.
type loan struct {
	pool engine.Buffers
	mu   sync.Mutex
	out  map[*byte][]byte
}

// lend returns options whose world is valid until repay is called.
func lend(options engine.Options) (lent engine.Options, repay func()) {
	l := &loan{pool: options.Buffers, out: map[*byte][]byte{}}
	if l.pool == nil {
		l.pool = buffers.NewHeapPool()
	}
	options.Buffers = l
	return options, func() {
		for _, buffer := range l.out {
			l.Put(buffer)
		}
	}
}

func (l *loan) Get(size int) ([]byte, error) {
	buffer, err := l.pool.Get(size)
	if err == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.out[&buffer[0]] = buffer
	}
	return buffer, err
}

func (l *loan) Put(buffer []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.out, &buffer[0])
	l.pool.Put(buffer)
}
