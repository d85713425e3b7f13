package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"net"
	"net/http"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/test/bufconn"

	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/publish"
)

const gatewayBufferBytes = 256 << 10

// openTransports makes two gRPC servers with the same services and guards. All HTTP callers share the
// one connection to the second, so that one has no limits by connection.
func (s *Server) openTransports() (err error) {
	shared := []grpc.ServerOption{
		grpc.MaxRecvMsgSize(s.options.Limits.MessageBytes), grpc.MaxSendMsgSize(publish.MaxMessageBytes),
		grpc.UnaryInterceptor(s.guardCall), grpc.StreamInterceptor(s.guardStream),
	}
	s.gateway = grpc.NewServer(shared...)
	s.network = grpc.NewServer(append(shared, countAnswers(),
		grpc.MaxConcurrentStreams(maxConnectionStreams), grpc.MaxHeaderListSize(maxHeaderBytes), grpc.ConnectionTimeout(handshakeTimeout),
		grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionIdle: s.options.Limits.Idle, Time: pingInterval, Timeout: pingTimeout}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: minClientPing, PermitWithoutStream: true}),
	)...)
	s.Register(screened{s.gateway, s})
	s.Register(screened{s.network, s})
	reflection.Register(screened{s.network, s})
	pipe := bufconn.Listen(gatewayBufferBytes)
	s.background.Go(func() { _ = s.gateway.Serve(pipe) })
	s.conn, err = grpc.NewClient("passthrough:///gateway", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(publish.MaxMessageBytes)))
	return err
}

// Conn returns a connection in memory, whose calls are authorised and limited like any other.
func (s *Server) Conn() grpc.ClientConnInterface { return s.conn }

// Serve answers gRPC on a listener until the server is closed, and then returns nil.
func (s *Server) Serve(l net.Listener) error { return s.ServeTLS(l, nil) }

// ServeTLS is Serve with TLS, unless config is nil.
func (s *Server) ServeTLS(l net.Listener, config *tls.Config) error {
	if err := s.network.Serve(s.limit(l, config, "h2")); !errors.Is(err, grpc.ErrServerStopped) && s.closing.Err() == nil {
		return err
	}
	return nil
}

// ServeWeb is as ServeTLS, for HTTP.
func (s *Server) ServeWeb(l net.Listener, config *tls.Config, handler http.Handler) error {
	server := httpapi.NewServer(s.screenWeb(handler))
	server.ErrorLog = log.New(debugWriter{s}, "", 0)
	s.mu.Lock()
	s.web = append(s.web, server)
	s.mu.Unlock()
	// With HTTP/1.1 alone, the limit on connections is also one on calls.
	if err := server.Serve(s.limit(l, config, "http/1.1")); s.closing.Err() == nil {
		return err
	}
	return nil
}

// debugWriter takes net/http's complaints about its clients.
type debugWriter struct{ *Server }

func (w debugWriter) Write(line []byte) (int, error) {
	w.options.Log.Debug().Msgf("%.500s", line)
	return len(line), nil
}

func (s *Server) limit(inner net.Listener, config *tls.Config, protocol string) net.Listener {
	l := &listener{Listener: inner, server: s, conns: map[*conn]struct{}{}}
	s.mu.Lock()
	s.listeners = append(s.listeners, l)
	s.mu.Unlock()
	if s.closing.Err() != nil {
		_ = l.Close()
	}
	if config == nil {
		return l
	}
	config = config.Clone()
	config.NextProtos = []string{protocol}
	return tls.NewListener(l, config)
}

func (s *Server) closeTransports() {
	s.mu.Lock()
	listeners, web := slices.Clone(s.listeners), slices.Clone(s.web)
	s.mu.Unlock()
	// This comes first because gRPC's Stop waits for connections that have not shaken hands.
	for _, l := range listeners {
		l.cut()
	}
	for _, server := range web {
		_ = server.Close()
	}
	if s.conn != nil {
		_ = s.conn.Close()
	}
	if s.network != nil {
		s.network.Stop()
		s.gateway.Stop()
	}
}
