package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pcgd/pcgd/examples"
)

func TestEveryExampleIsValidWhereInitWritesIt(t *testing.T) {
	names, _ := fs.Glob(examples.Files, "*.hcl")
	if len(names) < 8 {
		t.Fatalf("the examples are %q", names)
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "dem.hcl" || isLock(name) }) { // it needs a file
		dir := t.TempDir()
		output(t, dir, nil, binary, "init", "maps/"+name)
		output(t, dir, nil, binary, "validate", "maps/"+name)
	}
}

func TestInitWritesWhatIsMissingOrNothing(t *testing.T) {
	from := fstest.MapFS{
		"a.hcl":        {Data: []byte("include \"shared/b.hcl\" {}\n")},
		"shared/b.hcl": {Data: []byte("include \"c.hcl\" {}\n")},
		"shared/c.hcl": {Data: []byte("# c\n")},
	}
	dir := t.TempDir()
	b, c := filepath.Join(dir, "shared", "b.hcl"), filepath.Join(dir, "shared", "c.hcl")
	if err := os.MkdirAll(c, 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := writeExample(from, "a.hcl", filepath.Join(dir, "one.hcl")); err == nil || !strings.Contains(err.Error(), c) {
		t.Fatalf("with a folder in the way, got %v", err)
	}
	if _, err := os.Stat(b); err == nil || os.Remove(c) != nil {
		t.Fatal("a failure left a file behind, or removed the folder")
	}
	write := func(name string, want ...includedFile) {
		t.Helper()
		if got, err := writeExample(from, "a.hcl", filepath.Join(dir, name)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	}
	write("one.hcl", includedFile{b, "written"}, includedFile{c, "written"})
	writeFile(t, c, []byte("# mine\n"))
	write("two.hcl", includedFile{b, "identical"}, includedFile{c, "different"})
	if got := string(readFile(t, c)); got != "# mine\n" {
		t.Errorf("an edited file became %q", got)
	}
}
