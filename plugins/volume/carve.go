package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
)

// carver turns a plan into operators. Limestone dissolves along its level beds and its upright
// joints, so every hollow is several shapes: low wide ones, and tall narrow ones along the joints.
type carver struct {
	*planner
	dice      // not the planner's, so that the look can change and leave the plan
	joints    fixed.Angle
	operators []ops.Operator
}

func (c *carver) add(o ops.Operator) {
	o.ID = int64(len(c.operators) + 1)
	c.operators = append(c.operators, o)
}

// hollow cuts a shape with ledged walls, whose noise suits a hollow of that size.
func (c *carver) hollow(o ops.Operator, size fixed.Length) {
	o.Op, o.Smooth, o.Material = ops.Subtract, min(size/7, metre), int64(c.WallMaterial)
	amplitude := min(size*3/10, 3*metre)
	c.add(noise{fixed.Length(c.Roughness.Of(int64(amplitude))), 4 * amplitude, 4, fixed.One / 2, fixed.One * 45 / 100, false}.on(o))
}

func (c *carver) carve() {
	c.joints = c.turn(180)
	for _, w := range c.ways {
		c.passage(w)
	}
	for _, r := range c.rooms {
		c.room(r)
	}
	for _, m := range c.mouths {
		c.porch(m)
	}
	for _, r := range c.rooms {
		c.heave(r)
	}
	if c.FloorMaterial != 0 {
		c.paintFloors()
	}
}

// swell is a value for each of n points, which wanders smoothly from low to high percent of a length.
func (c *carver) swell(n int, of, low, high fixed.Length) []fixed.Length {
	const period = 3
	values, from, to := make([]fixed.Length, n), fixed.Length(0), c.share(of, low, high)
	for i := range values {
		if i%period == 0 {
			from, to = to, c.share(of, low, high)
		}
		values[i] = from + (to-from)*fixed.Length(i%period)/period
	}
	return values
}

// tube follows a floor at some height, and sways to either side of it.
func (c *carver) tube(floor []point, height fixed.Length, radii []fixed.Length, sway fixed.Length) ops.Operator {
	points, aside := make([]point, len(floor)), c.swell(len(floor), sway, -100, 100)
	for i, at := range floor {
		points[i] = at.ahead(floor[max(i-1, 0)].bearing(floor[min(i+1, len(floor)-1)]), 0, aside[i]).up(height)
	}
	return through(ops.Operator{Shape: ops.Passage, Radius: radii, Floor: height}, points...)
}

// passage is a broad tube on the floor, with a narrower, older one winding above it.
func (c *carver) passage(w way) {
	n := len(w.floor)
	c.hollow(c.tube(w.floor, w.width/4, c.swell(n, w.width, 42, 62), w.width/10), w.width)
	c.hollow(c.tube(w.floor, w.width*7/10, c.swell(n, w.width, 14, 36), w.width/4), w.width*2/3)
	// Here and there a bed has been eaten back into a low shelf.
	for i := 2 + c.pick(3); i < n-1; i += 3 + c.pick(4) {
		length := c.share(w.width, 160, 240)
		if at := w.floor[i].ahead(c.turn(180), w.width/4, 0); c.covered(at, length/2, w.width) {
			c.lobe(at.up(c.share(w.width, 5, 25)), [3]fixed.Length{length, w.width * 3 / 10, length * 2 / 3}, w.floor[i].bearing(w.floor[i+1])+c.turn(30))
		}
	}
}

// lobe is a dome with a level floor. Its size is from that floor up.
func (c *carver) lobe(floor point, size [3]fixed.Length, yaw fixed.Angle) {
	// Each blend wears a floor down a little, which would leave the route as a causeway.
	floor, sunk := floor.up(metre/5), size[1]/4
	size[1] = 2 * (size[1] - sunk)
	o := sized(through(ops.Operator{Shape: ops.Ellipsoid, Floor: sunk}, floor.up(sunk)), size, yaw)
	c.hollow(o, min(size[1], size[2]))
}

func (c *carver) room(r room) {
	c.lobe(r.point, [3]fixed.Length{r.length * 9 / 10, r.height * 4 / 5, r.width * 9 / 10}, r.yaw)
	// Bays, some of them raised as ledges.
	first := c.turn(180)
	for i := range fixed.Angle(3) {
		at := r.ahead(first+i*120*fixed.Degree+c.turn(35), c.share(r.width, 25, 35), 0).up(fixed.Length(i) * c.length(0, 3*metre/5))
		c.lobe(at, [3]fixed.Length{c.share(r.length, 45, 60), c.share(r.height, 40, 60), c.share(r.width, 45, 65)}, c.turn(180))
	}
	// Rifts in the roof, along the two sets of joints.
	for i := range fixed.Angle(2) {
		at := r.ahead(c.turn(180), r.width/8, 0).up(r.height * 3 / 10)
		c.lobe(at, [3]fixed.Length{c.share(r.length, 60, 85), c.share(r.height, 65, 85), max(c.share(r.width, 16, 26), 2*metre)}, c.joints+i*80*fixed.Degree+c.turn(8))
	}
}

// heave makes a room's floor uneven.
func (c *carver) heave(r room) {
	o := sized(through(ops.Operator{Op: ops.Displace, Shape: ops.Ellipsoid, Smooth: metre}, r.point), [3]fixed.Length{r.length * 6 / 5, 5 * metre, r.length}, r.yaw)
	if c.Roughness > 0 {
		c.add(noise{fixed.Length(c.Roughness.Of(int64(metre / 2))), 6 * metre, 3, fixed.One / 2, fixed.One, false}.on(o))
	}
}

// porch flares a mouth into a wide shelter.
func (c *carver) porch(m mouth) {
	c.lobe(m.ahead(m.out, -c.Width*2/3, 0), [3]fixed.Length{c.mouthWidth() * 3 / 2, c.Width * 6 / 5, c.mouthWidth() * 5 / 4}, m.out+c.turn(20))
}

// paintFloors lays sediment: a thin sheet in each room, and a stream's bed along each passage.
func (c *carver) paintFloors() {
	paint := func(o ops.Operator) {
		o.Op, o.Material, o.Floor = ops.Paint, int64(c.FloorMaterial), 0
		c.add(o)
	}
	for _, r := range c.rooms {
		paint(sized(through(ops.Operator{Shape: ops.Ellipsoid}, r.up(-metre/4)), [3]fixed.Length{r.length, 3 * metre / 2, r.width}, r.yaw))
	}
	for _, w := range c.ways {
		paint(c.tube(w.floor, -w.width/3, c.swell(len(w.floor), w.width, 42, 48), 0))
	}
}
