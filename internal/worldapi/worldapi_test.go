package worldapi

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// serve also checks that each world that is found is released.
func serve(t *testing.T, w *publish.World) (*service, string) {
	var held atomic.Int32
	t.Cleanup(func() {
		if held.Load() != 0 {
			t.Errorf("the world is still held %d times", held.Load())
		}
	})
	return New(func(context.Context, digest.Digest) (*publish.World, func(), error) {
		held.Add(1)
		return w, func() { held.Add(-1) }, nil
	}).(*service), w.Digests.World.String()
}

func errorOf[T any](_ T, err error) error { return err }

func expect(t *testing.T, err error, code codes.Code, words string) {
	t.Helper()
	if status.Code(err) != code || !strings.Contains(status.Convert(err).Message(), words) {
		t.Errorf("got %v, want %v with %q", err, code, words)
	}
}

func TestAHiddenRecipeGivesOnlyTheWorld(t *testing.T) {
	w, _ := worldtest.World(t, true)
	s, id := serve(t, w)
	ctx := t.Context()
	expect(t, errorOf(s.GetPlan(ctx, &matchv1.GetPlanRequest{World: id})), codes.PermissionDenied, "hides")
	expect(t, errorOf(s.GetStageDigests(ctx, &matchv1.GetStageDigestsRequest{World: id})), codes.PermissionDenied, "hides")
	// The answer must not tell a guessed asset from a wrong one.
	for _, asset := range []digest.Digest{digest.Of(worldtest.Asset()), {}} {
		expect(t, errorOf(s.GetAsset(ctx, &matchv1.GetAssetRequest{World: id, Digest: asset.String()})), codes.PermissionDenied, "hides")
	}
	expect(t, errorOf(s.GetPage(ctx, &matchv1.GetPageRequest{World: id, Output: "water"})), codes.OK, "")
	expect(t, errorOf(s.GetLayoutJson(ctx, &matchv1.GetLayoutJsonRequest{World: id})), codes.OK, "")
}

// pages answers every address alike.
type pages struct {
	data []byte
	err  error
}

func (p pages) Raw(world.PageID) ([]byte, error)        { return p.data, p.err }
func (p pages) Compressed(world.PageID) ([]byte, error) { return p.data, p.err }

func TestFaultsOfTheServerKeepItsPathsToItself(t *testing.T) {
	w, _ := worldtest.World(t, false)
	s, id := serve(t, w)
	for cause, code := range map[error]codes.Code{
		fmt.Errorf("/srv/secret is %w", world.ErrDamaged):                     codes.DataLoss,
		&fs.PathError{Op: "read", Path: "/srv/secret", Err: fs.ErrPermission}: codes.Internal,
	} {
		w.Pages = pages{err: cause}
		_, err := s.GetPage(t.Context(), &matchv1.GetPageRequest{World: id, Output: "height"})
		if status.Code(err) != code || strings.Contains(err.Error(), "secret") {
			t.Errorf("%v became %v", cause, err)
		}
	}
}

func TestPartsEndWhereTheirContentDoes(t *testing.T) {
	w, _ := worldtest.World(t, false)
	s, id := serve(t, w)
	sum, size := digest.Of(worldtest.Asset()).String(), uint64(len(worldtest.Asset()))
	asset := func(offset uint64) (*matchv1.GetAssetResponse, error) {
		return s.GetAsset(t.Context(), &matchv1.GetAssetRequest{World: id, Digest: sum, Offset: offset})
	}
	for offset, want := range map[uint64]int{0: publish.AssetPartBytes, size - 1: 1, size: 0} {
		if got, err := asset(offset); err != nil || len(got.GetData()) != want || got.GetBytes() != size {
			t.Errorf("at %d: %d bytes, %v", offset, len(got.GetData()), err)
		}
	}
	expect(t, errorOf(asset(size+1)), codes.OutOfRange, "past the end")
	expect(t, errorOf(asset(math.MaxUint64)), codes.OutOfRange, "past the end")
	expect(t, errorOf(s.GetPage(t.Context(), &matchv1.GetPageRequest{World: id, Output: "height", Offset: math.MaxUint32})), codes.OutOfRange, "past the end")
	w.ReadAsset = func(stage.AssetID, []byte, int64) (int, error) { return 0, nil }
	expect(t, errorOf(asset(0)), codes.DataLoss, "cut short")
	w.ReadAsset, w.StageDigests = nil, nil
	expect(t, errorOf(asset(0)), codes.NotFound, "keeps no copy")
	expect(t, errorOf(s.GetStageDigests(t.Context(), &matchv1.GetStageDigestsRequest{World: id})), codes.NotFound, "no record")
}

func TestABatchIsBounded(t *testing.T) {
	w, _ := worldtest.World(t, false)
	s, id := serve(t, w)
	ask := func(n int, padding string) error {
		batch := `{"queries":[` + strings.Repeat(`{"at_mm":[0,400000]},`, n-1) + `{"at_mm":[0,0]}]}` + padding
		return errorOf(s.Query(t.Context(), &matchv1.QueryRequest{World: id, Json: batch}))
	}
	expect(t, ask(MaxQueries, ""), codes.OK, "")
	expect(t, ask(MaxQueries+1, ""), codes.InvalidArgument, "above the limit of 10000")
	expect(t, ask(1, strings.Repeat(" ", MaxBatchBytes)), codes.InvalidArgument, "above the limit of 1000000")
	s.queries.work = 0
	expect(t, ask(MaxQueries, ""), codes.DeadlineExceeded, "split it")
}

func TestAQueueBoundsWhatRunsAndWhatWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, gate := newQueue("things"), make(chan struct{})
		var running, refused atomic.Int32
		var all sync.WaitGroup
		for range MaxWaiting + 7 {
			all.Go(func() {
				if status.Code(q.run(t.Context(), func(context.Context) error { running.Add(1); <-gate; return nil })) == codes.ResourceExhausted {
					refused.Add(1)
				}
			})
		}
		if synctest.Wait(); int(running.Load()) != cap(q.running) || refused.Load() != 7 {
			t.Errorf("%d run and %d were refused", running.Load(), refused.Load())
		}
		time.Sleep(MaxWait)
		if synctest.Wait(); running.Load()+refused.Load() != MaxWaiting+7 {
			t.Errorf("some still wait: %d run and %d were refused", running.Load(), refused.Load())
		}
		close(gate)
		all.Wait()
		if err := q.run(t.Context(), func(context.Context) error { return nil }); err != nil || q.held.Load() != 0 {
			t.Error(err, q.held.Load())
		}
	})
}
