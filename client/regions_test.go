package client_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/server"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

func hostCave(t *testing.T) *match {
	t.Parallel()
	return host(t, load(t, worldtest.CaveText, nil), server.Options{})
}

// pit digs at the ground.
func (m *match) pit(x, z, radius fixed.Length) edit.Op {
	y, _ := must(m.world.Snapshot(context.Background(), nil)).Height(x*metre, z*metre)
	at := world.Point{X: x * metre, Y: y, Z: z * metre}
	return edit.Dig{From: at, To: at, Radius: radius * metre}
}

// stay joins, and returns once the session is queryable.
func stay(t *testing.T, conn grpc.ClientConnInterface, options client.Options) *client.Session {
	t.Helper()
	options.Engine, options.Stay = honest, true
	s := client.Join(t.Context(), conn, options)
	t.Cleanup(s.Close)
	if err := s.Wait(t.Context(), client.Verified); err != nil || s.MarkQueryable() != nil || s.Wait(t.Context(), client.Queryable) != nil {
		t.Fatal(s.Status().Err)
	}
	return s
}

func TestOnlyDigestsOfAVolumeTravel(t *testing.T) {
	m := hostCave(t)
	dig(t, m.Conn(), m.pit(100, 100, 6))
	var received atomic.Int64
	count := func(message proto.Message) { received.Add(int64(proto.Size(message))) }
	line := &meddler{
		ClientConnInterface: m.Conn(),
		after:               func(message proto.Message) error { count(message); return nil },
		heard:               func(_ context.Context, message proto.Message) error { count(message); return nil },
	}
	s, err := play(t.Context(), line, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	all := must(regions.Of(t.Context(), s.Replica().State(), regions.Extent(&m.world.Manifest)))
	if got := s.Status().Regions; got != (client.RegionCounters{Checked: int64(min(len(all), 32))}) || len(all) < 8 || line.count("GetRegionDigests") != 1 {
		t.Errorf("of %d regions, %+v in %d calls", len(all), got, line.count("GetRegionDigests"))
	}
	// The whole join, plan and edits included, is less than three bricks.
	if brick := int64(2 * len(volume.Brick{})); received.Load() > 3*brick {
		t.Errorf("%d bytes came", received.Load())
	}
}

func TestADownloadedOrHiddenVolumeIsCompared(t *testing.T) {
	m := hostCave(t)
	must(m.Host(t.Context(), m.world, server.Hosting{ID: "hidden", Hidden: true}))
	for _, options := range []client.Options{{Match: m.descriptor.GetMatch(), Download: true}, {Match: "hidden"}} {
		if s, err := play(t.Context(), m.Conn(), options); err != nil || s.Result().Origin != "downloaded" || s.Status().Regions.Checked == 0 {
			t.Errorf("match %s: %v, %+v", options.Match, err, s.Status())
		}
	}
}

func TestDriftOfTheVolumeIsCuredOrRefused(t *testing.T) {
	m := hostCave(t)
	for fault, outcome := range map[faults.Depth]string{
		faults.Bricks: "evaluated again", faults.Kernel: "only by the plain reference", faults.Reference: "differs even",
	} {
		path := filepath.Join(t.TempDir(), "report.json")
		s, err := play(t.Context(), m.Conn(), faults.With(client.Options{Player: "p", ReportPath: path}, faults.Set{Volume: fault}))
		report, _, unread := mismatch.Read(path)
		if unread != nil || len(report.Regions) != 1 || len(report.Regions[0].Here) != min(int(fault)+1, 3) || !strings.Contains(report.Regions[0].Outcome(), outcome) {
			t.Fatalf("fault %d: %v, %v, %+v", fault, err, unread, report)
		}
		if fault == faults.Reference {
			_ = refusedAt(t, err, "volume", regions.Name(report.Regions[0].Coord()))
			if report.Refusal != err.Error() {
				t.Errorf("the report has the refusal %q", report.Refusal)
			}
			continue
		}
		if got := s.Status().Regions; err != nil || got.Repairs != 1 || got.Reference != (fault == faults.Kernel) {
			t.Errorf("fault %d: %v, %+v", fault, err, got)
		}
		// The game's own fields follow the cure.
		f := must(s.Replica().State().Field(t.Context(), nil))
		if certified := f.Class(volume.Coord{Y: 1000}) == volume.Air; certified == (fault == faults.Kernel) {
			t.Errorf("fault %d: the sky is certified: %v", fault, certified)
		}
	}
}

func TestTheBricksThatAGameQueriesAreTheOnesCompared(t *testing.T) {
	m := hostCave(t)
	s := stay(t, m.Conn(), client.Options{Ground: &edit.GroundOptions{}})
	if err := s.Ground().Anchor("all", 0, 0, 400*metre); err != nil || s.Ground().Wait(t.Context()) != nil {
		t.Fatal(err)
	}
	// A brick at the ground, in the region that the dig will touch and out of its reach, has a bit flipped.
	pit := m.pit(98, 98, 1).(edit.Dig)
	y, _ := s.Ground().View().Field().Ground().Height(108*metre, 108*metre)
	sample := volume.Coord{X: 432, Y: int64(fixed.FloorDiv(y, volume.Spacing)), Z: 432}
	pit.From.Y, pit.To.Y = y, y
	brick, want := s.Ground().View().Field().Brick(volume.Coord{X: sample.X >> 3, Y: sample.Y >> 3, Z: sample.Z >> 3}), s.Ground().View().Field().Density(sample)
	for i := range brick {
		brick[i] ^= 8
	}
	dig(t, m.Conn(), pit)
	if err := eventually(func() error { return until(s.Status().Regions.Repairs == 1) }); err != nil || s.Ground().View().Field().Density(sample) != want {
		t.Errorf("%+v, and the density is %d rather than %d", s.Status(), s.Ground().View().Field().Density(sample), want)
	}
}

func until(done bool) error {
	if done {
		return nil
	}
	return context.DeadlineExceeded
}

func TestAMatchPaysNothingUntilItIsDug(t *testing.T) {
	t.Parallel()
	m := hostMeadow(t, server.Options{})
	line := &meddler{ClientConnInterface: m.Conn()}
	sound, drifting := stay(t, line, client.Options{}), stay(t, m.Conn(), faults.With(client.Options{Player: "p"}, faults.Set{Volume: faults.Reference}))
	reaches(t, sound.Replica(), dig(t, m.Conn(), crater(100, 100, 10)))
	if line.count("GetRegionDigests") != 0 {
		t.Error("a match with no volume asked for digests")
	}
	dig(t, m.Conn(), m.pit(300, 300, 2))
	_ = refusedAt(t, drifting.Wait(t.Context(), client.Ended), "volume", "at revision 2, region (1")
	if err := eventually(func() error {
		return until(sound.Status().Regions.Checked > 0 && m.player(t, "p").GetStage() == matchv1.Stage_STAGE_REFUSED)
	}); err != nil {
		t.Errorf("%+v, and the server has %v", sound.Status(), m.player(t, "p"))
	}
}

func TestRegionsAreComparedAtTheServersRevision(t *testing.T) {
	m := hostCave(t)
	// One edit comes between the question and the answer, and another between the answer and the client.
	var before, after sync.Once
	line := &meddler{ClientConnInterface: m.Conn()}
	conn := around{line, func(method string, call func() error) error {
		if method != matchv1.VolumeService_GetRegionDigests_FullMethodName {
			return call()
		}
		before.Do(func() { dig(t, m.Conn(), m.pit(3, 3, 3)) })
		defer after.Do(func() { dig(t, m.Conn(), crater(0, 0, 12)) })
		return call()
	}}
	if s, err := play(t.Context(), conn, client.Options{}); err != nil || s.Status().Regions.Repairs != 0 || s.Status().Regions.Checked == 0 {
		t.Errorf("%v, %+v", err, s.Status())
	}
}

// around wraps each call that is not a stream.
type around struct {
	grpc.ClientConnInterface
	wrap func(method string, call func() error) error
}

func (a around) Invoke(ctx context.Context, method string, request, answer any, options ...grpc.CallOption) error {
	return a.wrap(method, func() error { return a.ClientConnInterface.Invoke(ctx, method, request, answer, options...) })
}

func TestWrongAnswersAboutRegionsAreRefused(t *testing.T) {
	m := hostCave(t)
	for words, spoil := range map[string]func(*matchv1.GetRegionDigestsResponse){
		"do not add up":      func(r *matchv1.GetRegionDigestsResponse) { r.Root = "" },
		"do not add":         func(r *matchv1.GetRegionDigestsResponse) { r.Root, r.Digests = "", slices.Repeat([]string{"x"}, 3) },
		"that it does not s": func(r *matchv1.GetRegionDigestsResponse) { r.State = r.GetRoot() },
	} {
		_, err := play(t.Context(), &meddler{ClientConnInterface: m.Conn(), after: func(answer proto.Message) error {
			if r, ok := answer.(*matchv1.GetRegionDigestsResponse); ok {
				spoil(r)
			}
			return nil
		}}, client.Options{})
		_ = refusedAt(t, err, "volume", words)
	}
}
