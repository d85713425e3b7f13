package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

var idPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// match is a record and all that lasts only as long as this server.
type match struct {
	record
	hidden bool // by its record, or by the server's options
	log    zerolog.Logger
	// sourceDigest ties it to a version on the shelf.
	sourceDigest digest.Digest

	state    matchv1.MatchState
	failure  error
	cancel   context.CancelFunc // of its build
	progress progress
	timings  []*matchv1.Timing
	world    *hosted  // once it is ready
	edits    *editing // once a call asks for them
	users    int      // calls that are reading its world

	sessions map[string]*session // by id
	players  map[string]*session // the latest of each
	watchers watchers
}

func (s *Server) newMatch(r record) *match {
	return &match{
		record: r, hidden: r.Hidden || s.options.Hide, log: s.options.Log.With().Str("match", r.ID).Logger(),
		sourceDigest: digest.Of(r.Source.Plan),
		state:        matchv1.MatchState_MATCH_STATE_QUEUED, sessions: map[string]*session{}, players: map[string]*session{}, watchers: watchers{},
	}
}

func (m *match) pending() bool { return m.state < matchv1.MatchState_MATCH_STATE_READY }
func (m *match) ended() bool   { return m.state == matchv1.MatchState_MATCH_STATE_ENDED }

// label is the match's recipe as the metrics name it, which players may be able to read.
func (m *match) label() string {
	if m.hidden {
		return "hidden"
	}
	return m.Source.Name
}

// joinable says why a player cannot have the match. It gives no cause of a failure, which could name the seed.
func (m *match) joinable() error {
	switch {
	case m.pending():
		return status.Errorf(codes.Unavailable, "match %q is not ready: its world is being built; try again", m.ID)
	case m.failure != nil:
		return status.Errorf(codes.FailedPrecondition, "match %q has failed; its operator can see why with pcgd match show", m.ID)
	}
	return nil
}

// newRecord is the one place where a seed is drawn.
func (s *Server) newRecord(id string, src *source, seed *uint64, chooser string, hidden bool) record {
	// A generation is random rather than counted, so that it differs even after the state is lost. JavaScript holds 53 bits.
	r := record{
		ID: id, Generation: random64()>>12 + 1, Created: s.options.Now().UTC(), Source: src,
		Seed: random64(), ChosenBy: byServer, Hidden: hidden || s.options.Hide,
	}
	if id == "" {
		r.ID = fmt.Sprintf("%012x", random64()>>16)
	}
	if seed != nil {
		r.Seed, r.ChosenBy = *seed, chooser
	}
	return r
}

// create queues a match, unless the same request has already made it.
func (s *Server) create(request *matchv1.CreateMatchRequest) (*match, error) {
	id := request.GetMatch()
	if id != "" && !idPattern.MatchString(id) {
		return nil, status.Errorf(codes.InvalidArgument, "%.80q is not a match id; use up to 64 letters, digits, '-' and '_', starting with a letter or a digit", id)
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	s.mu.Lock()
	existing, err := s.matches[id], s.room()
	s.mu.Unlock()
	if m := existing; m != nil {
		sameRecipe := (request.GetRecipe() == "" || request.GetRecipe() == m.Source.Name) &&
			(request.GetRecipeVersion() == 0 || request.GetRecipeVersion() == m.Source.Version)
		if !sameRecipe || request.Seed != nil && request.GetSeed() != m.Seed || (request.GetHidden() || s.options.Hide) != m.hidden {
			return nil, status.Errorf(codes.AlreadyExists, "match %q exists with another recipe, seed or hidden flag; end it, or use another id", id)
		}
		return m, nil
	}
	v, errRecipe := s.recipes.forMatch(request.GetRecipe(), request.GetRecipeVersion())
	if errRecipe != nil {
		return nil, errRecipe
	} else if err != nil {
		return nil, err
	}
	m, err := s.add(s.newRecord(id, v.Source, request.Seed, byRequest, request.GetHidden()))
	if err != nil {
		return nil, status.Error(codes.Internal, err.Error())
	}
	return m, nil
}

// room is called with mu held.
func (s *Server) room() error {
	switch limits := s.options.Limits; {
	case s.draining:
		return errClosing
	case len(s.matches) >= limits.Matches:
		s.metrics.limited.WithLabelValues("matches").Inc()
		return status.Errorf(codes.ResourceExhausted, "the server has its limit of %d matches; end one, or raise --max-matches", limits.Matches)
	case len(s.queue) >= limits.Queue:
		s.metrics.limited.WithLabelValues("queue").Inc()
		return status.Errorf(codes.ResourceExhausted, "the build queue is at its limit of %d; try again, or raise --max-queue", limits.Queue)
	}
	return nil
}

// add stores a record and queues its build. It is called with changing held.
func (s *Server) add(r record) (*match, error) {
	if err := s.store.put(r); err != nil {
		return nil, err
	}
	m := s.newMatch(r)
	m.log.Info().Str("recipe", r.Source.Name).Str("seed", fmt.Sprint(r.Seed)).Str("chosen_by", r.ChosenBy).Msgf("created, with a seed chosen by the %s", r.ChosenBy)
	if m.hidden && r.Seed < minSecretSeed {
		m.log.Warn().Msg("a player who has the recipe can find so small a seed from the recipe digest; let the server draw it")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.matches[m.ID], s.queue = m, append(s.queue, m)
	signal(s.wake)
	return m, nil
}

// end is called with changing held.
func (s *Server) end(m *match) error {
	if err := s.store.delete(m.ID); err != nil {
		return err
	}
	s.mu.Lock()
	delete(s.matches, m.ID)
	s.queue = slices.DeleteFunc(s.queue, func(other *match) bool { return other == m })
	if m.cancel != nil {
		m.cancel()
	}
	if m.edits != nil {
		m.edits.stop()
	}
	if s.start == m {
		s.start = nil
	}
	for _, table := range []map[string]*session{m.sessions, m.players} {
		for _, session := range table {
			s.finish(session, matchv1.Stage_STAGE_LEFT, "the match has ended")
			s.sessions.forget(session)
		}
	}
	s.setState(m, matchv1.MatchState_MATCH_STATE_ENDED)
	m.users++
	s.mu.Unlock()
	s.release(m)
	s.sweepAssets()
	m.log.Info().Msg("ended")
	return nil
}

// release undoes one count of m.users. The last user of a match that has ended removes its world and its edits.
func (s *Server) release(m *match) {
	s.mu.Lock()
	m.users--
	last := m.users == 0 && m.ended()
	s.mu.Unlock()
	if !last {
		return
	}
	s.streams.Drop(m.Generation)
	m.edits.close()
	_ = os.RemoveAll(s.store.editsDir(m.Generation))
	if m.world != nil {
		s.snapshots.drop(m.world.reader)
		_ = m.world.reader.Close()
	}
	_ = os.RemoveAll(s.store.worldDir(m.Generation))
}

// setState is called with mu held.
func (s *Server) setState(m *match, state matchv1.MatchState) {
	m.state = state
	m.watchers.notifyAll()
	for _, waiting := range s.queue {
		waiting.watchers.notify(wholeMatch)
	}
	s.updateHealth()
}

// AwaitStart waits for the start match, and returns it or the error that its build failed with.
func (s *Server) AwaitStart(ctx context.Context) (view *matchv1.Match, err error) {
	m := s.first
	if m == nil {
		return nil, errors.New("the server has no start match")
	}
	var failure error
	err = watch(ctx, s, m, wholeMatch, func() (*matchv1.Match, bool) {
		view, failure = s.view(m, caller{admin: true}), m.failure
		return view, !m.pending()
	}, func(*matchv1.Match) error { return nil })
	if err == nil {
		err = failure
	}
	if err == nil {
		err = s.startEdits()
	}
	return view, err
}
