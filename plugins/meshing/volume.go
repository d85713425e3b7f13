package meshing

import (
	"fmt"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxJoinSpacing is the coarsest ground that a volume can be joined to. The least that it
// takes over is one cell, which it draws at its own 25 cm.
const MaxJoinSpacing = 256 * fixed.Metre

// Volume shares a field's surface out between its pages and its ground's tiles. It works that
// out as it is asked, and remembers. Its answers never change, and any goroutine may use it.
type Volume struct {
	field  *volume.Field
	alone  bool
	blocks blocks
	extent volume.Box // over the ground's tiles

	mutex   sync.Mutex
	columns map[plot]*column
	takens  map[plot]bool // by block
}

// Join returns a volume whose pages draw what the operators and digs make, and the ground
// only where they reach it. Tiles that are built with it in Options.Volume draw the rest.
func Join(f *volume.Field) (*Volume, error) {
	if spacing := f.Ground().Lattice().Spacing; spacing > MaxJoinSpacing {
		return nil, fmt.Errorf("caves and digs can be joined to a ground whose spacing is at most %v, not %v; build the world with a finer one", MaxJoinSpacing, spacing)
	}
	return newVolume(f, false), nil
}

// Alone returns a volume whose pages draw the whole field, all of its ground included.
func Alone(f *volume.Field) *Volume { return newVolume(f, true) }

func newVolume(f *volume.Field, alone bool) *Volume {
	ground := f.Ground()
	v := &Volume{field: f, alone: alone, blocks: blocksOf(ground.Lattice()), columns: map[plot]*column{}, takens: map[plot]bool{}}
	v.extent = upright(plot{everyHeight, everyHeight}, plot{-everyHeight, -everyHeight})
	for _, c := range ground.Coords() {
		v.extent = around(v.extent, over(ground.Tile(c).Heights().Grid))
	}
	return v
}

// Field returns its field.
func (v *Volume) Field() *volume.Field { return v.field }

func (v *Volume) column(at plot) *column {
	v.mutex.Lock()
	c := v.columns[at]
	if c == nil {
		c = new(column)
		v.columns[at] = c
	}
	v.mutex.Unlock()
	c.once.Do(func() { c.load(v, at) })
	return c
}

func (v *Volume) post(at plot) post {
	return v.column(plot{at[0] >> 4, at[1] >> 4}).posts[at[1]&(pagePosts-1)][at[0]&(pagePosts-1)]
}

// Pages lists those that may have triangles, ordered by y, z and x. A page is a region of the field.
func (v *Volume) Pages() []volume.Coord { return v.PagesIn(v.extent) }

// PagesIn lists those of Pages that hold any of a box's samples. A page holds its region's.
func (v *Volume) PagesIn(box volume.Box) (pages []volume.Coord) {
	if box = meet(box, v.extent); empty(box) {
		return nil
	}
	first, last := pagesOf(volume.Box{Min: moved(box.Min, 1), Max: box.Max})
	box = volume.Box{Min: boxOf(first).Min, Max: boxOf(last).Max}
	for _, region := range v.field.Regions(box) {
		// The cells of the pages before a region end on its first samples.
		for i := range int64(8) {
			pages = append(pages, volume.Coord{X: region.X - i&1, Y: region.Y - i>>1&1, Z: region.Z - i>>2})
		}
	}
	outside := func(p volume.Coord) bool {
		return empty(meet(volume.Box{Min: p, Max: p}, volume.Box{Min: first, Max: last}))
	}
	pages = slices.DeleteFunc(inOrder(pages), func(p volume.Coord) bool {
		if outside(p) || v.field.Plain(boxOf(p)) {
			return true
		}
		class := v.field.Classify(boxOf(p))
		return class == volume.Solid || class == volume.Air
	})
	if v.alone {
		for at := range plots(corner(first), corner(last)) {
			pages = v.appendBands(pages, plot{at[0] * pagePosts, at[1] * pagePosts}, plot{(at[0]+1)*pagePosts - 1, (at[1]+1)*pagePosts - 1})
		}
	} else {
		for _, block := range v.takenUnder(box) {
			from, to := v.blocks.posts(block)
			pages = v.appendBands(pages, from, to)
		}
	}
	return inOrder(slices.DeleteFunc(pages, outside))
}

// appendBands appends the pages that hold the bands of some posts.
func (v *Volume) appendBands(pages []volume.Coord, first, last plot) []volume.Coord {
	for at := range plots(first, last) {
		p := v.post(at)
		for y := int64(p.low) >> 6; p.present() && y <= int64(p.high-1)>>6; y++ {
			if page := (volume.Coord{X: at[0] >> 4, Y: y, Z: at[1] >> 4}); !slices.Contains(pages[max(0, len(pages)-4):], page) {
				pages = append(pages, page)
			}
		}
	}
	return pages
}

// TileOf returns the tile that a page belongs with: that under its middle, or failing that the
// first that is under any of it. Pages over one another have the same. Every page of Pages that has
// triangles has one.
func (v *Volume) TileOf(page volume.Coord) (world.TileCoord, bool) {
	ground, box := v.field.Ground(), boxOf(page)
	middle := moved(box.Min, pageSide/2)
	for _, part := range [2]volume.Box{{Min: middle, Max: middle}, box} {
		for c := range v.tilesUnder(part) {
			if tile := ground.Tile(c); tile != nil && !empty(meet(over(tile.Heights().Grid), part)) {
				return c, true
			}
		}
	}
	return world.TileCoord{}, false
}

// tilesUnder yields the addresses of the tiles under a box, present or not.
func (v *Volume) tilesUnder(box volume.Box) func(yield func(world.TileCoord) bool) {
	size := fixed.Length(v.field.Ground().Lattice().Tile) * v.blocks.spacing
	tile := func(c volume.Coord) (at plot) {
		for axis, sample := range corner(c) {
			at[axis] = int64(fixed.FloorDiv(fixed.Length(sample)*volume.Spacing-v.blocks.origin[axis], size))
		}
		return at
	}
	return func(yield func(world.TileCoord) bool) {
		for at := range plots(tile(box.Min), tile(box.Max)) {
			if !yield(world.TileCoord{X: int(at[0]), Z: int(at[1])}) {
				return
			}
		}
	}
}
