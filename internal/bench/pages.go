package main

import (
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// pageWorker is one goroutine's buffers.
type pageWorker struct {
	mesher meshing.Mesher
	page   meshing.Page
	mesh   meshing.Mesh
}

// buildStale meshes some tiles and pages, with a goroutine for each worker, and counts their triangles.
func buildStale(workers []pageWorker, stale meshing.Stale, o meshing.Options) int64 {
	var indices atomic.Int64
	check(stage.Parallel(ctx, len(workers), len(stale.Tiles)+len(stale.Pages), func(worker, i int) error {
		w := &workers[worker]
		if i < len(stale.Tiles) {
			defer func() { indices.Add(int64(len(w.mesh.Indices))) }()
			return w.mesher.Build(&w.mesh, o.Volume.Field().Ground(), stale.Tiles[i], o)
		}
		defer func() { indices.Add(int64(len(w.page.Indices))) }()
		return w.mesher.BuildPage(&w.page, stale.Pages[i-len(stale.Tiles)], o)
	}))
	return indices.Load() / 3
}

// cube meshes every page that holds a cell of the window of caves, from a field that has evaluated nothing.
func (b *bench) cube() {
	dir := filepath.Join(b.dir, "cube.world")
	run(b.binary, "build", "examples/caves.hcl", "--no-cache", "-o", dir)
	r := must(world.Open(dir))
	defer func() { check(r.Close()) }()
	ground, operators := must(r.Snapshot(ctx, nil)), must(edit.NewBase(&r.Manifest, r).Plan(ctx)).Operators()
	workers := make([]pageWorker, 2)
	var triangles int64
	took := b.beside(func() float64 {
		return bestOf(5, func() {
			plan := must(volume.Compile(operators))
			box, _ := plan.Window()
			box.Max = volume.Coord{X: box.Max.X - 1, Y: box.Max.Y - 1, Z: box.Max.Z - 1}
			v := meshing.Alone(plan.Over(ground, nil))
			triangles = buildStale(workers, meshing.Stale{Pages: v.PagesIn(box)}, meshing.Options{Volume: v})
		})
	})
	b.timeRow(fmt.Sprintf("The 64 m cube of `caves`, classified, evaluated and meshed into %d triangles; 2 cores", triangles), took, 0.3,
		b.flyingEdges(dir))
}

type oneDig volume.Dig

func (d oneDig) Within(into []volume.Dig, _ volume.Box) []volume.Dig {
	return append(into, volume.Dig(d))
}

// remesh digs on the corner of four tiles at LOD0, and builds all that is stale, from a field that has evaluated nothing.
func (b *bench) remesh() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ground, workers := must(noiseWorld().Snapshot(ctx, nil)), make([]pageWorker, 1)
	plain := must(meshing.Join(must(volume.Compile(nil)).Over(ground, nil)))
	took := b.beside(func() float64 {
		var times []float64
		for corner := range fixed.Length(25) {
			at := world.Point{X: (1 + corner%5*3) * 256 * standard.Spacing, Z: (1 + corner/5*3) * 256 * standard.Spacing}
			at.Y, _ = ground.Height(at.X, at.Z)
			dig := volume.Dig{From: at, To: at, Radius: 10 * fixed.Metre}
			f := plain.Field().Plan().Over(ground, oneDig(dig))
			times = append(times, seconds(func() {
				v, stale, err := plain.With(f, dig.Bounds())
				if check(err); len(stale.Tiles) != 4 || len(stale.Pages) == 0 {
					log.Panicf("the dig at %+v makes %+v stale", at, stale)
				}
				buildStale(workers, stale, meshing.Options{Volume: v})
			}))
		}
		return median(times)
	})
	b.timeRow("A dig of 10 m radius remeshed, with its four tiles at LOD0; 1 core", took, 0.02, "")
}
