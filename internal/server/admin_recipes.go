package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/lock"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

// readFrozen checks a request against its own lock.
func readFrozen(request *matchv1.AddRecipeRequest) (*source, *lock.Lock, error) {
	frozen, err := lock.Parse("the lock", []byte(request.GetLock()))
	if err != nil {
		return nil, nil, err
	}
	plan, err := stagegraph.Decode(request.GetPlan())
	if err != nil {
		return nil, nil, err
	}
	if changes := frozen.Changes(plan, nil); changes != nil {
		return nil, nil, fmt.Errorf("the plan contradicts its lock: %.400s; send the plan that was frozen", changes[0])
	}
	name := cmp.Or(request.GetRecipe(), frozen.Recipe)
	names := []string{name}
	for i := range plan.Stages {
		plan.Stages[i].Label = frozen.Stages[i].Name
		names = append(names, plan.Stages[i].Label)
	}
	for _, text := range names {
		if text == "" || len(text) > dsl.MaxNameBytes || strings.ContainsFunc(text, unicode.IsControl) {
			return nil, nil, fmt.Errorf("%.80q cannot name a recipe or a stage; use 1 to %d bytes, with no control characters", text, dsl.MaxNameBytes)
		}
	}
	src := sourceOf(name, plan)
	src.Plugins, src.Volume = frozen.Plugins, frozen.Volume()
	return src, frozen, nil
}

// changeShelf stores a change, and returns the version that it was about. It is called with changing held.
func (s *Server) changeShelf(who caller, did string, change func(*shelf) (*version, error)) (*matchv1.RecipeVersion, error) {
	sh := slices.Clone(s.recipes)
	v, err := change(&sh)
	if err != nil {
		return nil, err
	}
	changed := *v
	sh.tidy()
	if err := s.store.putShelf(sh); err != nil {
		return nil, status.Error(codes.Internal, err.Error())
	}
	s.locked(func() { s.recipes = sh })
	s.sweepAssets()
	s.options.Log.Info().Stringer("recipe", &changed).Stringer("source", changed.Digest).Msg(did)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.recipeView(&changed, who), nil
}

// recipeView is called with mu held.
func (s *Server) recipeView(v *version, who caller) *matchv1.RecipeVersion {
	unnamed := s.recipes.unnamed()
	view := &matchv1.RecipeVersion{
		Recipe: v.Source.Name, Version: v.Source.Version, Source: v.Digest.String(), Frozen: v.Frozen, Default: v.Default, Retired: v.Retired,
		ServerDefault: v.Default && unnamed != nil && unnamed.Source.Name == v.Source.Name, Added: stamp(v.Added),
	}
	for _, m := range s.matches {
		if m.Source.Name == v.Source.Name && (who.admin || !m.hidden) && m.sourceDigest == v.Digest {
			view.Matches++
		}
	}
	return view
}

func (s admin) AddRecipe(ctx context.Context, request *matchv1.AddRecipeRequest) (*matchv1.AddRecipeResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	src, frozen, err := readFrozen(request)
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	if err := s.canBuild(ctx, src); err != nil {
		return nil, err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	added := version{Source: src, Digest: frozen.Source, Added: s.options.Now().UTC(), Frozen: true}
	if _, err := new(slices.Clone(s.recipes)).place(added); err != nil { // before any asset is sent for nothing
		return nil, err
	}
	response := &matchv1.AddRecipeResponse{PieceBytes: uint32(min(s.options.Limits.MessageBytes/2, maxPieceBytes))}
	if src.Assets, response.MissingAssets, err = s.gather(frozen.Assets); err != nil || response.MissingAssets != nil {
		return response, err
	}
	response.Recipe, err = s.changeShelf(who, "added", func(sh *shelf) (*version, error) {
		v, err := sh.place(added)
		if err != nil {
			return nil, err
		}
		if v.Retired = false; request.GetDefault() || sh.defaultOf(src.Name) == nil {
			sh.makeDefault(v, request.GetDefault())
		}
		return v, nil
	})
	return response, err
}

func (s admin) ListRecipes(ctx context.Context, _ *matchv1.ListRecipesRequest) (*matchv1.ListRecipesResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	response := &matchv1.ListRecipesResponse{}
	for i := range s.recipes {
		response.Recipes = append(response.Recipes, s.recipeView(&s.recipes[i], who))
	}
	return response, nil
}

func (s admin) SetDefaultRecipe(ctx context.Context, request *matchv1.SetDefaultRecipeRequest) (*matchv1.SetDefaultRecipeResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	// The plugins are started without a lock held, and the version is then looked up again.
	var checked *version
	if s.locked(func() { checked, err = s.recipes.usable(request.GetRecipe(), request.GetVersion()) }); err == nil {
		err = s.canBuild(ctx, checked.Source)
	}
	if err != nil {
		return nil, err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	view, err := s.changeShelf(who, "made the default", func(sh *shelf) (*version, error) {
		v, err := sh.usable(checked.Source.Name, checked.Source.Version)
		if err == nil {
			sh.makeDefault(v, true)
		}
		return v, err
	})
	return &matchv1.SetDefaultRecipeResponse{Recipe: view}, err
}

func (s admin) RetireRecipe(ctx context.Context, request *matchv1.RetireRecipeRequest) (*matchv1.RetireRecipeResponse, error) {
	who, err := s.operator(ctx)
	if err != nil {
		return nil, err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	view, err := s.changeShelf(who, "retired", func(sh *shelf) (*version, error) {
		v, err := sh.find(request.GetRecipe(), request.GetVersion())
		if err != nil {
			return nil, err
		}
		// Promoting another unasked could release one that is only staged.
		if live := sh.live(v.Source.Name); v.Default && len(live) > 1 {
			return nil, status.Errorf(codes.FailedPrecondition, "%v is the default; first choose another of %s with pcgd recipe default", v, strings.Join(live, ", "))
		}
		v.Retired, v.Default, v.Chosen = true, false, false
		return v, nil
	})
	return &matchv1.RetireRecipeResponse{Recipe: view}, err
}
