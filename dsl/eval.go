package dsl

import (
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pcgd/pcgd/stagegraph"
)

// Limits on evaluation.
const (
	// MaxSteps is the budget of a whole recipe. Each expression evaluated, each item of
	// a list that is built or used, each 16 bytes of text and each 16 bits of a fraction
	// costs one step.
	MaxSteps = 400_000
	// MaxEvalDepth bounds expressions within expressions, through locals too.
	MaxEvalDepth = 2000
	// MaxNumberBits bounds the numerator and the denominator of every number.
	MaxNumberBits = 256
)

const maxKeptDiagnostics = 10 * stagegraph.MaxDiagnostics

const (
	bytesPerStep = 16
	bitsPerStep  = 16
)

// cost is the extra steps that making or using a number takes: reducing a long fraction is slow.
func cost(x *big.Rat) int {
	if x.IsInt() {
		return x.Num().BitLen() / (4 * bitsPerStep)
	}
	return 1 + (x.Num().BitLen()+x.Denom().BitLen())/bitsPerStep
}

type evaluator struct {
	*loader
	variables  map[string]*named
	locals     map[string]*named
	evaluating []string  // the locals in progress, outermost first
	bound      []binding // the names of enclosing for expressions, outermost first
	constant   bool      // within a variable, which may not refer to anything
	steps      int
	depth      int
}

type binding struct {
	name  string
	value any
}

func newEvaluator(l *loader) *evaluator {
	return &evaluator{loader: l, variables: map[string]*named{}, locals: map[string]*named{}}
}

func (e *evaluator) fail(at hcl.Range, format string, args ...any) any {
	// Past this many, one more would not be shown.
	if !e.exhausted() && len(e.diags) <= maxKeptDiagnostics {
		e.errorf(at, format, args...)
	}
	return invalid
}

func (e *evaluator) exhausted() bool { return e.steps > MaxSteps }

// spend takes steps from the budget before the work is done. It reports the first overdraft only.
func (e *evaluator) spend(at hcl.Range, steps int) bool {
	if !e.exhausted() && steps > MaxSteps-e.steps {
		e.fail(at, "evaluating the recipe takes more than %d steps, which is the limit; shorten the lists or the for expressions here", MaxSteps)
	}
	e.steps = min(e.steps+min(steps, MaxSteps+1), MaxSteps+1)
	return !e.exhausted()
}

// weigh pays for a walk over a whole value. Sharing lets a few steps build a vast one.
func (e *evaluator) weigh(at hcl.Range, value any, depth int) bool {
	if depth > MaxDepth {
		e.fail(at, "lists nest deeper than %d, which is the limit", MaxDepth)
		return false
	}
	switch v := value.(type) {
	case stagegraph.String:
		return e.spend(at, len(v.Text)/bytesPerStep)
	case *big.Rat:
		return e.spend(at, cost(v))
	case []any:
		return e.spend(at, len(v)) && !slices.ContainsFunc(v, func(item any) bool { return !e.weigh(at, item, depth+1) })
	case object:
		return e.spend(at, len(v)) && !slices.ContainsFunc(v.keys(), func(key string) bool { return !e.weigh(at, v[key], depth+1) })
	default:
		return true
	}
}

// final evaluates an expression whose whole value will be read.
func (e *evaluator) final(expr hclsyntax.Expression) any {
	v := e.eval(expr)
	if !e.weigh(expr.Range(), v, 0) {
		return invalid
	}
	return v
}

func (e *evaluator) eval(expr hclsyntax.Expression) any {
	at := expr.Range()
	if !e.spend(at, 1) {
		return invalid
	}
	if e.depth++; e.depth > MaxEvalDepth {
		e.fail(at, "expressions nest deeper than %d, which is the limit; shorten this chain", MaxEvalDepth)
		e.steps = MaxSteps + 1
		return invalid
	}
	defer func() { e.depth-- }()
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.literal(x.Val, at)
	case *hclsyntax.ParenthesesExpr:
		return e.eval(x.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return e.eval(x.Wrapped)
	case *hclsyntax.TemplateExpr:
		return e.join(at, e.evalAll(x.Parts))
	case *hclsyntax.TemplateJoinExpr:
		if parts, ok := e.eval(x.Tuple).([]any); ok {
			return e.join(at, parts)
		}
		return invalid
	case *hclsyntax.TupleConsExpr:
		return e.evalAll(x.Exprs)
	case *hclsyntax.ObjectConsExpr:
		return e.object(x)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(x.Wrapped); word != "" && !x.ForceNonLiteral {
			return stagegraph.String{Text: word}
		}
		return e.eval(x.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return e.name(x.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return e.traverse(e.eval(x.Source), x.Traversal)
	case *hclsyntax.IndexExpr:
		return e.index(at, e.eval(x.Collection), e.eval(x.Key))
	case *hclsyntax.UnaryOpExpr:
		return e.unary(x)
	case *hclsyntax.BinaryOpExpr:
		return e.binary(x)
	case *hclsyntax.ConditionalExpr:
		return e.conditional(x)
	case *hclsyntax.FunctionCallExpr:
		return e.call(x)
	case *hclsyntax.ForExpr:
		return e.loop(x)
	default:
		return e.fail(at, "recipes do not have this kind of expression; write a for expression in place of a splat")
	}
}

func (e *evaluator) evalAll(exprs []hclsyntax.Expression) []any {
	values := make([]any, len(exprs))
	for i, expr := range exprs {
		values[i] = e.eval(expr)
	}
	return values
}

func (e *evaluator) literal(v cty.Value, at hcl.Range) any {
	switch {
	case v.IsNull():
		return nil
	case v.Type() == cty.Bool:
		return v.True()
	case v.Type() == cty.String:
		return stagegraph.String{Text: v.AsString(), Dir: filepath.Dir(at.Filename)}
	}
	// The parsed number is a binary float of 512 bits. That holds every whole number
	// that the lexer admits, but a fraction has to be read again from its decimal.
	if f := v.AsBigFloat(); f.IsInt() {
		n, _ := f.Int(nil)
		return e.bounded(at, new(big.Rat).SetInt(n))
	}
	if x, ok := new(big.Rat).SetString(string(at.SliceBytes(e.sources[at.Filename]))); ok {
		return e.bounded(at, x)
	}
	// Only an index, as in list[0.5], has more than the number in its range.
	return e.fail(at, "a place in a list is a whole number; put a key in quotes")
}

func (e *evaluator) bounded(at hcl.Range, x *big.Rat) any {
	if x.Num().BitLen() > MaxNumberBits || x.Denom().BitLen() > MaxNumberBits {
		return e.fail(at, "this number is out of range: it takes more than %d bits to hold exactly; use smaller numbers, or round()", MaxNumberBits)
	}
	if !e.spend(at, cost(x)) {
		return invalid
	}
	return x
}

// join builds a string. As a path, it is relative to wherever its first piece came from.
func (e *evaluator) join(at hcl.Range, parts []any) any {
	var text strings.Builder
	dir := filepath.Dir(at.Filename)
	for _, part := range parts {
		if isInvalid(part) || !e.weigh(at, part, 0) {
			return invalid
		}
		piece, ok := asText(part)
		if !ok {
			return e.fail(at, "%s cannot be written exactly inside a string", stagegraph.Describe(part))
		}
		if s, isString := part.(stagegraph.String); isString && text.Len() == 0 {
			dir = s.Dir
		}
		text.WriteString(piece)
	}
	return stagegraph.String{Text: text.String(), Dir: dir}
}

func (e *evaluator) object(x *hclsyntax.ObjectConsExpr) any {
	o := object{}
	for _, item := range x.Items {
		if !e.put(o, item.KeyExpr, item.ValueExpr) {
			return invalid
		}
	}
	return o
}

func (e *evaluator) put(o object, keyExpr, valueExpr hclsyntax.Expression) bool {
	k := e.final(keyExpr)
	key, ok := asText(k)
	_, taken := o[key]
	switch {
	case isInvalid(k):
	case !ok:
		e.fail(keyExpr.Range(), "a key must be a text, not %s", stagegraph.Describe(k))
	case len(key) > MaxNameBytes:
		e.fail(keyExpr.Range(), "%s", longName(key))
	case taken:
		e.fail(keyExpr.Range(), "duplicate key %.80q; remove or rename one", key)
	default:
		o[key] = e.eval(valueExpr)
		return true
	}
	return false
}

var roots = map[string]bool{"local": true, "stage": true, "var": true}

// name evaluates var.NAME, local.NAME, stage.LABEL or a for expression's name, and what follows it.
func (e *evaluator) name(path hcl.Traversal) any {
	root, at := path.RootName(), path.SourceRange()
	for _, b := range slices.Backward(e.bound) {
		if b.name == root {
			return e.traverse(b.value, path[1:])
		}
	}
	if !roots[root] {
		hint := remedy(e.loader, root, roots)
		if len(path) == 1 || !strings.Contains(hint, "did you mean") {
			hint = "; write var.NAME, local.NAME or stage.LABEL.OUTPUT, or put a text in quotes"
		}
		return e.fail(at, "unknown name %.80q%s", root, hint)
	}
	var step hcl.TraverseAttr
	if len(path) > 1 {
		step, _ = path[1].(hcl.TraverseAttr)
	}
	switch {
	case step.Name == "":
		return e.fail(at, "%s must be followed by a dot and a name", root)
	case e.constant:
		return e.fail(at, "a variable cannot refer to %s.%s; compute the value in locals instead", root, step.Name)
	case root == "var":
		return e.traverse(e.variable(step.Name, at), path[2:])
	case root == "local":
		return e.traverse(e.local(step.Name, at), path[2:])
	default:
		return e.traverse(stagegraph.Reference{Stage: step.Name}, path[2:])
	}
}

func (e *evaluator) traverse(v any, path hcl.Traversal) any {
	for _, step := range path {
		if isInvalid(v) {
			break
		}
		switch s := step.(type) {
		case hcl.TraverseAttr:
			v = e.index(s.SrcRange, v, stagegraph.String{Text: s.Name})
		case hcl.TraverseIndex:
			v = e.index(s.SrcRange, v, e.literal(s.Key, s.SrcRange))
		}
	}
	return v
}

func (e *evaluator) index(at hcl.Range, collection, key any) any {
	if isInvalid(collection) || isInvalid(key) || !e.spend(at, 1) || !e.weigh(at, key, 0) {
		return invalid
	}
	text, isText := asText(key)
	switch c := collection.(type) {
	case []any:
		if n, ok := key.(*big.Rat); ok && n.IsInt() && n.Sign() >= 0 && n.Cmp(whole(len(c))) < 0 {
			return c[n.Num().Int64()]
		}
		return e.fail(at, "%s is not a place in a list of %d; places count from 0", stagegraph.Describe(key), len(c))
	case object:
		if v, ok := c[text]; ok && isText {
			return v
		}
		return e.fail(at, "the object has no key %.80q%s", text, remedy(e.loader, text, c))
	case stagegraph.Reference:
		if c.Output == "" && isText && text != "" && len(text) <= MaxNameBytes {
			return stagegraph.Reference{Stage: c.Stage, Output: text}
		}
	}
	return e.fail(at, "%s has no part %.80q", stagegraph.Describe(collection), text)
}

func (e *evaluator) loop(x *hclsyntax.ForExpr) any {
	var keys, items []any
	switch c := e.eval(x.CollExpr).(type) {
	case stagegraph.Invalid:
		return invalid
	case []any:
		if !e.spend(x.SrcRange, len(c)) {
			return invalid
		}
		for i, item := range c {
			keys, items = append(keys, whole(i)), append(items, item)
		}
	case object:
		if !e.spend(x.SrcRange, len(c)) {
			return invalid
		}
		for _, key := range c.keys() {
			keys, items = append(keys, stagegraph.String{Text: key}), append(items, c[key])
		}
	default:
		return e.fail(x.CollExpr.Range(), "for needs a list or an object, not %s", stagegraph.Describe(c))
	}
	if x.Group {
		return e.fail(x.SrcRange, "recipes do not have grouping; remove the three dots")
	}
	outer := len(e.bound)
	defer func() { e.bound = e.bound[:outer] }()
	list, table := []any{}, object{}
	reported := len(e.diags)
	for i := range items {
		e.bound = append(e.bound[:outer], binding{x.KeyVar, keys[i]}, binding{x.ValVar, items[i]})
		keep, ok := true, true
		if x.CondExpr != nil {
			keep, ok = e.truth(x.CondExpr)
		}
		if keep && x.KeyExpr != nil {
			ok = e.put(table, x.KeyExpr, x.ValExpr)
		} else if keep {
			list = append(list, e.eval(x.ValExpr))
			ok = !isInvalid(list[len(list)-1])
		}
		// A mistake in the body would be reported again at every turn.
		if !ok || len(e.diags) > reported || e.exhausted() {
			return invalid
		}
	}
	if x.KeyExpr != nil {
		return table
	}
	return list
}
