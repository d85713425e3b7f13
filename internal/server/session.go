package server

import (
	"container/list"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"

	"github.com/pcgd/pcgd/internal/printable"
)

// session is one player's way into one match. The server's mu guards it.
type session struct {
	match    *match
	id       string
	player   string
	platform *matchv1.Platform

	stage    matchv1.Stage
	reason   string
	reached  []*matchv1.Timing
	reported []*matchv1.Timing

	acknowledged uint32 // the highest sequence
	verdict      matchv1.Verdict
	wrongLayouts int
	rounds       int // of repair
	repaired     uint32
	downloading  bool                  // it said so, and may fetch any page
	allowances   map[string]*allowance // by output, from the last verdict

	joined   time.Time
	heard    time.Time
	streams  int
	attended bool
	place    *list.Element // among the sessions that are over
}

func (c *session) over() bool { return c.stage >= matchv1.Stage_STAGE_REFUSED }

func (c *session) view() *matchv1.Session {
	return &matchv1.Session{
		Player: c.player, Match: c.match.ID, Stage: c.stage, Admitted: c.stage == matchv1.Stage_STAGE_READY, Reason: c.reason,
		Platform: c.platform, PagesRepaired: c.repaired, Reached: slices.Clip(c.reached), Reported: slices.Clip(c.reported),
	}
}

// StageName gives a stage as people read it, such as "ready".
func StageName(stage matchv1.Stage) string {
	return strings.ToLower(strings.TrimPrefix(stage.String(), "STAGE_"))
}

// advance moves a session forward, and never back.
func (s *Server) advance(c *session, stage matchv1.Stage) {
	if stage <= c.stage || c.over() {
		return
	}
	elapsed := s.options.Now().Sub(c.joined)
	c.stage, c.reached = stage, append(c.reached, timing(StageName(stage), elapsed))
	c.match.watchers.notify(c.player)
	s.metrics.stages.WithLabelValues(StageName(stage)).Inc()
	if stage >= matchv1.Stage_STAGE_VERIFIED {
		c.allowances, c.downloading = nil, false
	}
	level := zerolog.DebugLevel
	switch stage {
	case matchv1.Stage_STAGE_READY:
		s.metrics.joinSeconds.Observe(elapsed.Seconds())
		level = zerolog.InfoLevel
	case matchv1.Stage_STAGE_VERIFIED, matchv1.Stage_STAGE_LEFT:
		level = zerolog.InfoLevel
	case matchv1.Stage_STAGE_REFUSED:
		level = zerolog.WarnLevel
	}
	event := c.match.log.WithLevel(level).Str("player", c.player)
	if c.reason != "" {
		event.Str("reason", c.reason)
	}
	if c.repaired > 0 {
		event.Uint32("repaired", c.repaired).Str("platform", c.platform.GetOs()+"/"+c.platform.GetArch())
	}
	if len(c.reported) > 0 {
		event.Dict("client_ms", timingsDict(event, c.reported))
	}
	event.Dict("reached_ms", timingsDict(event, c.reached[1:])).Msgf("player %s", StageName(stage))
}

// finish ends a session, at REFUSED or LEFT.
func (s *Server) finish(c *session, stage matchv1.Stage, reason string) {
	if c.over() {
		return
	}
	c.reason, c.heard = reason, s.options.Now()
	s.advance(c, stage)
	c.place = s.sessions.over.PushBack(c)
}

// refuse takes a cause from a fixed few, for the metrics.
func (s *Server) refuse(c *session, cause, reason string) matchv1.Verdict {
	s.metrics.refusals.WithLabelValues(cause).Inc()
	s.finish(c, matchv1.Stage_STAGE_REFUSED, reason)
	return matchv1.Verdict_VERDICT_REFUSED
}

// addTimings replaces those of the same name, so that a repeated report changes nothing.
func (c *session) addTimings(timings []*matchv1.Timing) {
	c.reported = slices.Clone(c.reported) // views share the old list
	for _, t := range timings[:min(len(timings), maxTimings)] {
		t = &matchv1.Timing{Name: printable.Line(t.GetName(), maxNameBytes), Ms: t.GetMs()}
		if i := slices.IndexFunc(c.reported, func(old *matchv1.Timing) bool { return old.GetName() == t.GetName() }); i >= 0 {
			c.reported[i] = t
		} else if len(c.reported) < maxTimings {
			c.reported = append(c.reported, t)
		}
	}
}

func timing(name string, d time.Duration) *matchv1.Timing {
	return &matchv1.Timing{Name: name, Ms: uint32(min(max(d.Milliseconds(), 0), math.MaxUint32))}
}

func timingsDict(parent *zerolog.Event, timings []*matchv1.Timing) *zerolog.Event {
	dict := parent.CreateDict()
	for _, t := range timings {
		dict.Uint32(t.GetName(), t.GetMs())
	}
	return dict
}

func logTimings(event *zerolog.Event, timings []*matchv1.Timing) *zerolog.Event {
	return event.Dict("ms", timingsDict(event, timings))
}
