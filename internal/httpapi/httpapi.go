// Package httpapi is the HTTP face of the match protocol. It only calls gRPC, so whatever authorises and
// limits a gRPC call does the same for an HTTP one. docs/http.md describes it.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	gateway "github.com/pcgd/pcgd/internal/httpapi/gateway"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Options are what differs between servers.
type Options struct {
	// Loopback refuses what a web page could send to a server that trusts its own machine.
	Loopback bool
	// Metrics answers /metrics, if it is set. It does its own authorisation.
	Metrics http.Handler
}

type handler struct {
	Options
	room      *semaphore.Weighted
	mux       *runtime.ServeMux
	worlds    matchv1.WorldServiceClient
	edits     matchv1.EditServiceClient
	ground    matchv1.GroundServiceClient
	streams   matchv1.StreamServiceClient
	volumes   matchv1.VolumeServiceClient
	health    grpc_health_v1.HealthClient
	meshCalls chan struct{}
}

// New returns every route. Those of a service that conn lacks answer 404. Serve it with NewServer.
func New(conn grpc.ClientConnInterface, o Options) http.Handler {
	conn = largeAnswers{conn}
	noHeader := func(string) (string, bool) { return "", false }
	h := &handler{Options: o, room: semaphore.NewWeighted(MaxHeldBytes), worlds: matchv1.NewWorldServiceClient(conn), health: grpc_health_v1.NewHealthClient(conn)}
	h.edits, h.ground = matchv1.NewEditServiceClient(conn), matchv1.NewGroundServiceClient(conn)
	h.streams = matchv1.NewStreamServiceClient(conn)
	h.volumes, h.meshCalls = matchv1.NewVolumeServiceClient(conn), make(chan struct{}, MaxMeshCalls)
	h.mux = runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, newMarshaler()),
		// The gateway passes Authorization on by itself. No other header may become metadata.
		runtime.WithIncomingHeaderMatcher(noHeader),
		runtime.WithOutgoingHeaderMatcher(noHeader),
		runtime.WithOutgoingTrailerMatcher(noHeader),
		runtime.WithDisablePathLengthFallback(),
		runtime.WithUnescapingMode(runtime.UnescapingModeAllExceptReserved),
		runtime.WithErrorHandler(func(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, _ *http.Request, err error) {
			fail(w, err)
		}),
		runtime.WithStreamErrorHandler(func(_ context.Context, err error) *status.Status { return statusOf(err) }),
		runtime.WithRoutingErrorHandler(noRoute),
	)
	ctx := context.Background()
	err := errors.Join(
		gateway.RegisterMatchServiceHandlerClient(ctx, h.mux, matchv1.NewMatchServiceClient(conn)),
		gateway.RegisterAdminServiceHandlerClient(ctx, h.mux, matchv1.NewAdminServiceClient(conn)),
		gateway.RegisterSidecarServiceHandlerClient(ctx, h.mux, matchv1.NewSidecarServiceClient(conn)),
		gateway.RegisterWorldServiceHandlerClient(ctx, h.mux, h.worlds),
		gateway.RegisterStreamServiceHandlerClient(ctx, h.mux, h.streams),
		gateway.RegisterEditServiceHandlerClient(ctx, h.mux, h.edits),
		gateway.RegisterGroundServiceHandlerClient(ctx, h.mux, h.ground),
		gateway.RegisterVolumeServiceHandlerClient(ctx, h.mux, h.volumes),
	)
	for _, route := range h.routes() {
		err = errors.Join(err, h.mux.HandlePath(route.method, route.path, h.adapt(route)))
	}
	if err != nil {
		panic(err) // the patterns are constants
	}
	return h
}

// route is one that the gateway's configuration cannot express.
type route struct {
	method, path string
	serve        func(w *response, r *http.Request, p params) error
}

func (h *handler) routes() []route {
	const get, world = http.MethodGet, "/v1/worlds/{world}"
	routes := []route{
		{get, "/healthz", h.live},
		{get, "/readyz", h.ready},
		{get, "/metrics", h.metrics},
		{get, "/openapi.json", serveOpenAPI},
		{get, world + "/plan", h.plan},
		{get, world + "/layout", h.layout},
		{get, world + "/layout/packed", h.packedLayout},
		{get, world + "/decisions/{stage}/{output}", h.decision},
		{get, world + "/tiles/{x}/{z}", h.page(false)},
		{get, world + "/tiles/{x}/{z}/compressed", h.page(true)},
		{get, world + "/outputs/{output}/pages/{x}/{z}", h.page(false)},
		{get, world + "/outputs/{output}/pages/{x}/{z}/compressed", h.page(true)},
		{get, world + "/meshes/{x}/{z}", h.mesh},
		{get, world + "/assets/{digest}", h.asset},
		{http.MethodPost, world + "/query", h.query},
	}
	for _, match := range []string{"/v1/matches/{match}", "/v1"} {
		routes = append(routes, h.streamRoutes(match)...)
		routes = append(routes,
			route{get, match + savePath, h.save},
			route{http.MethodPut, match + savePath, h.load},
			route{get, match + "/ground/tiles/{x}/{z}", h.groundTile},
			route{get, match + "/ground/meshes/{x}/{z}", h.groundMesh},
			route{http.MethodPost, match + "/ground/query", h.groundQuery},
		)
	}
	return append(routes, h.volumeRoutes()...)
}

// adapt gives a route's calls the metadata that the gateway gives its own.
func (h *handler) adapt(route route) runtime.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request, p map[string]string) {
		ctx, err := runtime.AnnotateContext(r.Context(), h.mux, r, route.path)
		if err == nil {
			err = route.serve(w.(*response), r.WithContext(ctx), p)
		}
		if err != nil {
			fail(w, err)
		}
	}
}

func (h *handler) ServeHTTP(to http.ResponseWriter, r *http.Request) {
	w := newResponse(to, r, h.room)
	defer w.finish()
	var err error
	if h.Loopback {
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		err = checkSameOrigin(r)
	}
	if err == nil {
		r, err = prepare(to, w.request)
	}
	if err != nil {
		fail(w, err)
		return
	}
	h.mux.ServeHTTP(w, r)
}

func (h *handler) live(w *response, r *http.Request, _ params) error {
	if _, err := h.health.Check(r.Context(), &grpc_health_v1.HealthCheckRequest{}); err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "live"})
	return nil
}

func (h *handler) ready(w *response, r *http.Request, _ params) error {
	answer, err := h.health.Check(r.Context(), &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return err
	}
	if answer.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		return status.Error(codes.Unavailable, "the server is not ready: it has no world yet, or it is stopping")
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ready"})
	return nil
}

func (h *handler) metrics(w *response, r *http.Request, _ params) error {
	if h.Metrics == nil {
		return status.Error(codes.NotFound, "this server keeps no metrics; ask pcgd serve")
	}
	h.Metrics.ServeHTTP(w, r)
	return nil
}

func noRoute(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, _ int) {
	fail(w, routeError(w, r))
}

func routeError(w http.ResponseWriter, r *http.Request) error {
	allowed := strings.Join(methodsOf(r.URL.EscapedPath()), ", ")
	if allowed == "" {
		return status.Errorf(codes.NotFound, "there is no route %.200q; /openapi.json lists them", cmp.Or(r.URL.Path, "/"))
	}
	w.Header().Set("Allow", allowed)
	return refuse(http.StatusMethodNotAllowed, codes.InvalidArgument, "%.200q takes %s, not %.20s", r.URL.Path, allowed, r.Method)
}

// largeAnswers lifts gRPC's own limit of 4 MiB, however the connection was made.
type largeAnswers struct{ grpc.ClientConnInterface }

func (c largeAnswers) Invoke(ctx context.Context, method string, request, answer any, options ...grpc.CallOption) error {
	return c.ClientConnInterface.Invoke(ctx, method, request, answer, append(options, grpc.MaxCallRecvMsgSize(publish.MaxMessageBytes))...)
}

func (c largeAnswers) NewStream(ctx context.Context, d *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	return c.ClientConnInterface.NewStream(ctx, d, method, append(options, grpc.MaxCallRecvMsgSize(publish.MaxMessageBytes))...)
}
