package server

import (
	"context"
	"runtime/debug"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

var errClosing = status.Error(codes.Unavailable, "the server is shutting down; try again")

// recovered is deferred, so that a panic fails one call or one build rather than every match.
func (s *Server) recovered(where string, err *error) {
	if cause := recover(); cause != nil {
		s.options.Log.Error().Str("in", where).Str("stack", string(debug.Stack())).Msgf("panic: %v", cause)
		*err = status.Error(codes.Internal, "the server failed; its log has the cause")
	}
}

func (s *Server) guardCall(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (response any, err error) {
	defer func() { s.metrics.called(info.FullMethod, err) }()
	defer s.recovered(info.FullMethod, &err)
	var who caller
	if strings.HasPrefix(info.FullMethod, "/"+matchv1.StreamService_ServiceDesc.ServiceName) ||
		strings.HasPrefix(info.FullMethod, "/"+matchv1.WorldService_ServiceDesc.ServiceName) || strings.HasPrefix(info.FullMethod, "/"+matchv1.GroundService_ServiceDesc.ServiceName) ||
		strings.HasPrefix(info.FullMethod, "/"+matchv1.VolumeService_ServiceDesc.ServiceName) {
		who, _ = s.identify(ctx) // the handler refuses a bad token
	}
	response, err = handler(ctx, request)
	message, ok := response.(proto.Message)
	if !ok || err != nil {
		return response, err
	}
	bytes := proto.Size(message)
	held, err := s.hold(ctx, message, bytes)
	if err != nil {
		return nil, err
	}
	// Otherwise a player could take pages from the world service faster than the repair rate.
	if who.player != "" {
		if err := s.pace(ctx, rateKey{who.generation, who.player}, bytes); err != nil {
			held.release()
			return nil, err
		}
	}
	if held != nil {
		return held, nil
	}
	return response, nil
}

// guardStream runs the handler aside. A send that waits for its reader can be ended only by returning.
func (s *Server) guardStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) (err error) {
	defer func() { s.metrics.called(info.FullMethod, err) }()
	watched := &watchedStream{ServerStream: stream, stall: s.options.Limits.Stall, timer: time.NewTimer(time.Hour)}
	watched.timer.Stop()
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer s.recovered(info.FullMethod, &err)
		err = handler(service, watched)
	}()
	closing := s.closing.Done()
	if info.FullMethod == matchv1.MatchService_FetchPages_FullMethodName || info.FullMethod == matchv1.EditService_FetchEdits_FullMethodName {
		closing = nil // it ends by itself, so a drain lets it
	}
	select {
	case err := <-done:
		return err
	case <-closing:
		return errClosing
	case <-watched.timer.C:
		s.metrics.limited.WithLabelValues("stall").Inc()
		return status.Errorf(codes.Unavailable, "the stream went unread for %v; call again", watched.stall)
	}
}

type watchedStream struct {
	grpc.ServerStream
	stall time.Duration
	timer *time.Timer
}

func (w *watchedStream) SendMsg(message any) error {
	w.timer.Reset(w.stall)
	defer w.timer.Stop()
	return w.ServerStream.SendMsg(message)
}
