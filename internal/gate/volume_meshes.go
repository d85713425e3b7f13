package gate

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// seams are the calls whose results the volume's checks judge. Tests put faults in them.
type seams struct {
	certify   func(*volume.Field, volume.Coord) volume.Class
	buildPage func(*meshing.Mesher, *meshing.Page, volume.Coord, meshing.Options) error
}

// corner is a vertex's x, y and z.
type corner [3]fixed.Length

// openEdges counts each edge up in one direction and down in the other, so a closed and consistently wound mesh leaves none.
type openEdges map[[2]corner]int

func (open openEdges) add(x, z fixed.Length, positions []float32, indices []uint32) {
	at := func(vertex uint32) corner {
		mm := func(axis uint32) fixed.Length {
			return fixed.Length(math.Round(float64(positions[3*vertex+axis]) * 1000))
		}
		return corner{x + mm(0), mm(1), z + mm(2)}
	}
	// Nearly all cancel within their own mesh, which sorting finds far sooner than the map would.
	edges := make([]uint64, len(indices)) // the lower vertex, the higher, and a bit for the direction
	for i, a := range indices {
		b := indices[i-i%3+(i+1)%3]
		if edges[i] = uint64(min(a, b))<<33 | uint64(max(a, b))<<1; a > b {
			edges[i]++
		}
	}
	slices.Sort(edges)
	for i := 0; i < len(edges); i++ {
		if i+1 < len(edges) && edges[i]^edges[i+1] == 1 {
			i++
			continue
		}
		a, b := at(uint32(edges[i]>>33)), at(uint32(edges[i]>>1))
		way := slices.Compare(a[:], b[:])
		if way > 0 {
			a, b = b, a
		}
		if open[[2]corner{a, b}] += way * (1 - 2*int(edges[i]&1)); open[[2]corner{a, b}] == 0 {
			delete(open, [2]corner{a, b})
		}
	}
}

// meshPages builds the pages in focus from a new field. It calls each, if that is set, one page at a time.
func (j *judge) meshPages(ctx context.Context, v *cave, each func(*meshing.Page)) (o meshing.Options, pages int, err error) {
	f, err := v.field(ctx)
	if err == nil {
		o.Volume, err = meshing.Join(f)
	}
	if err != nil {
		return o, 0, err
	}
	var mu sync.Mutex
	list, meshers, built := o.Volume.PagesIn(v.focus), make([]meshing.Mesher, j.Workers), make([]meshing.Page, j.Workers)
	return o, len(list), stage.Parallel(ctx, j.Workers, len(list), func(worker, i int) error {
		err := j.seams.buildPage(&meshers[worker], &built[worker], list[i], o)
		if err == nil && each != nil {
			mu.Lock()
			defer mu.Unlock()
			each(&built[worker])
		}
		return err
	})
}

func (j *judge) cannotMesh(ctx context.Context, c *Check, v *cave, err error) error {
	j.fail(c, j.volumeStage(), v.seed, "the volume cannot be meshed: %v", err)
	return ctx.Err()
}

// checkMeshes takes the pages together with the tiles that they are joined to.
func (j *judge) checkMeshes(ctx context.Context, c *Check) error {
	v, err := j.needCave(ctx, c)
	if v == nil {
		return err
	}
	open, triangles := openEdges{}, 0
	o, pages, err := j.meshPages(ctx, v, func(p *meshing.Page) {
		open.add(p.X, p.Z, p.Positions, p.Indices)
		triangles += len(p.Indices) / 3
	})
	if err != nil {
		return j.cannotMesh(ctx, c, v, err)
	}
	var mesher meshing.Mesher
	var mesh meshing.Mesh
	ground := o.Volume.Field().Ground()
	for _, tile := range ground.Coords() {
		if err := mesher.Build(&mesh, ground, tile, o); err != nil || ctx.Err() != nil {
			return j.cannotMesh(ctx, c, v, err)
		}
		open.add(mesh.Grid.X, mesh.Grid.Z, mesh.Positions, mesh.Indices)
	}
	maps.DeleteFunc(open, func(e [2]corner, _ int) bool { return v.atRim(ground, e[0]) || v.atRim(ground, e[1]) })
	j.report.Volume.Pages, j.report.Volume.Triangles = pages, triangles
	if len(open) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(open)), func(a, b [2]corner) int { return slices.Compare(a[0][:], b[0][:]) })[0]
		j.fail(c, j.volumeStage(), v.seed, "the meshes are open or wound both ways at %s, the first at x = %v, y = %v, z = %v, which is a fault in pcgd", plural.Count(len(open), "edge"), first[0], first[1], first[2])
		return nil
	}
	c.Summary = fmt.Sprintf("%s in %s are closed, wound one way and joined to the tiles", plural.Count(triangles, "triangle"), plural.Count(pages, "page"))
	return nil
}

// atRim reports whether a mesh may end at a vertex: near the edge of the focus, or of the ground.
func (v *cave) atRim(ground *world.Snapshot, at corner) bool {
	near := 2*fixed.Metre + 2*ground.Lattice().Spacing
	for i := range fixed.Length(9) {
		for _, by := range []fixed.Length{volume.Spacing, near} {
			x, z := at[0]+(i%3-1)*by, at[2]+(i/3-1)*by
			if _, there := ground.Height(x, z); there != world.GroundSolid || x < fixed.Length(v.focus.Min.X)*volume.Spacing || x > fixed.Length(v.focus.Max.X)*volume.Spacing ||
				z < fixed.Length(v.focus.Min.Z)*volume.Spacing || z > fixed.Length(v.focus.Max.Z)*volume.Spacing {
				return true
			}
		}
	}
	return false
}
