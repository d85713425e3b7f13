// Package sidecar serves one verified world and its edited ground over HTTP to the game beside it, and
// passes on the game's reports and edits.
package sidecar

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/groundapi"
	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/volumeapi"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	// DrainTimeout bounds how long Serve lets requests finish once it is told to stop.
	DrainTimeout = time.Second
	// ReportTimeout bounds how long a game waits for the server to take its report.
	ReportTimeout = 30 * time.Second

	pipeBytes = 256 << 10
)

// Options tie a sidecar to a session. Any goroutine may call them.
type Options struct {
	// Status returns the session as it is now, which nobody changes afterwards.
	Status func() *matchv1.Session
	// Report moves the session to STAGE_QUERYABLE or STAGE_READY. It is not called before Publish.
	Report func(ctx context.Context, s matchv1.Stage) error
	// Edits is the server's, with the player's token.
	Edits matchv1.EditServiceClient
	// Await returns once ShowEdits has had a revision, or will not have it, or ctx has ended.
	Await func(ctx context.Context, revision uint64)
	// Ground says how much stays loaded for queries.
	Ground edit.GroundOptions
}

// Sidecar answers 503 about its world until it is given one.
type Sidecar struct {
	options Options
	world   atomic.Pointer[publish.World]
	ground  ground
	health  *health.Server
}

// New returns a sidecar with no world.
func New(o Options) *Sidecar {
	s := &Sidecar{options: o, health: health.NewServer(), ground: ground{made: make(chan struct{}), regions: regions.NewCache()}}
	s.health.SetServingStatus("", grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	return s
}

// Publish serves a world, which must stay readable until Serve returns.
func (s *Sidecar) Publish(w *publish.World) {
	s.world.Store(w)
	s.health.SetServingStatus("", grpc_health_v1.HealthCheckResponse_SERVING)
}

// CheckAddress refuses a HOST:PORT that another machine could reach. Serve makes the same check; calling it
// first finds the mistake before a socket is opened.
func CheckAddress(address string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil || !httpapi.IsLoopback(host) {
		return fmt.Errorf("%q is not a loopback address, and a sidecar has no tokens; use 127.0.0.1:PORT", address)
	}
	return nil
}

// Serve answers on a listener, which it closes, until the context ends. It then returns nil, and no longer
// reads the world.
func (s *Sidecar) Serve(ctx context.Context, l net.Listener) error {
	if err := CheckAddress(l.Addr().String()); err != nil {
		return errors.Join(err, l.Close())
	}
	pipe := bufconn.Listen(pipeBytes)
	conn, err := grpc.NewClient("passthrough:///sidecar", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }))
	if err != nil {
		return errors.Join(err, l.Close())
	}
	defer conn.Close() //nolint:errcheck // it is in memory

	services := grpc.NewServer(grpc.WaitForHandlers(true), grpc.UnaryInterceptor(recoverPanic))
	matchv1.RegisterWorldServiceServer(services, worldapi.New(s.find))
	matchv1.RegisterMatchServiceServer(services, matchService{s: s})
	matchv1.RegisterSidecarServiceServer(services, sessionService{s: s})
	matchv1.RegisterGroundServiceServer(services, groundapi.New(s.findGround))
	matchv1.RegisterVolumeServiceServer(services, volumeapi.New(s.findVolume, s.find))
	matchv1.RegisterEditServiceServer(services, editService{s: s})
	grpc_health_v1.RegisterHealthServer(services, s.health)
	go services.Serve(pipe) //nolint:errcheck // a pipe fails only when it is stopped
	defer services.Stop()

	server, failed := httpapi.NewServer(httpapi.New(conn, httpapi.Options{Loopback: true})), make(chan error, 1)
	defer server.Close() //nolint:errcheck // it only cuts what is left
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), DrainTimeout)
	defer cancel()
	_ = server.Shutdown(drain) // a request that outlasts it is cut
	<-failed
	return nil
}

// recoverPanic keeps a fault in one request from ending the player's session.
func recoverPanic(ctx context.Context, request any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (answer any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = status.Errorf(codes.Internal, "%s failed, which is a bug in pcgd: %v", info.FullMethod, cause)
		}
	}()
	return handle(ctx, request)
}
