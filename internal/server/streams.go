package server

import (
	"context"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/streamapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

// Streams is as Matches, for tiles that are generated on demand.
func (s *Server) Streams() matchv1.StreamServiceServer { return s.streamService }

func (s *Server) findStream(ctx context.Context, id string) (found streamapi.Match, release func(), err error) {
	err = s.inMatch(ctx, id, func(who caller, m *match) error {
		m.users++
		release = func() { s.release(m) }
		found = streamapi.Match{
			Generation: m.Generation, Player: who.player, Hidden: m.hidden, Log: m.log,
			Equip: func() (*stagegraph.Recipe, engine.Options, func(), error) { return s.equip(s.closed, m) },
		}
		return nil
	})
	return found, release, err
}

// equip returns a match's recipe and what runs it. Unless it fails, the caller calls release.
func (s *Server) equip(ctx context.Context, m *match) (recipe *stagegraph.Recipe, options engine.Options, release func(), err error) {
	if recipe, err = s.store.recipe(m.Source, m.Seed); err != nil {
		return nil, options, nil, err
	}
	if options, release, err = s.options.Engine(ctx, recipe.Plan); err != nil {
		return nil, options, nil, err
	}
	// A program may have been replaced since the recipe was checked.
	if err = checkPlugins(m.Source, options.Plugins); err != nil {
		release()
	}
	return recipe, options, release, err
}
