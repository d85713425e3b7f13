package regions

import (
	"context"
	"maps"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxPerCall bounds the regions that a server digests for one call.
	MaxPerCall = 256
	// MaxCached bounds the digests that a Cache keeps.
	MaxCached = 16384
)

// Changed returns boxes that cover every sample which two states may disagree on.
func Changed(earlier, later *edit.State) []volume.Box {
	return BoxesOf(later.Base().Manifest(), later.Since(earlier))
}

// BoxesOf is Changed, for a change that is known.
func BoxesOf(m *world.Manifest, change edit.Change) []volume.Box {
	boxes, a, cell := slices.Clone(change.Boxes), change.Area, m.Plan.Domain.Spacing
	for _, tile := range change.Tiles {
		// A sample moves the triangles of the cells around it.
		t := AreaOf(m, tile)
		boxes = append(boxes, Over(edit.Area{West: max(a.West-cell, t.West), North: max(a.North-cell, t.North), East: min(a.East+cell, t.East), South: min(a.South+cell, t.South)}))
	}
	return boxes
}

// Widened returns a box with more samples on every side.
func Widened(b volume.Box, by int64) volume.Box {
	return volume.Box{Min: volume.Coord{X: b.Min.X - by, Y: b.Min.Y - by, Z: b.Min.Z - by}, Max: volume.Coord{X: b.Max.X + by, Y: b.Max.Y + by, Z: b.Max.Z + by}}
}

// Touches reports whether a change within some boxes can reach what is made of the samples in another.
func Touches(changed []volume.Box, box volume.Box) bool {
	a := Widened(box, margin)
	return slices.ContainsFunc(changed, func(b volume.Box) bool {
		return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
	})
}

// Cache keeps one world's digests as its edits move on, and evaluates again only what they touch.
// Any goroutine may use it. They take turns, so a crowd that joins at once costs what one does.
type Cache struct {
	turn  chan struct{}
	state *edit.State
	sums  map[volume.Coord]digest.Digest
}

// NewCache returns an empty one.
func NewCache() *Cache {
	return &Cache{turn: make(chan struct{}, 1), sums: map[volume.Coord]digest.Digest{}}
}

// Digests returns those of some regions at a state, which may be later or earlier than the last.
func (c *Cache) Digests(ctx context.Context, s *edit.State, list []volume.Coord) ([]digest.Digest, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if len(c.sums)+len(list) > MaxCached {
		clear(c.sums)
	}
	if c.state != nil && c.state != s {
		changed := Changed(c.state, s)
		maps.DeleteFunc(c.sums, func(region volume.Coord, _ digest.Digest) bool { return Touches(changed, Box(region)) })
	}
	c.state = s
	if missing := slices.DeleteFunc(slices.Clone(list), func(region volume.Coord) bool { _, ok := c.sums[region]; return ok }); len(missing) > 0 {
		// What was finished is kept even if the caller has given up, so that its next try gets further.
		fresh, err := Evaluate(ctx, s, missing)
		for i, sum := range fresh {
			if sum != (digest.Digest{}) {
				c.sums[missing[i]] = sum
			}
		}
		if err != nil {
			return nil, err
		}
	}
	sums := make([]digest.Digest, len(list))
	for i, region := range list {
		sums[i] = c.sums[region]
	}
	return sums, nil
}
