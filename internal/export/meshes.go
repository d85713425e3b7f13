package export

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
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
	Options  meshing.Options   // its Detail is called from several goroutines
	Paint    *Paint            // nil for plain grey
}

// GLB is a file that has been measured, and is ready to be written.
type GLB struct {
	Bytes, Vertices, Triangles int64
	Deviation                  fixed.Length // the greatest of any mesh
	Write                      func(io.Writer) error
}

// TileGLB prepares a file of one tile's mesh. Paint may be nil.
func TileGLB(ctx context.Context, s *world.Snapshot, c world.TileCoord, o meshing.Options, paint *Paint) (GLB, error) {
	return Meshes{s, []world.TileCoord{c}, o, paint}.Prepare(ctx)
}

// workspace is one worker's buffers.
type workspace struct {
	mesher meshing.Mesher
	mesh   meshing.Mesh
	data   []byte
}

// Prepare meshes every tile to learn the file's size. Write meshes them again, a few at a
// time, which costs less than keeping gigabytes would.
func (m Meshes) Prepare(ctx context.Context) (GLB, error) { return m.prepare(ctx, MaxGLBBytes) }

func (m Meshes) prepare(ctx context.Context, limit int64) (GLB, error) {
	if len(m.Tiles) == 0 {
		return GLB{}, errors.New("a glb file needs at least one tile")
	}
	side := m.Snapshot.Lattice().Tile
	spaces := make([]workspace, max(1, min(runtime.GOMAXPROCS(0), len(m.Tiles), cellsInFlight/(side*side))))
	outlines := make([]outline, len(m.Tiles))
	var total atomic.Int64
	err := stage.Parallel(ctx, len(spaces), len(m.Tiles), func(worker, i int) error {
		b := &spaces[worker]
		if err := b.mesher.Build(&b.mesh, m.Snapshot, m.Tiles[i], m.Options); err != nil {
			return err
		}
		if outlines[i] = outlineOf(m.Tiles[i], &b.mesh); total.Add(outlines[i].bytes()) > limit {
			return ErrTooLarge
		}
		return nil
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
	for _, o := range outlines {
		file.Vertices, file.Triangles = file.Vertices+o.vertices, file.Triangles+o.indices/3
		file.Deviation = max(file.Deviation, fixed.Length(o.errorMM))
	}
	return file, nil
}

func (m Meshes) writeData(ctx context.Context, w io.Writer, spaces []workspace) error {
	for batch := range slices.Chunk(m.Tiles, len(spaces)) {
		err := stage.Parallel(ctx, len(batch), len(batch), func(_, i int) error {
			b := &spaces[i]
			if err := b.mesher.Build(&b.mesh, m.Snapshot, batch[i], m.Options); err != nil {
				return err
			}
			b.data = appendData(b.data[:0], &b.mesh, func(vertex int) [4]byte { return m.Paint.vertex(m.Snapshot, batch[i], &b.mesh, vertex) })
			return nil
		})
		for i := 0; i < len(batch) && err == nil; i++ {
			_, err = w.Write(spaces[i].data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
