package pcgd_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

const trustPage = "docs/trust.md"

// declared has the expression of every constant, and of every field of a variable's literal, by FOLDER.NAME.
// It reads the source, since most limits are not exported.
type declared map[string]ast.Expr

func readDeclared(t *testing.T) (all declared, publicLimits []string) {
	all = declared{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		dir := filepath.ToSlash(filepath.Dir(path))
		switch {
		case err != nil:
			return err
		// The name volume is the public package's.
		case entry.IsDir() && regexp.MustCompile(`^(\..+|tools|examples|proto|plugins/volume|.*/(testdata|node_modules))$`).MatchString(filepath.ToSlash(path)):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Names) == len(spec.Values) {
				for i, ident := range spec.Names {
					name := filepath.Base(dir) + "." + ident.Name
					all.add(name, spec.Values[i])
					if strings.HasPrefix(ident.Name, "Max") && !strings.Contains(dir, "internal/") {
						publicLimits = append(publicLimits, name)
					}
				}
			}
			_, isFunc := node.(*ast.FuncDecl)
			return !isFunc
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all, publicLimits
}

func (d declared) add(name string, value ast.Expr) {
	d[name] = value
	if literal, ok := value.(*ast.CompositeLit); ok {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				d[fmt.Sprint(name, ".", pair.Key)] = pair.Value
			}
		}
	}
}

var standardConstants = map[string]int64{
	"time.Millisecond": int64(time.Millisecond), "time.Second": int64(time.Second), "time.Minute": int64(time.Minute),
	"time.Hour": int64(time.Hour), "math.MaxUint32": math.MaxUint32,
}

func (d declared) value(name string) constant.Value {
	if n, ok := standardConstants[name]; ok {
		return constant.MakeInt64(n)
	}
	pkg, _, _ := strings.Cut(name, ".")
	return d.evaluate(pkg, d[name])
}

func (d declared) evaluate(pkg string, expr ast.Expr) constant.Value {
	switch e := expr.(type) {
	case *ast.BasicLit:
		return constant.MakeFromLiteral(e.Value, e.Kind, 0)
	case *ast.Ident:
		return d.value(pkg + "." + e.Name)
	case *ast.SelectorExpr:
		return d.value(fmt.Sprint(e.X, ".", e.Sel))
	case *ast.ParenExpr:
		return d.evaluate(pkg, e.X)
	case *ast.CallExpr: // a conversion
		return d.evaluate(pkg, e.Args[0])
	case *ast.BinaryExpr:
		x, y := d.evaluate(pkg, e.X), d.evaluate(pkg, e.Y)
		if by, _ := constant.Uint64Val(constant.ToInt(y)); e.Op == token.SHL {
			return constant.Shift(x, e.Op, uint(by))
		}
		return constant.BinaryOp(x, e.Op, y)
	}
	return constant.MakeUnknown()
}

var (
	figurePattern = regexp.MustCompile(`^([\d,.]+)([⁰¹²³⁴⁵⁶⁷⁸⁹]*) ?(to one|\S*)`)
	// unitSizes are in what the constants count. Any other word is one of itself.
	unitSizes = map[string]float64{
		"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "m": 1e3, "km": 1e6, "km²": 1e6, "to one": 1e6,
		"ms": 1e6, "s": 1e9, "min": 60e9, "h": 3600e9, "days": 86400e9,
	}
	plainDigits = strings.NewReplacer(",", "", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// readFigure returns the value of a text such as "4,097² samples" or "32 MiB a second".
func readFigure(text string) float64 {
	parts := figurePattern.FindStringSubmatch(text)
	if parts == nil {
		return math.NaN()
	}
	n, _ := strconv.ParseFloat(plainDigits.Replace(parts[1]), 64)
	power, _ := strconv.ParseFloat(plainDigits.Replace(parts[2]), 64)
	return math.Pow(n, max(power, 1)) * max(unitSizes[parts[3]], 1)
}

func TestTheLimitsInTheDocsAreTheConstants(t *testing.T) {
	page, err := os.ReadFile(trustPage)
	if err != nil {
		t.Fatal(err)
	}
	constants, publicLimits := readDeclared(t)
	named := map[string]bool{}
	limits, _, _ := strings.Cut(string(page), "## Stored formats")
	for _, row := range regexp.MustCompile("(?m)\\| ([^|]+) \\| `(\\w+)\\.([^|]+)` \\|\r?$").FindAllStringSubmatch(limits, -1) {
		figures := strings.Split(row[1], "; ")
		for i, name := range strings.Split(row[3], "`, `") {
			name = row[2] + "." + name
			named[name] = true
			value := constants.value(name)
			if n, _ := constant.Float64Val(value); value.Kind() == constant.Unknown || i >= len(figures) || readFigure(figures[i]) != n {
				t.Errorf("%s is %v, and %s gives figure %d of %q", name, value, trustPage, i+1, row[1])
			}
		}
	}
	for _, name := range publicLimits {
		if !named[name] {
			t.Errorf("%s does not name %s", trustPage, name)
		}
	}
	if len(publicLimits) == 0 {
		t.Error("no limits were found in the source")
	}
}
