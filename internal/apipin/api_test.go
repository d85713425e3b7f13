package apipin

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var update = flag.Bool("update", false, "add new names to "+listingPath)

const (
	module      = "github.com/pcgd/pcgd"
	listingPath = "testdata/api.txt"
)

func publicPackages(t *testing.T) (paths []string) {
	t.Helper()
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles}, module+"/...")
	if err != nil || len(all) == 0 || packages.PrintErrors(all) > 0 {
		t.Fatalf("loaded %d packages: %v", len(all), err)
	}
	for _, p := range all {
		// go test caches a result by the files that the test itself has looked at.
		if _, err := os.ReadDir(p.Dir); err != nil {
			t.Fatal(err)
		}
		if p.Name != "main" && len(p.GoFiles) > 0 && !strings.Contains(p.PkgPath+"/", "/internal/") {
			paths = append(paths, p.PkgPath)
		}
	}
	return paths
}

// missing returns the lines of a that b lacks.
func missing(a, b []string) []string {
	b = slices.Sorted(slices.Values(b))
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool {
		_, found := slices.BinarySearch(b, line)
		return found
	})
}

func TestTheAPIOnlyGrows(t *testing.T) {
	t.Parallel()
	// The generated packages follow their .proto files, which buf breaking holds.
	paths := slices.DeleteFunc(publicPackages(t), func(path string) bool { return strings.HasPrefix(path, module+"/proto/") })
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the public packages: %v", err)
	}
	var now []string
	for _, p := range loaded {
		now = append(now, listing(p.Types)...)
	}
	for _, line := range now {
		if strings.Contains(line, "internal/") {
			t.Errorf("no outsider can name this type: %s", line)
		}
	}
	data, err := os.ReadFile(listingPath)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if gone := missing(pinned, now); len(gone) > 0 {
		t.Errorf("these have gone or changed, which breaks their callers; bring them back, and put what is new under another name:\n%s", strings.Join(gone, "\n"))
	}
	switch added := missing(now, pinned); {
	case len(added) == 0 || t.Failed():
	case *update:
		all := slices.Sorted(slices.Values(append(pinned, added...)))
		if err := os.WriteFile(listingPath, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("these are new; to keep them for good, run go test ./internal/apipin -update:\n%s", strings.Join(added, "\n"))
	}
}

func TestOnlyABreakingChangeLosesALine(t *testing.T) {
	list := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", "package p;"+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		p, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return listing(p)
	}
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F()", "func f()", true},
		{"func F(int)", "func F(int64)", true},
		{"func F(a int, do func(b int))", "func F(c int, call func(d int))", false},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const A = 1", "const A = 2", true},
		{"const MaxA = 1", "const MaxA = 2", false},
		{"var A int", "var A uint", true},
		{"type T int", "type T uint", true},
		{"type T struct{ A int }", "type T struct{ A, B int }", false},
		{"type T struct{ A, B int }", "type T struct{ A int }", true},
		{"type T struct{ A int }", "type T struct{ A int; B []int }", true},
		{"type T struct{ A int `json:\"a\"` }", "type T struct{ A int `json:\"b\"` }", true},
		{"type T int; func (T) M()", "type T int; func (*T) M()", true},
		{"type T int; func (*T) M()", "type T int; func (T) M(); func (T) N()", false},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type I interface{ M() }", "type I interface{ M(); n() }", true},
		{"type I interface{ M() }", "type I interface{ M() error }", true},
		{"type I interface{ m() }", "type I interface{ m(); N() }", false},
	} {
		if gone := missing(list(c.before), list(c.after)); len(gone) > 0 != c.breaks {
			t.Errorf("from %q to %q loses %q", c.before, c.after, gone)
		}
	}
}
