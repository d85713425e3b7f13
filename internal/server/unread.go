package server

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// unread bounds the answers that wait for their callers. gRPC queues the answer to a call whole, however
// little of it the caller takes, and says that it has gone only by freeing its buffer.
type unread struct {
	mu    sync.Mutex // also guards each connection's held and answers
	bytes int64
}

// answer is a response that is counted until it is sent, or its connection closes.
type answer struct {
	proto.Message
	conn  *conn
	bytes int64
	timer *time.Timer
}

// hold returns nil for a response that is too small to count, or is for the gateway, which counts its own.
func (s *Server) hold(ctx context.Context, message proto.Message, bytes int) (*answer, error) {
	c := connOf(ctx)
	if c == nil || bytes <= smallAnswerBytes {
		return nil, nil
	}
	a := &answer{Message: message, conn: c, bytes: int64(bytes)}
	s.unread.mu.Lock()
	defer s.unread.mu.Unlock()
	switch {
	case c.answers == nil:
		return nil, status.Error(codes.Canceled, "the connection has closed")
	case c.held+a.bytes > ownUnreadBytes && s.unread.bytes+a.bytes > s.options.Limits.UnreadBytes:
		s.metrics.limited.WithLabelValues("unread").Inc()
		return nil, status.Error(codes.ResourceExhausted, "the server is busy sending other large answers; try again")
	}
	c.answers[a], c.held, s.unread.bytes = struct{}{}, c.held+a.bytes, s.unread.bytes+a.bytes
	return a, nil
}

// release may be called more than once, and on nil.
func (a *answer) release() {
	if a == nil {
		return
	}
	u := &a.conn.listener.server.unread
	u.mu.Lock()
	defer u.mu.Unlock()
	a.drop(u)
}

func (a *answer) drop(u *unread) {
	if _, ok := a.conn.answers[a]; !ok {
		return
	}
	delete(a.conn.answers, a)
	a.conn.held, u.bytes = a.conn.held-a.bytes, u.bytes-a.bytes
	if a.timer != nil {
		a.timer.Stop()
	}
}

// dropAnswers is needed because gRPC leaves a closed connection's buffers to the collector.
func (c *conn) dropAnswers() {
	u := &c.listener.server.unread
	u.mu.Lock()
	defer u.mu.Unlock()
	for a := range c.answers {
		a.drop(u)
	}
	c.answers = nil
}

// watch closes the connection if its caller stops reading, since nothing else takes an answer back.
func (a *answer) watch() {
	s, before := a.conn.listener.server, a.conn.written.Load()
	s.unread.mu.Lock()
	defer s.unread.mu.Unlock()
	if _, ok := a.conn.answers[a]; !ok {
		return
	}
	a.timer = time.AfterFunc(s.options.Limits.Stall, func() {
		if a.conn.written.Load()-before >= min(a.bytes, writePartBytes) {
			a.watch()
			return
		}
		s.metrics.limited.WithLabelValues("stall").Inc()
		_ = a.conn.Close()
	})
}

// Get and Put make an answer the pool of its own buffer.
func (a *answer) Get(length int) *[]byte { return new(make([]byte, length)) }
func (a *answer) Put(*[]byte)            { a.release() }

// answerCodec is protobuf's codec, for answers as well.
type answerCodec struct{ encoding.CodecV2 }

func countAnswers() grpc.ServerOption {
	return grpc.ForceServerCodecV2(answerCodec{encoding.GetCodecV2("proto")})
}

func (c answerCodec) Marshal(v any) (mem.BufferSlice, error) {
	a, ok := v.(*answer)
	if !ok {
		return c.CodecV2.Marshal(v)
	}
	data, err := proto.Marshal(a.Message)
	if a.Message = nil; err != nil {
		a.release()
		return nil, err
	}
	a.watch()
	return mem.BufferSlice{mem.NewBuffer(&data, a)}, nil
}
