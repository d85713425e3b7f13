package sweep

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/measure"
)

// column is a measure under the name that tables and filters share.
type column struct {
	name string
	unit int64 // a power of ten
	// One of these is set.
	ofWorld  func(*measure.Row) int64
	ofLayout func(*measure.Layout) int64
}

// value reports false if the row has no such measure.
func (c *column) value(r *measure.Row) (int64, bool) {
	switch {
	case r.Failure != nil, c.ofLayout != nil && r.Layout == nil:
		return 0, false
	case c.ofLayout != nil:
		return c.ofLayout(r.Layout), true
	}
	return c.ofWorld(r), true
}

const (
	metres  = int64(fixed.Metre)
	degrees = int64(fixed.Degree)
	ratio   = int64(fixed.One)
)

// retries is also known of a seed that failed, so tables show it with the seeds.
var retries = column{"retries", 1, func(r *measure.Row) int64 { return int64(r.Seeds.Retries) }, nil}

var columns = []column{
	{"relief", metres, func(r *measure.Row) int64 { return int64(r.Land.Relief) }, nil},
	{"slope_p10", degrees, func(r *measure.Row) int64 { return int64(r.Land.SlopeP10) }, nil},
	{"slope_p50", degrees, func(r *measure.Row) int64 { return int64(r.Land.SlopeP50) }, nil},
	{"slope_p90", degrees, func(r *measure.Row) int64 { return int64(r.Land.SlopeP90) }, nil},
	{"slope_p99", degrees, func(r *measure.Row) int64 { return int64(r.Land.SlopeP99) }, nil},
	{"quiet", ratio, func(r *measure.Row) int64 { return int64(r.Land.Quiet) }, nil},
	{"closed_basins", ratio, func(r *measure.Row) int64 { return int64(r.Land.ClosedBasins) }, nil},
	{"concavity", ratio, func(r *measure.Row) int64 { return int64(r.Land.Concavity) }, nil},
	{"grid_bias", ratio, func(r *measure.Row) int64 { return int64(r.Land.GridBias) }, nil},
	{"pois", 1, nil, func(l *measure.Layout) int64 { return int64(l.POIs) }},
	{"primary_length", metres, nil, func(l *measure.Layout) int64 { return int64(l.Primary) }},
	{"alternate_length", metres, nil, func(l *measure.Layout) int64 { return int64(l.Alternate) }},
	{"access_length", metres, nil, func(l *measure.Layout) int64 { return int64(l.Access) }},
	{"overlap", ratio, nil, func(l *measure.Layout) int64 { return int64(l.Overlap) }},
	{"steepest", degrees, nil, func(l *measure.Layout) int64 { return int64(l.Steepest) }},
	{"crossings", 1, nil, func(l *measure.Layout) int64 { return int64(l.Fords + l.Bridges) }},
	{"bridges", 1, nil, func(l *measure.Layout) int64 { return int64(l.Bridges) }},
}
