package server

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/lock"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

// frozenAs gives a recipe a version and a lock. A server does not rebuild the fixtures, so they are made up.
func frozenAs(recipe *stagegraph.Recipe, version int) (*lock.Lock, *pb.AddRecipeRequest) {
	recipe.Plan.Version = version
	l := lock.New(recipe, nil)
	for seed := range uint64(lock.Fixtures) {
		l.Fixtures = append(l.Fixtures, lock.Fixture{Seed: seed, World: l.Source, Stages: map[string]digest.Digest{l.Stages[0].Name: l.Source}})
	}
	return l, &pb.AddRecipeRequest{Plan: recipe.Plan.Encode(), Lock: string(l.Encode())}
}

func TestAnAddedRecipeIsCheckedAgainstItsLock(t *testing.T) {
	r, ctx := serve(t, Options{Recipes: []*stagegraph.Recipe{}}), t.Context()
	_, request := frozenAs(hills(t, 33), 1)
	_, other := frozenAs(hills(t, 65), 1)
	fails(r.admin.AddRecipe(ctx, &pb.AddRecipeRequest{Plan: other.GetPlan(), Lock: request.GetLock()}))(t, codes.InvalidArgument, "contradicts its lock")
	fails(r.admin.AddRecipe(ctx, &pb.AddRecipeRequest{Plan: request.GetPlan()}))(t, codes.InvalidArgument, "the lock is damaged")
	fails(r.admin.AddRecipe(ctx, &pb.AddRecipeRequest{Lock: request.GetLock()}))(t, codes.InvalidArgument, "invalid plan")
	future := hills(t, 33)
	future.Plan.Stages[0].Uses.Version = 99
	_, unknown := frozenAs(future, 1)
	fails(r.admin.AddRecipe(ctx, unknown))(t, codes.FailedPrecondition, "macro/noise@99")
	for range 2 {
		if v := must(r.admin.AddRecipe(ctx, request))(t).GetRecipe(); !v.GetServerDefault() || !v.GetFrozen() {
			t.Fatal(v)
		}
	}
	must(r.admin.RetireRecipe(ctx, &pb.RetireRecipeRequest{Recipe: "hills"}))(t)
	fails(r.admin.AddRecipe(ctx, other))(t, codes.AlreadyExists, "raise recipe.version")
	fails(r.admin.CreateMatch(ctx, &pb.CreateMatchRequest{Recipe: "hills"}))(t, codes.FailedPrecondition, "retired")
	fails(r.admin.SetDefaultRecipe(ctx, &pb.SetDefaultRecipeRequest{Recipe: "hills", Version: 1}))(t, codes.FailedPrecondition, "retired")
	must(r.admin.AddRecipe(ctx, request))(t)
	if m := r.await(ctx, must(r.admin.CreateMatch(ctx, &pb.CreateMatchRequest{}))(t).GetMatch().GetMatch()); m.GetDigests().GetSource() != digest.Of(request.GetPlan()).String() {
		t.Fatal(m)
	}
}

func TestRecipesNeedTheAdminToken(t *testing.T) {
	r, ctx := serve(t, Options{Recipes: []*stagegraph.Recipe{}, AdminToken: adminToken}), t.Context()
	fails(r.admin.AddRecipe(ctx, &pb.AddRecipeRequest{}))(t, codes.Unauthenticated, "")
	fails(r.admin.PutAsset(ctx, &pb.PutAssetRequest{}))(t, codes.Unauthenticated, "")
	fails(r.admin.ListRecipes(ctx, &pb.ListRecipesRequest{}))(t, codes.Unauthenticated, "")
	fails(r.admin.SetDefaultRecipe(ctx, &pb.SetDefaultRecipeRequest{}))(t, codes.Unauthenticated, "")
	fails(r.admin.RetireRecipe(ctx, &pb.RetireRecipeRequest{}))(t, codes.Unauthenticated, "")
}

func TestOnlyTheAssetThatWasAskedForIsKept(t *testing.T) {
	data, path := []byte("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n10 20\n30 45\n"), filepath.Join(t.TempDir(), "a.asc")
	must(0, os.WriteFile(path, data, 0o666))(t)
	recipe, diags := dsl.Load("../../examples/dem.hcl", pcgd.Catalog(), map[string]string{"path": path, "side": "33", "width": "3200"})
	if recipe == nil {
		t.Fatal(diags)
	}
	r, ctx, id := serve(t, Options{Recipes: []*stagegraph.Recipe{}}), t.Context(), digest.Of(data).String()
	_, request := frozenAs(recipe, 1)
	put := func(offset uint32, data []byte, last bool) (*pb.PutAssetResponse, error) {
		return r.admin.PutAsset(ctx, &pb.PutAssetRequest{Digest: id, Offset: offset, Data: data, Last: last})
	}
	waits := func() {
		t.Helper()
		if got := must(r.admin.AddRecipe(ctx, request))(t); got.GetRecipe() != nil || len(got.GetMissingAssets()) != 1 {
			t.Fatal(got)
		}
	}
	fails(put(0, data, true))(t, codes.FailedPrecondition, "add the recipe first")
	waits()
	fails(put(9, data[9:], true))(t, codes.Aborted, "offset 0")
	fails(put(0, data[1:], true))(t, codes.InvalidArgument, "SHA-256")
	r.pass(uploadLife + time.Minute)
	fails(put(0, data, true))(t, codes.FailedPrecondition, "add the recipe first")
	waits()
	must(put(0, data[:9], false))(t)
	waits()
	must(put(9, data[9:], true))(t)
	if got := must(r.admin.AddRecipe(ctx, request))(t); got.GetRecipe() == nil {
		t.Fatal(got)
	}
	must(r.admin.RetireRecipe(ctx, &pb.RetireRecipeRequest{Recipe: "dem", Version: 1}))(t)
	if left := r.store.listed(assetsName, assetPattern); left != nil {
		t.Errorf("a retired recipe leaves %q", left)
	}
}

func TestTheCommandLineBecomesTheDefaultOnlyWhenItChanges(t *testing.T) {
	state, ctx := t.TempDir(), t.Context()
	restart := func(side, version int, frozen bool, want uint32) *rig {
		t.Helper()
		recipe, locks := hills(t, side), map[string]*lock.Lock{}
		if l, _ := frozenAs(recipe, version); frozen {
			locks[recipe.Name] = l
		}
		r := serve(t, Options{State: state, Recipes: []*stagegraph.Recipe{recipe}, Locks: locks})
		if got := must(r.recipes.forMatch("", 0))(t); got.Source.Version != want {
			t.Fatalf("the default is %v, want version %d", got, want)
		}
		return r
	}
	restart(33, 1, true, 1).Close()
	r := restart(33, 2, true, 2)
	must(r.admin.SetDefaultRecipe(ctx, &pb.SetDefaultRecipeRequest{Recipe: "hills", Version: 1}))(t)
	r.Close()
	restart(33, 2, true, 1).Close()
	restart(65, 7, false, 7).Close()
	r = serve(t, Options{State: state, Recipes: []*stagegraph.Recipe{}})
	if list := must(r.admin.ListRecipes(ctx, &pb.ListRecipesRequest{}))(t).GetRecipes(); len(list) != 2 || !list[1].GetDefault() {
		t.Fatalf("without the unfrozen one, the recipes are %v", list)
	}
}
