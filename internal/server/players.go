package server

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/printable"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// players is the match service.
type players struct {
	matchv1.UnimplementedMatchServiceServer
	*Server
}

var sessionPattern = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// inMatch runs f on a match that is ready, with mu held.
func (s *Server) inMatch(ctx context.Context, id string, f func(caller, *match) error) error {
	who, err := s.identify(ctx)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m, err := s.reach(who, id)
	if err == nil {
		err = m.joinable()
	}
	if err != nil {
		return err
	}
	return f(who, m)
}

type sessionRequest interface {
	GetMatch() string
	GetSession() string
	GetGeneration() uint64
}

// inSession is inMatch for a call within a session.
func (s *Server) inSession(ctx context.Context, request sessionRequest, f func(*session) error) error {
	return s.inMatch(ctx, request.GetMatch(), func(who caller, m *match) error {
		c := m.sessions[request.GetSession()]
		switch {
		case request.GetGeneration() != m.Generation:
			return status.Errorf(codes.FailedPrecondition, "the call is for generation %d of match %q, which is now of generation %d; start a new join", request.GetGeneration(), m.ID, m.Generation)
		case c == nil:
			return status.Error(codes.Aborted, "the server does not know this session; join again")
		}
		if err := s.hear(who, c); err != nil {
			return err
		}
		return f(c)
	})
}

// hear notes a call, if it is from the session's own player.
func (s *Server) hear(who caller, c *session) error {
	if who.player != "" && who.player != c.player {
		return status.Error(codes.PermissionDenied, "the session is another player's")
	}
	if !c.over() {
		c.heard = s.options.Now()
	}
	return nil
}

func checkPlayer(id string) error {
	if id == "" || printable.Line(id, maxPlayerBytes) != id {
		return status.Errorf(codes.InvalidArgument, "%.80q is not a player id; use 1 to %d bytes, with no control characters", id, maxPlayerBytes)
	}
	return nil
}

func versionMismatch(request *matchv1.JoinRequest) string {
	const format = "version mismatch: the client speaks %s version %v, and the server %d; use releases that share one"
	switch protocols, numerics := request.GetProtocols(), request.GetNumerics(); {
	case !slices.Contains(protocols, publish.Protocol):
		return fmt.Sprintf(format, "protocol", protocols[:min(len(protocols), maxVersions)], publish.Protocol)
	case !slices.Contains(numerics, digest.Generation):
		return fmt.Sprintf(format, "numerics", numerics[:min(len(numerics), maxVersions)], digest.Generation)
	}
	return ""
}

func (s players) Join(ctx context.Context, request *matchv1.JoinRequest) (response *matchv1.JoinResponse, err error) {
	err = s.inMatch(ctx, request.GetMatch(), func(who caller, m *match) (err error) {
		c := m.sessions[request.GetSession()]
		fresh := c == nil
		if fresh {
			c, err = s.open(who, m, request)
		} else {
			err = s.hear(who, c)
		}
		if err != nil {
			return err
		}
		if reason := versionMismatch(request); reason != "" {
			if fresh {
				s.refuse(c, "version", reason)
			}
			return status.Error(codes.FailedPrecondition, reason)
		}
		response = &matchv1.JoinResponse{Description: m.world.Descriptor, Session: c.view()}
		return nil
	})
	return response, err
}

func (s *Server) open(who caller, m *match, request *matchv1.JoinRequest) (*session, error) {
	id := request.GetSession()
	if !sessionPattern.MatchString(id) {
		return nil, status.Errorf(codes.InvalidArgument, "%.80q is not a session; pick 32 random hex digits", id)
	}
	player := cmp.Or(who.player, request.GetPlayer(), id)
	if err := checkPlayer(player); err != nil {
		return nil, err
	}
	if s.draining {
		return nil, errClosing
	}
	if earlier := m.players[player]; earlier != nil {
		s.finish(earlier, matchv1.Stage_STAGE_LEFT, "the player has joined again")
	}
	if limit := s.options.Limits.Sessions; !s.sessions.makeRoom(limit) {
		s.metrics.limited.WithLabelValues("sessions").Inc()
		return nil, status.Errorf(codes.ResourceExhausted, "the server has its limit of %d sessions; try again, or raise --max-sessions", limit)
	}
	p, now := request.GetPlatform(), s.options.Now()
	c := &session{match: m, id: id, player: player, joined: now, heard: now, platform: &matchv1.Platform{
		Os: printable.Line(p.GetOs(), maxNameBytes), Arch: printable.Line(p.GetArch(), maxNameBytes),
		Simd: printable.Line(p.GetSimd(), maxNameBytes), Release: printable.Line(p.GetRelease(), maxNameBytes),
	}}
	m.sessions[id], m.players[player] = c, c
	s.sessions.count++
	s.metrics.joins.WithLabelValues(m.label()).Inc()
	s.advance(c, matchv1.Stage_STAGE_JOINED)
	return c, nil
}

func (s players) Describe(ctx context.Context, request *matchv1.DescribeRequest) (response *matchv1.DescribeResponse, err error) {
	err = s.inMatch(ctx, request.GetMatch(), func(_ caller, m *match) error {
		response = &matchv1.DescribeResponse{Description: m.world.Descriptor}
		return nil
	})
	return response, err
}

func (s players) Acknowledge(ctx context.Context, request *matchv1.AcknowledgeRequest) (response *matchv1.AcknowledgeResponse, err error) {
	err = s.inSession(ctx, request, func(c *session) error {
		if request.GetSequence() == 0 {
			return status.Error(codes.InvalidArgument, "count a session's acknowledgements from 1")
		}
		if request.GetSequence() > c.acknowledged && !c.over() {
			verdict, err := s.judge(c, request)
			if err != nil {
				return err
			}
			c.acknowledged, c.verdict = request.GetSequence(), verdict
		}
		response = &matchv1.AcknowledgeResponse{Verdict: c.verdict, Sequence: c.acknowledged, Session: c.view()}
		if c.over() {
			response.Verdict, response.Sequence = matchv1.Verdict_VERDICT_REFUSED, max(c.acknowledged, request.GetSequence())
		}
		return nil
	})
	return response, err
}

func (s players) Report(ctx context.Context, request *matchv1.ReportRequest) (response *matchv1.ReportResponse, err error) {
	err = s.inSession(ctx, request, func(c *session) error {
		if err := s.report(c, request); err != nil {
			return err
		}
		response = &matchv1.ReportResponse{Session: c.view()}
		return nil
	})
	return response, err
}

func (s *Server) report(c *session, request *matchv1.ReportRequest) error {
	stage := request.GetStage()
	switch {
	case stage <= matchv1.Stage_STAGE_UNSPECIFIED || stage > matchv1.Stage_STAGE_LEFT || stage == matchv1.Stage_STAGE_VERIFIED:
		return status.Errorf(codes.InvalidArgument, "%v cannot be reported; name another stage, and acknowledge the digests to be verified", stage)
	case c.over():
		return nil
	case stage > matchv1.Stage_STAGE_VERIFIED && stage <= matchv1.Stage_STAGE_READY && c.stage < matchv1.Stage_STAGE_VERIFIED:
		return status.Errorf(codes.FailedPrecondition, "a session that is %s cannot be %s; acknowledge the right digests first", StageName(c.stage), StageName(stage))
	}
	if stage < c.stage {
		return nil
	}
	c.addTimings(request.GetTimings())
	c.match.watchers.notify(c.player)
	switch reason := printable.Line(request.GetReason(), maxReasonBytes); stage {
	case matchv1.Stage_STAGE_REFUSED:
		s.refuse(c, "client", reason)
	case matchv1.Stage_STAGE_LEFT:
		s.finish(c, stage, reason)
	default:
		c.downloading = c.downloading || stage == matchv1.Stage_STAGE_DOWNLOADING
		s.advance(c, stage)
	}
	return nil
}

// beginStream keeps a session from expiring, and its world from being removed. It is called with mu held.
func (s *Server) beginStream(c *session) error {
	if c.streams >= maxSessionStreams {
		s.metrics.limited.WithLabelValues("streams").Inc()
		return status.Errorf(codes.ResourceExhausted, "the session has its limit of %d open streams; end one first", maxSessionStreams)
	}
	c.streams++
	c.match.users++
	return nil
}

func (s *Server) endStream(c *session) {
	s.locked(func() {
		c.streams--
		_ = s.hear(caller{}, c)
	})
	s.release(c.match)
}

func (s players) Attend(request *matchv1.AttendRequest, stream grpc.ServerStreamingServer[matchv1.AttendResponse]) error {
	var c *session
	err := s.inSession(stream.Context(), request, func(found *session) error {
		c, found.attended = found, true
		return s.beginStream(c)
	})
	if err != nil {
		return err
	}
	defer s.endStream(c)
	return watch(stream.Context(), s.Server, c.match, c.player, func() (*matchv1.AttendResponse, bool) {
		return &matchv1.AttendResponse{Session: c.view()}, c.over()
	}, stream.Send)
}
