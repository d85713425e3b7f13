package dsl

import (
	"math/big"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/pcgd/pcgd/stagegraph"
)

// function is exact: none may round, or pass through a float.
type function struct {
	usage    string
	min, max int // arguments
	numbers  func(e *evaluator, at hcl.Range, x []*big.Rat) any
	values   func(e *evaluator, at hcl.Range, args []any) any
}

func pure(f func(x []*big.Rat) *big.Rat) func(*evaluator, hcl.Range, []*big.Rat) any {
	return func(_ *evaluator, _ hcl.Range, x []*big.Rat) any { return f(x) }
}

func negate(x *big.Rat) *big.Rat   { return new(big.Rat).Neg(x) }
func least(x ...*big.Rat) *big.Rat { return slices.MinFunc(x, (*big.Rat).Cmp) }
func most(x ...*big.Rat) *big.Rat  { return slices.MaxFunc(x, (*big.Rat).Cmp) }
func ceil(x *big.Rat) *big.Rat     { return negate(floor(negate(x))) }

// nearest rounds halves away from zero, as parameters are rounded.
func nearest(x *big.Rat) *big.Rat {
	if x.Sign() < 0 {
		return negate(nearest(negate(x)))
	}
	return floor(new(big.Rat).Add(x, big.NewRat(1, 2)))
}

var functions = map[string]function{
	"abs":    {"abs(x)", 1, 1, pure(func(x []*big.Rat) *big.Rat { return most(x[0], negate(x[0])) }), nil},
	"ceil":   {"ceil(x)", 1, 1, pure(func(x []*big.Rat) *big.Rat { return ceil(x[0]) }), nil},
	"floor":  {"floor(x)", 1, 1, pure(func(x []*big.Rat) *big.Rat { return floor(x[0]) }), nil},
	"round":  {"round(x)", 1, 1, pure(func(x []*big.Rat) *big.Rat { return nearest(x[0]) }), nil},
	"min":    {"min(x, …)", 1, MaxSteps, pure(func(x []*big.Rat) *big.Rat { return least(x...) }), nil},
	"max":    {"max(x, …)", 1, MaxSteps, pure(func(x []*big.Rat) *big.Rat { return most(x...) }), nil},
	"clamp":  {"clamp(x, low, high)", 3, 3, (*evaluator).clamp, nil},
	"range":  {"range(end), range(start, end) or range(start, end, step)", 1, 3, (*evaluator).sequence, nil},
	"length": {"length(list)", 1, 1, nil, (*evaluator).length},
	"concat": {"concat(list, …)", 1, MaxSteps, nil, (*evaluator).concat},
	"lookup": {"lookup(object, key, default)", 3, 3, nil, (*evaluator).lookup},
}

func (e *evaluator) call(x *hclsyntax.FunctionCallExpr) any {
	at := x.Range()
	f, ok := functions[x.Name]
	if !ok {
		return e.fail(at, "unknown function %.80q: recipes have only exact ones%s", x.Name, remedy(e.loader, x.Name, functions))
	}
	args := e.evalAll(x.Args)
	if x.ExpandFinal && len(args) > 0 {
		last := args[len(args)-1]
		if list, ok := last.([]any); ok && e.spend(at, len(list)) {
			args = append(args[:len(args)-1], list...)
		} else if !isInvalid(last) {
			return e.fail(at, "three dots spread a list, not %s; remove them", stagegraph.Describe(last))
		}
	}
	if slices.ContainsFunc(args, isInvalid) || e.exhausted() {
		return invalid
	}
	if len(args) < f.min || len(args) > f.max {
		return e.fail(at, "%s cannot take %d arguments; write %s", x.Name, len(args), f.usage)
	}
	if f.values != nil {
		return f.values(e, at, args)
	}
	numbers := make([]*big.Rat, len(args))
	for i, arg := range args {
		if numbers[i], ok = e.number(at, arg); !ok {
			return invalid
		}
	}
	return f.numbers(e, at, numbers)
}

func (e *evaluator) clamp(at hcl.Range, x []*big.Rat) any {
	if x[1].Cmp(x[2]) > 0 {
		return e.fail(at, "clamp has a low of %s, above its high of %s; write clamp(x, low, high)", decimal(x[1]), decimal(x[2]))
	}
	return least(most(x[0], x[1]), x[2])
}

func (e *evaluator) sequence(at hcl.Range, x []*big.Rat) any {
	if len(x) == 1 {
		x = []*big.Rat{whole(0), x[0]}
	}
	start, end, step := x[0], x[1], whole(1)
	if len(x) == 3 {
		step = x[2]
	}
	if step.Sign() == 0 {
		return e.fail(at, "range has a step of zero, so it would never end")
	}
	count := new(big.Rat).Sub(end, start)
	n := int(least(most(ceil(count.Quo(count, step)), whole(0)), whole(MaxSteps+1)).Num().Int64())
	if !e.spend(at, n) {
		return invalid
	}
	list := make([]any, n)
	for i := range list {
		if list[i] = e.bounded(at, start); isInvalid(list[i]) {
			return invalid
		}
		start = new(big.Rat).Add(start, step)
	}
	return list
}

func (e *evaluator) length(at hcl.Range, args []any) any {
	switch v := args[0].(type) {
	case []any:
		return whole(len(v))
	case object:
		return whole(len(v))
	default:
		return e.fail(at, "length needs a list or an object, not %s", stagegraph.Describe(v))
	}
}

func (e *evaluator) concat(at hcl.Range, args []any) any {
	joined := []any{}
	for _, arg := range args {
		list, ok := arg.([]any)
		if !ok {
			return e.fail(at, "concat needs lists, not %s", stagegraph.Describe(arg))
		}
		if !e.spend(at, len(list)) {
			return invalid
		}
		joined = append(joined, list...)
	}
	return joined
}

// lookup returns a null that the object holds, so that a setting can be unset as well as set.
func (e *evaluator) lookup(at hcl.Range, args []any) any {
	o, ok := args[0].(object)
	if !ok {
		return e.fail(at, "lookup needs an object, not %s; write lookup(object, key, default)", stagegraph.Describe(args[0]))
	}
	if !e.weigh(at, args[1], 0) {
		return invalid
	}
	key, ok := asText(args[1])
	if !ok {
		return e.fail(at, "a key must be a text, not %s", stagegraph.Describe(args[1]))
	}
	if v, found := o[key]; found {
		return v
	}
	return args[2]
}
