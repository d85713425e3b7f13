package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Limits on a ground's anchors.
const (
	MaxAnchors     = 4096
	MaxAnchorName  = 256                     // bytes
	MaxAnchorReach = 1_000_000 * fixed.Metre // of a radius
)

type anchor struct {
	name         string
	x, z, radius fixed.Length
}

func (g *Ground) searchAnchors(name string) (int, bool) {
	return slices.BinarySearchFunc(g.anchors, name, func(a anchor, name string) int { return strings.Compare(a.name, name) })
}

// Anchor keeps the ground within a radius of a point loaded, nearest first. It moves the anchor with that name, if there is one.
func (g *Ground) Anchor(name string, x, z, radius fixed.Length) error {
	switch {
	case len(name) > MaxAnchorName:
		return fmt.Errorf("an anchor's name is at most %d bytes, not %d", MaxAnchorName, len(name))
	case !inBounds(x, z):
		return fmt.Errorf("an anchor must be within ±%v", world.MaxPosition)
	case radius < 0 || radius > MaxAnchorReach:
		return fmt.Errorf("an anchor's radius is 0 to %v, not %v", MaxAnchorReach, radius)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch i, ok := g.searchAnchors(name); {
	case ok:
		g.anchors[i] = anchor{name, x, z, radius}
	case len(g.anchors) == MaxAnchors:
		return fmt.Errorf("there are %d anchors already; release one, or move one by using its name", MaxAnchors)
	default:
		g.anchors = slices.Insert(g.anchors, i, anchor{name, x, z, radius})
	}
	g.moved = true
	g.rouse()
	return nil
}

// Release removes an anchor.
func (g *Ground) Release(name string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if i, ok := g.searchAnchors(name); ok {
		g.anchors, g.moved = slices.Delete(g.anchors, i, i+1), true
		g.rouse()
	}
}

// follow brings wanted up to date with the anchors, and drops the tiles that they have left.
func (g *Ground) follow() {
	g.mutex.Lock()
	if !g.moved {
		g.mutex.Unlock()
		return
	}
	anchors, sc := slices.Clone(g.anchors), g.View().fine.scale
	g.moved = false
	g.mutex.Unlock()

	wanted, distances := sc.around(anchors)

	g.mutex.Lock()
	defer g.mutex.Unlock()
	next := *g.View()
	left := slices.DeleteFunc(g.wanted, func(c world.TileCoord) bool {
		return distances[sc.index(c)] >= 0 || next.fine.stacks[sc.index(c)] == nil
	})
	g.wanted, next.fine = wanted, next.fine.without(left)
	clear(g.failed)
	g.publish(next)
}

// around lists the tiles that some anchors reach, nearest first and then in row order. It
// also gives every tile's distance, or -1, in row order.
func (s *scale) around(anchors []anchor) (wanted []world.TileCoord, distances []fixed.Length) {
	distances = slices.Repeat([]fixed.Length{-1}, s.across*s.down)
	for _, a := range anchors {
		reach := a.radius + 2*traceMargin
		for c := range s.tiles(blockIn(s.grid, squareAround(a.x, a.z, reach+s.grid.Spacing))) {
			t := s.blockOf(c).area(s.grid)
			d := fixed.Length(fixed.Hypot(int64(max(t.West-a.x, a.x-t.East, 0)), int64(max(t.North-a.z, a.z-t.South, 0))))
			switch known := &distances[s.index(c)]; {
			case d > reach:
			case *known < 0:
				*known, wanted = d, append(wanted, c)
			default:
				*known = min(*known, d)
			}
		}
	}
	slices.SortFunc(wanted, func(a, b world.TileCoord) int {
		return cmp.Or(cmp.Compare(distances[s.index(a)], distances[s.index(b)]), s.index(a)-s.index(b))
	})
	return wanted, distances
}
