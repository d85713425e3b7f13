package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/wire"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

type copies struct {
	A    field.Height `input:"a,main"`
	Rows []struct {
		ID     uint32
		Name   string       `param:"name"`
		Amount int          `param:"amount" default:"0"`
		Raised field.Height `output:"raised,optional"`
	} `param:"copy"`
	Height field.Height `output:"height"`
}

func (s *copies) Run(context.Context, *stage.Env) error {
	copy(s.Height.Values, s.A.Values)
	for _, row := range s.Rows {
		for i := range row.Raised.Values {
			row.Raised.Values[i] = s.A.Values[i] + int32(row.Amount)
		}
	}
	return nil
}

type far struct {
	A      field.Height `input:"a,main"`
	Length fixed.Length `param:"length"`
	Height field.Height `output:"height"`
}

func (s *far) Run(context.Context, *stage.Env) error {
	copy(s.Height.Values, s.A.Values)
	return nil
}

// newRowsRig adds those stages to the rig's, with schemas that have crossed the wire.
func newRowsRig(t *testing.T) *rig {
	plugin := &stage.Plugin{Name: "test", Version: "1", Stages: append(slices.Clone(testPlugin.Stages),
		stage.Define[copies](stage.Info{Name: "copies", Version: 1, Reach: pointwise}),
		stage.Define[far](stage.Info{Name: "far", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1, Param: "length", Times: 3}}),
	)}
	r := newRig(t)
	r.Plugins = []engine.Plugin{{Provider: stagegraph.Provider{Name: "test", Description: wire.ToDescription(wire.FromDescription(plugin.Description()))}, Runner: plugin}}
	return r
}

func copyRow(id int, name string, amount int) string {
	return fmt.Sprintf("copy {\nid = %d\nname = %q\namount = %d\n}", id, name, amount)
}

func TestEachRowHasItsOwnOutput(t *testing.T) {
	r := newRowsRig(t)
	r.Cache = newCache()
	// The cache sees a row that was not read before, and then two rows that swap names.
	for _, c := range []struct {
		low, high int
		read      string
		want      int32
	}{{1, 2, "low", 10}, {1, 2, "high", 20}, {2, 1, "high", 10}, {1, 2, "low", 10}} {
		amounts := map[int]int{1: 10, 2: 20}
		w := r.build(r.load(
			block(1, "source", "slope = 100"),
			block(2, "copies", from("a", 1), copyRow(c.low, "low", amounts[c.low]), copyRow(c.high, "high", amounts[c.high])),
			block(3, "add", "a = stage.s2."+c.read, "amount = 1"),
			output(1, "kept = stage.s2."+c.read, from("read", 3)),
		)).World
		if kept, read := field.Samples[int32](w.Fields[0].Data)[3], field.Samples[int32](w.Fields[1].Data)[3]; kept != 300+c.want || read != kept+1 {
			t.Errorf("%+v: the world keeps %d, and the next stage made %d", c, kept, read)
		}
	}
}

func TestAPlanFromAPeerHasItsRowNamesChecked(t *testing.T) {
	r := newRowsRig(t)
	recipe := r.load(block(1, "source"), block(2, "copies", from("a", 1), copyRow(1, "low", 0), copyRow(2, "high", 0)), output(2, "kept = stage.s2.low"))
	for name, want := range map[string]string{"low": "", "high": "no other output", "height": "no other output", "Low/": "lower-case", "": "lower-case", "lower": `reads "low"`} {
		table, _ := recipe.Plan.Stages[1].Args.Get("copy").(stage.Table)
		table[0].Args[0].Value = stage.Text(name)
		plan, err := stagegraph.Decode(recipe.Plan.Encode())
		if err == nil {
			_, err = plan.Bind(engine.Catalog(r.Plugins))
		}
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("a row named %q gives %v, want %q", name, err, want)
		}
	}
}

func TestTheHaloCoversAMultipleOfAParameter(t *testing.T) {
	r := newRowsRig(t)
	for lines, want := range map[string]int{"length = 2": 7, "length = 2.5": 10, "length = 0": 1} {
		graph, err := r.load(block(1, "source"), block(2, "far", from("a", 1), lines), output(2)).Plan.Bind(engine.Catalog(r.Plugins))
		if err != nil {
			t.Fatal(err)
		}
		if got := graph.Nodes[0].Window.Halo; got != want {
			t.Errorf("%s: the halo is %d, want %d", lines, got, want)
		}
	}
}
