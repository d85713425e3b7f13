package studio

import (
	"cmp"
	"math"
	"net/http"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

const (
	// squareSide is a square's, and a region's.
	squareSide   = volume.RegionSide * volume.Spacing
	squareMetres = int64(squareSide / fixed.Metre)
	// MaxReach is how far above and below a square's ground its volume is drawn.
	MaxReach = 512 * fixed.Metre
)

// samplesUnder returns a box over all of a grid, at any height that ground can have.
func samplesUnder(g field.Grid) volume.Box {
	const far = int64((math.MaxInt32 + MaxReach) / volume.Spacing)
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	return volume.Box{
		Min: volume.Coord{X: sampleAt(g.X), Y: -far, Z: sampleAt(g.Z)},
		Max: volume.Coord{X: sampleAt(east - 1), Y: far, Z: sampleAt(south - 1)},
	}
}

func sampleAt(at fixed.Length) int64 { return int64(fixed.FloorDiv(at, volume.Spacing)) }

func compareSquares(a, b Square) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) }

// resurvey returns a field's squares in row order, from those that it had before some boxes changed.
func resurvey(before []Square, f *volume.Field, g field.Grid, stamp uint64, changed ...volume.Box) []Square {
	whole := samplesUnder(g)
	squareOf := func(sample int64) int64 { return fixed.FloorDiv(sample, volume.RegionSide) }
	squares := slices.Clone(before)
	for _, box := range changed {
		// A mesh reads a little beyond its square, for its last cells and its normals.
		const margin = 2 << coarsestLevel
		first := Square{X: squareOf(max(box.Min.X-margin, whole.Min.X)), Z: squareOf(max(box.Min.Z-margin, whole.Min.Z))}
		last := Square{X: squareOf(min(box.Max.X+margin, whole.Max.X)), Z: squareOf(min(box.Max.Z+margin, whole.Max.Z))}
		if first.X > last.X || first.Z > last.Z {
			continue
		}
		squares = slices.DeleteFunc(squares, func(s Square) bool { return s.X >= first.X && s.X <= last.X && s.Z >= first.Z && s.Z <= last.Z })
		box = volume.Box{Min: regionBox(first.X, 0, first.Z).Min, Max: regionBox(last.X, 0, last.Z).Max}
		box.Min.Y, box.Max.Y = whole.Min.Y, whole.Max.Y
		regions := f.Regions(box)
		slices.SortStableFunc(regions, func(a, b volume.Coord) int { return compareSquares(Square{X: a.X, Z: a.Z}, Square{X: b.X, Z: b.Z}) })
		for len(regions) > 0 {
			n := 1
			for n < len(regions) && regions[n].X == regions[0].X && regions[n].Z == regions[0].Z {
				n++
			}
			squares, regions = append(squares, measure(f, g, regions[0], regions[n-1].Y, stamp)), regions[n:]
		}
	}
	slices.SortFunc(squares, compareSquares)
	return squares
}

// measure finds the heights between which a square has its surface, from the lowest and the highest of its regions.
func measure(f *volume.Field, g field.Grid, lowest volume.Coord, highest int64, stamp uint64) Square {
	low, high := fixed.Length(math.MaxInt32), fixed.Length(math.MinInt32)
	step := min(max(g.Spacing, volume.Spacing), fixed.Metre)
	for z := fixed.Length(0); z < squareSide+step; z += step {
		for x := fixed.Length(0); x < squareSide+step; x += step {
			height := heightNear(f.Ground(), g, fixed.Length(lowest.X)*squareSide+x, fixed.Length(lowest.Z)*squareSide+z)
			low, high = min(low, height), max(high, height)
		}
	}
	regionAt := func(y fixed.Length) int64 { return int64(fixed.FloorDiv(y, squareSide)) }
	const slack = 2 * fixed.Metre // for ground between the points that were read
	bottom, top := max(min(lowest.Y, regionAt(low-slack)), regionAt(low-MaxReach)), min(max(highest, regionAt(high+slack)), regionAt(high+MaxReach))
	// The samples of the far faces too, since the last cells end there.
	is := func(y int64, class volume.Class) bool {
		box := regionBox(lowest.X, y, lowest.Z)
		box.Max = volume.Coord{X: box.Max.X + 1, Y: box.Max.Y + 1, Z: box.Max.Z + 1}
		return f.Classify(box) == class
	}
	for bottom < regionAt(low-slack) && is(bottom, volume.Solid) {
		bottom++
	}
	for top > regionAt(high+slack) && is(top, volume.Air) {
		top--
	}
	return Square{lowest.X, lowest.Z, bottom * squareMetres, (top + 1) * squareMetres, stamp}
}

func regionBox(x, y, z int64) volume.Box {
	const n = volume.RegionSide
	return volume.Box{Min: volume.Coord{X: n * x, Y: n * y, Z: n * z}, Max: volume.Coord{X: n*x + n - 1, Y: n*y + n - 1, Z: n*z + n - 1}}
}

// heightNear returns the height of the nearest ground.
func heightNear(ground *world.Snapshot, g field.Grid, x, z fixed.Length) fixed.Length {
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	height, _ := ground.Height(min(max(x, g.X), east), min(max(z, g.Z), south))
	return height
}

func getSquares(w http.ResponseWriter, r *http.Request, v *view) error {
	now, err := v.moment(r)
	if err != nil {
		return err
	}
	return writeJSON(w, append([]Square{}, now.squares...))
}

// waysOf lists the points of a plan's routes.
func waysOf(plan *volume.Plan) [][][3]float64 {
	ways := [][][3]float64{}
	for _, o := range plan.Operators() {
		if o.Op != ops.Route || len(o.X) < 2 {
			continue
		}
		way := make([][3]float64, len(o.X))
		for i := range way {
			way[i] = [3]float64{float64(o.X[i]) / 1000, float64(o.Y[i]) / 1000, float64(o.Z[i]) / 1000}
		}
		ways = append(ways, way)
	}
	return ways
}
