package stage_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

type site struct {
	X    fixed.Length `column:"x_mm"`
	Name string       `column:"name"`
}

func (site) RecordType() string { return "sites@1" }

type rule struct {
	ID     uint32
	Weight fixed.Ratio `param:"weight" default:"0.25"`
	Where  field.Mask  `input:"where,optional"`
}

// everything has one of each kind of field, and reports what it was given.
type everything struct {
	Sites  []site            `input:"sites,main"`
	Count  int               `param:"count" min:"1" max:"9"`
	Length fixed.Length      `param:"length" default:"0.063"`
	Angle  fixed.Angle       `param:"angle" default:"-12.5"`
	On     bool              `param:"on" default:"true"`
	Mode   string            `param:"mode" default:"b" choices:"a b"`
	Path   [][2]fixed.Length `param:"path" default:"[[1, 2], [3.5, -4]]"`
	File   stage.Asset       `param:"file,optional"`
	Rules  []rule            `param:"rule"`
	Out    []site            `output:"sites"`
}

func (s *everything) Run(context.Context, *stage.Env) error {
	text := fmt.Sprint(s.Count, s.Length, s.Angle, s.On, " "+s.Mode+" ", s.Path, " "+string(s.File))
	for _, r := range s.Rules {
		text += fmt.Sprint(" ", r.ID, r.Weight, r.Where.Values)
	}
	s.Out = append(s.Out, s.Sites...)
	s.Out = append(s.Out, site{Name: text})
	return nil
}

func TestAStructReceivesItsArgumentsAndDefaults(t *testing.T) {
	grid := field.Grid{Cols: 2, Rows: 2, Spacing: 1}
	out := stagetest.Check(t, stage.Define[everything](stage.Info{Name: "everything", Version: 1}), stagetest.Case{Grid: grid, Args: stagetest.Args{
		"sites": []site{{-5, "first"}}, "count": 3, "file": stage.Asset("bytes"),
		"rule": []stagetest.Row{
			{ID: 4},
			{ID: 9, Args: stagetest.Args{"weight": fixed.One, "where": stagetest.Mask(grid, func(col, row int) uint16 { return uint16(col + 2*row) })}},
		},
	}})
	table, err := field.ParseTable(out.Outputs["sites"].Data)
	var got []site
	if err := errors.Join(err, table.Unpack(&got)); err != nil {
		t.Fatal(err)
	}
	want := []site{{-5, "first"}, {0, "3 0.063 m -12.5° true b [[1 m 2 m] [3.5 m -4 m]] bytes 4 0.25 [] 9 1 [0 1 2 3]"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

type idle struct{}

func (*idle) Run(context.Context, *stage.Env) error { return nil }

func refuses[T any, P interface {
	*T
	stage.Stage
}](t *testing.T, info stage.Info, want string) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}()
	info.Name, info.Version = "x", 1
	stage.Define[T, P](info)
}

func TestDefineRefusesMalformedStructs(t *testing.T) {
	type float struct {
		idle
		P float64 `param:"p"`
	}
	type reserved struct {
		idle
		P   int          `param:"owner"`
		Out field.Height `output:"height"`
	}
	type badDefault struct {
		idle
		P   int          `param:"p" default:"5" max:"4"`
		Out field.Height `output:"height"`
	}
	type wide struct {
		idle
		P int `param:"p" max:"3000000000"`
	}
	type mainOfAnotherKind struct {
		idle
		In  field.Mask   `input:"mask,main"`
		Out field.Height `output:"height"`
	}
	type heights struct {
		idle
		Out field.Height `output:"height"`
	}
	refuses[idle](t, stage.Info{}, "no output")
	refuses[float](t, stage.Info{}, "not a parameter type")
	refuses[reserved](t, stage.Info{}, "name of its own")
	refuses[badDefault](t, stage.Info{}, "out of range")
	refuses[wide](t, stage.Info{}, "32 bits")
	refuses[mainOfAnotherKind](t, stage.Info{}, "cannot be the main input")
	refuses[heights](t, stage.Info{Decides: true}, "must be records")
	refuses[heights](t, stage.Info{Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"}}, "its reach names")
}

type panicking struct {
	Out field.Height `output:"height"`
}

func (*panicking) Run(ctx context.Context, env *stage.Env) error {
	return env.Parallel(ctx, 4, func(_, job int) error { panic(fmt.Sprint("job ", job)) })
}

func TestAPanicIsAnError(t *testing.T) {
	def := stage.Define[panicking](stage.Info{Name: "panicking", Version: 1})
	_, err := stagetest.Run(t, def, stagetest.Case{Grid: field.Grid{Cols: 2, Rows: 2, Spacing: 1}})
	if err == nil || !strings.HasPrefix(err.Error(), "panic: job 0") || !strings.Contains(err.Error(), "stage_test.go") || strings.Contains(err.Error(), "tRunner") {
		t.Fatalf("got %v", err)
	}
}

func TestParallelRunsEachJobOnceAndReturnsTheLowestError(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 7} {
		var calls [500]atomic.Int32
		var busy [7]atomic.Bool
		err := stage.Parallel(t.Context(), workers, len(calls), func(worker, job int) error {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d has two jobs at once", worker)
			}
			defer busy[worker].Store(false)
			if calls[job].Add(1); job >= 300 {
				return fmt.Errorf("job %d", job)
			}
			return nil
		})
		if err == nil || err.Error() != "job 300" {
			t.Errorf("%d workers: got %v", workers, err)
		}
		for job := range 301 {
			if n := calls[job].Load(); n != 1 {
				t.Fatalf("%d workers: job %d ran %d times", workers, job, n)
			}
		}
	}
}

func TestParallelStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ran := 0
	err := stage.Parallel(ctx, 1, 100, func(_, _ int) error {
		if ran++; ran == 3 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || ran != 3 {
		t.Fatalf("ran %d jobs and returned %v", ran, err)
	}
}
