package stagetest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// faulty copies the sample to its east, and breaks the one rule that Fault names.
type faulty struct {
	In    field.Height `input:"height"`
	Fault string       `param:"fault" default:"none"`
	Out   field.Height `output:"height"`
	Extra field.Mask   `output:"extra,optional"`
}

var runs int32

func (s *faulty) Run(ctx context.Context, env *stage.Env) error {
	reach := 1
	if s.Fault == "reach" {
		reach = 2
	}
	stale := s.Out.Values[7]
	for row := range s.Out.Rows {
		for col := range s.Out.Cols {
			s.Out.Row(row)[col] = s.In.Row(row)[min(col+reach, s.In.Cols-1)]
		}
	}
	clear(s.Extra.Values)
	switch s.Fault {
	case "input":
		s.In.Values[3]++
	case "state":
		runs++
		s.Out.Values[0] = runs
	case "partial":
		s.Out.Values[7] = stale
	case "workers":
		s.Out.Values[0] = int32(env.Workers / 3)
	case "optional":
		s.Out.Values[0] = int32(len(s.Extra.Values))
	case "invalid":
		s.Out.Values[0] = field.MaxHeight + 1
	case "cancel":
		if ctx.Err() != nil {
			return errors.New("lost")
		}
	}
	return nil
}

func TestCheckCatchesEachBrokenRule(t *testing.T) {
	def := stage.Define[faulty](stage.Info{Name: "faulty", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1}})
	grid := field.Grid{X: -3000, Cols: 30, Rows: 20, Spacing: 500}
	for fault, want := range map[string]string{
		"none": "", "input": "wrote to an input", "state": "when run again", "partial": "write its outputs whole",
		"workers": "on 7 workers", "optional": "without its optional", "invalid": "not a valid height",
		"reach": "farther than it declares", "cancel": "when cancelled",
	} {
		ground := Heights(grid, func(col, row int) int32 { return int32(col*col + 100*row) })
		_, err := check(t.Context(), def, request(t, &def, Case{Grid: grid, Args: Args{"height": ground, "fault": fault}}))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("fault %q gave %v, want %q", fault, err, want)
		}
	}
}
