package preview

import (
	"math"

	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/volume/ops"
)

const (
	caveInk ink = 0x1C1440
	rockInk ink = 0xF4E4C0
	wayInk  ink = 0xFFA030
)

// caves draws the plan of the hollows, added rock that stands above the ground, the routes and the mouths.
func (o *overlay) caves(s *scene, operators []ops.Operator, mouths []layout.Place) {
	o.plan(operators, "cave", caveInk, 0.55, func(p ops.Operator) bool { return p.Op == ops.Subtract })
	o.plan(operators, "added rock", rockInk, 0.8, func(p ops.Operator) bool {
		middle := len(p.X) / 2
		return p.Op == ops.Union && s.buried(vector{metres(p.X[middle]), metres(p.Y[middle] + p.HalfY), metres(p.Z[middle])}) < 0
	})
	style := routeStyle{ink: wayInk, radius: 0.9}
	for _, p := range operators {
		if p.Op != ops.Route {
			continue
		}
		var line []spot
		for i := range p.X {
			line = append(line, o.place(p.X[i], p.Z[i]))
		}
		o.route(style, line)
		o.explain("cave route", func(at spot) { o.route(style, []spot{{at.x - 9*o.scale, at.y}, {at.x + 9*o.scale, at.y}}) })
	}
	for _, m := range mouths {
		c := spawnInk
		if m.Role == layout.RoleExit {
			c = extractionInk
		}
		o.mouth(o.place(m.X, m.Z), c)
		o.explain(m.Role, func(at spot) { o.mouth(at, c) })
	}
}

func (o *overlay) mouth(at spot, c ink) {
	o.dot(at, 5*o.scale, c)
	o.disc(at, 2.5*o.scale)
	o.fill(darkInk, 1)
}

// plan fills the shapes of some operators, without their noise.
func (o *overlay) plan(operators []ops.Operator, name string, c ink, opacity float32, shown func(ops.Operator) bool) {
	for _, p := range operators {
		if p.Shape == ops.Strata || !shown(p) {
			continue
		}
		b := box{o.place(p.X[0], p.Z[0]), 2 * o.pixels(p.HalfX), 2 * o.pixels(p.HalfZ), radians(p.Yaw)}
		switch p.Shape {
		case ops.Passage:
			for i := 1; i < len(p.X); i++ {
				o.segment(o.place(p.X[i-1], p.Z[i-1]), o.place(p.X[i], p.Z[i]), o.pixels(p.Radius[i]))
			}
		case ops.Torus:
			b.width = 2 * o.pixels(p.Radius[0])
			b.length += b.width
			o.box(b, solid, 0)
		case ops.Box:
			o.box(b, solid, 0)
		default:
			sin, cos := math.Sincos(b.angle)
			o.add(b.centre, max(b.length, b.width)/2, func(x, y float64) float64 {
				return (norm((x*cos+y*sin)/b.length, (y*cos-x*sin)/b.width) - 0.5) * min(b.length, b.width)
			})
		}
	}
	if len(o.touched) > 0 {
		o.fill(c, opacity)
		o.explain(name, func(at spot) { o.dot(at, 0.36*o.text.size, c) })
	}
}
