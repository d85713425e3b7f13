package main

import (
	"bytes"
	le "encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/studio"
)

func (s *liveStudio) squares(query string) (squares []studio.Square) {
	s.Helper()
	s.must(json.Unmarshal(s.get("/api/worlds/%s/squares?%s", s.last.World.ID, query), &squares))
	return squares
}

func float32At(b []byte) float64 { return float64(math.Float32frombits(le.LittleEndian.Uint32(b))) }

// columns fetches every square, each at a level that differs from its neighbours'. It checks that they
// make one surface, which is open only where the terrain takes over, and that skirts hang from all of that rim.
// It returns the vertices that are under the ground, in millimetres.
func (s *liveStudio) columns(squares []studio.Square) (under [][3]int) {
	s.Helper()
	has := func(x, z int64) bool {
		return slices.ContainsFunc(squares, func(q studio.Square) bool { return q.X == x && q.Z == z })
	}
	open := map[[2][3]int]int{}
	for _, q := range squares {
		levels := []byte("---------")
		for i := range int64(9) {
			if x, z := q.X+i%3-1, q.Z+i/3-1; has(x, z) {
				levels[i] = byte('0' + (x+2*z)%3)
			}
		}
		data := s.get("/api/worlds/%s/column?x=%d&z=%d&levels=%s", s.last.World.ID, q.X, q.Z, levels)
		word := func(i int) int { return int(le.LittleEndian.Uint32(data[4*i:])) }
		vertices, corners := word(0), word(1)+word(2)
		if want := 16 + 20*vertices + 4*corners + 256*int(q.High-q.Low); len(data) != want {
			s.Fatalf("the column of %+v has %d bytes, not %d", q, len(data), want)
		}
		place := func(vertex int) (p [3]int) {
			for axis := range p {
				p[axis] = int(math.Round(1000 * float32At(data[16+12*vertex+4*axis:])))
			}
			return p
		}
		for vertex := range vertices {
			if int8(data[16+12*vertices+4*vertex+3]) == -127 {
				under = append(under, place(vertex))
			}
		}
		for i := range corners {
			a, b := place(word(4+5*vertices+i)), place(word(4+5*vertices+i-i%3+(i+1)%3))
			// A skirt's own edges lead to its foot.
			if min(a[1], b[1]) >= 1000*int(q.Low) {
				open[[2][3]int{a, b}]++
				open[[2][3]int{b, a}]--
			}
		}
	}
	for edge, excess := range open {
		if excess != 0 {
			s.Fatalf("the surface is open at %v", edge)
		}
	}
	return under
}

func TestAnAttachedStudioShowsADig(t *testing.T) {
	t.Parallel()
	const radius = 7
	s := attachStudio(t, startDaemon(t, meadowRecipe, "--seed", "1").GRPC)
	world := "/api/worlds/" + s.last.World.ID
	probe := func(query string) studio.Probe { return s.probe(s.last.World.ID, "x=64&z=64&"+query) }
	if squares := s.squares(""); len(squares) > 0 || s.last.World.Volume {
		t.Fatalf("a world without a volume has the squares %v", squares)
	}
	ground, unlifted := probe("").Height, s.get("%s/lifts", world)
	s.edit(fmt.Sprintf(`{"requests": [{"dig": {"at": {"x_mm": 64000, "y_mm": %.0f, "z_mm": 64000}, "radius_mm": %d}}]}`, 1000*ground, 1000*radius))
	if news := s.hear(1); !news.Volume || len(news.Changed) == 0 {
		t.Fatalf("the news is %+v", news)
	}
	dug := s.squares("")
	under := s.columns(dug)
	for _, p := range under {
		if d := math.Hypot(math.Hypot(float64(p[0])/1000-64, float64(p[2])/1000-64), float64(p[1])/1000-ground); math.Abs(d-radius) > 0.3 {
			t.Fatalf("the vertex %v is %.2f m from the middle of the pit", p, d)
		}
	}
	if p := probe(fmt.Sprint("y=", ground-radius)); len(under) < 500 || math.Abs(p.Depth-radius) > 0.01 || p.Slope > 5 {
		t.Errorf("the pit has %d vertices, and its floor is %+v", len(under), p)
	}
	trees, felled := s.get("%s/scatter", world), 0
	for lift := range slices.Chunk(s.get("%s/lifts", world), 8) {
		tree := trees[20*le.LittleEndian.Uint32(lift):]
		d, gone := math.Hypot(float32At(tree)-64, float32At(tree[8:])-64), float32At(lift[4:]) != 0
		if gone && d > radius+1 || !gone && d < radius-1 {
			t.Errorf("a tree %.1f m from the middle of the pit: gone is %v", d, gone)
		} else if gone {
			felled++
		}
	}
	if felled == 0 {
		t.Error("no tree stood on the pit")
	}

	// The ground's edits move the volume too, and an earlier revision stays as it was.
	heights := s.get("%s/edited", world)
	s.edit(`{"requests": [{"raise": {"x_mm": 56000, "z_mm": 56000, "radius_mm": 4000, "amount_mm": 30000}}]}`)
	s.hear(2)
	raised := s.squares("")
	s.columns(raised)
	if slices.Equal(raised, dug) || !slices.Equal(s.squares("revision=1"), dug) || !bytes.Equal(s.get("%s/edited?revision=1", world), heights) {
		t.Errorf("the squares were %v, and are %v", dug, raised)
	}
	s.edit(`{"requests": [{"undo": {}}, {"undo": {}}]}`)
	if news := s.hear(4); news.Volume || len(s.squares("")) > 0 || !bytes.Equal(s.get("%s/lifts", world), unlifted) {
		t.Errorf("after the undo, the news is %+v", news)
	}
	s.call(http.StatusGone, world+"/column?x=3&z=3&levels=----0----", "")
	s.call(http.StatusBadRequest, world+"/column?x=3&z=3&levels=0000-0000", "")
	s.call(http.StatusBadRequest, world+"/column?x=east&levels=----0----", "")
	s.call(http.StatusBadRequest, world+"/probe?x=1&z=1&y=NaN", "")
}

func TestTheStudioShowsARecipesCaves(t *testing.T) {
	t.Parallel()
	s := openStudio(t, "../../examples/caves.hcl", "--var", "side=385", "--in-process", "--no-cache")
	w := s.until(func(state studio.State) bool {
		if w := state.World; w != nil && w.Preview > 1 && (w.Volume || !strings.Contains(w.Note, "the volume")) {
			t.Errorf("the preview is %q, and has a volume: %v", w.Note, w.Volume)
		}
		return state.Building == nil
	}).World
	if w == nil || !w.Volume || len(w.Ways) == 0 {
		t.Fatalf("the state is %+v", s.last)
	}
	under, way := s.columns(s.squares("")), w.Ways[0]
	middle := way[len(way)/2]
	if !slices.ContainsFunc(under, func(p [3]int) bool {
		return math.Hypot(math.Hypot(float64(p[0])/1000-middle[0], float64(p[2])/1000-middle[2]), float64(p[1])/1000-middle[1]) < 1
	}) {
		t.Errorf("the route has no floor at %v", middle)
	}
}
