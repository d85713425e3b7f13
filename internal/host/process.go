package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/internal/simd"
)

// passedOn are the variables that a plugin inherits, beside those that start with passedPrefix.
// The rest of the environment may hold secrets, and must not change a result.
var passedOn = []string{
	"PATH", "HOME", "TMPDIR", "TEMP", "TMP", "LANG", "LC_ALL", "SYSTEMROOT", "WINDIR", "USERPROFILE",
	"LD_LIBRARY_PATH", "PYTHONPATH", "VIRTUAL_ENV", "GOMAXPROCS", "GOTRACEBACK", "GOCOVERDIR", "GORACE", simd.Variable,
}

const passedPrefix = "PCGD_PLUGIN_"

func allowedEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		return !slices.Contains(passedOn, name) && !strings.HasPrefix(name, passedPrefix)
	})
}

// maxHandshakeBytes is room for the certificate that the line holds on Windows.
const maxHandshakeBytes = 16 << 10

// process is a plugin's process, as a go-plugin runner. go-plugin's own would hand it the
// host's standard input, and could neither kill its children nor keep its output.
type process struct {
	command Command
	env     []string
	output  *output

	exited   chan struct{} // closed once it is gone, or will never start
	status   string        // how it ended
	startErr error

	lineReader *io.PipeReader // what go-plugin sees of standard output: the first line
	lineWriter *io.PipeWriter

	mu        sync.Mutex
	group     group
	started   bool
	killed    bool
	firstLine []byte
	lineDone  bool
}

func newProcess(c Command, out *output) *process {
	p := &process{command: c, output: out, exited: make(chan struct{})}
	p.lineReader, p.lineWriter = io.Pipe()
	return p
}

// Start implements runner.Runner.
func (p *process) Start(context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.killed {
		return errors.New("it was stopped")
	}
	p.started = true
	result := make(chan error)
	go p.run(result)
	p.startErr = <-result
	return p.startErr
}

func (p *process) run(started chan<- error) {
	defer close(p.exited)
	defer func() { _ = p.lineWriter.Close() }()
	// Linux signals a child when the thread that started it ends, so that thread must stay.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	words := slices.Concat(p.command.Interpreter, []string{p.command.Path}, p.command.Args)
	cmd := exec.Command(words[0], words[1:]...) //nolint:noctx // it outlives the call that starts it
	var pipes relay
	defer pipes.drain()
	var errOut, errErr error
	cmd.Env = p.env
	cmd.Stdout, errOut = pipes.to(&stdout{p, p.output.stream()})
	cmd.Stderr, errErr = pipes.to(p.output.stream())
	// The plugin exits when its standard input closes, as it does even if the host is killed.
	lifeline, err := cmd.StdinPipe()
	if err = errors.Join(err, errOut, errErr); err == nil {
		p.group, err = startGroup(cmd)
	}
	if started <- err; err != nil {
		return
	}
	_ = cmd.Wait()
	runtime.KeepAlive(lifeline)
	p.status = cmd.ProcessState.String()
	p.kill()
}

// kill ends the process and its children, once.
func (p *process) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.killed:
	case !p.started:
		close(p.exited)
	case p.startErr == nil:
		p.group.kill()
	}
	p.killed = true
}

// stdout gives go-plugin the first line, and keeps everything that is not a handshake.
type stdout struct {
	*process
	rest io.Writer
}

func (s *stdout) Write(data []byte) (int, error) {
	s.mu.Lock()
	if s.lineDone {
		s.mu.Unlock()
		return s.rest.Write(data)
	}
	line, rest, ended := bytes.Cut(data, []byte("\n"))
	s.firstLine = append(s.firstLine, line[:min(len(line), maxHandshakeBytes-len(s.firstLine))]...)
	s.lineDone = ended || len(s.firstLine) == maxHandshakeBytes
	done := s.lineDone
	s.mu.Unlock()
	if done {
		_, _ = s.rest.Write(rest)
		_, _ = s.lineWriter.Write(append(slices.Clip(s.firstLine), '\n'))
	}
	return len(data), nil
}

// handshake returns the first line of standard output, as far as it has come.
func (p *process) handshake() (line string, printed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.TrimSpace(string(p.firstLine)), p.lineDone || len(p.firstLine) > 0
}

// PluginToHost refuses an address that is not on this machine.
func (p *process) PluginToHost(network, address string) (string, string, error) {
	if tcp, err := netip.ParseAddrPort(address); network != "unix" && (err != nil || !tcp.Addr().IsLoopback()) {
		return "", "", fmt.Errorf("%.80q is neither a socket file nor a loopback address", address)
	}
	return network, address, nil
}

// The rest of runner.Runner.

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
func (p *process) Stdout() io.ReadCloser           { return p.lineReader }
func (p *process) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (p *process) Diagnose(context.Context) string { return "" }
func (p *process) Name() string                    { return p.command.Path }
func (p *process) ID() string                      { return p.command.Name }
func (p *process) Kill(context.Context) error      { p.kill(); return nil }
func (p *process) Wait(context.Context) error      { <-p.exited; return nil }
