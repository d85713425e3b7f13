package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

func builtIn(context.Context, *stagegraph.Plan) ([]engine.Plugin, error) { return pcgd.Plugins(), nil }

func plain(err error) error { return errors.New(status.Convert(err).Message()) }

// addRecipes joins the command line's recipes to the stored ones. One that was not on the command line
// last time becomes its recipe's default; otherwise what an operator has chosen stands.
func (s *Server) addRecipes(recipes []*stagegraph.Recipe) error {
	stored, err := s.store.shelf()
	if err != nil {
		return err
	}
	var sh shelf
	for _, v := range stored {
		v.Given = v.Given && slices.ContainsFunc(recipes, func(r *stagegraph.Recipe) bool { return r.Name == v.Source.Name && r.Plan.SourceDigest() == v.Digest })
		if v.Frozen || v.Given {
			sh = append(sh, v)
		}
	}
	for i, r := range recipes {
		if slices.ContainsFunc(recipes[:i], func(other *stagegraph.Recipe) bool { return other.Name == r.Name }) {
			return fmt.Errorf("two recipes are named %q; give each its own name", r.Name)
		}
		src, err := s.store.keepSource(r.Name, r.Plan, r.Assets)
		if err != nil {
			return err
		}
		frozen := s.options.Locks[r.Name]
		if frozen != nil {
			src.Plugins, src.Volume = frozen.Plugins, frozen.Volume()
		}
		v, err := sh.place(version{Source: src, Digest: r.Plan.SourceDigest(), Added: s.options.Now().UTC(), Frozen: frozen != nil})
		if err != nil {
			return fmt.Errorf("%w, or use another --state", plain(err))
		}
		if v.Source.Plan == nil { // it was retired
			v.Source = src
		}
		if !v.Given && !v.Retired {
			sh.makeDefault(v, false)
		}
		v.Given = true
	}
	// The default may have been an unfrozen version, which has gone.
	sh.tidy()
	for i := range slices.Backward(sh) {
		if v := &sh[i]; !v.Retired && sh.defaultOf(v.Source.Name) == nil {
			v.Default = true
		}
	}
	s.recipes = sh
	return s.store.putShelf(sh)
}

// startSource returns what the start match is made from: the command line's version, so that a restart
// keeps its world, unless that is retired and has no start match to keep.
func (s *Server) startSource(name string) (*source, error) {
	if v := s.recipes.first(func(v *version) bool { return v.Given && v.Source.Name == name }); v != nil {
		for _, m := range s.matches {
			seed := *cmp.Or(s.options.Start.Seed, &m.Seed)
			if m.Started > 0 && m.Seed == seed && bytes.Equal(m.Source.Plan, v.Source.Plan) {
				return v.Source, nil
			}
		}
		if !v.Retired {
			return v.Source, nil
		}
		s.options.Log.Warn().Msgf("%v is retired, so the start match takes the default version", v)
	}
	v, err := s.recipes.forMatch(name, 0)
	if err != nil {
		return nil, fmt.Errorf("there can be no start match, so start with --no-match: %w", plain(err))
	}
	return v.Source, nil
}

// checkPlugins holds a frozen recipe's programs to its lock.
func checkPlugins(src *source, plugins []engine.Plugin) error {
	unlisted, err := lock.CheckPlugins(src.Plugins, plugins)
	if err == nil && unlisted != nil {
		err = errors.New(lock.Unlisted(unlisted))
	}
	return err
}

// canBuild returns why this server's plugins cannot build a source.
func (s *Server) canBuild(ctx context.Context, src *source) error {
	plan, err := stagegraph.Decode(src.Plan)
	var plugins []engine.Plugin
	if err == nil {
		plugins, err = s.options.Plugins(ctx, plan)
	}
	if err == nil {
		err = checkPlugins(src, plugins)
	}
	if err == nil {
		_, err = plan.Bind(engine.Catalog(plugins))
	}
	if err != nil {
		return status.Errorf(codes.FailedPrecondition, "the server cannot build %s@%d: %v", src.Name, src.Version, err)
	}
	return nil
}
