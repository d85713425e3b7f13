//go:build unix

package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// patience is how long anything that must happen may take on a busy machine.
const patience = 30 * time.Second

// TestMain makes this program a plugin, or a host, when it is run again with "as MODE FOLDER".
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "as" {
		act(os.Args[2], os.Args[3])
	}
	goleak.VerifyTestMain(m)
}

// rig is a host with one outside plugin. The plugin is told how to misbehave through a file,
// so that a faulty run and a sound one have the same request and cache key.
type rig struct {
	*Plugin
	t   *testing.T
	dir string
	log logBuffer
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRig checks, when the test ends, that Close leaves no process or file.
func newRig(t *testing.T, mode string, options Options) *rig {
	r := &rig{t: t, dir: t.TempDir()}
	options.Log = zerolog.New(&r.log)
	h := must(New(options))
	t.Cleanup(func() {
		h.Close()
		for _, pid := range pids(r.dir, "plugin") {
			if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
				t.Errorf("process %d outlived Close: %v", pid, err)
			}
		}
		if _, err := os.Stat(h.dir.Path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s outlived Close: %v", h.dir.Path, err)
		}
	})
	r.Plugin = must(h.Add(Command{Name: "wild", Path: must(os.Executable()), Args: []string{"as", mode, r.dir}, Outside: true}))
	return r
}

// useProgram puts another program in the plugin's place.
func (r *rig) useProgram(content string, mode fs.FileMode) {
	command := r.Command
	command.Path = filepath.Join(r.dir, "program")
	r.writeProgram(command.Path, content, mode)
	r.Plugin = must(r.host.Add(command))
}

func (r *rig) writeProgram(path, content string, mode fs.FileMode) {
	// A process forked while the file is open would keep it busy, and so unfit to run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	check(r.t, os.WriteFile(path+".new", []byte(content), mode))
	check(r.t, os.Rename(path+".new", path))
}

// pids lists the processes that have noted themselves in a role.
func pids(dir, role string) (list []int) {
	for _, path := range must(filepath.Glob(filepath.Join(dir, role+".*"))) {
		list = append(list, must(strconv.Atoi(filepath.Ext(path)[1:])))
	}
	return list
}

// pid is the plugin's process, of which there must have been just one.
func (r *rig) pid() int {
	r.t.Helper()
	list := pids(r.dir, "plugin")
	if len(list) != 1 {
		r.t.Fatalf("the plugin has had the processes %v, want one", list)
	}
	return list[0]
}

func (r *rig) setFault(fault string) {
	check(r.t, os.WriteFile(filepath.Join(r.dir, "fault"), []byte(fault), 0o600))
}

func (r *rig) start() {
	r.t.Helper()
	_, err := r.Describe(r.t.Context())
	check(r.t, err)
}

// request asks for ground of 0, 1, 2 and so on to be raised by 7 mm.
func (r *rig) request(cols, rows int) *stage.Request {
	grid, link := field.Grid{Cols: cols, Rows: rows, Spacing: 500}, stage.Link{Stage: 1, Output: "height"}
	raster := func() field.Field {
		return field.Field{Kind: field.KindHeight, Grid: grid, Data: must(r.host.Buffers().Get(4 * grid.Len()))}
	}
	in, out := raster(), raster()
	for i, values := 0, field.Samples[int32](in.Data); i < len(values); i++ {
		values[i] = int32(i)
	}
	clear(out.Data)
	return &stage.Request{
		Type: "raise", Version: 1, ID: 2, Domain: grid, Window: stage.Window{Grid: grid}, Workers: 1,
		Args:   stage.Args{{Name: "amount", Value: stage.Number{Type: stage.TypeLength, Int: 7}}, {Name: "height", Value: link}},
		Inputs: []stage.Input{{Link: link, Field: in}}, Outputs: []stage.Named{{Name: "height", Field: out}},
	}
}

// run also checks the output of a run that passes, and the input of any.
func (r *rig) run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	result, err := r.Run(ctx, req)
	in, out := field.Samples[int32](req.Inputs[0].Data), field.Samples[int32](req.Outputs[0].Data)
	for i := range in {
		if in[i] != int32(i) || err == nil && out[i] != int32(i)+7 {
			r.t.Errorf("sample %d has the input %d and the output %d", i, in[i], out[i])
			break
		}
	}
	r.host.Buffers().Put(req.Inputs[0].Data)
	r.host.Buffers().Put(req.Outputs[0].Data)
	return result, err
}

func (r *rig) runSmall(ctx context.Context) error {
	_, err := r.run(ctx, r.request(70, 50))
	return err
}

// works checks that a sound run gives the right answer.
func (r *rig) works() {
	r.t.Helper()
	r.setFault("")
	check(r.t, r.runSmall(r.t.Context()))
}

// blamed checks that an error names the plugin and says each of some things.
func (r *rig) blamed(err error, parts ...string) {
	r.t.Helper()
	for _, part := range append(parts, fmt.Sprintf("plugin %q", r.Name)) {
		if err == nil || !strings.Contains(err.Error(), part) {
			r.t.Fatalf("the error lacks %q: %v", part, err)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
