package stagegraph_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// sample has every kind of value and setting.
func sample(t testing.TB) *stagegraph.Plan {
	return mustLoad(t, block("ground", 2, `file = "empty.raw"`, "steps = [1, 2]", "resolution = 2")+
		block("picker", 3, "height = stage.s2.height")+
		strings.Replace(block("blur", 4, "height = stage.s2.height", "enabled = false", "after = [stage.s3]"), "t/", "x/", 1)+
		block("ground", 1, "sites = stage.s3.sites", "rule {\nid = 1\nsize = 3\nheight = stage.s4.height\n}", "rule { id = 2 }"))
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := sample(t).Encode()
	for n := range data {
		if _, err := stagegraph.Decode(data[:n]); err == nil {
			t.Fatalf("%d of %d bytes were accepted", n, len(data))
		}
	}
	if _, err := stagegraph.Decode(append(data, 0)); err == nil {
		t.Error("a stray byte was accepted")
	}
}

func checkCanonical(t *testing.T, data []byte) {
	if p, err := stagegraph.Decode(data); err == nil {
		if !bytes.Equal(p.Encode(), data) {
			t.Fatalf("accepted bytes that are not canonical: %q", data)
		}
		_, _ = p.Bind(catalog)
	}
}

func TestEveryFlippedBitIsRefusedOrCanonical(t *testing.T) {
	data := sample(t).Encode()
	for bit := range 8 * len(data) {
		data[bit/8] ^= 1 << (bit % 8)
		checkCanonical(t, data)
		data[bit/8] ^= 1 << (bit % 8)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample(f).Encode())
	f.Fuzz(checkCanonical)
}

func TestForgedPlansAreRefused(t *testing.T) {
	type plan = stagegraph.Plan
	set := func(name string, v stage.Value) func(*plan) {
		return func(p *plan) { p.Stage(2).Args = append(p.Stage(2).Args, stage.Arg{Name: name, Value: v}).Sorted() }
	}
	for want, forge := range map[string]func(*plan){
		"unknown stage type":      func(p *plan) { p.Stage(2).Uses.Version = 9 },
		"does not know":           set("later", stage.Text("x")),
		"equals its default":      set("size", stage.Number{Type: stage.TypeLength, Int: 2000}),
		"not of the type":         set("size", stage.Number{Type: stage.TypeAngle, Int: 1}),
		"out of range":            set("size", stage.Number{Type: stage.TypeLength, Int: 1 << 40}),
		"repeated":                set("steps", stage.List{}),
		"not ascending":           set("rule", stage.Table{{ID: 2}, {ID: 1}}),
		"does not come before it": func(p *plan) { slices.Reverse(p.Stages) },
		"id of its own":           func(p *plan) { p.Stages = append(p.Stages, p.Stages[0]) },
		"canonical order":         func(p *plan) { p.Stages = slices.Insert(p.Stages, 0, p.Stages[0]); p.Stages[0].ID = 9 },
		"power of two":            func(p *plan) { p.Stage(2).Step = 3 },
		"decides layout":          func(p *plan) { p.Stage(3).Decides = false },
		"outside plugin x 2":      func(p *plan) { p.Stage(4).Outside.Version = "2" },
		"not in recipe.owners":    func(p *plan) { p.Stage(2).Owner = "z" },
		"no height output":        func(p *plan) { p.Outputs = nil },
		"needs the kind height":   func(p *plan) { p.Outputs[0].Link.Output = "count" },
		"a name of letters": func(p *plan) {
			p.Outputs = append(p.Outputs, stagegraph.Binding{Name: "x/../y", Link: p.Outputs[0].Link})
		},
	} {
		p := sample(t)
		forge(p)
		p, err := stagegraph.Decode(p.Encode())
		if err == nil {
			_, err = p.Bind(catalog)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
