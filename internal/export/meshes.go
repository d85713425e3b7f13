package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// cellsInFlight bounds the cells of the tiles that are meshed at once, and so the memory.
const cellsInFlight = 1 << 22

// ErrTooLarge says that meshes would pass MaxGLBBytes.
var ErrTooLarge = errors.New("these meshes would pass the 4 GiB that a glb file can hold")

// Meshes says what goes in a glb file.
type Meshes struct {
	Snapshot *world.Snapshot
	Tiles    []world.TileCoord // one node each
	Pages    []volume.Coord    // of Options.Volume; one node for each that has triangles
	Options  meshing.Options   // its Detail and Step are called from several goroutines
	Paint    *Paint            // nil for plain grey
}

// GLB is a file that has been measured, and is ready to be written.
type GLB struct {
	Bytes, Vertices, Triangles int64
	Pages                      int64        // that have triangles
	Deviation                  fixed.Length // the greatest of any mesh
	Write                      func(io.Writer) error
}

// TileGLB prepares a file of one tile's mesh. Paint may be nil.
func TileGLB(ctx context.Context, s *world.Snapshot, c world.TileCoord, o meshing.Options, paint *Paint) (GLB, error) {
	return Meshes{Snapshot: s, Tiles: []world.TileCoord{c}, Options: o, Paint: paint}.Prepare(ctx)
}

// workspace is one worker's buffers.
type workspace struct {
	mesher meshing.Mesher
	mesh   meshing.Mesh
	page   meshing.Page
	data   []byte
}

type tileExtras struct {
	Tile    [2]int `json:"tile"`
	ErrorMM int64  `json:"error_mm"`
}

// build meshes the i-th of the tiles and then the pages.
func (m Meshes) build(b *workspace, i int) (part, error) {
	if i < len(m.Tiles) {
		err := b.mesher.Build(&b.mesh, m.Snapshot, m.Tiles[i], m.Options)
		return part{b.mesh.Positions, b.mesh.Normals, b.mesh.Indices, func(v int) [4]byte { return m.Paint.vertex(m.Snapshot, m.Tiles[i], &b.mesh, v) }}, err
	}
	if err := b.mesher.BuildPage(&b.page, m.Pages[i-len(m.Tiles)], m.Options); err != nil || len(b.page.Indices) == 0 {
		return part{}, err
	}
	return part{b.page.Positions, b.page.Normals, b.page.Indices, func(v int) [4]byte { return m.Paint.pageVertex(m.Snapshot, &b.page, v) }}, nil
}

func (m Meshes) outline(b *workspace, i int) (o outline, err error) {
	built, err := m.build(b, i)
	switch {
	case err != nil:
	case i < len(m.Tiles):
		c := m.Tiles[i]
		o = outlineOf(built, b.mesh.Grid.X, b.mesh.Grid.Z)
		o.errorMM = int64(b.mesh.Deviation())
		o.name, o.extras = fmt.Sprintf("tile_%d_%d", c.X, c.Z), tileExtras{[2]int{c.X, c.Z}, o.errorMM}
	case len(built.indices) > 0:
		c := b.page.Coord
		o = outlineOf(built, b.page.X, b.page.Z)
		o.name, o.extras = fmt.Sprintf("page_%d_%d_%d", c.X, c.Y, c.Z), map[string][3]int64{"page": {c.X, c.Y, c.Z}}
	}
	return o, err
}

// Prepare meshes every tile and page to learn the file's size. Write meshes them again, a few at a
// time, which costs less than keeping gigabytes would.
func (m Meshes) Prepare(ctx context.Context) (GLB, error) { return m.prepare(ctx, MaxGLBBytes) }

func (m Meshes) prepare(ctx context.Context, limit int64) (GLB, error) {
	if len(m.Tiles)+len(m.Pages) == 0 {
		return GLB{}, errors.New("a glb file needs at least one tile")
	}
	side := m.Snapshot.Lattice().Tile
	outlines := make([]outline, len(m.Tiles)+len(m.Pages))
	spaces := make([]workspace, max(1, min(runtime.GOMAXPROCS(0), len(outlines), cellsInFlight/(side*side))))
	var total atomic.Int64
	err := stage.Parallel(ctx, len(spaces), len(outlines), func(worker, i int) (err error) {
		if outlines[i], err = m.outline(&spaces[worker], i); err == nil && total.Add(outlines[i].bytes()) > limit {
			return ErrTooLarge
		}
		return err
	})
	if err != nil {
		return GLB{}, err
	}
	text, data, err := describe(outlines)
	if err != nil {
		return GLB{}, err
	}
	file := GLB{Bytes: glbBytes(text, data), Write: func(w io.Writer) error {
		if err := writeHead(w, text, data); err != nil {
			return err
		}
		return m.writeData(ctx, w, spaces)
	}}
	if file.Bytes > limit {
		return GLB{}, ErrTooLarge
	}
	for i, o := range outlines {
		if i >= len(m.Tiles) && o.indices > 0 {
			file.Pages++
		}
		file.Vertices, file.Triangles = file.Vertices+o.vertices, file.Triangles+o.indices/3
		file.Deviation = max(file.Deviation, fixed.Length(o.errorMM))
	}
	return file, nil
}

func (m Meshes) writeData(ctx context.Context, w io.Writer, spaces []workspace) error {
	for first, parts := 0, len(m.Tiles)+len(m.Pages); first < parts; first += len(spaces) {
		batch := min(len(spaces), parts-first)
		err := stage.Parallel(ctx, batch, batch, func(_, i int) error {
			built, err := m.build(&spaces[i], first+i)
			if err == nil {
				spaces[i].data = appendData(spaces[i].data[:0], built)
			}
			return err
		})
		for i := 0; i < batch && err == nil; i++ {
			_, err = w.Write(spaces[i].data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
