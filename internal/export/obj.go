package export

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/pcgd/pcgd/plugins/meshing"
)

// WriteOBJ writes an object for each tile, in the world's metres with y up, and counts what it wrote.
func (m Meshes) WriteOBJ(ctx context.Context, w io.Writer) (file GLB, err error) {
	var b workspace
	for _, c := range m.Tiles {
		if err := ctx.Err(); err != nil {
			return file, err
		}
		if err := b.mesher.Build(&b.mesh, m.Snapshot, c, m.Options); err != nil {
			return file, err
		}
		b.data = appendOBJ(fmt.Appendf(b.data[:0], "o tile_%d_%d\n", c.X, c.Z), &b.mesh, file.Vertices+1)
		if _, err := w.Write(b.data); err != nil {
			return file, err
		}
		file.Add(GLB{Bytes: int64(len(b.data)), Vertices: int64(len(b.mesh.Samples)), Triangles: int64(len(b.mesh.Indices) / 3), Deviation: b.mesh.Deviation()})
	}
	return file, nil
}

// Add counts another file in with this one.
func (g *GLB) Add(other GLB) {
	g.Bytes, g.Vertices, g.Triangles = g.Bytes+other.Bytes, g.Vertices+other.Vertices, g.Triangles+other.Triangles
	g.Pages, g.Deviation = g.Pages+other.Pages, max(g.Deviation, other.Deviation)
}

func appendOBJ(out []byte, m *meshing.Mesh, first int64) []byte {
	vectors := func(keyword string, values []float32, origin [3]int64) {
		for vector := range slices.Chunk(values, 3) {
			out = append(out, keyword...)
			for axis, v := range vector {
				out = appendThousandths(append(out, ' '), origin[axis]+int64(math.Round(float64(v)*1000)))
			}
			out = append(out, '\n')
		}
	}
	vectors("v", m.Positions, [3]int64{int64(m.Grid.X), 0, int64(m.Grid.Z)})
	vectors("vn", m.Normals, [3]int64{})
	for triangle := range slices.Chunk(m.Indices, 3) {
		out = append(out, 'f')
		for _, index := range triangle {
			start := len(out) + 1
			out = strconv.AppendInt(append(out, ' '), first+int64(index), 10)
			digits := out[start:]
			out = append(append(out, "//"...), digits...)
		}
		out = append(out, '\n')
	}
	return out
}
