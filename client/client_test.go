package client_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func (m *match) expect(t *testing.T, conn grpc.ClientConnInterface, options client.Options, origin string) *client.Session {
	t.Helper()
	s, err := play(t.Context(), conn, options)
	if err != nil || s.Result().Origin != origin || !m.holds(s.Result().World) {
		t.Fatalf("got %v and %+v, want the server's world, %s", err, s.Status(), origin)
	}
	return s
}

func TestTamperingRepairsExactlyThoseTilesWhateverTheOrigin(t *testing.T) {
	m, cache := host(t, load(t, rough, nil), server.Options{}), t.TempDir()
	conn := &meddler{ClientConnInterface: m.Conn()}
	if m.expect(t, conn, client.Options{CacheDir: cache}, "generated"); conn.count("GetPageDigests")+conn.count("FetchPages") > 0 {
		t.Errorf("a clean join called %v", conn.calls)
	}
	for origin, options := range map[string]client.Options{"generated": {}, "downloaded": {Download: true}, "cached": {CacheDir: cache}} {
		faults.Of(&options).Tamper, options.ReportPath = tiles(2, 1, 1, 0, 2, 1), filepath.Join(t.TempDir(), "report.json")
		s := m.expect(t, m.Conn(), options, origin)
		if want := []world.PageID{{Output: "height", X: 1}, {Output: "height", X: 2, Z: 1}}; !slices.Equal(s.Result().Repaired, want) {
			t.Errorf("%s: repaired %v", origin, s.Result().Repaired)
		}
		report, _, err := mismatch.Read(s.Status().Report)
		if err != nil || len(report.Pages) != 2 {
			t.Fatal(err, report)
		}
		for _, p := range report.Pages {
			if p.Here != digest.Of(p.Bytes) || p.Server != digest.Of(must(m.world.Raw(p.PageID))) || p.Here == p.Server {
				t.Errorf("%s: the report does not hold %v as it was", origin, p.PageID)
			}
		}
	}
	if _, err := play(t.Context(), m.Conn(), faults.With(client.Options{}, faults.Set{Tamper: tiles(3, 0)})); err == nil || !strings.Contains(err.Error(), "among 3 × 2") {
		t.Error(err)
	}
}

func TestACachedWorldIsCheckedAndBounded(t *testing.T) {
	m, options := host(t, load(t, rough, nil), server.Options{}), client.Options{CacheDir: t.TempDir()}
	m.expect(t, m.Conn(), options, "generated")
	for _, path := range must(filepath.Glob(filepath.Join(options.CacheDir, "*", "*"))) {
		// The entry's own checksum is made to fit, so that only the world's digest can tell.
		data := must(os.ReadFile(path))
		data[100] ^= 1
		binary.LittleEndian.PutUint32(data[len(data)-4:], crc32.Checksum(data[40:len(data)-4], crc32.MakeTable(crc32.Castagnoli)))
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		m.expect(t, m.Conn(), options, "generated")
		m.expect(t, m.Conn(), options, "cached")
	}
	options.CacheBytes = 20000
	m.expect(t, m.Conn(), options, "generated")
	m.expect(t, m.Conn(), options, "generated")
}

func TestRefusalsNameWhatIsAtFaultAndTellTheServer(t *testing.T) {
	recipe := load(t, rough, nil)
	m := host(t, recipe, server.Options{Policy: &matchv1.Policy{RepairLimit: 2}})
	for name, c := range map[string]struct {
		options            client.Options
		check, text, stage string
	}{
		"version":      {faults.With(client.Options{}, faults.Set{Version: true}), "version", "2147483647", ""},
		"key":          {client.Options{Key: make([]byte, 32)}, "signature", m.Key(), ""},
		"source":       {client.Options{Source: new(digest.Digest)}, "recipe", m.world.Digests.Source.String(), ""},
		"recipe":       {client.Options{Recipe: load(t, strings.Replace(rough, "= 40", "= 41", 1), nil)}, "recipe", "wavelength", "hills"},
		"no plugin":    {client.Options{Engine: engine.Options{Plugins: builtIn}}, "recipe", "mine/copy@1", "copy"},
		"other plugin": {client.Options{Engine: engine.Options{Plugins: plugins("2", 0)}}, "recipe", "mine 2", "copy"},
		"divergence":   {client.Options{Engine: engine.Options{Plugins: plugins("1", 7)}}, "field", "repair limit of 2", "copy"},
		"memory":       {client.Options{Engine: engine.Options{Plugins: honest.Plugins, MemoryLimit: 1 << 20}}, "memory", "download", ""},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Player, c.options.ReportPath = name, filepath.Join(t.TempDir(), "new", "report.json")
			s, err := play(t.Context(), m.Conn(), c.options)
			if r := refusedAt(t, err, c.check, c.text); r.Stage != c.stage {
				t.Errorf("it blames %q", r.Stage)
			}
			if seen := m.player(t, name); seen.GetStage() != matchv1.Stage_STAGE_REFUSED || !strings.Contains(seen.GetReason(), c.text) {
				t.Errorf("the server has %v", seen)
			}
			if report, _, errRead := mismatch.Read(s.Status().Report); errRead != nil || report.Refusal != err.Error() {
				t.Error(errRead, report)
			}
		})
	}
	m.expect(t, m.Conn(), client.Options{Key: must(hex.DecodeString(m.Key())), Source: &m.world.Digests.Source, Recipe: recipe}, "generated")
}

func TestPoliciesLetAClientDownload(t *testing.T) {
	recipe, lacking := load(t, rough, nil), client.Options{Engine: engine.Options{Plugins: builtIn}}
	m := host(t, recipe, server.Options{Policy: &matchv1.Policy{RepairLimit: 2, DownloadAboveLimit: true, DownloadIfLacking: true}})
	m.expect(t, m.Conn(), lacking, "downloaded")
	m.expect(t, m.Conn(), client.Options{Engine: engine.Options{Plugins: plugins("1", 7)}}, "generated")
	m = host(t, recipe, server.Options{Hide: true})
	if w := m.expect(t, m.Conn(), lacking, "downloaded").Result().World; !w.Plan.Hidden() || w.Seeds != (stagegraph.Seeds{}) {
		t.Error("a hidden recipe shows")
	}
}

const imported = `
recipe "imported" {
  owners = ["land"]
}
domain {
  samples = [33, 33]
  spacing = 30
}
stage "survey" {
  uses  = "macro/import@1"
  id    = 1
  owner = "land"
  path  = "ground.r16"
  range = [0, 100]
}
output {
  height = stage.survey.height
}
`

// withAsset reads a file of three parts.
func withAsset(t *testing.T) *stagegraph.Recipe {
	data := make([]byte, 2*1100*1100)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return load(t, imported, map[string][]byte{"ground.r16": data})
}

func TestAnAssetIsFetchedFromWhereTheLastJoinStopped(t *testing.T) {
	m, options := host(t, withAsset(t), server.Options{}), client.Options{CacheDir: t.TempDir()}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := play(ctx, &meddler{ClientConnInterface: m.Conn(), before: func(request proto.Message) error {
		if r, ok := request.(*matchv1.GetAssetRequest); ok && r.GetOffset() == 2<<20 {
			stop()
		}
		return nil
	}}, options)
	conn := &meddler{ClientConnInterface: m.Conn()}
	if m.expect(t, conn, options, "generated"); !errors.Is(err, context.Canceled) || conn.count("GetAsset") != 1 {
		t.Errorf("after %v, the next join called %v", err, conn.calls)
	}
}

func TestALayoutIsFetchedAgainOnce(t *testing.T) {
	m := host(t, load(t, string(must(os.ReadFile("../cmd/pcgd/testdata/matrix/layout.hcl"))), nil), server.Options{})
	spoiling := func(times int) *meddler {
		return &meddler{ClientConnInterface: m.Conn(), after: func(answer proto.Message) error {
			if a, ok := answer.(*matchv1.GetLayoutResponse); ok && times > 0 {
				a.Packed[len(a.GetPacked())/2] ^= 1
				times--
			}
			return nil
		}}
	}
	m.expect(t, spoiling(1), client.Options{}, "generated")
	_, err := play(t.Context(), spoiling(2), client.Options{})
	_ = refusedAt(t, err, "layout", "twice")
}

func TestNeedlessChunksChangeNothing(t *testing.T) {
	m := host(t, load(t, rough, nil), server.Options{})
	conn := &meddler{ClientConnInterface: m.Conn(), chunks: func(_ context.Context, all []*chunk) func() (*chunk, error) {
		if !slices.ContainsFunc(all, func(c *chunk) bool { return c.GetOffset() > 0 }) {
			t.Error("no page has two chunks")
		}
		var out []*chunk
		for _, c := range slices.Backward(all) {
			junk := proto.CloneOf(c)
			junk.Data = bytes.Repeat([]byte{1}, len(c.GetData()))
			stale, unasked := proto.CloneOf(junk), proto.CloneOf(junk)
			stale.Generation, unasked.Page.Z = stale.GetGeneration()+1, 1
			out = append(out, stale, unasked, c, junk)
		}
		return deal(append(out, all...), io.EOF)
	}}
	if m.expect(t, conn, faults.With(client.Options{}, faults.Set{Tamper: tiles(0, 0, 1, 0)}), "generated"); conn.count("FetchPages") != 1 {
		t.Errorf("it called %v", conn.calls)
	}
}

func TestAStalledStreamIsAskedForAgain(t *testing.T) {
	m, first := host(t, load(t, rough, nil), server.Options{}), true
	m.expect(t, &meddler{ClientConnInterface: m.Conn(), chunks: func(ctx context.Context, all []*chunk) func() (*chunk, error) {
		if !first {
			return deal(all, io.EOF)
		}
		first = false
		return func() (*chunk, error) { <-ctx.Done(); return nil, ctx.Err() }
	}}, client.Options{Download: true, Timeout: 200 * time.Millisecond}, "downloaded")
}

func TestStayingOutlastsARestartAndEndsWithTheMatch(t *testing.T) {
	options, ctx := server.Options{State: t.TempDir()}, t.Context()
	m, conn := host(t, load(t, rough, nil), options), new(switchboard)
	conn.connect(m.Conn())
	s := client.Join(ctx, conn, faults.With(client.Options{Player: "p", Engine: honest, Stay: true}, faults.Set{Tamper: tiles(0, 0)}))
	defer s.Close()
	if err := errors.Join(s.Wait(ctx, client.Verified), s.MarkQueryable(), s.MarkReady(), s.Wait(ctx, client.Ready)); err != nil {
		t.Fatal(err)
	}
	conn.connect(nil)
	m.Close()
	m.Server = must(server.New(options))
	defer m.Close()
	for conn.connect(m.Conn()); !m.player(t, "p").GetAdmitted(); time.Sleep(5 * time.Millisecond) {
		if err := s.Status().Err; err != nil {
			t.Fatal(err)
		}
	}
	must(m.Admin().EndMatch(ctx, &matchv1.EndMatchRequest{Match: m.descriptor.GetMatch()}))
	if err := s.Wait(ctx, client.Ended); !errors.Is(err, client.ErrOver) {
		t.Error(err)
	}
}

func TestEvidenceOutlastsAFolderThatCannotBeWritten(t *testing.T) {
	m, dir := host(t, load(t, rough, nil), server.Options{}), t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	s := m.expect(t, m.Conn(), faults.With(client.Options{ReportPath: "client.go/report.json"}, faults.Set{Tamper: tiles(1, 1)}), "generated")
	if report, _, err := mismatch.Read(s.Status().Report); err != nil || len(report.Pages) != 1 || filepath.Dir(s.Status().Report) != dir {
		t.Errorf("%v, with %+v", err, s.Status())
	}
}

func TestAJoinWaitsForABuild(t *testing.T) {
	ctx, recipe := t.Context(), load(t, rough, nil)
	held, release := context.WithCancel(ctx)
	host := must(server.New(server.Options{
		Recipes: []*stagegraph.Recipe{recipe}, Start: &server.Start{Recipe: recipe.Name},
		Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
			<-held.Done()
			return honest, func() {}, nil
		},
	}))
	defer host.Close()
	defer release()
	if _, err := play(ctx, host.Conn(), client.Options{Wait: 50 * time.Millisecond}); err == nil || !strings.Contains(err.Error(), "still building the match after 50ms") {
		t.Error(err)
	}
	s, err := play(ctx, host.Conn(), client.Options{Watch: func(s client.Status) {
		if len(s.Notes) > 0 {
			release()
		}
	}})
	if notes := s.Status().Notes; err != nil || len(notes) != 1 || !strings.Contains(notes[0], "15m") {
		t.Error(err, notes)
	}
}

func TestAnAbsentServerIsGivenUp(t *testing.T) {
	if _, err := play(t.Context(), new(switchboard), client.Options{Wait: 50 * time.Millisecond}); !errors.Is(err, client.ErrUnreachable) {
		t.Error(err)
	}
}
