package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// stranger bounds a connection that has yet to show a token. Health and reflection take its calls, and
// gRPC has no way to give those a smaller message than the rest.
type stranger struct {
	mu    sync.Mutex
	known bool // it has shown one
	calls int
	// Only while a request may be arriving do bytes take memory. At other times they are pings, which
	// would add up over the days that a health watch lasts.
	reading int // the calls that have yet to read all their requests
	bytes   int // that it has sent since there was none
}

var errStranger = errors.New("a connection with no token sent too much")

// received reports whether the connection may go on.
func (s *stranger) received(bytes int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known || s.reading == 0 {
		return true
	}
	s.bytes += bytes
	return s.bytes <= maxStrangerBytes
}

func (s *stranger) enter(token bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known = s.known || token; !s.known && s.calls >= maxStrangerCalls {
		return false
	}
	s.calls++
	s.reading++
	return true
}

// visit is one call on a connection. With no stranger, it counts for nothing.
type visit struct {
	of   *stranger
	read bool
}

// endReading follows the call's last request.
func (v *visit) endReading() {
	if s := v.of; s != nil && !v.read {
		s.mu.Lock()
		defer s.mu.Unlock()
		if v.read, s.reading = true, s.reading-1; s.reading == 0 {
			s.bytes = 0
		}
	}
}

func (v *visit) leave() {
	if v.endReading(); v.of != nil {
		v.of.mu.Lock()
		defer v.of.mu.Unlock()
		v.of.calls--
	}
}

// oneRequest is a stream whose client sends one. gRPC returns it only once the client has closed its side.
type oneRequest struct {
	grpc.ServerStream
	visit *visit
}

func (o oneRequest) RecvMsg(request any) error {
	defer o.visit.endReading()
	return o.ServerStream.RecvMsg(request)
}

// screen looks at a call's token before its request is read, so that one with none takes no memory.
func (s *Server) screen(ctx context.Context, method string) (*visit, error) {
	if s.options.AdminToken == "" {
		return &visit{}, nil
	}
	_, err := s.identify(ctx)
	if err != nil && !strings.HasPrefix(method, "/grpc.") {
		return nil, err
	}
	c := connOf(ctx)
	if c == nil {
		return &visit{}, nil
	}
	if !c.stranger.enter(err == nil) {
		s.metrics.limited.WithLabelValues("stranger").Inc()
		return nil, status.Errorf(codes.ResourceExhausted, "a connection with no token may have %d calls open; end one, or send a token", maxStrangerCalls)
	}
	return &visit{of: &c.stranger}, nil
}

// screened registers services so that their calls are screened. An interceptor would see a unary one only once it is read.
type screened struct {
	*grpc.Server
	owner *Server
}

func (r screened) RegisterService(service *grpc.ServiceDesc, implementation any) {
	own := *service
	own.Methods, own.Streams = slices.Clone(service.Methods), slices.Clone(service.Streams)
	for i, method := range service.Methods {
		name := "/" + service.ServiceName + "/" + method.MethodName
		own.Methods[i].Handler = func(server any, ctx context.Context, read func(any) error, guard grpc.UnaryServerInterceptor) (any, error) {
			call, err := r.owner.screen(ctx, name)
			if err != nil {
				r.owner.metrics.called(name, err) // the guard has not seen it
				return nil, err
			}
			defer call.leave()
			return method.Handler(server, ctx, read, guard)
		}
	}
	for i, method := range service.Streams {
		own.Streams[i].Handler = func(server any, stream grpc.ServerStream) error {
			call, err := r.owner.screen(stream.Context(), "/"+service.ServiceName+"/"+method.StreamName)
			if err != nil {
				return err
			}
			defer call.leave()
			if !method.ClientStreams {
				stream = oneRequest{stream, call}
			}
			return method.Handler(server, stream)
		}
	}
	r.Server.RegisterService(&own, implementation)
}

// screenWeb drops the body of a request that has no good token, unread. The route then refuses it as usual.
func (s *Server) screenWeb(routes http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength != 0 && s.options.AdminToken != "" {
			if _, err := s.identify(metadata.NewIncomingContext(r.Context(), metadata.MD{"authorization": r.Header.Values("Authorization")})); err != nil {
				r = r.Clone(r.Context())
				r.Body, r.ContentLength = http.NoBody, 0
				w.Header().Set("Connection", "close") // or the answer would wait for the body
			}
		}
		routes.ServeHTTP(w, r)
	})
}
