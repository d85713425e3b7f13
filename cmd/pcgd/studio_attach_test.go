package main

import (
	"bytes"
	le "encoding/binary"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/studio"
)

const meadowRecipe = "../../internal/studio/web/test/meadow.hcl"

// attachStudio returns a studio that has told its state and its first news.
func attachStudio(t *testing.T, args ...string) *liveStudio {
	t.Helper()
	s := openStudio(t, append([]string{"--no-cache", "--in-process", "--attach"}, args...)...)
	s.until(func(studio.State) bool { return true })
	s.hear(0)
	return s
}

// hear returns the first news at or past a revision, with all that has changed on the way there.
func (s *liveStudio) hear(revision uint64) (news studio.News) {
	s.Helper()
	for changed := []studio.Patch{}; ; {
		line, err := s.events.ReadBytes('\n')
		s.must(err)
		if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok {
			s.must(json.Unmarshal(data, &news))
			if changed = append(changed, news.Changed...); news.Revision >= revision {
				news.Changed = changed
				return news
			}
		}
	}
}

func (s *liveStudio) edit(body string) {
	s.Helper()
	if answer, _ := s.call(http.StatusOK, "/api/edits", body); bytes.Contains(answer, []byte("refusal")) {
		s.Fatalf("%s: %s", body, answer)
	}
}

func TestTwoStudiosShowTheServersGround(t *testing.T) {
	t.Parallel()
	const side, tile = 257, 65
	d := startDaemon(t, meadowRecipe, "--seed", "1", "--http", "127.0.0.1:0")
	ann, bob := attachStudio(t, d.GRPC, "--author", "ann"), attachStudio(t, d.GRPC, "--download")
	ground := func(s *liveStudio) []byte { return s.get("/api/worlds/%s/edited", s.last.World.ID) }
	lifts := func(s *liveStudio) []byte { return s.get("/api/worlds/%s/lifts", s.last.World.ID) }
	before, unlifted := ground(bob), lifts(bob)

	// Across the corner of four tiles, and far above the world's range.
	ann.edit(`{"requests": [
		{"raise": {"x_mm": 32000, "z_mm": 32000, "radius_mm": 9000, "amount_mm": 45000}},
		{"paint": {"x_mm": 32000, "z_mm": 32000, "radius_mm": 4000, "material": 2}}]}`)
	ann.edit(`{"author": "eve", "requests": [{"place": {"shape": "SHAPE_CORRIDOR", "width_mm": 10000, "reach_mm": 3000,
		"points": [{"x_mm": 20000, "z_mm": 20000}, {"x_mm": 40000, "z_mm": 20000}]}}]}`)
	news, after := bob.hear(3), ground(bob)
	if own := ann.hear(3); own.State != news.State || !bytes.Equal(ground(ann), after) || !bytes.Equal(lifts(ann), lifts(bob)) {
		t.Fatal("the studios differ")
	}
	if len(news.Features) != 1 || news.Features[0].Author != "eve" || bytes.Equal(lifts(bob), unlifted) {
		t.Fatalf("the features are %+v, or no tree has moved", news.Features)
	}
	trees, paved := bob.get("/api/worlds/%s/scatter", bob.last.World.ID), 0
	for lift := range slices.Chunk(lifts(bob), 8) {
		tree := trees[20*le.LittleEndian.Uint32(lift):]
		x, z := float32At(tree), float32At(tree[8:])
		onRoad := math.Hypot(x-min(max(x, 20), 40), z-20) <= 5
		if onRoad != math.IsInf(float32At(lift[4:]), 1) {
			t.Errorf("the tree at (%v, %v) is lifted by %v", x, z, float32At(lift[4:]))
		} else if onRoad {
			paved++
		}
	}
	if paved == 0 {
		t.Error("no tree was in the road's way")
	}
	for i := range len(after) / 4 {
		x, z := i%side, i/side%side
		told := slices.ContainsFunc(news.Changed, func(p studio.Patch) bool { return x >= p.X && x < p.X+p.Cols && z >= p.Z && z < p.Z+p.Rows })
		if changed := !bytes.Equal(before[4*i:][:4], after[4*i:][:4]); changed && !told || told && max(x, z) > side/2 {
			t.Fatalf("sample (%d, %d): changed %v, and the news has %+v", x, z, changed, news.Changed)
		}
	}
	if paint := after[8*side*side+4*(64*side+64):][:4]; !bytes.Equal(paint, []byte{0x71, 0x6d, 0x68, 255}) {
		t.Errorf("the paint is %x, and not rock's colour", paint)
	}
	answer, err := http.Get("http://" + d.HTTP + "/v1/ground/tiles/1/0")
	bob.must(err)
	defer func() { _ = answer.Body.Close() }()
	served, _ := io.ReadAll(answer.Body)
	for i := range tile * tile {
		want := int32(le.LittleEndian.Uint32(served[4*i:]))
		if got := math.Float32frombits(le.LittleEndian.Uint32(after[4*(i/tile*side+tile-1+i%tile):])); int32(math.Round(1000*float64(got))) != want {
			t.Fatalf("sample %d of tile (1, 0) is %v m, and the server has %d mm", i, got, want)
		}
	}

	// An edit and its undo leave the state as it was, yet a page may have fetched the ground between them.
	bob.edit(`{"requests": [{"crater": {"x_mm": 100000, "z_mm": 100000, "radius_mm": 3000, "depth_mm": 900}}]}`)
	bob.edit(`{"requests": [{"undo": {}}]}`)
	if later := bob.hear(5); later.State != news.State || !bytes.Equal(ground(bob), after) {
		t.Error("the undo did not bring the ground back")
	}
}

func TestAnAttachedStudioKeepsItsTokenAndRefusesOtherPages(t *testing.T) {
	t.Setenv(adminTokenVariable, "an-admin-token-for-tests")
	dir := t.TempDir()
	flags, ca, _ := writeCertificate(t, dir)
	d := startDaemon(t, append(flags, meadowRecipe)...)
	token := strings.TrimSpace(string(output(t, dir, nil, binary, "match", "token", d.GRPC, d.Match, "ann", "--ca", ca)))
	s := attachStudio(t, d.GRPC, "--ca", ca, "--token", token)
	if state, _ := json.Marshal(s.last); bytes.Contains(state, []byte(token)) || *s.last.Attached != (studio.Attached{Address: d.GRPC, Match: d.Match, Author: "ann", Fixed: true}) {
		t.Fatalf("the state is %s", state)
	}
	const plate = `{"author": "eve", "match": "another", "requests": [{"place": {"shape": "SHAPE_PLATE",
		"points": [{"x_mm": 9000, "z_mm": 9000}, {"x_mm": 19000, "z_mm": 9000}, {"x_mm": 9000, "z_mm": 19000}]}}]}`
	s.call(http.StatusForbidden, "/api/edits", plate, "Origin", "http://example.invalid", "Content-Type", "application/json")
	s.call(http.StatusForbidden, "/api/edits", plate, "Host", "example.invalid")
	s.call(http.StatusForbidden, "/api/edits", plate, "Sec-Fetch-Site", "same-site", "Content-Type", "application/json")
	s.call(http.StatusForbidden, "/api/edits", plate, "Referer", "http://example.invalid/", "Content-Type", "text/plain")
	s.call(http.StatusBadRequest, "/api/edits", `{"requests": 1}`)
	s.call(http.StatusBadRequest, "/api/edits", strings.Repeat(" ", studio.MaxEditBytes)+plate)
	s.call(http.StatusBadRequest, "/api/worlds/"+s.last.World.ID+"/edited?cols=16385&rows=16385", "")
	s.call(http.StatusGone, "/api/features/1", "")
	s.call(http.StatusNotFound, "/api/thumbnails/1.png", "")
	s.edit(plate)
	if news := s.hear(1); news.Revision != 1 || len(news.Features) != 1 || news.Features[0].Author != "ann" {
		t.Fatalf("the news is %+v", news)
	}
	var volumes studio.Volumes
	if s.must(json.Unmarshal(s.get("/api/features/1"), &volumes)); volumes.Cut+volumes.Fill <= 0 {
		t.Errorf("the plate moves %+v", volumes)
	}

	other := exec.CommandContext(t.Context(), binary, "studio", "--attach", d.GRPC, "--ca", ca, "--token", token, "--author", "eve", "--no-cache", "--http", "127.0.0.1:0")
	if out, err := other.CombinedOutput(); err == nil || !bytes.Contains(out, []byte("leave --author out")) {
		t.Errorf("another author than the token's: %v: %s", err, out)
	}
}

func TestAnAttachedStudioOutlivesARestartOfItsServer(t *testing.T) {
	t.Parallel()
	const crater = `{"requests": [{"crater": {"x_mm": 50000, "z_mm": 50000, "radius_mm": 3000, "depth_mm": 900}}]}`
	state := t.TempDir()
	d := startDaemon(t, meadowRecipe, "--state", state)
	s := attachStudio(t, d.GRPC)
	s.edit(crater)
	s.hear(1)
	d.kill()
	for s.hear(1).Problem == "" {
		continue
	}
	s.call(http.StatusBadGateway, "/api/edits", crater)
	startDaemon(t, meadowRecipe, "--state", state, "--listen", d.GRPC)
	for s.hear(1).Problem != "" {
		continue
	}
	s.edit(crater)
	if news := s.hear(2); news.Revision != 2 || len(news.Changed) == 0 {
		t.Errorf("the news is %+v", news)
	}
}
