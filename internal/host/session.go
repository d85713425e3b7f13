package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// session is one life of a plugin's process.
type session struct {
	plugin  *Plugin
	output  *output
	process *process
	driver  *plugin.Client

	ready    chan struct{} // closed once the fields below are set
	startErr error
	client   pb.PluginServiceClient
	health   grpc_health_v1.HealthClient

	mu       sync.Mutex
	cause    error // why the host killed it
	reported bool  // a call has returned its failure
	conns    []*grpc.ClientConn
}

func startSession(p *Plugin) *session {
	s := &session{plugin: p, output: newOutput(p), ready: make(chan struct{})}
	s.process = newProcess(p.Command, s.output)
	s.driver = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          wire.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		RunnerFunc: func(_ hclog.Logger, spec *exec.Cmd, _ string) (runner.Runner, error) {
			s.process.env = append(allowedEnv(), spec.Env...)
			return s.process, nil
		},
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: p.host.dir.Path},
		// On Windows the plugin listens on loopback, where any local user could reach it.
		AutoMTLS:     runtime.GOOS == "windows",
		StartTimeout: p.host.silence(),
		// With any other level, go-plugin parses the plugin's log lines, and panics on some.
		Logger:     hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		SyncStdout: s.output.stream(),
		SyncStderr: s.output.stream(),
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(wire.MaxMessageBytes)),
			grpc.WithChainStreamInterceptor(s.noteConn),
		},
	})
	go func() {
		defer close(s.ready)
		// go-plugin's own limit covers the handshake, but not the connection that follows it.
		late := time.AfterFunc(p.host.silence(), func() { s.kill(s.tooSlow()) })
		defer late.Stop()
		s.startErr = s.connect()
	}()
	return s
}

func (s *session) tooSlow() error {
	return fmt.Errorf("did not start within %v; a plugin must call serve.Main first", s.plugin.host.silence())
}

// noteConn learns of each connection as it is first used. go-plugin drops one without
// closing it if the process ends just after its handshake.
func (s *session) noteConn(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, next grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
	s.mu.Lock()
	if !slices.Contains(s.conns, conn) {
		s.conns = append(s.conns, conn)
	}
	s.mu.Unlock()
	return next(ctx, desc, conn, method, options...)
}

// dial survives go-plugin's panic at a handshake with a certificate that was not asked for.
func (s *session) dial() (protocol plugin.ClientProtocol, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("it may hold a certificate only if PLUGIN_CLIENT_CERT is set (%v)", r)
		}
	}()
	return s.driver.Client()
}

// handshakePattern captures go-plugin's protocol version and pcgd's.
var handshakePattern = regexp.MustCompile(`^([0-9]{1,9}\|[0-9]{1,9})\|[^|]*\|`)

func (s *session) connect() error {
	protocol, err := s.dial()
	if client, ok := protocol.(*plugin.GRPCClient); ok && err == nil {
		s.client, s.health = pb.NewPluginServiceClient(client.Conn), grpc_health_v1.NewHealthClient(client.Conn)
		return s.plugin.unchanged()
	}
	line, printed := s.process.handshake()
	versions, want := handshakePattern.FindStringSubmatch(line), fmt.Sprintf("%d|%d", plugin.CoreProtocolVersion, wire.Handshake.ProtocolVersion)
	switch {
	case s.process.startErr != nil:
		return fmt.Errorf("could not be started: %w", s.process.startErr)
	case printed && versions == nil:
		return fmt.Errorf("printed %.80q where its handshake belongs; a plugin must print nothing to standard output before it calls serve.Main", line)
	case printed && versions[1] != want:
		return fmt.Errorf("speaks protocol %s, and this pcgd speaks %s; build it with this release's SDK", versions[1], want)
	case printed:
		return fmt.Errorf("could not be reached after its handshake, %.80q: %w", line, err)
	case strings.Contains(err.Error(), "timeout"):
		return s.tooSlow()
	}
	s.process.kill()
	if <-s.process.exited; s.process.status == "" {
		return fmt.Errorf("could not be started: %w", err)
	}
	return fmt.Errorf("ended before its handshake (%s); is it a pcgd plugin?", s.process.status)
}

// await returns once the plugin can be called.
func (s *session) await(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-s.ready:
	}
	if s.startErr != nil && ctx.Err() == nil {
		return s.fail(s.startErr)
	}
	return ctx.Err()
}

// kill ends the process. Of several causes, the first is the one reported.
func (s *session) kill(cause error) {
	s.mu.Lock()
	if s.cause == nil {
		s.cause = cause
	}
	s.mu.Unlock()
	s.process.kill()
}

// spent reports whether the process is dead and that is no longer news. Until then it
// stays the plugin's session, so that a death between two calls is not hidden by a restart.
func (s *session) spent() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reported
}

// fail ends the process, and returns the error for the call that it was serving.
func (s *session) fail(cause error) error {
	s.kill(cause)
	<-s.process.exited
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reported = true
	return s.blame(s.cause)
}

// failRun is fail for a fault in one run's answer. Other runs die with the process, and
// are told whose fault it was.
func (s *session) failRun(req *stage.Request, cause error) error {
	_ = s.fail(fmt.Errorf("was stopped for a fault in the stage with id %d: it %w", req.ID, cause))
	return s.blame(cause)
}

// settle retires a process that the host has killed, so that no later call is blamed for it.
func (s *session) settle() {
	s.mu.Lock()
	cause := s.cause
	s.mu.Unlock()
	if cause != nil {
		_ = s.fail(cause)
	}
}

// broken explains a call that ended without an answer, which usually means a crash.
func (s *session) broken(err error) error {
	dyingTime := 2 * time.Second
	if status.Code(err) != codes.Unavailable && status.Code(err) != codes.Canceled {
		dyingTime = 0 // the connection is whole
	}
	select {
	case <-s.process.exited:
		return s.fail(fmt.Errorf("crashed (%s)", s.process.status))
	case <-time.After(dyingTime):
		if errors.Is(err, io.EOF) {
			return s.fail(errors.New("broke the protocol: it ended a run without an outcome"))
		}
		return s.fail(fmt.Errorf("broke the protocol: %s", status.Convert(err).Message()))
	}
}

func (s *session) blame(cause error) error {
	who := fmt.Sprintf("plugin %q", s.plugin.Name)
	if s.plugin.Outside {
		who += " (" + s.plugin.Path + ")"
	}
	return fmt.Errorf("%s %w%s", who, cause, s.output.tail())
}

// close kills first: go-plugin's Kill asks politely, and waits for ever on a frozen process.
func (s *session) close() {
	s.kill(errors.New("was stopped"))
	<-s.ready
	<-s.process.exited
	s.driver.Kill()
	s.mu.Lock()
	conns := s.conns
	s.mu.Unlock()
	for _, conn := range conns {
		_ = conn.Close()
	}
	s.output.tail() // logs a last line that has no end
}
