package groundapi

import (
	"cmp"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/volumeapi"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxBacklog is how many revisions a watcher may be behind before it gets them merged.
	MaxBacklog = 1024
	// maxGaps bounds the runs of revisions that are remembered as never seen. The oldest are joined.
	maxGaps = 64
	// maxStatesKept is how many of the latest events keep their states alive, to find the volume's pages by.
	maxStatesKept = 16
)

// Event says where the ground has changed, up to a revision.
type Event struct {
	edit.Change
	State digest.Digest
	// Volume is what the watcher's own last event leaves stale. It may wait for a later one.
	Volume volumeapi.Stale

	meshes *meshes // nil in one of which a later event tells
}

// changes remembers when each tile last changed, which answers for any stretch of the past, and the latest events.
type changes struct {
	state *edit.State
	// count numbers the events. Revisions cannot, since a repair repeats one and a rejoin may go back.
	count    uint64
	touched  map[world.TileCoord]touch
	gaps     []gap
	doubted  uint64 // revisions below it may have stood for two states
	watchers int
	ring     []Event // the latest, while there are watchers
	wake     chan struct{}
}

type touch struct {
	count uint64
	// fresh is the first revision whose holder has the tile as it is now.
	fresh uint64
}

// gap is a run of revisions whose states are not known here. It includes its ends.
type gap struct{ first, last uint64 }

func newChanges(s *edit.State) changes {
	c := changes{state: edit.Unedited(s.Base()), touched: map[world.TileCoord]touch{}, wake: make(chan struct{})}
	c.add(s)
	return c
}

func (c *changes) add(s *edit.State) {
	from, to := c.state.Revision(), s.Revision()
	change := s.Since(c.state)
	step := &meshes{earlier: c.state, later: s}
	if c.state = s; to == from && len(change.Tiles)+len(change.Boxes) == 0 {
		return
	}
	if to <= from {
		c.doubted = max(c.doubted, from+1)
	}
	if to > from+1 {
		if c.gaps = append(c.gaps, gap{from + 1, to - 1}); len(c.gaps) > maxGaps {
			c.gaps[1] = gap{min(c.gaps[0].first, c.gaps[1].first), max(c.gaps[0].last, c.gaps[1].last)}
			c.gaps = slices.Delete(c.gaps, 0, 1)
		}
	}
	c.count++
	for _, tile := range change.Tiles {
		// After a repair, one who holds this very revision may have the tile as it was.
		c.touched[tile] = touch{c.count, max(to, from+1, c.touched[tile].fresh)}
	}
	if c.watchers > 0 {
		c.ring = append(c.ring[max(0, len(c.ring)+1-MaxBacklog):], Event{Change: change, State: s.Digest(), meshes: step})
		if old := len(c.ring) - 1 - maxStatesKept; old >= 0 {
			c.ring[old].meshes = nil
		}
		close(c.wake)
		c.wake = make(chan struct{})
	}
}

// since merges all that the holder of a revision lacks. Nothing can be said of a revision that was
// not seen here, for it may have had an edit that was undone before the next one that was.
func (c *changes) since(revision uint64) Event {
	if revision <= c.state.Revision() && !slices.ContainsFunc(c.gaps, func(g gap) bool { return g.first <= revision && revision <= g.last }) {
		return c.merged(func(t touch) bool { return t.fresh > revision })
	}
	across, down := c.state.Base().Manifest().Plan.Domain.Tiles()
	tiles := make([]world.TileCoord, across*down)
	for i := range tiles {
		tiles[i] = world.TileCoord{X: i % across, Z: i / across}
	}
	return c.eventOf(tiles)
}

// held returns the state that the holder of a revision has, or nil if that is not known.
func (c *changes) held(revision uint64) *edit.State {
	switch {
	case revision == 0:
		return edit.Unedited(c.state.Base())
	case revision == c.state.Revision() && revision >= c.doubted:
		return c.state
	}
	return nil
}

// next returns the event after the one with a count, or all of them merged if that has left the ring, and its own count.
func (c *changes) next(count uint64) (Event, uint64) {
	if behind := c.count - count; behind <= uint64(len(c.ring)) {
		return c.ring[len(c.ring)-int(behind)], count + 1
	}
	return c.merged(func(t touch) bool { return t.count > count }), c.count
}

func (c *changes) merged(lacks func(touch) bool) Event {
	var tiles []world.TileCoord
	for tile, t := range c.touched {
		if lacks(t) {
			tiles = append(tiles, tile)
		}
	}
	slices.SortFunc(tiles, func(a, b world.TileCoord) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) })
	return c.eventOf(tiles)
}

// eventOf takes tiles in row order, and gives the area that holds them.
func (c *changes) eventOf(tiles []world.TileCoord) Event {
	e := Event{Change: edit.Change{Revision: c.state.Revision(), Tiles: tiles}, State: c.state.Digest(), meshes: &meshes{later: c.state}}
	if len(tiles) == 0 {
		return e
	}
	west, east := tiles[0].X, tiles[0].X
	for _, t := range tiles {
		west, east = min(west, t.X), max(east, t.X)
	}
	m := c.state.Base().Manifest()
	l, d := m.Lattice(), m.Plan.Domain
	e.Area.West, e.Area.North = l.Position(field.Sample{Col: west * l.Tile, Row: tiles[0].Z * l.Tile})
	e.Area.East, e.Area.South = l.Position(field.Sample{Col: min((east+1)*l.Tile, d.Cols-1), Row: min((tiles[len(tiles)-1].Z+1)*l.Tile, d.Rows-1)})
	return e
}
