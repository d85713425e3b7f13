package volume

import (
	"github.com/pcgd/pcgd/fixed"
)

const metre = fixed.Metre

// point is a position in the world, or a step between two.
type point struct{ x, y, z fixed.Length }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }

func (p point) up(by fixed.Length) point { return point{p.x, p.y + by, p.z} }

// ahead moves level: forward along a yaw, and to its right.
func (p point) ahead(yaw fixed.Angle, forward, right fixed.Length) point {
	sin, cos := fixed.SinCos(yaw)
	f, r := int64(forward), int64(right)
	return p.plus(point{x: fixed.Length(fixed.RoundShift(f*cos-r*sin, fixed.TrigBits)), z: fixed.Length(fixed.RoundShift(f*sin+r*cos, fixed.TrigBits))})
}

// run is the distance on the map.
func (p point) run(q point) fixed.Length { return fixed.Hypot(q.x-p.x, q.z-p.z) }

func (p point) bearing(q point) fixed.Angle { return fixed.Atan2(int64(q.z-p.z), int64(q.x-p.x)) }

// toward goes n parts in of the way to q.
func (p point) toward(q point, n, of fixed.Length) point {
	return p.plus(point{fixed.RoundDiv((q.x-p.x)*n, of), fixed.RoundDiv((q.y-p.y)*n, of), fixed.RoundDiv((q.z-p.z)*n, of)})
}

// rise is what a slope climbs over a run.
func rise(slope fixed.Angle, run fixed.Length) fixed.Length {
	return fixed.Length(fixed.RoundShift(fixed.Tan(slope)*int64(run), fixed.SlopeBits))
}

func abs[T ~int64](v T) T { return max(v, -v) }

// dice deals random numbers in turn, for one purpose of one stage.
type dice struct {
	random  fixed.Stream
	purpose uint8
	thrown  int32
}

func (d *dice) word() uint32 {
	d.thrown++
	return d.random.At(d.thrown, 0, 0, d.purpose)[0]
}

func (d *dice) length(low, high fixed.Length) fixed.Length { return fixed.Between(d.word(), low, high) }

// share is from low to high percent of a length.
func (d *dice) share(of, low, high fixed.Length) fixed.Length {
	return d.length(of*low/100, of*high/100)
}

// turn is within some degrees to either side.
func (d *dice) turn(degrees fixed.Angle) fixed.Angle {
	return fixed.Between(d.word(), -degrees*fixed.Degree, degrees*fixed.Degree)
}

// pick is from 0 to n-1.
func (d *dice) pick(n int) int { return int(fixed.Between(d.word(), 0, int64(n-1))) }

// side is 1 or -1.
func (d *dice) side() fixed.Length { return fixed.Length(2*d.pick(2) - 1) }
