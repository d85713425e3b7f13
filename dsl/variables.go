package dsl

import (
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stagegraph"
)

// Variable is a variable block.
type Variable struct {
	Name, Description string
	Default           string   // as it would be typed after --var; empty if there is none
	Text              bool     // the default is a text, whatever it looks like
	Min, Max          *big.Rat // or nil
}

func isString(v any) bool {
	_, ok := v.(stagegraph.String)
	return ok
}

// spell writes a value as override reads it. A number with no exact decimal form is rounded.
func spell(value any) string {
	quoted := func(v any) string {
		if isString(v) {
			return strconv.Quote(spell(v))
		}
		return spell(v)
	}
	var items []string
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			items = append(items, quoted(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case object:
		for _, key := range v.keys() {
			items = append(items, strconv.Quote(key)+" = "+quoted(v[key]))
		}
		return "{" + strings.Join(items, ", ") + "}"
	}
	text, exact := asText(value)
	if number, ok := value.(*big.Rat); ok && !exact {
		return number.FloatString(9)
	}
	return text
}

// named is a variable or a local.
type named struct {
	at    hcl.Range
	expr  hclsyntax.Expression // a local's, until it has been evaluated
	value any
	place int // while a local is being evaluated, 1 more than its place in evaluating
}

// maxShownCycle bounds the names in the message about a cycle of locals.
const maxShownCycle = 20

func (e *evaluator) declare(in map[string]*named, what, name string, n *named) {
	if first := in[name]; first != nil {
		e.errorf(n.at, "%s %q is already declared at %v; rename or remove one", what, name, position(first.at))
		return
	}
	in[name] = n
}

func (e *evaluator) rejectBlocks(b *hclsyntax.Block) {
	for _, nested := range b.Body.Blocks {
		e.errorf(nested.TypeRange, "a %s block holds no other blocks; remove this one", b.Type)
	}
}

func (e *evaluator) declareLocals(b *hclsyntax.Block) {
	e.rejectBlocks(b)
	for _, a := range attributes(b.Body) {
		e.declare(e.locals, "local", a.Name, &named{at: a.NameRange, expr: a.Expr})
	}
}

// evaluateLocals covers the locals that nothing uses too, so that their mistakes show.
func (e *evaluator) evaluateLocals() {
	for _, name := range slices.Sorted(maps.Keys(e.locals)) {
		e.local(name, e.locals[name].at)
	}
}

func (e *evaluator) local(name string, at hcl.Range) any {
	n := e.locals[name]
	if n == nil {
		return e.fail(at, "unknown local %.80q%s", name, remedy(e.loader, name, e.locals))
	}
	if n.place > 0 {
		cycle := e.evaluating[n.place-1:]
		if len(cycle) > maxShownCycle {
			cycle = append(cycle[:maxShownCycle:maxShownCycle], "…")
		}
		return e.fail(at, "the locals form a cycle: %s -> %s; remove one of these references", strings.Join(cycle, " -> "), name)
	}
	if n.expr != nil {
		outer := e.bound
		e.evaluating, e.bound = append(e.evaluating, name), nil
		n.place = len(e.evaluating)
		n.value = e.eval(n.expr)
		n.expr, n.place = nil, 0
		e.evaluating, e.bound = e.evaluating[:len(e.evaluating)-1], outer
	}
	return n.value
}

func (e *evaluator) variable(name string, at hcl.Range) any {
	if n := e.variables[name]; n != nil {
		return n.value
	}
	return e.fail(at, "unknown variable %.80q%s", name, remedy(e.loader, name, e.variables))
}

var variableAttributes = []string{"default", "description", "min", "max"}

func (e *evaluator) declareVariable(b *hclsyntax.Block, overrides map[string]string) {
	name := label(b)
	e.rejectBlocks(b)
	e.constant = true
	defer func() { e.constant = false }()
	given := map[string]any{}
	for _, a := range attributes(b.Body) {
		v := e.final(a.Expr)
		_, isNumber := v.(*big.Rat)
		_, isText := v.(stagegraph.String)
		switch {
		case !slices.Contains(variableAttributes, a.Name):
			e.errorf(a.NameRange, "variable %q: unknown attribute %.80q%s", name, a.Name, suggest.Remedy(a.Name, variableAttributes))
		case isInvalid(v) || a.Name == "default":
			given[a.Name] = v
		case a.Name == "description" && !isText:
			e.errorf(a.NameRange, "variable %q: description needs a text, not %s", name, stagegraph.Describe(v))
		case a.Name != "description" && !isNumber:
			e.errorf(a.NameRange, "variable %q: %s needs a number, not %s", name, a.Name, stagegraph.Describe(v))
		default:
			given[a.Name] = v
		}
	}
	value, hasValue := given["default"]
	if text, ok := overrides[name]; ok {
		value = e.override(b, text, value)
	} else if !hasValue {
		about := ""
		if description, ok := given["description"].(stagegraph.String); ok {
			about = " (" + strings.Join(strings.Fields(description.Text), " ") + ")"
		}
		value = e.fail(b.TypeRange, "variable %q%s has no default; pass --var %[1]s=VALUE", name, about)
	}
	low, _ := given["min"].(*big.Rat)
	high, _ := given["max"].(*big.Rat)
	description, _ := given["description"].(stagegraph.String)
	e.declared = append(e.declared, Variable{Name: name, Description: description.Text, Text: isString(given["default"]), Default: spell(given["default"]), Min: low, Max: high})
	if low != nil || high != nil {
		value = e.within(b, value, low, high)
	}
	e.declare(e.variables, "variable", name, &named{at: b.TypeRange, value: value})
}

// within checks a number, or each number of a list, against a variable's bounds.
func (e *evaluator) within(b *hclsyntax.Block, value any, low, high *big.Rat) any {
	switch v := value.(type) {
	case stagegraph.Invalid, nil:
	case []any:
		if slices.ContainsFunc(v, func(item any) bool { return isInvalid(e.within(b, item, low, high)) }) {
			return invalid
		}
	case *big.Rat:
		if low != nil && v.Cmp(low) < 0 {
			return e.fail(b.TypeRange, "variable %q is %s, which is out of range; its min is %s", label(b), decimal(v), decimal(low))
		}
		if high != nil && v.Cmp(high) > 0 {
			return e.fail(b.TypeRange, "variable %q is %s, which is out of range; its max is %s", label(b), decimal(v), decimal(high))
		}
	default:
		return e.fail(b.TypeRange, "variable %q has a min or a max, so it needs a number, not %s", label(b), stagegraph.Describe(v))
	}
	return value
}

var numberPattern = regexp.MustCompile(`^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$`)

// override reads the text of a --var as the type of the variable's default. With no
// default, it is whatever it looks like, and otherwise a text.
func (e *evaluator) override(b *hclsyntax.Block, text string, standard any) any {
	asText := stagegraph.String{Text: text}
	if _, ok := standard.(stagegraph.String); ok {
		return asText
	}
	var value any = asText
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "true" || trimmed == "false":
		value = trimmed == "true"
	case numberPattern.MatchString(trimmed):
		if !modest(trimmed) {
			return e.fail(b.TypeRange, "--var %s: the number %.30s is out of range", label(b), trimmed)
		}
		number, _ := new(big.Rat).SetString(trimmed)
		value = e.bounded(b.TypeRange, number)
	case strings.HasPrefix(trimmed, "[") && strings.HasSuffix(trimmed, "]"),
		strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}"):
		value = e.parseOverride(overridePrefix+label(b), []byte(trimmed))
	}
	if standard != nil && !isInvalid(standard) && !isInvalid(value) && typeName(value) != typeName(standard) {
		return e.fail(b.TypeRange, "--var %s=%.80s: the variable needs %s, like its default", label(b), text, typeName(standard))
	}
	return value
}

// overridePrefix starts the name of a source that is a --var rather than a file.
const overridePrefix = "--var "

// parseOverride evaluates a list or an object. Its name has no folder, so that paths in
// it are relative to the working folder.
func (e *evaluator) parseOverride(name string, source []byte) any {
	if !e.admit(name, source) {
		return invalid
	}
	expr, diags := hclsyntax.ParseExpression(source, name, hcl.InitialPos)
	if e.syntaxErrors(name, diags) {
		return invalid
	}
	return e.final(expr)
}

func (e *evaluator) rejectUndeclared(path string, overrides map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if e.variables[name] == nil {
			e.diags.Errorf(stagegraph.Pos{File: path}, "--var %s: the recipe has no such variable%s", name, remedy(e.loader, name, e.variables))
		}
	}
}
