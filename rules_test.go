package pcgd_test

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/pcgd/pcgd"

const (
	hcl  = "github.com/hashicorp/hcl github.com/zclconf/go-cty"
	grpc = "google.golang.org/grpc github.com/hashicorp/go-plugin"
)

// forbidden lists what each package may not import, even through others. A name that
// starts with a slash is the project's, and one that starts with "!" is an exception.
var forbidden = map[string]string{
	"":            hcl + " " + grpc,
	"/client":     hcl + " github.com/hashicorp/go-plugin",
	"/dsl":        "/engine /plugins " + grpc,
	"/stagegraph": hcl + " " + grpc,
	"/digest":     "/",
	"/edit":       "/plugins " + hcl + " " + grpc,
	"/engine":     "/plugins " + hcl + " " + grpc,
	"/fixed":      "/",
	"/field":      "/ !/fixed",
	"/stage":      "/ !/fixed !/field " + grpc,
	"/plugins/*":  "/engine /dsl /plugins",
	"/layout":     "/ !/fixed",
	"/stream":     "/plugins " + hcl + " " + grpc,
	"/volume":     "/plugins " + hcl + " " + grpc,
	"/volume/ops": "/ !/fixed",
	"/world":      "/plugins " + hcl + " " + grpc,
}

// exact lists the packages on the way to a digest. Whatever else a plugin imports from the project counts too.
var exact = []string{"/digest", "/dsl", "/edit", "/engine", "/field", "/fixed", "/plugins/*", "/stage", "/stagegraph", "/stream", "/volume", "/world"}

// mayUseTheClock are those of them that limit a rate, time stages, or wait for a lock.
var mayUseTheClock = []string{"/edit", "/engine", "/world"}

func matches(patterns []string, p *packages.Package) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(module+pattern, p.PkgPath)
		return ok
	})
}

func dependencies(p *packages.Package) (all []*packages.Package) {
	for dependency := range packages.Postorder([]*packages.Package{p}) {
		if dependency != p {
			all = append(all, dependency)
		}
	}
	return all
}

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode}, patterns...)
	if err != nil || len(loaded) < len(forbidden) || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loaded %d packages: %v", len(loaded), err)
	}
	return loaded
}

func TestHouseRules(t *testing.T) {
	var onTheWay []string
	for _, p := range load(t, packages.NeedImports|packages.NeedDeps, "./...") {
		checkImports(t, p)
		if matches(exact, p) {
			onTheWay = append(onTheWay, p.PkgPath)
		}
		for _, d := range dependencies(p) {
			// Package files comes in with package world, which saves through it.
			if matches([]string{"/plugins/*"}, p) && strings.HasPrefix(d.PkgPath, module) && d.PkgPath != module+"/internal/files" {
				onTheWay = append(onTheWay, d.PkgPath)
			}
		}
	}
	for _, p := range load(t, packages.NeedSyntax|packages.NeedTypes|packages.NeedTypesInfo|packages.NeedImports, onTheWay...) {
		checkExact(t, p)
	}
}

func checkImports(t *testing.T, p *packages.Package) {
	for imported := range p.Imports {
		usesHCL := slices.ContainsFunc(strings.Fields(hcl), func(prefix string) bool { return strings.HasPrefix(imported, prefix) })
		if usesHCL && p.PkgPath != module+"/dsl" || imported == "os" && p.PkgPath == module+"/stagegraph" {
			t.Errorf("%s imports %s", p.PkgPath, imported)
		}
	}
	for pattern, rule := range forbidden {
		if !matches([]string{pattern}, p) {
			continue
		}
		for _, d := range dependencies(p) {
			name, banned := strings.TrimPrefix(d.PkgPath, module), false
			for _, prefix := range strings.Fields(rule) {
				banned = (banned || strings.HasPrefix(name, prefix)) && prefix != "!"+name
			}
			if banned {
				t.Errorf("%s depends on %s", p.PkgPath, d.PkgPath)
			}
		}
	}
}

// checkExact finds floats, clocks, stateful randomness and loops over maps.
func checkExact(t *testing.T, p *packages.Package) {
	for imported := range p.Imports {
		if strings.HasSuffix(strings.TrimSuffix(imported, "/v2"), "/rand") || imported == "time" && !matches(mayUseTheClock, p) {
			t.Errorf("%s imports %s", p.PkgPath, imported)
		}
	}
	for _, file := range p.Syntax {
		ast.Inspect(file, func(n ast.Node) bool {
			if loop, ok := n.(*ast.RangeStmt); ok {
				if _, isMap := p.TypesInfo.TypeOf(loop.X).Underlying().(*types.Map); isMap {
					t.Errorf("%v: a loop over a map", p.Fset.Position(n.Pos()))
				}
			}
			if e, ok := n.(ast.Expr); ok && p.TypesInfo.TypeOf(e) != nil {
				basic, _ := p.TypesInfo.TypeOf(e).Underlying().(*types.Basic)
				if basic != nil && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0 && !mayUseFloats(p, n) {
					t.Errorf("%v: a float", p.Fset.Position(n.Pos()))
					return false
				}
			}
			return true
		})
	}
}

// mayUseFloats has the two exceptions: a NoData value is matched by its nearest float32,
// and the vertices of a mesh, which no digest covers, are written as floats.
func mayUseFloats(p *packages.Package, n ast.Node) bool {
	name := strings.ReplaceAll(p.Fset.File(n.Pos()).Name(), `\`, "/")
	return strings.HasSuffix(name, "internal/dem/decimal.go") || strings.HasSuffix(name, "plugins/meshing/mesh.go")
}
