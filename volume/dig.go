package volume

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/world"
)

// Limits on a dig.
const (
	maxDigRadius = 256 * fixed.Metre
	maxDigLength = 2048 * fixed.Metre // along each axis
)

// lateReach is how far outside itself a dig or a route changes densities, in millimetres. It is
// less than MaxDensity, so that an edit spoils few bricks and meshes.
const lateReach = 1024

// Dig takes rock from within Radius of a segment, or with Fill adds it.
type Dig struct {
	From, To world.Point
	Radius   fixed.Length
	Fill     bool
	Material int64 // of a fill
}

// Digs is an unchanging set of digs, in the order in which they apply.
type Digs interface {
	// Within appends, in order and each once, at least those whose Bounds meet a box.
	Within(into []Dig, box Box) []Dig
}

// DigList is the simplest Digs. It looks at every dig to answer.
type DigList []Dig

// Within implements Digs.
func (l DigList) Within(into []Dig, box Box) []Dig {
	for _, d := range l {
		if bounds := d.Bounds(); bounds.meets(&box) {
			into = append(into, d)
		}
	}
	return into
}

// Check says why a dig is beyond the limits. A field passes over one that is.
func (d Dig) Check() error {
	from, to := millimetres(d.From), millimetres(d.To)
	switch step := to.sub(from); {
	case d.Radius < 1 || d.Radius > maxDigRadius:
		return fmt.Errorf("a dig's radius is 1 mm to %v, not %v", maxDigRadius, d.Radius)
	case from != from.within(int64(world.MaxPosition)) || to != to.within(int64(world.MaxPosition)):
		return fmt.Errorf("a dig lies within ±%v", world.MaxPosition)
	case step != step.within(int64(maxDigLength)):
		return fmt.Errorf("a dig's ends are at most %v apart along each axis; make it in parts", maxDigLength)
	}
	return nil
}

func (d Dig) ends() (from, to knot) {
	return knot{millimetres(d.From), int64(d.Radius)}, knot{millimetres(d.To), int64(d.Radius)}
}

// Bounds returns the samples whose density it can change.
func (d Dig) Bounds() Box {
	from, to := d.ends()
	return tubeBox(from, to, lateReach+digSlack, 0)
}

const digSlack = 16

// All digs share one operator and all fills another, so a run of either is evaluated as one shape.
var (
	digging = &operator{blend: sdf.NewBlend(false, 0, lateReach)}
	filling = &operator{blend: sdf.NewBlend(true, 0, lateReach), skin: int32(Spacing)}
)

// digsWithin returns exactly the digs that reach a box.
func (f *Field) digsWithin(box Box) []Dig {
	if f.digs == nil {
		return nil
	}
	all := f.digs.Within(nil, box)
	kept := all[:0]
	for _, d := range all {
		if bounds := d.Bounds(); bounds.meets(&box) && d.Check() == nil {
			kept = append(kept, d)
		}
	}
	return kept
}

func appendDigs(into []*piece, digs []Dig) []*piece {
	pieces := make([]piece, len(digs))
	for i, d := range digs {
		from, to := d.ends()
		c := &pieces[i]
		if *c = newTube(digging, from, to, lateReach+digSlack); d.Fill {
			c.operator, c.material = filling, d.Material
		}
		into = append(into, c)
	}
	return into
}
