package sweep

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/big"
	"strings"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/suggest"
)

// MaxFilterBytes bounds a filter's text.
const MaxFilterBytes = 4096

// Filter is a condition on a row's measures, evaluated over exact fractions.
type Filter struct {
	text      string
	test      condition
	hasLayout bool
}

// A number is nil where it is undefined. A comparison with such a one is false.
type (
	number    func(*measure.Row) *big.Rat
	condition func(*measure.Row) bool
)

// ParseFilter reads a filter, such as "concavity >= 0.2 && retries == 0", for a recipe with or without a layout.
func ParseFilter(text string, hasLayout bool) (*Filter, error) {
	if len(text) > MaxFilterBytes {
		return nil, fmt.Errorf("a filter has at most %d bytes", MaxFilterBytes)
	}
	// Go's expressions are a recipe's, but for the arrow and the end of a line.
	text = strings.NewReplacer("<-", "< -", "\n", " ", "\r", " ").Replace(text)
	tree, err := parser.ParseExpr(text)
	if err != nil {
		return nil, fmt.Errorf("%w; write comparisons such as relief >= 200, joined by && and ||", err)
	}
	f := &Filter{text: text, hasLayout: hasLayout}
	if f.test, err = f.condition(tree); err != nil {
		return nil, err
	}
	return f, nil
}

// Passes is false for a seed that failed, and for a nil filter.
func (f *Filter) Passes(r *measure.Row) bool { return f != nil && r.Failure == nil && f.test(r) }

func (f *Filter) spelling(tree ast.Expr) string {
	return f.text[tree.Pos()-1 : min(int(tree.End())-1, len(f.text))]
}

// comparisons has each operator's answer for less, equal and greater.
var comparisons = map[token.Token][3]bool{
	token.LSS: {true, false, false}, token.LEQ: {true, true, false}, token.EQL: {false, true, false},
	token.NEQ: {true, false, true}, token.GEQ: {false, true, true}, token.GTR: {false, false, true},
}

var operations = map[token.Token]func(z, x, y *big.Rat) *big.Rat{
	token.ADD: (*big.Rat).Add, token.SUB: (*big.Rat).Sub, token.MUL: (*big.Rat).Mul, token.QUO: (*big.Rat).Quo,
}

func operands[T any](e *ast.BinaryExpr, compile func(ast.Expr) (T, error)) (x, y T, err error) {
	if x, err = compile(e.X); err == nil {
		y, err = compile(e.Y)
	}
	return x, y, err
}

func (f *Filter) condition(tree ast.Expr) (condition, error) {
	switch e := ast.Unparen(tree).(type) {
	case *ast.Ident:
		if e.Name == "true" || e.Name == "false" {
			return func(*measure.Row) bool { return e.Name == "true" }, nil
		}
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			x, err := f.condition(e.X)
			return func(r *measure.Row) bool { return !x(r) }, err
		}
	case *ast.BinaryExpr:
		if answers, ok := comparisons[e.Op]; ok {
			x, y, err := operands(e, f.number)
			return func(r *measure.Row) bool {
				a, b := x(r), y(r)
				return a != nil && b != nil && answers[a.Cmp(b)+1]
			}, err
		}
		if e.Op == token.LAND {
			x, y, err := operands(e, f.condition)
			return func(r *measure.Row) bool { return x(r) && y(r) }, err
		}
		if e.Op == token.LOR {
			x, y, err := operands(e, f.condition)
			return func(r *measure.Row) bool { return x(r) || y(r) }, err
		}
	}
	return nil, fmt.Errorf("%.80q is not a condition; write a comparison, such as relief >= 200", f.spelling(tree))
}

func (f *Filter) number(tree ast.Expr) (number, error) {
	switch e := ast.Unparen(tree).(type) {
	case *ast.Ident:
		return f.measure(e.Name)
	case *ast.BasicLit:
		if strings.Trim(e.Value, "0123456789.") == "" { // an exponent could take any amount of memory
			if n, ok := new(big.Rat).SetString(e.Value); ok {
				return func(*measure.Row) *big.Rat { return n }, nil
			}
		}
	case *ast.UnaryExpr:
		if e.Op == token.SUB {
			return f.number(&ast.BinaryExpr{X: &ast.BasicLit{Value: "0"}, Op: token.SUB, Y: e.X})
		}
	case *ast.BinaryExpr:
		if operate, ok := operations[e.Op]; ok {
			x, y, err := operands(e, f.number)
			return func(r *measure.Row) *big.Rat {
				a, b := x(r), y(r)
				if a == nil || b == nil || e.Op == token.QUO && b.Sign() == 0 {
					return nil
				}
				return operate(new(big.Rat), a, b)
			}, err
		}
	}
	return nil, fmt.Errorf("%.80q is not a number; use measures, plain decimals and + - * /, and join comparisons with && or ||", f.spelling(tree))
}

func (f *Filter) measure(name string) (number, error) {
	var names []string
	for _, c := range append([]column{retries}, columns...) {
		if names = append(names, c.name); c.name != name {
			continue
		}
		if c.ofLayout != nil && !f.hasLayout {
			return nil, errors.New(name + " measures a layout, and this recipe has none; leave it out")
		}
		return func(r *measure.Row) *big.Rat {
			if n, ok := c.value(r); ok {
				return big.NewRat(n, c.unit)
			}
			return nil
		}, nil
	}
	return nil, fmt.Errorf("unknown measure %.80q%s", name, suggest.Remedy(name, names))
}
