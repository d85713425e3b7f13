package engine_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const smallDomain = "samples = [21, 13]\nspacing = 1\ntile = 8"

// block writes a stage whose label is "s" and its id.
func block(id int, stageType string, lines ...string) string {
	return fmt.Sprintf("stage \"s%d\" {\nuses = \"test/%s@1\"\nid = %d\nowner = \"o\"\n%s\n}\n", id, stageType, id, strings.Join(lines, "\n"))
}

func from(param string, id int) string { return fmt.Sprintf("%s = stage.s%d.height", param, id) }

func output(ground int, others ...string) string {
	return fmt.Sprintf("output {\n%s\n%s\n}\n", from("height", ground), strings.Join(others, "\n"))
}

// rig builds recipes of the test stages, and watches every run of one.
type rig struct {
	engine.Options
	t      *testing.T
	domain string
	asset  string
	// around, if set, stands between the engine and each stage.
	around func(ctx context.Context, req *stage.Request, run func() (stage.Result, error)) (stage.Result, error)

	mu   sync.Mutex
	runs []uint32
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, domain: smallDomain}
	r.Workers = 2
	r.Plugins = []engine.Plugin{{Provider: stagegraph.Provider{Name: "test", Description: testPlugin.Description()}, Runner: r}}
	return r
}

func (r *rig) Describe(ctx context.Context) (stage.Description, error) {
	return testPlugin.Describe(ctx)
}

func (r *rig) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	r.mu.Lock()
	r.runs = append(r.runs, req.ID)
	r.mu.Unlock()
	run := func() (stage.Result, error) { return testPlugin.Run(ctx, req) }
	if r.around != nil {
		return r.around(ctx, req, run)
	}
	return run()
}

// before runs a function ahead of each stage, which fails with its error.
func (r *rig) before(hook func(ctx context.Context, req *stage.Request) error) {
	r.around = func(ctx context.Context, req *stage.Request, run func() (stage.Result, error)) (stage.Result, error) {
		if err := hook(ctx, req); err != nil {
			return stage.Result{}, err
		}
		return run()
	}
}

func (r *rig) load(blocks ...string) *stagegraph.Recipe {
	r.t.Helper()
	dir := r.t.TempDir()
	text := fmt.Sprintf("recipe \"r\" {\nseed = 7\nowners = [\"o\"]\n}\ndomain {\n%s\n}\n%s", r.domain, strings.Join(blocks, ""))
	for name, content := range map[string]string{"r.hcl": text, "asset": r.asset} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			r.t.Fatal(err)
		}
	}
	recipe, diags := dsl.Load(filepath.Join(dir, "r.hcl"), engine.Catalog(r.Plugins), nil)
	if recipe == nil {
		r.t.Fatal(diags)
	}
	return recipe
}

func (r *rig) try(ctx context.Context, recipe *stagegraph.Recipe) (*engine.Result, error) {
	r.runs = nil
	return engine.Build(ctx, recipe, r.Options)
}

func (r *rig) build(recipe *stagegraph.Recipe) *engine.Result {
	r.t.Helper()
	result, err := r.try(r.t.Context(), recipe)
	if err != nil {
		r.t.Fatal(err)
	}
	return result
}

// wantRuns checks which stages the last build ran, in any order.
func (r *rig) wantRuns(ids ...uint32) {
	r.t.Helper()
	if got := slices.Sorted(slices.Values(r.runs)); !slices.Equal(got, ids) {
		r.t.Errorf("stages %v ran, want %v", got, ids)
	}
}

// wantAsCold checks a result against a build with no cache and one worker.
func wantAsCold(t *testing.T, got *engine.Result, recipe *stagegraph.Recipe) {
	t.Helper()
	cold := newRig(t)
	cold.Workers = 1
	if layers := got.World.Digests.Differences(cold.build(recipe).World.Digests); len(layers) > 0 {
		t.Errorf("%v differ from a cold build's", layers)
	}
}

// ledger counts buffers, and poisons each as it comes back so that a late reader goes wrong.
type ledger struct {
	t        *testing.T
	pool     *buffers.Pool
	mu       sync.Mutex
	out      map[*byte]bool
	made     int
	gets     int
	failFrom int // the first Get to fail, or 0
}

func newLedger(t *testing.T) *ledger {
	l := &ledger{t: t, out: map[*byte]bool{}}
	l.pool = buffers.NewPool(func(size int) ([]byte, error) {
		l.made++
		return bytes.Repeat([]byte{0x7F}, size+8)[:size], nil
	})
	return l
}

func (l *ledger) Get(size int) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.gets++; l.failFrom > 0 && l.gets >= l.failFrom {
		return nil, errBroken
	}
	b, err := l.pool.Get(size)
	l.out[&b[0]] = true
	return b, err
}

func (l *ledger) Put(b []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.out[&b[0]] {
		l.t.Error("a buffer came back that was not out")
		return
	}
	delete(l.out, &b[0])
	for i := range b {
		b[i] = 0x7F
	}
	l.pool.Put(b)
}

func (l *ledger) wantOut(n int) {
	l.t.Helper()
	if len(l.out) != n {
		l.t.Errorf("%d buffers are still out, want %d", len(l.out), n)
	}
}

// memoryCache is a cache whose entries can be listed and spoilt.
type memoryCache struct {
	mu      sync.Mutex
	entries map[digest.Digest][]byte
	spoilt  func(digest.Digest) bool // such an entry has a size but cannot be read
}

func newCache() *memoryCache { return &memoryCache{entries: map[digest.Digest][]byte{}} }

func (c *memoryCache) Size(key digest.Digest) (int, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, ok := c.entries[key]
	return len(data), ok
}

func (c *memoryCache) Read(_ context.Context, key digest.Digest, into []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, ok := c.entries[key]
	if !ok || len(data) != len(into) || c.spoilt != nil && c.spoilt(key) {
		clear(into)
		return false
	}
	copy(into, data)
	return true
}

func (c *memoryCache) Write(_ context.Context, key digest.Digest, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = bytes.Clone(data)
}
