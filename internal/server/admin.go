package server

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// admin is the admin service.
type admin struct {
	matchv1.UnimplementedAdminServiceServer
	*Server
}

// view is called with mu held.
func (s *Server) view(m *match, who caller) *matchv1.Match {
	v := &matchv1.Match{
		Match: m.ID, Generation: m.Generation, State: m.state, SeedChosenBy: m.ChosenBy, Hidden: m.hidden, Start: m == s.first, Created: stamp(m.Created),
		Recipe: m.Source.Name, RecipeVersion: m.Source.Version, Seed: new(m.Seed), Timings: m.timings,
	}
	switch m.state {
	case matchv1.MatchState_MATCH_STATE_QUEUED:
		if v.BuildsAhead = uint32(max(slices.Index(s.queue, m), 0)); s.building != nil {
			v.BuildsAhead++
		}
	case matchv1.MatchState_MATCH_STATE_BUILDING:
		v.Permille, v.Running = m.progress.summary()
	}
	if m.world != nil {
		v.Permille, v.Digests = 1000, m.world.Descriptor.GetDigests()
	}
	if m.Outcome != nil {
		for _, a := range m.Outcome.Rejected {
			v.Rejected = append(v.Rejected, &matchv1.Attempt{Seed: a.Seed, Stage: a.Stage, Reason: a.Reason})
		}
	}
	if m.failure != nil {
		v.Error = m.failure.Error()
	}
	for _, c := range m.players {
		if !c.over() {
			v.Sessions++
		}
		if c.stage == matchv1.Stage_STAGE_READY {
			v.Admitted++
		}
	}
	if m.hidden && !who.admin {
		v.Recipe, v.RecipeVersion, v.Seed, v.Running, v.Rejected, v.Timings = "", 0, nil, nil, nil, nil
		if m.failure != nil {
			v.Error = "the match is hidden, so only the server's log has the cause"
		}
	}
	return v
}

// manage runs f on a match for an operator, with mu held.
func (s *Server) manage(ctx context.Context, id string, f func(caller, *match) error) error {
	who, err := s.operator(ctx)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m, err := s.reach(who, id)
	if err != nil {
		return err
	}
	return f(who, m)
}

// find is manage for a caller that goes on without the lock.
func (s *Server) find(ctx context.Context, id string) (who caller, m *match, err error) {
	err = s.manage(ctx, id, func(c caller, found *match) error {
		who, m = c, found
		return nil
	})
	return who, m, err
}

func (s admin) CreateMatch(ctx context.Context, request *matchv1.CreateMatchRequest) (*matchv1.CreateMatchResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	m, err := s.create(request)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return &matchv1.CreateMatchResponse{Match: s.view(m, who)}, nil
}

func (s admin) ListMatches(ctx context.Context, _ *matchv1.ListMatchesRequest) (*matchv1.ListMatchesResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	response := &matchv1.ListMatchesResponse{Recipes: s.recipes.names()}
	for _, m := range slices.SortedFunc(maps.Values(s.matches), func(a, b *match) int { return oldestFirst(&a.record, &b.record) }) {
		response.Matches = append(response.Matches, s.view(m, who))
	}
	return response, nil
}

func (s admin) GetMatch(ctx context.Context, request *matchv1.GetMatchRequest) (response *matchv1.GetMatchResponse, err error) {
	err = s.manage(ctx, request.GetMatch(), func(who caller, m *match) error {
		response = &matchv1.GetMatchResponse{Match: s.view(m, who)}
		return nil
	})
	return response, err
}

func (s admin) WatchMatch(request *matchv1.WatchMatchRequest, stream grpc.ServerStreamingServer[matchv1.WatchMatchResponse]) error {
	who, m, err := s.find(stream.Context(), request.GetMatch())
	if err != nil {
		return err
	}
	return watch(stream.Context(), s.Server, m, wholeMatch, func() (*matchv1.WatchMatchResponse, bool) {
		return &matchv1.WatchMatchResponse{Match: s.view(m, who)}, !m.pending()
	}, stream.Send)
}

func (s admin) EndMatch(ctx context.Context, request *matchv1.EndMatchRequest) (*matchv1.EndMatchResponse, error) {
	if _, err := s.operator(ctx); err != nil {
		return nil, err
	}
	if request.GetMatch() == "" {
		return nil, status.Error(codes.InvalidArgument, "name the match to end")
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	who, m, err := s.find(ctx, request.GetMatch())
	if err != nil {
		return nil, err
	}
	if err := s.end(m); err != nil {
		return nil, status.Error(codes.Internal, err.Error())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return &matchv1.EndMatchResponse{Match: s.view(m, who)}, nil
}

func (s admin) CreateToken(ctx context.Context, request *matchv1.CreateTokenRequest) (*matchv1.CreateTokenResponse, error) {
	_, m, err := s.find(ctx, request.GetMatch())
	if err = cmp.Or(err, checkPlayer(request.GetPlayer())); err != nil {
		return nil, err
	}
	life := cmp.Or(time.Duration(request.GetTtlSeconds())*time.Second, DefaultTokenLife)
	if life > MaxTokenLife {
		return nil, status.Errorf(codes.InvalidArgument, "a token lasts at most %d seconds, which is 30 days", MaxTokenLife/time.Second)
	}
	// Rounding up gives it at least the life that was asked for.
	expires := s.options.Now().Add(life + time.Second - 1).Truncate(time.Second)
	return &matchv1.CreateTokenResponse{
		Token:   s.tokens.mint(grant{m.ID, m.Generation, request.GetPlayer(), expires.Unix()}),
		Expires: stamp(expires), Match: m.ID, Player: request.GetPlayer(), Key: s.Key(),
	}, nil
}

func (s admin) ListPlayers(ctx context.Context, request *matchv1.ListPlayersRequest) (response *matchv1.ListPlayersResponse, err error) {
	err = s.manage(ctx, request.GetMatch(), func(_ caller, m *match) error {
		response = &matchv1.ListPlayersResponse{}
		for _, player := range slices.Sorted(maps.Keys(m.players)) {
			response.Sessions = append(response.Sessions, m.players[player].view())
		}
		return nil
	})
	return response, err
}

func (s admin) GetPlayer(ctx context.Context, request *matchv1.GetPlayerRequest) (response *matchv1.GetPlayerResponse, err error) {
	err = s.manage(ctx, request.GetMatch(), func(_ caller, m *match) error {
		c := m.players[request.GetPlayer()]
		if c == nil {
			return status.Errorf(codes.NotFound, "player %.80q has no session in match %q", request.GetPlayer(), m.ID)
		}
		response = &matchv1.GetPlayerResponse{Session: c.view()}
		return nil
	})
	return response, err
}

func (s admin) WatchPlayer(request *matchv1.WatchPlayerRequest, stream grpc.ServerStreamingServer[matchv1.WatchPlayerResponse]) error {
	player := request.GetPlayer()
	_, m, err := s.find(stream.Context(), request.GetMatch())
	if err = cmp.Or(err, checkPlayer(player)); err != nil {
		return err
	}
	var latest *session // kept, so that its end is sent even if it is forgotten at once
	return watch(stream.Context(), s.Server, m, player, func() (*matchv1.WatchPlayerResponse, bool) {
		if latest = cmp.Or(m.players[player], latest); latest == nil {
			return &matchv1.WatchPlayerResponse{Session: &matchv1.Session{Player: player, Match: m.ID}}, m.ended()
		}
		return &matchv1.WatchPlayerResponse{Session: latest.view()}, m.ended()
	}, stream.Send)
}
