package studio

import (
	"context"
	"net/http"
	"reflect"
	"slices"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// turn is the step from one moment to the next. A stream goes through every turn, rather than comparing
// its last state with the latest: its page may have fetched ground in between that an undo has since taken back.
type turn struct {
	taken   chan struct{} // closed once the rest is set
	changed map[world.TileCoord]Patch
	next    *turn
}

func newTurn() *turn { return &turn{taken: make(chan struct{})} }

// advance makes again the tiles that the replica's newest state has changed.
func (m *match) advance(ctx context.Context, a client.Advance) error {
	if len(a.Pending) > 0 {
		return nil
	}
	last, state := m.latest(), a.States[len(a.States)-1]
	change, changed := state.Since(last.state), map[world.TileCoord]Patch{}
	for _, c := range change.Tiles {
		changed[c] = within(m.World.Codes.Grid, m.pristine.Tile(c).Heights().Grid, change.Area)
	}
	fresh, err := state.Snapshot(ctx, edit.Modified, func(c world.TileCoord) bool { return changed[c] != Patch{} })
	if err != nil {
		return err
	}
	tiles := make([]*world.Tile, len(change.Tiles))
	for i, c := range change.Tiles {
		tiles[i] = fresh.Tile(c)
	}
	ground, err := last.ground.With(tiles...)
	if err != nil {
		return err
	}
	next := moment{state: state, ground: ground, field: last.field.With(ground, state.Digs())}
	g, boxes := m.World.Codes.Grid, slices.Clone(change.Boxes)
	for _, p := range changed {
		west, north := g.Position(p.sample(g, 0, 0))
		boxes = append(boxes, samplesUnder(field.Grid{X: west, Z: north, Spacing: g.Spacing, Cols: p.Cols, Rows: p.Rows}))
	}
	next.pages = meshing.Alone(next.field)
	next.squares = resurvey(last.squares, next.field, g, state.Revision(), boxes...)
	// A dig moves no height, but it may take the ground from under trees.
	for _, box := range change.Boxes {
		m.markUnder(changed, box)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	next.problem = m.now.problem
	m.publish(next, changed)
	return nil
}

func (m *match) markUnder(changed map[world.TileCoord]Patch, box volume.Box) {
	at := func(sample int64) fixed.Length { return fixed.Length(sample) * volume.Spacing }
	g, a := m.World.Codes.Grid, edit.Area{West: at(box.Min.X), North: at(box.Min.Z), East: at(box.Max.X), South: at(box.Max.Z)}
	p := within(g, g, a)
	tileOf := func(col, row int) world.TileCoord {
		return m.pristine.Lattice().TileOf(field.Sample{Col: min(col, g.Cols-2), Row: min(row, g.Rows-2)})
	}
	first, last := tileOf(p.X, p.Z), tileOf(p.X+p.Cols-1, p.Z+p.Rows-1)
	for c := first; c.Z <= last.Z; c.Z++ {
		for c.X = first.X; c.X <= last.X; c.X++ {
			changed[c] = union(changed[c], within(g, m.pristine.Tile(c).Heights().Grid, a))
		}
	}
}

// within returns the samples of a tile that an area covers, and one more all round: trees between samples move too.
func within(whole, tile field.Grid, a edit.Area) Patch {
	axis := func(from, to, origin, start fixed.Length, samples int) (first, count int) {
		hold := func(at fixed.Length) int { return int(min(max((at-start)/tile.Spacing, 0), fixed.Length(samples-1))) }
		first = hold(from - tile.Spacing)
		return first + int((start-origin)/tile.Spacing), hold(to+tile.Spacing) - first + 1
	}
	p := Patch{Step: 1}
	p.X, p.Cols = axis(a.West, a.East, whole.X, tile.X, tile.Cols)
	p.Z, p.Rows = axis(a.North, a.South, whole.Z, tile.Z, tile.Rows)
	return p
}

// union takes patches of step 1, of which the first may be zero.
func union(a, b Patch) Patch {
	if a == (Patch{}) {
		return b
	}
	x, z := min(a.X, b.X), min(a.Z, b.Z)
	return Patch{x, z, 1, max(a.X+a.Cols, b.X+b.Cols) - x, max(a.Z+a.Rows, b.Z+b.Rows) - z}
}

// stripSamples bounds a patch in the news. A large tile has more than MaxEditedSamples.
const stripSamples = 513 * 513

func appendStrips(strips []Patch, p Patch) []Patch {
	for row, rows := 0, stripSamples/p.Cols; row < p.Rows; row += rows {
		strips = append(strips, Patch{p.X, p.Z + row, 1, p.Cols, min(rows, p.Rows-row)})
	}
	return strips
}

func (s *studio) getNews(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/event-stream")
	// Taken before the page can ask for any ground.
	t := s.match.latest().after
	var told []Feature
	for reading := r.Method == http.MethodGet && sendEvent(w, "", s.state); reading; {
		now, changed := s.match.latest(), map[world.TileCoord]Patch{}
		for ; t != now.after; t = t.next {
			for c, patch := range t.changed {
				changed[c] = union(changed[c], patch)
			}
		}
		news := News{Revision: now.state.Revision(), State: now.state.Digest(), Problem: now.problem, Volume: len(now.squares) > 0, Changed: []Patch{}}
		for _, patch := range changed {
			news.Changed = appendStrips(news.Changed, patch)
		}
		if features := featuresOf(now.state); !reflect.DeepEqual(features, told) {
			news.Features, told = features, features
		}
		reading = sendEvent(w, "event: match\n", news)
		select {
		case <-t.taken:
		case <-r.Context().Done():
			return nil
		}
	}
	return nil
}

func featuresOf(s *edit.State) []Feature {
	all := []Feature{}
	for _, f := range s.Features() {
		outline := Feature{ID: f.ID, Kind: "corridor", Author: f.Author, Deck: f.Deck}
		if f.Shape == edit.Plate {
			outline.Kind = "plate"
		}
		for _, p := range f.Points {
			outline.Points = append(outline.Points, [3]float64{float64(p.X) / 1000, float64(p.Y) / 1000, float64(p.Z) / 1000})
		}
		all = append(all, outline)
	}
	return all
}
