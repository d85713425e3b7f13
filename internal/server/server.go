// Package server hosts matches: it builds their worlds, keeps them across restarts, and takes each
// player from joining to admission. docs/daemon.md is its manual.
package server

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/internal/streamapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

// Options configure a server. None is required.
type Options struct {
	// State is the folder that outlives the server. If it is empty, a temporary one is used.
	State string
	// Recipes are what matches are made from, by their names.
	Recipes []*stagegraph.Recipe
	// Locks has the lock of each of those that is frozen, by the recipe's name. The caller has checked it.
	Locks map[string]*lock.Lock
	// Plugins lists what Engine would run now, to check a frozen recipe with. Each outside plugin has its
	// Code, as it must in Engine's options. If it is nil, there are the built-in plugins.
	Plugins func(ctx context.Context, plan *stagegraph.Plan) ([]engine.Plugin, error)
	// Start, if set, is the match without which the server is not ready.
	Start *Start
	// Engine equips one build or stream, and release is called once its world is saved or it is closed. If it is nil, the built-in
	// stages run in this process.
	Engine func(ctx context.Context, plan *stagegraph.Plan) (options engine.Options, release func(), err error)
	// Policy is nil for the default: repair 32 pages, download above that, and refuse a client that lacks a stage.
	Policy *matchv1.Policy
	// Hide keeps every match's recipe and seed from players.
	Hide bool
	// AdminToken, if set, makes every caller show either it or a player's token.
	AdminToken string
	// RemoteGateway says that the calls which come over Conn may be from other machines.
	RemoteGateway bool
	Editing       Editing
	Limits        Limits
	Log           zerolog.Logger
	// Now is the clock of tokens and sessions, or nil for the system's.
	Now func() time.Time
}

// Start describes the match that a server starts with.
type Start struct {
	Recipe string
	// Seed is nil to keep the seed of the recipe's last start match, or else to draw one.
	Seed *uint64
	// Edits, if set, is the path of a save that the match starts with, unless it has been edited already.
	Edits string
}

// Server hosts matches. Any goroutine may use it.
type Server struct {
	options   Options
	store     *store
	tokens    *tokens
	metrics   *metrics
	snapshots *snapshots
	unread    unread
	health    *health.Server
	network   *grpc.Server
	gateway   *grpc.Server // behind conn
	conn      *grpc.ClientConn
	first     *match // the start match, even once it has ended

	streams       *streamapi.Pool
	streamService matchv1.StreamServiceServer

	heldVolumes sync.Map // the locks whose region roots this program has given

	authors, followers, fetchers *crowd
	packing                      chan struct{} // the updates that are being written
	spooled                      atomic.Int64  // the bytes of those that are not yet sent

	// closed is done once edits must end too.
	closed      context.Context
	finishClose context.CancelFunc
	// closing is done once builds and the streams that only wait must end.
	closing    context.Context
	beginClose context.CancelFunc
	background sync.WaitGroup
	closeOnce  sync.Once
	wake       chan struct{} // the queue has grown

	// changing is held around each change to the store, so that mu is never held during a write. It is taken first.
	changing sync.Mutex
	uploads  uploads // guarded by changing

	mu        sync.Mutex // guards what follows, and every match and session
	matches   map[string]*match
	recipes   shelf // replaced with changing held too
	start     *match
	queue     []*match
	building  *match
	sessions  sessionTable
	listeners []*listener
	web       []*http.Server
	draining  bool
}

// New opens the state, resumes its builds, and queues the start match if there is one to make. The
// caller calls Close.
func New(options Options) (*Server, error) {
	if options.AdminToken != "" && len(options.AdminToken) < MinAdminTokenBytes {
		return nil, fmt.Errorf("the admin token has %d characters; use %d or more random ones", len(options.AdminToken), MinAdminTokenBytes)
	}
	options.Limits = options.Limits.orDefaults()
	if options.Policy == nil {
		options.Policy = &matchv1.Policy{RepairLimit: DefaultRepairLimit, DownloadAboveLimit: true}
	}
	if options.Engine == nil {
		options.Engine = inProcess
	}
	if options.Plugins == nil {
		options.Plugins = builtIn
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	store, records, err := openStore(options.State)
	if err != nil {
		return nil, err
	}
	recipes := options.Recipes
	options.Recipes = nil // their assets are kept on disk
	s := &Server{
		options: options, store: store, tokens: newTokens(store.key), snapshots: newSnapshots(options.Limits.SnapshotBytes),
		health: health.NewServer(), wake: make(chan struct{}, 1), matches: map[string]*match{}, uploads: uploads{},
	}
	s.closing, s.beginClose = context.WithCancel(context.Background())
	s.closed, s.finishClose = context.WithCancel(context.Background())
	s.metrics = newMetrics(s)
	s.streams = streamapi.NewPool(options.Limits.StreamBytes, options.Now)
	s.streamService = streamapi.New(s.streams, s.findStream)
	s.authors, s.followers = s.newCrowd("edit", options.Limits.Sessions), s.newCrowd("follow", options.Limits.Sessions)
	s.fetchers, s.packing = s.newCrowd("fetch edits", maxUpdates), make(chan struct{}, maxPacking)
	if err = s.addRecipes(recipes); err == nil {
		err = s.restore(records)
	}
	if err == nil {
		err = s.openTransports()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.updateHealth()
	s.background.Go(s.runBuilds)
	s.background.Go(s.runExpiry)
	return s, nil
}

// Key returns the public key that descriptors are signed with, in hex.
func (s *Server) Key() string { return fmt.Sprintf("%x", s.store.key.Public()) }

// Matches returns the players' service, for calls that do not pass through gRPC. It authorises them itself.
func (s *Server) Matches() matchv1.MatchServiceServer { return players{Server: s} }

// Admin is as Matches, for the operator's service.
func (s *Server) Admin() matchv1.AdminServiceServer { return admin{Server: s} }

// Edits is as Matches, for the edit service.
func (s *Server) Edits() matchv1.EditServiceServer { return editors{Server: s} }

// Register adds the match, world, edit, ground, volume, stream, admin and health services to a registrar.
func (s *Server) Register(r grpc.ServiceRegistrar) {
	matchv1.RegisterMatchServiceServer(r, s.Matches())
	matchv1.RegisterWorldServiceServer(r, s.Worlds())
	matchv1.RegisterEditServiceServer(r, s.Edits())
	matchv1.RegisterGroundServiceServer(r, s.Grounds())
	matchv1.RegisterStreamServiceServer(r, s.Streams())
	matchv1.RegisterVolumeServiceServer(r, s.Volumes())
	matchv1.RegisterAdminServiceServer(r, s.Admin())
	healthv1.RegisterHealthServer(r, s.health)
}

// updateHealth is called with mu held.
func (s *Server) updateHealth() {
	serving := healthv1.HealthCheckResponse_SERVING
	if s.draining || s.start != nil && s.start.world == nil {
		serving = healthv1.HealthCheckResponse_NOT_SERVING
	}
	for _, service := range []string{
		"", matchv1.MatchService_ServiceDesc.ServiceName, matchv1.WorldService_ServiceDesc.ServiceName, matchv1.StreamService_ServiceDesc.ServiceName,
		matchv1.EditService_ServiceDesc.ServiceName, matchv1.GroundService_ServiceDesc.ServiceName,
	} {
		s.health.SetServingStatus(service, serving)
	}
}

// Close stops the server at once. A build that it cuts short is resumed by the next server on the same state.
func (s *Server) Close() {
	s.closeOnce.Do(func() {
		s.refuseNewWork()
		s.beginClose()
		s.closeTransports()
		s.finishClose()
		s.background.Wait()
		s.streams.Close()
		s.changing.Lock()
		defer s.changing.Unlock()
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, m := range s.matches {
			if m.edits.close(); m.world != nil {
				_ = m.world.reader.Close()
			}
		}
		s.store.close()
	})
}
