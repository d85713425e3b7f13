package poi

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

// The classes of a sketch.
const (
	showReached = iota
	showCutOff
	showBlocked
	showWater
	showAccess
	showAlternate
	showPrimary
	showSite
	showTrouble
)

var legend = []stage.SketchClass{
	{Name: "reachable", Colour: 0x86B46E}, {Name: "cut off", Colour: 0xD8C890}, {Name: "blocked", Colour: 0x6E6460}, {Name: "water", Colour: 0x4A86C0},
	{Name: "access", Colour: 0xFFFFFF}, {Name: "alternate", Colour: 0xFFE030}, {Name: "primary", Colour: 0xFF3C28}, {Name: "site", Colour: 0x202020},
	{Name: "look here", Colour: 0xE020E0},
}

// sketch is a picture of a survey in the making.
type sketch struct {
	*stage.Sketch
	s    *survey
	grid field.Grid // in the survey's frame
}

func (s *survey) newSketch(reached func(cell int) bool) sketch {
	stride := (max(s.cells.Cols, s.cells.Rows) + stage.MaxSketchSide - 1) / stage.MaxSketchSide
	g := s.cells
	g.Cols, g.Rows, g.Spacing = max(g.Cols/stride, 1), max(g.Rows/stride, 1), g.Spacing*fixed.Length(stride)
	k := sketch{&stage.Sketch{Grid: g, Heights: make([]int32, g.Len()), Classes: make([]uint8, g.Len()), Legend: legend}, s, g}
	k.X, k.Z = g.X+s.origin.x, g.Z+s.origin.z
	for i := range k.Classes {
		cell := i/g.Cols*stride*s.cells.Cols + i%g.Cols*stride
		k.Heights[i] = s.height[cell]
		switch m := s.marks[cell]; {
		case m&wet != 0:
			k.Classes[i] = showWater
		case m&(blocked|steep) != 0:
			k.Classes[i] = showBlocked
		case !reached(cell):
			k.Classes[i] = showCutOff
		}
	}
	return k
}

func (k sketch) paint(b box, pixels fixed.Length, class uint8) {
	b.each(k.grid, pixels*k.grid.Spacing, func(i int, _ fixed.Length) bool {
		k.Classes[i] = max(k.Classes[i], class)
		return true
	})
}

func (k sketch) route(kind string, line []point) {
	class := uint8(showAccess)
	switch kind {
	case layout.Primary:
		class = showPrimary
	case layout.Alternate:
		class = showAlternate
	}
	for i, to := range line[1:] {
		k.paint(segment(line[i], to), 1, class)
	}
}

// reject finishes the sketch with the cells at fault.
func (k sketch) reject(trouble []int32, format string, args ...any) error {
	for _, cell := range trouble {
		k.paint(newBox(k.s.middle(cell), 0, 0, 0), 3, showTrouble)
	}
	return &stage.Rejection{Reason: fmt.Sprintf(format, args...), Sketch: k.Sketch}
}

func (p *planner) reject(format string, args ...any) error {
	k := p.newSketch(func(cell int) bool { return p.region[cell] == p.home })
	for _, r := range p.routes {
		k.route(r.kind, r.line())
	}
	for _, s := range p.sites {
		k.paint(s.box, 1, showSite)
	}
	return k.reject(p.trouble, format, args...)
}

func tooMuchOverlap(share, limit fixed.Ratio) string {
	return fmt.Sprintf("the alternate route overlaps the primary's corridor by %d%%, and must stay under %v%%; open a second way, narrow the corridor or raise max_overlap",
		share.Of(100), 100*limit)
}
