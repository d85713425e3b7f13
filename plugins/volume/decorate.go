package volume

import (
	"cmp"
	"context"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

const (
	// root is how far a decoration runs on into the rock, so that it stays attached if a later stage moves the surface.
	root = 3 * metre / 4
	// tip is the radius of a dripstone's end. It stands on a column of the lattice, so it is never broken up.
	tip = 60
)

// decorator adds rock to the carved caves, on floors and roofs that it finds in the field itself.
type decorator struct {
	*carver
	field *volume.Field
}

// gap is the air of one column of the lattice.
type gap struct {
	point  // on its floor
	height fixed.Length
}

func (c *carver) decorate(ctx context.Context, env *stage.Env, carved []ops.Operator) error {
	f, err := fieldOver(ctx, env, carved, changesRock, c.Ground, exactly)
	if err != nil {
		return err
	}
	d := decorator{c, f}
	for _, r := range c.rooms {
		if err := ctx.Err(); err != nil {
			return err
		}
		d.scatter(r.point, r.length*2/5, r.length/6, d.pillar)
		d.scatter(r.point, r.length/2, r.length/5, d.dripstones)
		d.scatter(r.point, r.length/2, r.length/6, d.rockfall)
	}
	for _, w := range c.ways {
		for i := 3; i < len(w.floor); i += 4 {
			if min(w.floor[i].run(c.mouths[0].point), w.floor[i].run(c.mouths[1].point)) > throat { // frost breaks them near a mouth
				d.scatter(w.floor[i], w.width/2, metre/3, d.dripstones)
			}
			d.scatter(w.floor[i-1], w.width/2, metre, d.rockfall)
		}
	}
	return nil
}

// scatter tries a decoration about a place, on average once for each metre of often.
func (d decorator) scatter(about point, radius, often fixed.Length, place func(gap)) {
	for range (fixed.Length(d.Decoration.Of(int64(often))) + d.length(0, metre-1)) / metre {
		if g, ok := d.gapAt(about.ahead(d.turn(180), d.share(radius, 35, 100), 0)); ok {
			place(g)
		}
	}
}

// gapAt finds the floor and the roof about a point near a floor. It fails in rock, and under the open sky.
func (d decorator) gapAt(near point) (g gap, ok bool) {
	const deepest, tallest = 16, 160 // samples
	start := sampleAt(near.up(3 * metre / 2))
	air := func(step, most int64) (n int64) {
		for n < most && d.field.Density(volume.Coord{X: start.X, Y: start.Y + n*step, Z: start.Z}) <= 0 {
			n++
		}
		return n
	}
	below, above := air(-1, deepest), air(1, tallest)
	g = gap{snapped(near.up(3*metre/2 - fixed.Length(below)*volume.Spacing)), fixed.Length(below+above) * volume.Spacing}
	return g, below > 0 && below < deepest && above < tallest
}

// inTheWay reports whether something of that radius would stand on any passage's path.
func (d decorator) inTheWay(at point, radius fixed.Length) bool {
	return slices.ContainsFunc(d.ways, func(w way) bool {
		for i, to := range w.floor[1:] {
			for n := range fixed.Length(4) {
				if on := w.floor[i].toward(to, n, 3); abs(on.y-at.y) < partition && on.run(at) < radius+d.RouteWidth/2+metre/4 {
					return true
				}
			}
		}
		return false
	})
}

// spindle is an upright dripstone, with a radius at each of some heights over a point.
func (d decorator) spindle(at point, heights, radii []fixed.Length) ops.Operator {
	o := ops.Operator{Op: ops.Union, Shape: ops.Passage, Radius: radii, Smooth: slices.Min(radii), Material: int64(cmp.Or(d.DripMaterial, d.WallMaterial))}
	var points []point
	for _, h := range heights {
		points = append(points, at.up(h))
	}
	return through(o, points...)
}

func (d decorator) pillar(g gap) {
	waist := d.share(g.height, 6, 11) + metre/8
	if d.inTheWay(g.point, 2*waist) {
		return
	}
	middle := d.share(g.height, 45, 65)
	o := d.spindle(g.point, []fixed.Length{-root, middle / 3, middle, (middle + g.height) / 2, g.height + root}, []fixed.Length{waist * 9 / 4, waist * 3 / 2, waist, waist * 5 / 4, waist * 9 / 4})
	d.add(noise{waist / 2, max(waist*3/2, metre), 2, fixed.One / 2, 4 * fixed.One, false}.on(o))
}

// dripstones hang in a row under a joint, and stalagmites rise to meet some of them.
func (d decorator) dripstones(first gap) {
	for range 4 + d.pick(7) {
		g, ok := d.gapAt(first.ahead(d.joints, d.length(-5*metre/2, 5*metre/2), d.length(-metre, metre)))
		if !ok {
			continue
		}
		length := d.share(min(g.height, 9*metre), 14, 42)
		girth := metre/6 + length/14
		if g.height-length > d.Headroom+metre/2 || !d.inTheWay(g.point, girth) {
			d.add(d.spindle(g.up(g.height), []fixed.Length{root, -length / 3, -length}, []fixed.Length{girth * 3 / 2, girth * 2 / 3, tip}))
		}
		if length = d.share(length, 40, 90); d.pick(2) == 0 && !d.inTheWay(g.point, 2*girth) {
			d.add(d.spindle(g.point, []fixed.Length{-root, length / 3, length}, []fixed.Length{girth * 7 / 4, girth * 4 / 5, 3 * tip}))
		}
	}
}

// rockfall is a few slabs from the roof, each part sunk in the floor.
func (d decorator) rockfall(first gap) {
	largest := min(first.height*2/5, 3*metre)
	for n := range fixed.Length(2 + d.pick(3)) {
		length := max(d.share(largest, 70, 110)*3/(3+n), 3*metre/4)
		g, ok := d.gapAt(first.ahead(d.turn(180), min(n, 1)*d.share(largest, 50, 100), 0))
		if !ok || d.inTheWay(g.point, length*2/3) {
			continue
		}
		size := [3]fixed.Length{length, d.share(length, 50, 75), d.share(length, 60, 85)}
		o := sized(through(ops.Operator{Op: ops.Union, Shape: ops.Box, Pitch: d.turn(32), Material: int64(d.WallMaterial)}, g.up(size[1]/4)), size, d.turn(180))
		d.add(noise{length / 7, max(length, metre), 2, fixed.One / 2, fixed.One, false}.on(o))
	}
}
