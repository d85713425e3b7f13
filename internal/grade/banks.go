package grade

import (
	"slices"

	"github.com/pcgd/pcgd/fixed"
)

// Banks gathers what the stretches of a road ask of one row of its shoulders. Every stretch sets a ceiling and a floor,
// which leave it at the bank's slope; heeding only the nearest would leave a cliff between the legs of a hairpin.
type Banks struct {
	slope fixed.Length
	all   []Shoulder
	cols  []int
}

// Shoulder is one sample beside a road.
type Shoulder struct {
	ceiling, floor fixed.Length
	Beyond         fixed.Length // its distance from the nearest bed
}

const unbounded = 1 << 40

// NewBanks returns them for rows of cols samples.
func NewBanks(cols int, slope fixed.Angle) *Banks {
	return &Banks{slope: fixed.Length(fixed.Tan(slope)), all: slices.Repeat([]Shoulder{{unbounded, -unbounded, unbounded}}, cols)}
}

// Bound adds a stretch whose bed lies at level, and ends beyond away from a sample.
func (b *Banks) Bound(col int, level, beyond fixed.Length) {
	s, rise := &b.all[col], beyond*b.slope>>fixed.SlopeBits
	if s.Beyond == unbounded {
		b.cols = append(b.cols, col)
	}
	s.ceiling, s.floor, s.Beyond = min(s.ceiling, level+rise), max(s.floor, level-rise), min(s.Beyond, beyond)
}

// Finish visits the samples that were bounded, and starts the next row.
func (b *Banks) Finish(visit func(col int, s Shoulder)) {
	for _, col := range b.cols {
		visit(col, b.all[col])
		b.all[col] = Shoulder{unbounded, -unbounded, unbounded}
	}
	b.cols = b.cols[:0]
}

// Target returns the height to which ground at h is cut or filled.
func (s Shoulder) Target(h fixed.Length) fixed.Length {
	if s.floor > s.ceiling {
		return (s.floor + s.ceiling) >> 1
	}
	return min(max(h, s.floor), s.ceiling)
}
