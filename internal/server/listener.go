package server

import (
	"context"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/peer"
)

// listener closes the connections that are above the limit. Left in the backlog, they would hang rather than fail.
type listener struct {
	net.Listener
	server *Server

	mu    sync.Mutex
	conns map[*conn]struct{} // nil once cut
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		inner, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c := &conn{Conn: inner, listener: l, answers: map[*answer]struct{}{}}
		l.mu.Lock()
		room := l.conns != nil && len(l.conns) < l.server.options.Limits.Connections
		if room {
			l.conns[c] = struct{}{}
		}
		l.mu.Unlock()
		if room {
			l.server.metrics.connections.Inc()
			return c, nil
		}
		l.server.metrics.limited.WithLabelValues("connections").Inc()
		_ = inner.Close()
	}
}

// cut closes the listener and all its connections.
func (l *listener) cut() {
	_ = l.Close()
	l.mu.Lock()
	conns := slices.Collect(maps.Keys(l.conns))
	l.conns = nil
	l.mu.Unlock()
	for _, c := range conns {
		_ = c.Close()
	}
}

type conn struct {
	net.Conn
	listener *listener
	closed   sync.Once
	written  atomic.Int64
	answers  map[*answer]struct{} // nil once closed
	held     int64                // their bytes
	stranger stranger
}

// connAddr is how a call finds its connection, through TLS and gRPC.
type connAddr struct {
	net.Addr
	conn *conn
}

func (c *conn) LocalAddr() net.Addr { return connAddr{c.Conn.LocalAddr(), c} }

// connOf returns nil for a call that did not come over a listener.
func connOf(ctx context.Context) *conn {
	from, ok := peer.FromContext(ctx)
	if !ok {
		return nil
	}
	address, _ := from.LocalAddr.(connAddr)
	return address.conn
}

func (c *conn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	if !c.stranger.received(n) {
		c.listener.server.metrics.limited.WithLabelValues("stranger").Inc()
		_ = c.Close()
		return 0, errStranger
	}
	return n, err
}

// writePartBytes is how much a peer must read within the stall limit.
const writePartBytes = 64 << 10

// Write fails if the peer stops reading, as an HTTP client can in the middle of a large answer.
func (c *conn) Write(data []byte) (written int, err error) {
	s := c.listener.server
	for written < len(data) && err == nil {
		var n int
		_ = c.SetWriteDeadline(time.Now().Add(s.options.Limits.Stall))
		n, err = c.Conn.Write(data[written:min(written+writePartBytes, len(data))])
		written += n
		c.written.Add(int64(n))
	}
	s.metrics.sent.Add(float64(written))
	return written, err
}

func (c *conn) Close() error {
	c.closed.Do(func() {
		c.dropAnswers()
		c.listener.mu.Lock()
		defer c.listener.mu.Unlock()
		delete(c.listener.conns, c)
		c.listener.server.metrics.connections.Dec()
	})
	return c.Conn.Close()
}
