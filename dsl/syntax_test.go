package dsl

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/pcgd/pcgd/stagegraph"
)

var untidy = withStage("\tamplitude=1- -2 # in metres\n   gain   =( 1/4 )\nnote = <<-E\n    crête\n      deux\n    E\nregion \"x\" {\nid=1\nat=[1,\n2,]\n}")

func TestEncodingsAndFormatMoveNoDigest(t *testing.T) {
	want, diags := load(t, untidy)
	if diags != nil {
		t.Fatal(diags)
	}
	tidy, _ := Format("r.hcl", []byte(untidy))
	if !bytes.Contains(tidy, []byte("  amplitude = 1 - -2 # in metres\n")) {
		t.Errorf("not laid out:\n%s", tidy)
	}
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			for _, text := range []string{untidy, string(tidy), strings.TrimSpace(untidy)} {
				saved, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
				if err != nil {
					t.Fatal(err)
				}
				if got, diags := load(t, saved); got == nil || got.Plan.SourceDigest() != want.Plan.SourceDigest() {
					t.Errorf("%v with %q has another digest: %v", e, ending, diags)
				}
				if got, _ := Format("r.hcl", []byte(saved)); !bytes.Equal(got, tidy) {
					t.Errorf("%v with %q is formatted as:\n%s", e, ending, got)
				}
			}
		}
	}
}

func TestFormatRefusesWhatDoesNotParse(t *testing.T) {
	for _, source := range []string{"a {", "a = " + strings.Repeat("[", 100), "# \x00 binary"} {
		if out, diags := Format("r.hcl", []byte(source)); out != nil || !diags.HasErrors() {
			t.Errorf("%.20q gives %q, %v", source, out, diags)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(untidy)
	f.Add(withStage("octaves = var.n\nafter = []\nenabled = true\nresolution = 2") + "variable \"n\" {\ndefault = 2\nmin = 1\n}")
	f.Add(withStage("note = \"%{for k, v in local.o}${k}${v}%{endfor}\"") + "locals {\no = {for i in range(3) : i => max(i, 1) % 2 > 0 ? [i][0] : -i}\n}")
	f.Add(withStage("height = stage.a.steep\nregion {\nid = 1\nmask = stage.a[\"steep\"]\n}"))
	path := filepath.Join(f.TempDir(), "r.hcl")
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, "include") || strings.Contains(source, "file") {
			t.Skip("it could name files outside the test's folder")
		}
		write(t, path, []byte(source))
		recipe, diags := Load(path, catalog, nil)
		if (recipe == nil) != diags.HasErrors() {
			t.Fatalf("recipe %v beside %v", recipe, diags)
		}
		if recipe == nil {
			return
		}
		if _, err := stagegraph.Decode(recipe.Plan.Encode()); err != nil {
			t.Fatal(err)
		}
		tidy, _ := Format(path, []byte(source))
		write(t, path, tidy)
		if again, diags := Load(path, catalog, nil); again == nil || again.Plan.SourceDigest() != recipe.Plan.SourceDigest() {
			t.Fatalf("formatting changed its meaning: %v", diags)
		}
	})
}
