package gatereport

import (
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
)

// The area of a plot that holds its data, within the view box of page.html.
const (
	plotLeft, plotRight = 46.0, 352.0
	plotTop, plotBottom = 10.0, 140.0
)

// axis maps values to a plot's height.
type axis struct{ low, high, step float64 }

// axisOver takes in the values, and ends on round numbers.
func axisOver(values []float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		high += max(math.Abs(high)/10, 1)
	}
	power := math.Pow(10, math.Floor(math.Log10((high-low)/4)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if 4*multiple*power >= high-low {
			step = multiple * power
		}
	}
	return axis{math.Floor(low/step) * step, math.Ceil(high/step) * step, step}
}

func tenths(v float64) float64 { return math.Round(10*v) / 10 }

func (a axis) y(v float64) float64 {
	return tenths(plotBottom - (v-a.low)/(a.high-a.low)*(plotBottom-plotTop))
}

// rule is a horizontal line.
type rule struct {
	Y           float64
	Class, Text string
}

func (a axis) ticks() (ticks []rule) {
	decimals := int(max(0, -math.Floor(math.Log10(a.step))))
	for i := range int(math.Round((a.high-a.low)/a.step)) + 1 {
		v := (math.Round(a.low/a.step) + float64(i)) * a.step
		ticks = append(ticks, rule{Y: a.y(v), Text: fmt.Sprintf("%.*f", decimals, v+0)})
	}
	return ticks
}

func across(i, n int) float64 {
	return tenths(plotLeft + (float64(i)+0.5)/float64(n)*(plotRight-plotLeft))
}

type dot struct {
	X, Y        float64
	Class, Text string
}

// band is a span of a plot's height.
type band struct {
	Y, Height float64
	Class     string
}

// plot is one measure across the seeds.
type plot struct {
	gate.Series
	Ticks, Rules []rule
	Bands        []band
	Dots         []dot
	First, Last  uint64
	Missed       int
}

func measures(name string, seeds []gate.Seed) (values []float64) {
	for _, s := range seeds {
		if v, ok := s.Measures[name]; ok {
			values = append(values, v)
		}
	}
	return values
}

// frozenMeasures leaves out what no measure could be, which would break an axis.
func frozenMeasures(name string, baseline *lock.Baseline) (values []float64) {
	if baseline == nil {
		return nil
	}
	for _, s := range baseline.Seeds {
		if v, ok := s.Measures[name]; ok && math.Abs(v) < 1e12 {
			values = append(values, v)
		}
	}
	return values
}

func plotOf(series gate.Series, seeds []gate.Seed, baseline *lock.Baseline) (plot, bool) {
	values, frozen := measures(series.Name, seeds), frozenMeasures(series.Name, baseline)
	if values == nil {
		return plot{}, false
	}
	lines := []struct {
		at          *float64
		class, word string
	}{{series.Min, "limit", "min"}, {series.Max, "limit", "max"}, {series.Reference, "reference", "reference"}}
	values = append(values, frozen...)
	for _, l := range lines {
		if l.at != nil {
			values = append(values, *l.at)
		}
	}
	a := axisOver(values)
	p := plot{Series: series, Ticks: a.ticks(), First: seeds[0].Seed, Last: seeds[len(seeds)-1].Seed}
	span := func(from, to float64, class string) {
		p.Bands = append(p.Bands, band{a.y(to), tenths(max(a.y(from)-a.y(to), 1)), class})
	}
	if series.Min != nil {
		span(a.low, *series.Min, "outside")
	}
	if series.Max != nil {
		span(*series.Max, a.high, "outside")
	}
	if frozen != nil {
		span(slices.Min(frozen), slices.Max(frozen), "frozen")
	}
	for _, l := range lines {
		if l.at != nil {
			p.Rules = append(p.Rules, rule{a.y(*l.at), l.class, l.word + " " + withUnit(*l.at, series.Unit)})
		}
	}
	for i, s := range seeds {
		v, ok := s.Measures[series.Name]
		if !ok {
			continue
		}
		d := dot{across(i, len(seeds)), a.y(v), "within", fmt.Sprintf("seed %d: %s", s.Seed, withUnit(v, series.Unit))}
		if series.Min != nil && v < *series.Min || series.Max != nil && v > *series.Max {
			d.Class, p.Missed = "missed", p.Missed+1
		}
		p.Dots = append(p.Dots, d)
	}
	return p, true
}

// slopes is each seed's span from its median slope to its steep one.
type slopes struct {
	Ticks       []rule
	Spans       []slopeSpan
	First, Last uint64
}

type slopeSpan struct {
	X, Median, Steep float64
	Text             string
}

func slopesOf(report *gate.Report) *slopes {
	const median, steep = "slope", "steep_slope"
	seeds, values := report.Seeds, measures(steep, report.Seeds)
	if values == nil {
		return nil
	}
	a := axisOver(append(values, 0))
	drawn := &slopes{Ticks: a.ticks(), First: seeds[0].Seed, Last: seeds[len(seeds)-1].Seed}
	for i, s := range seeds {
		if high, ok := s.Measures[steep]; ok {
			drawn.Spans = append(drawn.Spans, slopeSpan{
				across(i, len(seeds)), a.y(s.Measures[median]), a.y(high),
				fmt.Sprintf("seed %d: half is under %s°, and nine tenths under %s°", s.Seed, number(s.Measures[median]), number(high)),
			})
		}
	}
	return drawn
}
