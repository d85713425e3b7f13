// Package meshing turns the tiles of a world.Snapshot into triangles, on demand, and a
// volume.Field into pages of them. A tile's mesh derives from it and the four beside it. No mesh
// is part of any digest.
package meshing

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxStep is the longest step of a LOD: a whole tile of the largest size.
	MaxStep = stagegraph.MaxTile
	// MaxLength bounds an adaptive mesh's error and a skirt's depth.
	MaxLength fixed.Length = field.MaxHeight
)

// Detail says how finely a tile is meshed. Set exactly one of the fields.
type Detail struct {
	// Step asks for a grid of every Step-th sample: 1, 2 and 4 are LOD0, LOD1 and LOD2.
	Step int
	// Within asks for an adaptive mesh that is at most this far above or below every sample.
	Within fixed.Length
}

func (d Detail) check() error {
	if (d.Step == 0) == (d.Within == 0) || d.Step < 0 || d.Step > MaxStep || d.Within < 0 || d.Within > MaxLength {
		return fmt.Errorf("its detail has the step %d and the error %v; give either a step of 1 to %d or an error of 0.001 m to %v", d.Step, d.Within, MaxStep, MaxLength)
	}
	return nil
}

// Options say how to mesh. Tiles that are built with the same options meet without cracks.
type Options struct {
	// Detail gives the detail of any tile. Build also asks it about the four tiles beside
	// its own, if they are present. Nil means LOD0 everywhere.
	Detail func(world.TileCoord) Detail
	// Skirt is how far a wall hangs below each border, or 0 for no walls.
	Skirt fixed.Length
	// Volume is what BuildPage meshes. Build leaves out the cells that it draws, and must be given
	// its field's ground. Nil means none.
	Volume *Volume
	// Step gives that of the pages with some x and z, at every height: 1, 2 or 4, for every sample,
	// second or fourth. BuildPage also asks it about the eight around its own. Nil means 1 everywhere.
	Step func(x, z int64) int
}

// Everywhere gives every tile the same detail.
func Everywhere(d Detail) func(world.TileCoord) Detail {
	return func(world.TileCoord) Detail { return d }
}

func (o Options) detailOf(c world.TileCoord) (Detail, error) {
	if o.Detail == nil {
		return Detail{Step: 1}, nil
	}
	d := o.Detail(c)
	if err := d.check(); err != nil {
		return d, fmt.Errorf("tile (%d, %d): %w", c.X, c.Z, err)
	}
	return d, nil
}

// Mesher holds the working memory for meshing one tile or page at a time. The zero value is ready.
// Give each goroutine its own.
type Mesher struct {
	ground     ground
	borders    [4][]int
	cols, rows []int
	bisection  bisection
	vertexOf   []uint32 // for each sample, one more than its vertex, or 0
	mesh       *Mesh
	pager      *pager
}

// Build replaces a mesh with that of the tile at c. A tile that is all holes has no triangles.
func (m *Mesher) Build(into *Mesh, s *world.Snapshot, c world.TileCoord, o Options) error {
	tile := s.Tile(c)
	if tile == nil {
		return fmt.Errorf("the snapshot has no tile (%d, %d)", c.X, c.Z)
	}
	if o.Skirt < 0 || o.Skirt > MaxLength {
		return fmt.Errorf("a skirt's depth is 0 m to %v, not %v", MaxLength, o.Skirt)
	}
	own, err := o.detailOf(c)
	if err != nil {
		return err
	}
	g := &m.ground
	g.load(s, tile)
	if v := o.Volume; v != nil {
		if v.alone || v.field.Ground().Tile(c) != tile {
			return fmt.Errorf("the volume is not joined to this tile (%d, %d); use Join, and mesh its field's own ground", c.X, c.Z)
		}
		g.cutOut(v, c, s.Lattice().Tile)
	}
	for i, step := range outwards {
		theirs := own
		if next := (world.TileCoord{X: c.X + step.x, Z: c.Z + step.z}); s.Tile(next) != nil {
			if theirs, err = o.detailOf(next); err != nil {
				return err
			}
		}
		m.borders[i] = g.appendBorder(m.borders[i][:0], side(i), shared(own, theirs))
	}
	into.reset(g.Raster)
	m.mesh, m.vertexOf = into, zeroed(m.vertexOf, g.Len())
	if own.Within > 0 {
		m.adaptive(int64(own.Within))
	} else {
		m.lod(own.Step)
	}
	if into.Surface = len(into.Indices); o.Skirt > 0 {
		m.hangSkirts(int64(o.Skirt))
	}
	m.mesh = nil
	return nil
}

// add appends a triangle, unless it is in a hole. None is partly in one, so its centre decides.
func (m *Mesher) add(t triangle) {
	if len(m.ground.holes) > 0 && m.ground.hole(point{(t[0].x + t[1].x + t[2].x) / 3, (t[0].z + t[1].z + t[2].z) / 3}) {
		return
	}
	if len(m.ground.cut) > 0 {
		m.addSplit(t)
		return
	}
	m.mesh.Indices = append(m.mesh.Indices, m.vertex(t[0]), m.vertex(t[1]), m.vertex(t[2]))
}

func (m *Mesher) vertex(p point) uint32 {
	slot := &m.vertexOf[m.ground.index(p)]
	if *slot == 0 {
		*slot = 1 + m.mesh.appendVertex(&m.ground, p, 0)
	}
	return *slot - 1
}

// zeroed returns n zeros, in buffer if that is large enough.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
