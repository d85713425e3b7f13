package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// Command says how to start a plugin.
type Command struct {
	Name string // as recipes use it
	Path string
	Args []string
	// Interpreter, if set, is the program that runs Path, and the arguments that come before it.
	Interpreter []string
	// Files are the further files that are part of it.
	Files []string
	// Outside marks a program that may not use the SDK, which maps inputs read-only. It
	// gets copies of its inputs, so that it cannot spoil them for others, and its outputs are checked.
	Outside bool
}

// Plugin is a stage.Runner whose process is started when first needed.
type Plugin struct {
	Command
	host  *Host
	files map[string]os.FileInfo // the program and its further files, as they were when it was added
	runs  atomic.Uint64
	// described is its last valid description, which says what records a run owes.
	described atomic.Pointer[stage.Description]

	mu      sync.Mutex
	current *session
}

// Add registers a plugin, without starting it.
func (h *Host) Add(c Command) (*Plugin, error) {
	p := &Plugin{Command: c, host: h, files: map[string]os.FileInfo{}}
	var err error
	for _, path := range append([]string{c.Path}, c.Files...) {
		if err == nil {
			p.files[path], err = statFile(path)
		}
	}
	if err == nil {
		// A bare name would be looked for in PATH.
		p.Path, err = filepath.Abs(c.Path)
	}
	if err != nil {
		return nil, fmt.Errorf("plugin %q: %w; give the path of its program", c.Name, err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.plugins = append(h.plugins, p)
	return p, nil
}

// unchanged returns an error if the program is no longer the one that was added, whose
// schemas and hash the build relies on.
func (p *Plugin) unchanged() error {
	for path, then := range p.files {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(now, then) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
			return errors.New("changed on disk during the build; run it again")
		}
	}
	return nil
}

// Prepare starts the process in the background. It implements engine.Preparer.
func (p *Plugin) Prepare() { p.session() }

func (p *Plugin) session() *session {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil && p.current.spent() {
		p.current.close()
		p.current = nil
	}
	if p.current == nil {
		p.current = startSession(p)
	}
	return p.current
}

// Running reports whether the plugin has a process that is still of use.
func (p *Plugin) Running() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current != nil && !p.current.spent()
}

// Stop ends the process, if there is one. The next call starts another.
func (p *Plugin) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		p.current.close()
		p.current = nil
	}
}

// Describe implements stage.Runner.
func (p *Plugin) Describe(ctx context.Context) (stage.Description, error) {
	s := p.session()
	if err := s.await(ctx); err != nil {
		return stage.Description{}, err
	}
	asking, cancel := context.WithTimeout(ctx, p.host.silence())
	defer cancel()
	response, err := s.client.Describe(asking, &pb.DescribeRequest{})
	switch {
	case ctx.Err() != nil:
		return stage.Description{}, ctx.Err()
	case status.Code(err) == codes.Unavailable:
		return stage.Description{}, s.broken(err)
	case status.Code(err) == codes.DeadlineExceeded:
		return stage.Description{}, s.fail(fmt.Errorf("did not describe its stages within %v, and was killed", p.host.silence()))
	case err != nil:
		return stage.Description{}, s.fail(fmt.Errorf("did not describe its stages: %s", status.Convert(err).Message()))
	}
	d := wire.ToDescription(response)
	if err := d.Validate(); err != nil {
		return stage.Description{}, s.fail(fmt.Errorf("has an invalid schema: %w", err))
	}
	p.described.Store(&d)
	return d, nil
}
