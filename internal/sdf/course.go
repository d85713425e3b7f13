package sdf

import "github.com/pcgd/pcgd/fixed"

// CourseBits is the number of fraction bits of a heading or a skew.
const CourseBits = 16

// Joint is how a Course ends.
type Joint uint8

// The joints.
const (
	Open   Joint = iota // nothing follows
	Mitred              // it meets the next on the line that halves their angle
	Square              // the next turns back by more than 120°
)

// End is one end of a Course.
type End struct {
	Joint Joint
	Skew  int64 // a point lies along + side × Skew along the course, as this end's line measures it
}

// Course is a segment as a map shows it.
type Course struct {
	X, Z   int64 // its heading
	Length int64
	Ends   [2]End
}

// NewCourse returns the course from the origin to a point within ±2²². It has no heading if that is the origin.
func NewCourse(x, z int64) Course {
	fine := fixed.Sqrt((x*x + z*z) << 16)
	if fine == 0 {
		return Course{}
	}
	return Course{X: fixed.RoundDiv(x<<(CourseBits+8), fine), Z: fixed.RoundDiv(z<<(CourseBits+8), fine), Length: fine >> 8}
}

// Join makes the joint between a course and the next.
func (c *Course) Join(next *Course) {
	const one = 1 << CourseBits
	cos, sin := (c.X*next.X+c.Z*next.Z)>>CourseBits, (c.X*next.Z-c.Z*next.X)>>CourseBits
	if cos < -one/2 {
		c.Ends[1].Joint, next.Ends[0].Joint = Square, Square
		return
	}
	skew := sin << CourseBits / (one + cos)
	c.Ends[1], next.Ends[0] = End{Mitred, skew}, End{Mitred, -skew}
}

// Place returns how far a point is along the course and to its right.
func (c *Course) Place(x, z int64) (along, side int64) {
	return fixed.RoundShift(x*c.X+z*c.Z, CourseBits), fixed.RoundShift(z*c.X-x*c.Z, CourseBits)
}
