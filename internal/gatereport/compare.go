package gatereport

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
)

// comparison sets the candidate beside the frozen baseline.
type comparison struct {
	*lock.Baseline
	Pairs    []pair
	Measures []compared
}

type pair struct {
	Frozen    lock.BaselineSeed
	Candidate gate.Seed
}

type compared struct{ Name, Frozen, Candidate, Change string }

func compare(report *gate.Report, baseline *lock.Baseline) *comparison {
	if baseline == nil {
		return nil
	}
	c := &comparison{Baseline: baseline}
	for i, frozen := range baseline.Seeds {
		// The same seed is the fairer match, but the two gates need not share any.
		if same := slices.IndexFunc(report.Seeds, func(s gate.Seed) bool { return s.Seed == frozen.Seed }); same >= 0 {
			i = same
		}
		if frozen.Picture != nil && i < len(report.Seeds) {
			c.Pairs = append(c.Pairs, pair{frozen, report.Seeds[i]})
		}
	}
	for _, series := range report.Series {
		was, now := frozenMeasures(series.Name, baseline), measures(series.Name, report.Seeds)
		if was == nil || now == nil {
			continue
		}
		change := median(now) - median(was)
		row := compared{series.Name, spread(was, series.Unit), spread(now, series.Unit), withUnit(change, series.Unit)}
		if change > 0 {
			row.Change = "+" + row.Change
		}
		c.Measures = append(c.Measures, row)
	}
	return c
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func spread(values []float64, unit string) string {
	return fmt.Sprintf("%s (%s to %s)", withUnit(median(values), unit), number(slices.Min(values)), number(slices.Max(values)))
}
