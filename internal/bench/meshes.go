package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

const meshRuns = 10

// martiniScript times what Martini does for each tile, warm. Its table of triangles, which all tiles share, is left out.
const martiniScript = `
const [folder, file, runs] = process.argv.slice(1);
const entry = require('module').createRequire(folder + '/').resolve('@mapbox/martini');
import(require('url').pathToFileURL(entry)).then(({default: Martini}) => {
  const martini = new Martini(257), all = new Int32Array(new Uint8Array(require('fs').readFileSync(file)).buffer), results = [];
  for (let at = 0; at < all.length; at += 257 * 257) {
    const metres = Float32Array.from(all.subarray(at, at + 257 * 257), h => h / 1000), result = {Seconds: Infinity};
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      result.Triangles = martini.createTile(metres).getMesh(0.25).triangles.length / 3;
      result.Seconds = Math.min(result.Seconds, (performance.now() - start) / 1000);
    }
    results.push(result);
  }
  console.log(JSON.stringify(results));
});`

type meshResult struct{ Seconds, Triangles float64 }

// meshes takes the 16 tiles on the diagonal of noise terrain, and of alpine.
func (b *bench) meshes() {
	ground := noiseTerrain(kernel.New[int32](standard), 1)
	lattice := world.Lattice{Spacing: standard.Spacing, Tile: 256}
	noise := must(world.NewSnapshot(lattice))
	for i := range 256 {
		var tile []int32
		for z := range 257 {
			tile = append(tile, ground.Row(i/16*256 + z)[i%16*256:][:257]...)
		}
		noise = must(noise.With(must(world.NewTile(lattice, world.TileCoord{X: i % 16, Z: i / 16}, 257, 257, tile, world.Cover{}))))
	}
	b.meshRows("noise terrain", noise)

	dir := filepath.Join(b.dir, "meshes.world")
	run(b.binary, "build", "examples/alpine.hcl", "--no-cache", "-o", dir)
	r := must(world.Open(dir))
	defer func() { check(r.Close()) }()
	b.meshRows("`alpine`", must(r.Snapshot(ctx, nil)))
}

func (b *bench) meshRows(name string, s *world.Snapshot) {
	const tiles = 16
	var mesher meshing.Mesher
	var mesh meshing.Mesh
	var ours [tiles]meshResult
	var heights []byte
	var deviation float64
	for i := range ours {
		c, options := world.TileCoord{X: i, Z: i}, meshing.Options{Detail: meshing.Everywhere(meshing.Detail{Within: 250})}
		ours[i].Seconds = bestOf(meshRuns, func() { check(mesher.Build(&mesh, s, c, options)) })
		ours[i].Triangles, deviation = float64(len(mesh.Indices)/3), max(deviation, float64(mesh.Deviation())/1000)
		heights = append(heights, field.Bytes(s.Tile(c).Heights().Values)...)
	}
	theirs, work := b.martiniOn(heights), "Adaptive mesh of a tile of "+name
	compare := func(what, format string, target float64, stated string, of func(meshResult) float64) {
		var our, their, worst float64
		for i, r := range ours {
			if our += of(r) / tiles; theirs != nil {
				their, worst = their+of(theirs[i])/tiles, max(worst, of(r)/of(theirs[i]))
			}
		}
		if theirs == nil {
			fmt.Printf("| %s, %s | "+format+" | %g × Martini's | | Martini %s on another tile (stated; pass -martini to measure it) |\n", work, what, our, target, stated)
			return
		}
		row(work+", "+what+" against Martini's", "%.3f ×", our/their, target,
			fmt.Sprintf(" ("+format+"; the worst tile %.2f ×)", our, worst), fmt.Sprintf("Martini "+format, their))
	}
	compare("time", "%.2f ms", 1, "3.5 ms", func(r meshResult) float64 { return 1000 * r.Seconds })
	compare("triangles", "%.0f", 2, "13,288", func(r meshResult) float64 { return r.Triangles })
	row(work+", true error", "%.3f m", deviation, 0.25, "", "Martini 0.37 m (stated)")
}

// martiniOn meshes some tiles under Node, or returns nil if it cannot.
func (b *bench) martiniOn(heights []byte) (results []meshResult) {
	node, err := exec.LookPath("node")
	if err != nil || b.martini == "" {
		return nil
	}
	file := filepath.Join(b.dir, "tiles.bin")
	check(os.WriteFile(file, heights, 0o666))
	check(json.Unmarshal([]byte(run(node, "--no-warnings", "-e", martiniScript, must(filepath.Abs(b.martini)), file, fmt.Sprint(meshRuns))), &results))
	return results
}
