package gate

import (
	"context"
	"fmt"
	"math"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// landMeasure is one number of a landform, as the gate block spells it.
type landMeasure struct {
	name, unit string
	of         func(measure.Land) float64
	bounds     func(*Rules) (low, high float64)
	unset      [2]float64 // the defaults of the bounds
	// least stands in for a reference's value near zero, of which any tolerance would allow nothing.
	least float64
	fault bool // less is never worse, so a reference bounds it only from above
	sized bool // it depends on the samples' spacing
}

var landMeasures = []landMeasure{
	{
		name: "closed_basins", unset: [2]float64{0, 1}, least: 0.1, fault: true,
		of:     func(l measure.Land) float64 { return ratio(l.ClosedBasins) },
		bounds: func(r *Rules) (_, _ float64) { return 0, ratio(r.MaxClosedBasins) },
	},
	{
		name: "concavity", unset: [2]float64{-unbounded, unbounded}, least: 0.2,
		of:     func(l measure.Land) float64 { return ratio(l.Concavity) },
		bounds: func(r *Rules) (_, _ float64) { return ratio(r.MinConcavity), ratio(r.MaxConcavity) },
	},
	{
		name: "grid_bias", unset: [2]float64{0, 1}, least: 0.1, fault: true,
		of:     func(l measure.Land) float64 { return ratio(l.GridBias) },
		bounds: func(r *Rules) (_, _ float64) { return 0, ratio(r.MaxGridBias) },
	},
	{
		name: "relief", unit: "m", unset: [2]float64{0, 2000000}, least: 1, sized: true,
		of:     func(l measure.Land) float64 { return metres(l.Relief) },
		bounds: func(r *Rules) (_, _ float64) { return metres(r.MinRelief), metres(r.MaxRelief) },
	},
	{
		name: "slope", unit: "°", unset: [2]float64{0, 90}, least: 5, sized: true,
		of:     func(l measure.Land) float64 { return degrees(l.SlopeP50) },
		bounds: func(r *Rules) (_, _ float64) { return degrees(r.MinSlope), degrees(r.MaxSlope) },
	},
	{
		name: "steep_slope", unit: "°", unset: [2]float64{0, 90}, least: 5, sized: true,
		of:     func(l measure.Land) float64 { return degrees(l.SlopeP90) },
		bounds: func(r *Rules) (_, _ float64) { return degrees(r.MinSteepSlope), degrees(r.MaxSteepSlope) },
	},
	{
		name: "quiet", unset: [2]float64{0, 1}, least: 0.2, sized: true,
		of:     func(l measure.Land) float64 { return ratio(l.Quiet) },
		bounds: func(r *Rules) (_, _ float64) { return ratio(r.MinQuiet), ratio(r.MaxQuiet) },
	},
}

// limit is one bound on one measure.
type limit struct {
	landMeasure
	bound float64
	sign  float64 // 1 for a maximum, and -1 for a minimum
	words string  // how a value misses it
}

// excess is above zero for land that misses the limit.
func (l limit) excess(land measure.Land) float64 { return l.sign * (l.of(land) - l.bound) }

// setLimits takes each bound from the gate block, or else from the reference.
func (j *judge) setLimits(ctx context.Context) error {
	rules := &j.Rules
	reference, err := j.measureReference(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the gate's reference: %w (in the gate block, format, range and size start with reference_)", err)
	}
	for _, m := range landMeasures {
		series := Series{Name: m.name, Unit: m.unit}
		if reference != nil && (!m.sized || rules.ReferenceSpacing > 0) {
			series.Reference = new(m.of(*reference))
		}
		low, high := m.bounds(rules)
		side := func(set *float64, sign float64, word, prefix string) *float64 {
			l := limit{landMeasure: m, sign: sign}
			switch known := series.Reference; {
			case set != nil:
				l.bound, l.words = *set, fmt.Sprintf("%s %s_%s = %g", word, prefix, m.name, *set)
			case known != nil && (sign > 0 || !m.fault):
				l.bound = *known + sign*ratio(rules.Tolerance)*max(math.Abs(*known), m.least)
				l.words = fmt.Sprintf("%s %.4g, the limit that the reference's %.4g and tolerance = %g set", word, l.bound, *known, ratio(rules.Tolerance))
			default:
				return nil
			}
			j.limits = append(j.limits, l)
			return &l.bound
		}
		series.Min, series.Max = side(unless(low, m.unset[0]), -1, "below", "min"), side(unless(high, m.unset[1]), 1, "above", "max")
		j.report.Series = append(j.report.Series, series)
	}
	if j.hasLayout() {
		j.report.Series = append(j.report.Series, Series{Name: retriesSeries, Max: unless(float64(rules.MaxRetries), stagegraph.MaxRetries)})
	}
	j.report.Series = append(j.report.Series, Series{Name: timeSeries, Unit: "s", Max: unless(ratio(rules.MaxSeconds), 0)})
	return nil
}

func (j *judge) measureReference(ctx context.Context) (*measure.Land, error) {
	rules, domain := &j.Rules, j.recipe.Plan.Domain
	if rules.Reference == nil {
		return nil, nil
	}
	heights, err := dem.Decode(ctx, &stage.Env{Workers: j.Workers}, rules.Reference, dem.Options{
		Format: rules.ReferenceFormat, Range: rules.ReferenceRange, Size: rules.ReferenceSize, Expected: [2]int{domain.Cols, domain.Rows},
	})
	if err != nil {
		return nil, err
	}
	if heights.Spacing = rules.ReferenceSpacing; heights.Spacing == 0 {
		heights.Spacing = fixed.Metre // no measure that is used depends on it
	}
	land, err := measure.Landform(ctx, j.Workers, heights)
	return &land, err
}
