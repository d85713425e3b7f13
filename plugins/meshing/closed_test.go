package meshing_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
)

// corner is a vertex, in the world's millimetres.
type corner [3]int64

// soup is triangles that know nothing of the meshes that they came from.
type soup [][3]corner

func (s *soup) add(x, z fixed.Length, positions []float32, indices []uint32) {
	for triangle := range slices.Chunk(indices, 3) {
		var t [3]corner
		for k, v := range triangle {
			t[k] = corner{int64(x), 0, int64(z)}
			for axis := range 3 {
				t[k][axis] += int64(math.Round(1000 * float64(positions[3*int(v)+axis])))
			}
		}
		*s = append(*s, t)
	}
}

// pagesOf meshes every page, and checks what must hold of each alone.
func pagesOf(t *testing.T, o meshing.Options) (all soup) {
	t.Helper()
	var mesher meshing.Mesher
	var page meshing.Page
	for _, c := range o.Volume.Pages() {
		if err := mesher.BuildPage(&page, c, o); err != nil {
			t.Fatal(err)
		}
		if len(page.Positions) != 3*len(page.Materials) || len(page.Normals) != len(page.Positions) {
			t.Fatalf("page %v has buffers of unlike lengths", c)
		}
		for n := range slices.Chunk(page.Normals, 3) {
			if length := n[0]*n[0] + n[1]*n[1] + n[2]*n[2]; !(length > 0.9999 && length < 1.0001) {
				t.Fatalf("page %v has the normal %v", c, n)
			}
		}
		if _, ok := o.Volume.TileOf(c); !ok && len(page.Indices) > 0 {
			t.Fatalf("page %v has no tile", c)
		}
		all.add(page.X, page.Z, page.Positions, page.Indices)
	}
	return all
}

// joined meshes every page and every tile.
func joined(t *testing.T, o meshing.Options) soup {
	t.Helper()
	all, ground := pagesOf(t, o), o.Volume.Field().Ground()
	var mesher meshing.Mesher
	var mesh meshing.Mesh
	for _, c := range ground.Coords() {
		if err := mesher.Build(&mesh, ground, c, o); err != nil {
			t.Fatal(err)
		}
		all.add(mesh.Grid.X, mesh.Grid.Z, mesh.Positions, mesh.Indices)
	}
	return all
}

// twiceArea is a triangle's, along its normal.
func twiceArea(t [3]corner) (n corner) {
	for k := range 3 {
		u, v := (k+1)%3, (k+2)%3
		n[k] = (t[1][u]-t[0][u])*(t[2][v]-t[0][v]) - (t[1][v]-t[0][v])*(t[2][u]-t[0][u])
	}
	return n
}

// checkClosed wants every directed edge once, and its opposite once unless both its ends may be open.
func (s soup) checkClosed(t *testing.T, mayBeOpen func(corner) bool) {
	t.Helper()
	ids := make(map[corner]uint64, len(s))
	var corners []corner
	edges := make([]uint64, 0, 3*len(s))
	for _, triangle := range s {
		if twiceArea(triangle) == (corner{}) {
			t.Fatalf("%v has no area", triangle)
		}
		var id [3]uint64
		for k, c := range triangle {
			known := false
			if id[k], known = ids[c]; !known {
				id[k], ids[c], corners = uint64(len(corners)), uint64(len(corners)), append(corners, c)
			}
		}
		// An edge and its opposite differ in the last bit, so they sort together.
		for k, a := range id {
			b := id[(k+1)%3]
			edges = append(edges, min(a, b)<<32|max(a, b)<<1|(a-b)>>63)
		}
	}
	slices.Sort(edges)
	for i, e := range edges {
		a, b := corners[e>>32], corners[uint32(e)>>1]
		if i > 0 && edges[i-1] == e {
			t.Fatalf("the edge between %v and %v is used twice in one direction", a, b)
		}
		if paired := i > 0 && edges[i-1] == e^1 || i+1 < len(edges) && edges[i+1] == e^1; !paired && (!mayBeOpen(a) || !mayBeOpen(b)) {
			t.Fatalf("the edge between %v and %v is open", a, b)
		}
	}
}

// measure returns the area from above in m², less that from below, and the m³ of rock over y = 0.
func (s soup) measure() (area, rock float64) {
	for _, t := range s {
		a := float64(twiceArea(t)[1]) / 2e6
		area, rock = area+a, rock+a*float64(t[0][1]+t[1][1]+t[2][1])/3e3
	}
	return area, rock
}
