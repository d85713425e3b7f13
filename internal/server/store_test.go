package server

import (
	"bytes"
	"compress/gzip"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/digest"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

var freeze = flag.String("freeze", "", "write a state of the present version into this new folder, as a fixture")

func TestTheStartMatchFollowsTheRecipeAndTheSeed(t *testing.T) {
	dir := t.TempDir()
	start := func(side int, seed *uint64) (m *pb.Match, matches int) {
		r, m := ready(t, Options{State: dir, Recipes: []*stagegraph.Recipe{hills(t, side)}, Start: &Start{Seed: seed}})
		defer r.Close()
		return m, len(must(r.admin.ListMatches(t.Context(), &pb.ListMatchesRequest{}))(t).GetMatches())
	}
	first, _ := start(65, nil)
	for i, step := range []struct {
		side    int
		seed    *uint64
		same    bool
		matches int
	}{{65, nil, true, 1}, {33, nil, false, 2}, {65, nil, true, 2}, {65, new(uint64(5)), false, 3}, {65, nil, false, 3}, {65, first.Seed, true, 3}, {65, nil, true, 3}} {
		if m, matches := start(step.side, step.seed); (m.GetGeneration() == first.GetGeneration()) != step.same || matches != step.matches {
			t.Fatal(i, m, matches)
		}
	}
}

func TestARestartKeepsMatchesAndResumesBuilds(t *testing.T) {
	dir, gate, admin := t.TempDir(), make(chan struct{}, 1), with(t.Context(), adminToken)
	recipe, content := hills(t, 65), []byte("an asset")
	recipe.Assets = map[stage.AssetID][]byte{stage.AssetID(digest.Of(content)): content}
	gate <- struct{}{}
	r, m := ready(t, Options{State: dir, AdminToken: adminToken, Engine: gated(gate), Recipes: []*stagegraph.Recipe{recipe}, Start: &Start{}})
	player := with(t.Context(), must(r.admin.CreateToken(admin, &pb.CreateTokenRequest{Player: "p"}))(t).GetToken())
	before := r.join(player, "", "")
	unbuilt := must(r.admin.CreateMatch(admin, &pb.CreateMatchRequest{Match: "unbuilt"}))(t).GetMatch()
	fails(New(Options{State: dir}))(t, codes.Unknown, "another server is using")
	fails(0, CheckFree(dir))(t, codes.Unknown, "another server is using")
	r.Close()
	if mode := must(os.Stat(filepath.Join(dir, keyName)))(t).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Fatal(mode)
	}
	kept := map[string]bool{filepath.Join(worldsName, worldName(7)): false, filepath.Join(assetsName, assetName(digest.Of(nil))): false, filepath.Join(assetsName, "notes"): true}
	for name := range kept {
		must(0, os.WriteFile(filepath.Join(dir, name), nil, 0o600))(t)
	}

	r = serve(t, Options{State: dir, AdminToken: adminToken, Engine: gated(gate), Recipes: []*stagegraph.Recipe{}})
	before.rig = r
	fails(before.ack("", 0))(t, codes.Aborted, "join again")
	if after := r.join(player, "", ""); !proto.Equal(after.d, before.d) {
		t.Fatal(after.d, before.d)
	}
	if got := must(r.worlds.GetAsset(player, &pb.GetAssetRequest{World: m.GetDigests().GetWorld(), Digest: digest.Of(content).String()}))(t); !bytes.Equal(got.GetData(), content) {
		t.Fatal(got)
	}
	gate <- struct{}{}
	if got := r.await(admin, "unbuilt"); got.GetDigests().GetRecipe() != recipe.Plan.RecipeDigest(unbuilt.GetSeed()).String() || got.GetGeneration() != unbuilt.GetGeneration() {
		t.Fatal(got, unbuilt)
	}
	for name, want := range kept {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Error(name, err)
		}
	}
}

func TestDamageIsReported(t *testing.T) {
	good := t.TempDir()
	r, m := ready(t, Options{State: good})
	r.Close()
	world := filepath.Join(worldsName, worldName(m.GetGeneration()))
	pages := filepath.Join(world, filepath.Base(must(filepath.Glob(filepath.Join(good, world, "pages-*")))(t)[0]))
	open := func(t *testing.T, name string, change func([]byte) []byte) (*Server, error) {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS(good)))(t)
		if path := filepath.Join(dir, name); change == nil {
			must(0, os.RemoveAll(path))(t)
		} else {
			must(0, os.WriteFile(path, change(must(os.ReadFile(path))(t)), 0o600))(t)
		}
		return New(Options{State: dir, Recipes: []*stagegraph.Recipe{hills(t, 769)}, Start: &Start{}})
	}
	page := os.Getpagesize()
	for _, c := range []struct {
		name   string
		change func([]byte) []byte
		want   string
	}{
		{databaseName, nil, "there are worlds beside it"},
		{databaseName, func(b []byte) []byte { return b[:100] }, "state.db is damaged"},
		{databaseName, func(b []byte) []byte { return b[:2*page] }, "state.db is damaged"},
		{databaseName, func(b []byte) []byte { return append(b[:2*page], bytes.Repeat([]byte{0xA5}, len(b))...) }, "state.db is damaged"},
		{databaseName, func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(`"hills"`), []byte(`"hillz"`)) }, "fails its checksum"},
		{keyName, nil, "signing key"},
		{keyName, func(b []byte) []byte { return b[:40] }, "no Ed25519 key"},
		{pages, func(b []byte) []byte { b[len(b)/2] ^= 1; return b }, "builds the same world again"},
		{filepath.Join(world, "manifest.json"), func(b []byte) []byte { return b[:50] }, "builds the same world again"},
	} {
		t.Run(c.want, func(t *testing.T) { fails(open(t, c.name, c.change))(t, codes.Unknown, c.want) })
	}
	s := must(open(t, world, nil))(t)
	defer s.Close()
	if again := must(s.AwaitStart(t.Context()))(t); !proto.Equal(again.GetDigests(), m.GetDigests()) || again.GetGeneration() != m.GetGeneration() {
		t.Fatal(again, m)
	}

	db := must(bolt.Open(filepath.Join(good, databaseName), 0, nil))(t)
	must(0, db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(versionKey, []byte("2")) }))(t)
	must(0, db.Close())(t)
	fails(New(Options{State: good}))(t, codes.Unknown, "use a later release")
}

// writeZeroKey keeps a private key out of the fixture.
func writeZeroKey(t *testing.T, dir string) {
	der := must(x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))(t)
	must(0, os.MkdirAll(dir, 0o700))(t)
	must(0, os.WriteFile(filepath.Join(dir, keyName), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), 0o600))(t)
}

// The fixture is never written again: a new version gets a folder of its own.
func TestAStateOfVersion1IsServed(t *testing.T) {
	if *freeze != "" {
		freezeState(t, *freeze)
	}
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/state-1")))(t)
	writeZeroKey(t, dir)
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(dir, name)))(t) }
	database := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(read(databaseName + ".gz"))))(t)))(t)
	must(0, os.WriteFile(filepath.Join(dir, databaseName), database, 0o600))(t)
	r := serve(t, Options{State: dir, Recipes: []*stagegraph.Recipe{}, Engine: neverBuilds})
	token, signature, _ := strings.Cut(strings.TrimSpace(string(read("expected.txt"))), " ")
	if g, ok := r.tokens.read(token); !ok || g.Player != "p" || r.join(t.Context(), g.Match, "").d.GetSignature() != signature {
		t.Fatal(g, ok)
	}
}

func freezeState(t *testing.T, dir string) {
	writeZeroKey(t, dir)
	defer func() { _ = os.Remove(filepath.Join(dir, keyName)) }()
	r, _ := ready(t, Options{State: dir, Recipes: []*stagegraph.Recipe{hills(t, 9)}, Start: &Start{}})
	token := must(r.admin.CreateToken(t.Context(), &pb.CreateTokenRequest{Player: "p"}))(t).GetToken()
	must(0, os.WriteFile(filepath.Join(dir, "expected.txt"), []byte(token+" "+r.join(t.Context(), "", "").d.GetSignature()+"\n"), 0o600))(t)
	r.Close()
	var packed bytes.Buffer
	w, path := gzip.NewWriter(&packed), filepath.Join(dir, databaseName)
	must(w.Write(must(os.ReadFile(path))(t)))(t)
	must(0, w.Close())(t)
	must(0, os.WriteFile(path+".gz", packed.Bytes(), 0o600))(t)
	must(0, os.Remove(path))(t)
}
