package macro

import (
	"context"
	"fmt"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var maskShapeV1 = stage.Define[maskShapeStage](stage.Info{
	Name: "mask_shape", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Draws circles, rectangles, polygons and bands in world coordinates. Each is full within its outline and fades outside it; where they overlap, the strongest counts.",
})

// maxShapeSegments bounds the work at a sample. A curve has shapePieces segments between two points.
const (
	maxShapeSegments = 4096
	shapePieces      = 8
)

type maskShapeStage struct {
	Circles      []shapeCircle    `param:"circle" doc:"A disc."`
	Rectangles   []shapeRectangle `param:"rectangle" doc:"A rectangle, at any angle."`
	Polygons     []shapePolygon   `param:"polygon" doc:"The area within some points, by the even-odd rule."`
	Bands        []shapeBand      `param:"band" doc:"A strip along a curve, with round ends."`
	Feather      fixed.Length     `param:"feather" default:"50" min:"0" max:"100000" doc:"How far outside an outline the mask reaches 0."`
	Irregularity fixed.Length     `param:"irregularity" default:"0" min:"0" max:"2500" doc:"The farthest that noise moves an outline in or out. A third of it is usual."`
	Wavelength   fixed.Length     `param:"wavelength" default:"300" min:"0.01" max:"1000000" doc:"Size of the largest bays in an irregular outline."`
	Octaves      int              `param:"octaves" default:"4" min:"1" max:"16" doc:"Layers of that noise, each half as wide as the last."`
	Range        [2]fixed.Ratio   `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"The mask's values outside the shapes and inside them."`
	Mask         field.Mask       `output:"mask" doc:"The shapes."`
}

type shapeCircle struct {
	ID     uint32
	At     kernel.Point `param:"at" min:"-500000" max:"500000" doc:"The centre."`
	Radius fixed.Length `param:"radius" min:"0" max:"100000" doc:"The radius."`
	Value  fixed.Ratio  `param:"value" default:"1" min:"0" max:"1" doc:"The mask inside."`
}

type shapeRectangle struct {
	ID    uint32
	At    kernel.Point    `param:"at" min:"-500000" max:"500000" doc:"The centre."`
	Size  [2]fixed.Length `param:"size" min:"0" max:"200000" doc:"Its sides along x and z, before it is turned."`
	Angle fixed.Angle     `param:"angle" default:"0" min:"-360" max:"360" doc:"How far it is turned clockwise, seen from above with north up."`
	Value fixed.Ratio     `param:"value" default:"1" min:"0" max:"1" doc:"The mask inside."`
}

type shapePolygon struct {
	ID     uint32
	Points []kernel.Point `param:"points" min:"-500000" max:"500000" doc:"Three corners or more."`
	Smooth bool           `param:"smooth" default:"false" doc:"Join the points with a curve."`
	Value  fixed.Ratio    `param:"value" default:"1" min:"0" max:"1" doc:"The mask inside."`
}

type shapeBand struct {
	ID     uint32
	Points []kernel.Point `param:"points" min:"-500000" max:"500000" doc:"Two points or more along its middle."`
	Width  fixed.Length   `param:"width" default:"0" min:"0" max:"200000" doc:"Its full width, before feathering."`
	Smooth bool           `param:"smooth" default:"true" doc:"Join the points with a curve."`
	Value  fixed.Ratio    `param:"value" default:"1" min:"0" max:"1" doc:"The mask inside."`
}

// maskFigure is any of the shapes: all that is within radius of a path or, if filled, inside it.
type maskFigure struct {
	path   kernel.Path
	radius fixed.Length
	filled bool
	value  uint16
}

func (s *maskShapeStage) figures() ([]maskFigure, error) {
	var all []maskFigure
	segments := 0
	add := func(points []kernel.Point, smooth, filled bool, radius fixed.Length, value fixed.Ratio) {
		pieces := 1
		if smooth && len(points) > 2 {
			pieces = shapePieces
		}
		if segments += len(points) * pieces; segments <= maxShapeSegments {
			all = append(all, maskFigure{kernel.NewPath(kernel.Spline(points, pieces, filled)), radius, filled, kernel.MaskOf(value)})
		}
	}
	for _, c := range s.Circles {
		add([]kernel.Point{c.At}, false, false, c.Radius, c.Value)
	}
	for _, r := range s.Rectangles {
		sin, cos := fixed.SinCos(r.Angle)
		var corners []kernel.Point
		for _, side := range [4][2]int64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			x, z := side[0]*int64(r.Size[0]), side[1]*int64(r.Size[1])
			corners = append(corners, kernel.Point{
				r.At[0] + fixed.Length(fixed.RoundShift(x*cos-z*sin, fixed.TrigBits+1)),
				r.At[1] + fixed.Length(fixed.RoundShift(x*sin+z*cos, fixed.TrigBits+1)),
			})
		}
		add(corners, false, true, 0, r.Value)
	}
	for _, p := range s.Polygons {
		if len(p.Points) < 3 {
			return nil, fmt.Errorf("polygon %d needs three points or more, and has %d", p.ID, len(p.Points))
		}
		add(p.Points, p.Smooth, true, 0, p.Value)
	}
	for _, b := range s.Bands {
		if len(b.Points) < 2 {
			return nil, fmt.Errorf("band %d needs two points or more, and has %d", b.ID, len(b.Points))
		}
		add(b.Points, b.Smooth, false, b.Width/2, b.Value)
	}
	if segments > maxShapeSegments {
		return nil, fmt.Errorf("the shapes have %d segments, at %d for each point of a curve, and the limit is %d; use fewer points", segments, shapePieces, maxShapeSegments)
	}
	return all, nil
}

func (s *maskShapeStage) Run(ctx context.Context, env *stage.Env) error {
	figures, err := s.figures()
	if err != nil {
		return err
	}
	if len(figures) == 0 {
		env.Warnf("there are no shapes, so the mask is the same everywhere; add a circle, rectangle, polygon or band block")
	}
	var octaves []noise.Octave
	if s.Irregularity > 0 {
		octaves = noise.Octaves(s.Irregularity*3/2, s.Wavelength, s.Octaves, fixed.One/2, 2*fixed.One)
	}
	type scratch struct {
		near   []kernel.Near
		inside []bool
	}
	pool := sync.Pool{New: func() any { return &scratch{make([]kernel.Near, s.Mask.Cols), make([]bool, s.Mask.Cols)} }}
	fade, to := kernel.NewRamp(0, s.Feather), levelsOf(s.Range)
	return noise.Each(ctx, env, s.Mask.Grid, [][]noise.Octave{octaves}, func(at noise.Span, sums [][]int32) {
		t := pool.Get().(*scratch)
		defer pool.Put(t)
		out, g := noise.Cut(at, s.Mask.Values), field.Grid{Cols: at.Len, Rows: 1, Spacing: s.Mask.Spacing}
		g.X, g.Z = s.Mask.Position(at.Sample)
		clear(out)
		for _, f := range figures {
			from, end := f.path.Row(g, 0, f.radius+s.Feather+s.Irregularity, t.near)
			if f.filled {
				f.path.Inside(g, 0, t.inside)
				for i, inside := range t.inside[:at.Len] {
					if inside && (i < from || i >= end || t.near[i].Distance < 0) {
						out[i] = max(out[i], f.value)
					}
				}
			}
			for i := from; i < end; i++ {
				d := t.near[i].Distance
				if d < 0 {
					continue
				}
				if f.filled && t.inside[i] {
					d = -d
				}
				d += min(max(fixed.Length(sums[0][i]), -s.Irregularity), s.Irregularity) - f.radius
				out[i] = max(out[i], uint16(kernel.Scale(int64(f.value), kernel.One-fade.Smooth(int64(d)))))
			}
		}
		for i, m := range out {
			out[i] = to.of(m)
		}
	})
}
