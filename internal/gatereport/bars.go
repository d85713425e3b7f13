package gatereport

import (
	"cmp"
	"strings"

	"github.com/pcgd/pcgd/internal/gate"
)

// bar is one row of an ablation chart. Lengths are percentages of the chart's width.
type bar struct {
	Name, Owner string
	Length      float64
	Limits      []float64
	Class, Text string
}

func barOf(name string, a gate.Ablation, full float64) bar {
	b := bar{Name: name, Length: tenths(100 * a.Share / full), Text: percent(a.Share) + " · " + withUnit(a.Ground, "m")}
	switch {
	case a.Idle:
		b.Class, b.Text = "warned", "changes nothing"
	case a.Ground == 0:
		var outputs []string
		for _, change := range a.Outputs {
			outputs = append(outputs, change.Output)
		}
		b.Class, b.Text = "skipped", cmp.Or(a.Note, "changes only "+strings.Join(outputs, ", "))
	}
	return b
}

func stageBars(stages []gate.Stage) (bars []bar) {
	full := 1.0
	for _, s := range stages {
		if s.Ablation != nil {
			full = max(full, s.Ablation.Share)
		}
	}
	for _, s := range stages {
		if s.Ablation != nil {
			b := barOf(s.Name, *s.Ablation, full)
			b.Owner = s.Owner
			bars = append(bars, b)
		}
	}
	return bars
}

func ownerBars(owners []gate.Owner) (bars []bar) {
	full := 1.0
	for _, o := range owners {
		full = max(full, o.Ablation.Share, *cmp.Or(o.MinShare, &full), *cmp.Or(o.MaxShare, &full))
	}
	for _, o := range owners {
		b, share := barOf(o.Name, o.Ablation, full), o.Ablation.Share
		if o.MinShare != nil {
			b.Limits, b.Text = append(b.Limits, tenths(100**o.MinShare/full)), b.Text+", at least "+percent(*o.MinShare)
		}
		if o.MaxShare != nil {
			b.Limits, b.Text = append(b.Limits, tenths(100**o.MaxShare/full)), b.Text+", at most "+percent(*o.MaxShare)
		}
		if share < *cmp.Or(o.MinShare, &share) || share > *cmp.Or(o.MaxShare, &share) {
			b.Class = "failed"
		}
		bars = append(bars, b)
	}
	return bars
}
