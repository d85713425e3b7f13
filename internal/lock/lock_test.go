package lock

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/stagegraph"
)

func format1(t *testing.T) (*Lock, []byte) {
	t.Helper()
	l, err := Read("testdata/format1.hcl")
	text, _ := os.ReadFile("testdata/format1.lock.hcl")
	if err != nil || l == nil {
		t.Fatal(err)
	}
	return l, text
}

func TestFormat1IsReadAndWrittenAsItWas(t *testing.T) {
	l, text := format1(t)
	if !bytes.Equal(l.Encode(), text) {
		t.Errorf("it is written as:\n%s", l.Encode())
	}
	if formatted, diags := dsl.Format("lock", text); diags != nil || !bytes.Equal(formatted, text) {
		t.Errorf("pcgd fmt makes it:\n%s%v", formatted, diags)
	}
	windows, err := Parse("lock", append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...))
	if err != nil || !cmp.Equal(windows, l) {
		t.Errorf("with CRLF: %v", err)
	}
}

func TestAnyNameAndSeedSurvives(t *testing.T) {
	l, _ := format1(t)
	const odd = "for \"x\" ${y} $${z} %{if} \\ \n\t山 /* #"
	l.Recipe, l.Variables, l.Fixtures[1].Seed = odd, map[string]string{"for": odd, "null": ""}, math.MaxUint64
	if read, err := Parse("lock", l.Encode()); err != nil || !cmp.Equal(read, l) {
		t.Fatalf("%v\n%s", err, cmp.Diff(l, read))
	}
}

func TestDamageIsRefused(t *testing.T) {
	_, text := format1(t)
	for end := range len(text) - 1 {
		if _, err := Parse("lock", text[:end]); err == nil {
			t.Fatalf("the first %d bytes pass", end)
		}
	}
	for _, c := range [][3]string{
		{"format  = 1", "format = 2\nnovelty = 1", "use a later release"},
		{"version = 1", "version = 1 + 1", "lock:4"},
		{"version = 1", `version = "1"`, "version has a value of the wrong type"},
		{"version = 1", "<<<<<<< HEAD\nversion = 1", "version control"},
		{"version = 1", "version = " + strings.Repeat("[", 10000), "nest deeper"},
		{`seed     = "2"`, `seed = "1"`, "2 seeds"},
		{`"side" = "513"`, `side = "1", side = "2"`, "repeated"},
	} {
		if _, err := Parse("lock", bytes.Replace(text, []byte(c[0]), []byte(c[1]), 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.40s: %v", c[1], err)
		}
	}
}

func hills(t *testing.T, vars map[string]string) *stagegraph.Recipe {
	t.Helper()
	recipe, diags := dsl.Load("../../examples/hills.hcl", pcgd.Catalog(), vars)
	if recipe == nil {
		t.Fatal(diags)
	}
	return recipe
}

func TestChangesAreNamedWithAndWithoutTheBaseline(t *testing.T) {
	frozen := hills(t, nil)
	l, baseline := New(frozen, nil), &Baseline{Plan: frozen.Plan.Encode()}
	for _, c := range []struct {
		vars     map[string]string
		baseline *Baseline
		want     string
	}{
		{nil, nil, ""},
		{map[string]string{"relief": "60"}, baseline, `stage "hills" (id 10): amplitude changes from 140 to 60`},
		{map[string]string{"relief": "60"}, &Baseline{Plan: []byte("another")}, `stage "hills" (id 10): its parameters`},
		{map[string]string{"side": "65"}, baseline, "domain.samples"},
		{map[string]string{"side": "65"}, nil, "through the domain"},
	} {
		if got := l.Changes(hills(t, c.vars).Plan, c.baseline); len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("%v: %q", c.vars, got)
		}
	}
	if l.Version++; l.Changes(frozen.Plan, nil) == nil {
		t.Error("an edited lock passes")
	}
}

func TestTheLockOfTheLargestPlanCanBeWritten(t *testing.T) {
	l, _ := format1(t)
	for id := range uint32(stagegraph.MaxStages) {
		name := strings.Repeat(digest.Of([]byte{byte(id), byte(id >> 8)}).String(), 2)
		l.Stages = append(l.Stages, Stage{id, name, "macro/noise@1", "0123456789ab"})
		l.Fixtures[0].Stages[name], l.Fixtures[1].Stages[name] = l.Source, l.Source
	}
	if err := Write(t.Context(), filepath.Join(t.TempDir(), "large.hcl"), l, nil); err != nil {
		t.Fatal(err)
	}
}
