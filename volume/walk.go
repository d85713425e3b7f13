package volume

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// Walker is an upright capsule that walks.
type Walker struct {
	Radius, Height fixed.Length
	Step           fixed.Length // the most that it climbs or drops in one stride
	MaxSlope       fixed.Angle  // of the floor that it stands on
}

// Player returns the walker that routes are checked for, unless a game has its own.
func Player() Walker {
	return Walker{Radius: 400, Height: 1800, Step: 350, MaxSlope: 45 * fixed.Degree}
}

const (
	// maxWalk bounds the level length of a route that is walked.
	maxWalk = 100_000 * fixed.Metre
	// maxStride is the farthest that a walker goes before it is settled on the floor again.
	maxStride fixed.Length = 200
	// maxStray is how far above or below its route a walker may be.
	maxStray = fixed.Metre
	// skin keeps a walker off what it has touched, since a sweep's end is rounded.
	skin fixed.Length = 3
)

// Fault is why a walker cannot go on.
type Fault string

// The faults.
const (
	Blocked     Fault = "blocked"
	Unsupported Fault = "unsupported"
	TooSteep    Fault = "too steep"
)

// WalkError is the error for the first place on a route that a walker cannot pass.
type WalkError struct {
	Fault Fault
	At    world.Point  // on the route
	Along fixed.Length // from its start, on the level
}

func (o *WalkError) Error() string {
	return fmt.Sprintf("the route is %s after %v, at x = %v, y = %v, z = %v", o.Fault, o.Along, o.At.X, o.At.Y, o.At.Z)
}

// Walk takes a walker along a route's points in short strides. At each it sweeps the capsule up by a step,
// forward, and down onto the floor. It returns nil if the walker arrives, and a *WalkError if it cannot.
func (f *Field) Walk(ctx context.Context, route ops.Operator, w Walker) error {
	if w.Radius < 1 || w.Radius > w.Height/2 || w.Height > world.MaxCapsule || w.Step < 1 || w.Step > w.Height || w.MaxSlope < 0 || w.MaxSlope > 90*fixed.Degree {
		return fmt.Errorf("a walker's height is twice its radius to %v, its step 1 mm to its height, and its slope 0° to 90°", world.MaxCapsule)
	}
	points, lengths, err := routePoints(route)
	if err != nil {
		return err
	}
	body := walking{Walker: w, field: f, foot: points[0]}
	if fault, err := body.stand(); err != nil || fault != "" {
		return obstacle(err, fault, points[0], 0)
	}
	// A stride up or down the steepest floor must be within a step.
	sin, cos := fixed.SinCos(max(min(w.MaxSlope, 80*fixed.Degree), fixed.Degree))
	stride := max(min(maxStride, w.Radius, w.Step*fixed.Length(cos)/fixed.Length(sin)*3/4), skin)
	var along fixed.Length
	for i, length := range lengths {
		a, b, strides := points[i], points[i+1], max(fixed.CeilDiv(length, stride), 1)
		for n := range strides {
			part := func(whole fixed.Length) fixed.Length { return fixed.RoundDiv(whole*(n+1), strides) }
			next := world.Point{X: a.X + part(b.X-a.X), Y: a.Y + part(b.Y-a.Y), Z: a.Z + part(b.Z-a.Z)}
			if err := ctx.Err(); err != nil {
				return err
			}
			if fault, err := body.stride(next); err != nil || fault != "" {
				return obstacle(err, fault, next, along+part(length))
			}
		}
		along += length
	}
	return nil
}

func obstacle(err error, fault Fault, at world.Point, along fixed.Length) error {
	if err != nil {
		return err
	}
	return &WalkError{fault, at, along}
}

// routePoints also returns the level length from each point to the next.
func routePoints(route ops.Operator) (points []world.Point, lengths []fixed.Length, err error) {
	if len(route.X) == 0 || len(route.Y) != len(route.X) || len(route.Z) != len(route.X) {
		return nil, nil, errors.New("a route needs at least one point, and an x, a y and a z for each")
	}
	tooLong, total := fmt.Errorf("a route that is walked is at most %v long, and within ±%v", maxWalk, world.MaxPosition), fixed.Length(0)
	for i := range route.X {
		p := world.Point{X: route.X[i], Y: route.Y[i], Z: route.Z[i]}
		if points = append(points, p); !inReach(p) {
			return nil, nil, tooLong
		}
		if i == 0 {
			continue
		}
		move := vectorOf(p).Minus(vectorOf(points[i-1]))
		if move.Largest() > int64(maxWalk) {
			return nil, nil, tooLong
		}
		lengths = append(lengths, fixed.Length(fixed.Hypot(move[0], move[2])))
		if total += lengths[i-1]; total > maxWalk {
			return nil, nil, tooLong
		}
	}
	return points, lengths, nil
}

type walking struct {
	Walker
	field *Field
	foot  world.Point // its lowest point
}

func raised(p world.Point, by fixed.Length) world.Point {
	return world.Point{X: p.X, Y: p.Y + by, Z: p.Z}
}

// sweep is between two places of the foot, as its End is.
func (w *walking) sweep(from, to world.Point) (world.Sweep, error) {
	capsule := world.Capsule{Axis: world.Point{Y: w.Height - 2*w.Radius}, Radius: w.Radius}
	s, err := w.field.Sweep(capsule, raised(from, w.Radius), raised(to, w.Radius))
	s.End.Y -= w.Radius
	return s, err
}

// stand puts the walker on the floor at its start.
func (w *walking) stand() (Fault, error) {
	for lift := w.Step; lift > 0; lift /= 2 {
		from := raised(w.foot, lift)
		if s, err := w.sweep(from, from); err != nil {
			return "", err
		} else if !s.Buried && s.Depth == 0 {
			return w.settle(from, w.foot)
		}
	}
	return Blocked, nil
}

// stride goes to above a point of the route, lifted less and less if the roof is in the way.
func (w *walking) stride(to world.Point) (Fault, error) {
	up, err := w.sweep(w.foot, raised(w.foot, w.Step))
	if err != nil {
		return "", err
	}
	for lift := max(up.End.Y-w.foot.Y-skin, 0); ; lift /= 2 {
		from := raised(w.foot, lift)
		if s, err := w.sweep(from, world.Point{X: to.X, Y: from.Y, Z: to.Z}); err != nil {
			return "", err
		} else if !s.Hit {
			return w.settle(s.End, to)
		} else if lift == 0 {
			return Blocked, nil
		}
	}
}

// settle lowers the walker onto the floor, which should be near a point of the route.
func (w *walking) settle(from, route world.Point) (Fault, error) {
	s, err := w.sweep(from, world.Point{X: from.X, Y: w.foot.Y - w.Step, Z: from.Z})
	_, level := fixed.SinCos(w.MaxSlope)
	switch {
	case err != nil:
		return "", err
	case !s.Hit || s.End.Y < route.Y-maxStray:
		return Unsupported, nil
	case s.End.Y > route.Y+maxStray:
		return Blocked, nil
	case int64(s.Normal.Y) < fixed.RoundShift(level*int64(fixed.One), fixed.TrigBits):
		// The capsule rests at a slant on the lip of a drop, too.
		if !w.field.Raycast(raised(s.End, w.Radius), raised(s.End, -maxStray)).Hit {
			return Unsupported, nil
		}
		return TooSteep, nil
	}
	w.foot = world.Point{X: from.X, Y: min(s.End.Y+skin, from.Y), Z: from.Z}
	return "", nil
}
