package dsl

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func readText(t *testing.T, text string) (source *Source, dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "r.hcl"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(filepath.Join(dir, "r.hcl"), nil), dir
}

func TestAGateBlockFillsAStruct(t *testing.T) {
	type budget struct {
		ID    uint32
		Owner string      `param:"owner"`
		Share fixed.Ratio `param:"share" default:"1" min:"0" max:"1"`
	}
	type settings struct {
		Seeds   int          `param:"seeds" default:"20" min:"1"`
		Relief  fixed.Length `param:"relief" default:"0"`
		Budgets []budget     `param:"budget"`
	}
	var got settings
	source, _ := readText(t, "locals { third = 1 / 3 }\ngate {\n relief = 2 * local.third\n budget \"stamps\" { share = 0.25 }\n budget { owner = \"land\" }\n}")
	want := settings{20, 667, []budget{{1, "stamps", fixed.One / 4}, {2, "land", fixed.One}}}
	if diags := source.fillGate(&got); len(diags) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, %v", got, diags)
	}
	source, _ = readText(t, "gate {\n seeds = 0\n releif = 1\n}")
	if diags := source.fillGate(&got); len(diags) != 2 || diags[0].Line != 2 || !strings.Contains(diags[1].Message, `did you mean "relief"`) {
		t.Error(diags)
	}
	if source, _ = readText(t, "gate {}\ngate {}"); !source.Diagnostics().HasErrors() {
		t.Error("two gate blocks passed")
	}
}

func TestAPluginBlocksPathsAreRelativeToItsFile(t *testing.T) {
	source, dir := readText(t, "plugin \"p\" {\n path = \"p.py\"\n interpreter = [\"venv/python\", \"-B\"]\n files = \"lib\"\n}")
	got := source.Plugins()
	if len(got) != 1 {
		t.Fatal(source.Diagnostics())
	}
	want := Plugin{"p", got[0].Pos, filepath.Join(dir, "p.py"), []string{filepath.Join(dir, "venv", "python"), "-B"}, []string{filepath.Join(dir, "lib")}}
	if !reflect.DeepEqual(got[0], want) {
		t.Errorf("%+v", got[0])
	}
}
