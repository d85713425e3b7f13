package drainage

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
)

// hectare is in square millimetres.
const hectare = 10_000 * 1000 * 1000

// maxInflow bounds the samples of all inflows together, so that counts fit in 32 bits.
const maxInflow = 1 << 30

// nearest returns the sample of g that is nearest to a point, and whether the point is within half a sample of g.
func nearest(g field.Grid, p kernel.Point) (i int, inside bool) {
	col, row := fixed.RoundDiv(p[0]-g.X, g.Spacing), fixed.RoundDiv(p[1]-g.Z, g.Spacing)
	c, r := min(max(col, 0), fixed.Length(g.Cols-1)), min(max(row, 0), fixed.Length(g.Rows-1))
	return int(r)*g.Cols + int(c), c == col && r == row
}

// place is nearest for an authored point, which must be on the map.
func place(g field.Grid, p kernel.Point, what string, id uint32) (int, error) {
	i, inside := nearest(g, p)
	if !inside {
		return 0, fmt.Errorf("%s %d is at %s, which is off the map; move it to between %s and %s", what, id, spell(p), spell(position(g, 0)), spell(position(g, g.Len()-1)))
	}
	return i, nil
}

func position(g field.Grid, i int) kernel.Point {
	x, z := g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols})
	return kernel.Point{x, z}
}

func spell(p kernel.Point) string { return fmt.Sprintf("(%v, %v)", p[0], p[1]) }

// samplesIn returns how many samples of g cover an area, which is at most a million hectares.
func samplesIn(g field.Grid, hectares fixed.Ratio) int64 {
	return fixed.RoundDiv(int64(hectares)*(hectare/int64(fixed.One)), int64(g.Spacing*g.Spacing))
}

type inflow struct {
	ID   uint32
	At   kernel.Point `param:"at" min:"-500000" max:"500000" doc:"Where it enters. If that is an outlet on an edge, it enters one sample inside; close that edge, or it may leave again at once."`
	Area fixed.Ratio  `param:"area" min:"0" max:"1000000" doc:"Hectares that it has drained upstream."`
}

func placeInflows(rows []inflow, g field.Grid, outlets field.Mask) (inflows []hydro.Inflow, err error) {
	var total int64
	for _, in := range rows {
		i, err := place(g, in.At, "inflow", in.ID)
		if err != nil {
			return nil, err
		}
		if hydro.IsOutlet(outlets.Values, g, i) {
			i = max(min(i/g.Cols, g.Rows-2), 1)*g.Cols + max(min(i%g.Cols, g.Cols-2), 1)
		}
		samples := samplesIn(g, in.Area)
		if total += samples; total > maxInflow {
			return nil, fmt.Errorf("inflow %d brings the inflows to more than %d samples; use less area or a coarser resolution", in.ID, maxInflow)
		}
		inflows = append(inflows, hydro.Inflow{At: i, Samples: int32(samples)})
	}
	return inflows, nil
}

// walk visits a polyline at steps of at most step, its own points included. Within a
// segment it takes at most maxSteps.
func walk(points []kernel.Point, step fixed.Length, visit func(p kernel.Point, at kernel.Near)) {
	const maxSteps = 1 << 16
	for i := range len(points) - 1 {
		a, b := points[i], points[i+1]
		n := min(max(b[0]-a[0], a[0]-b[0], b[1]-a[1], a[1]-b[1])/max(step, 1)+1, maxSteps)
		for k := fixed.Length(min(i, 1)); k <= n; k++ {
			visit(kernel.Point{a[0] + (b[0]-a[0])*k/n, a[1] + (b[1]-a[1])*k/n}, kernel.Near{Segment: int32(i), Fraction: uint16(k * kernel.One / n)})
		}
	}
}

// course returns a river's points. Records may come from any plugin, so it checks them.
func course(r records.River) ([]kernel.Point, error) {
	n := len(r.X)
	if n < 2 || len(r.Z) != n || len(r.Level) != n || len(r.Width) != n || len(r.Depth) != n {
		return nil, fmt.Errorf("river %d needs two points or more, each with a level, a width and a depth", r.ID)
	}
	points := make([]kernel.Point, n)
	for i := range points {
		points[i] = kernel.Point{r.X[i], r.Z[i]}
		const farthest = 1 << 46
		switch {
		case min(r.Width[i], r.Depth[i]) < 1 || max(r.Width[i], r.Depth[i]) > maxWidth || r.Level[i] != fixed.Length(kernel.Height(r.Level[i])):
			return nil, fmt.Errorf("river %d has a level, a width or a depth out of range at its point %d", r.ID, i)
		case min(r.X[i], r.Z[i]) < -farthest || max(r.X[i], r.Z[i]) > farthest,
			i > 0 && max(r.X[i]-r.X[i-1], r.X[i-1]-r.X[i], r.Z[i]-r.Z[i-1], r.Z[i-1]-r.Z[i]) > 2*kernel.MaxReach:
			return nil, fmt.Errorf("river %d has its point %d too far away", r.ID, i)
		}
	}
	return points, nil
}
