package volume

// COLLIDE: move each of these to a file of its own job, and delete this one.

import "github.com/pcgd/pcgd/world"

// Raycast finds where the segment between two points first meets the rock's surface.
func (f *Field) Raycast(from, to world.Point) world.Trace { panic("COLLIDE") }

// Sweep moves a capsule in a straight line, and finds where it first touches rock.
func (f *Field) Sweep(c world.Capsule, from, to world.Point) (world.Sweep, error) { panic("COLLIDE") }

// Buried reports whether a point is in rock.
func (f *Field) Buried(at world.Point) bool { panic("COLLIDE") }
