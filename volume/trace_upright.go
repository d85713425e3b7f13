package volume

import (
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// sky is above all ground, and all that can be built on it.
const sky fixed.Length = 2 * field.MaxHeight

// Top finds the highest surface at a point: an arch, the floor of a pit, or else the ground at its own height.
func (f *Field) Top(x, z fixed.Length) world.Trace {
	return f.floor(world.Point{X: x, Y: sky, Z: z})
}

func (f *Field) floor(from world.Point) world.Trace {
	hit := f.Raycast(from, world.Point{X: from.X, Y: min(from.Y, -sky), Z: from.Z})
	if t := (tracer{field: f}); hit.Hit && t.plain(vectorOf(hit.End), vectorOf(hit.End)) {
		// The two can round a half differently.
		hit.End.Y, _ = f.ground.Height(from.X, from.Z)
		hit.Point = hit.End
	}
	return hit
}

// Rests reports whether a point is at the height of a floor, to the nearest millimetre.
func (f *Field) Rests(at world.Point) bool {
	hit := f.Raycast(raised(at, 1), raised(at, -1))
	return hit.Hit && !hit.Below && hit.End == at
}

// Clearance finds the floor below a point and the ceiling above it. In rock, both are Buried and neither is a Hit.
func (f *Field) Clearance(at world.Point) (floor, ceiling world.Trace) {
	if f.Rests(at) {
		at.Y++
	} else if f.Buried(at) {
		return world.Trace{End: at, Buried: true}, world.Trace{End: at, Buried: true}
	}
	return f.floor(at), f.Raycast(at, world.Point{X: at.X, Y: max(at.Y, sky), Z: at.Z})
}

// Sight is a snapshot's. An end that Rests on a floor is raised a millimetre.
func (f *Field) Sight(a, b world.Point) (visible, certain bool) {
	for _, p := range [...]*world.Point{&a, &b} {
		if f.Rests(*p) {
			p.Y++
		}
	}
	t := f.Raycast(a, b)
	return !t.Hit, t.Hit || !t.Absent
}
