package dsl

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/stagegraph"
)

// A value is one of those that stagegraph.Attr lists, nil for null, or an object.
// Values are never changed, so they are shared freely.

type object map[string]any

func (o object) keys() []string { return slices.Sorted(maps.Keys(o)) }

var invalid any = stagegraph.Invalid{}

func isInvalid(v any) bool {
	_, ok := v.(stagegraph.Invalid)
	return ok
}

func typeName(v any) string {
	switch v.(type) {
	case *big.Rat:
		return "a number"
	case bool:
		return "true or false"
	case stagegraph.String:
		return "a text"
	case []any:
		return "a list"
	default:
		return stagegraph.Describe(v)
	}
}

// decimal spells a number for a message.
func decimal(x *big.Rat) string { return strings.TrimPrefix(stagegraph.Describe(x), "the number ") }

func equal(a, b any) bool {
	switch a := a.(type) {
	case *big.Rat:
		b, ok := b.(*big.Rat)
		return ok && a.Cmp(b) == 0
	case stagegraph.String:
		b, ok := b.(stagegraph.String)
		return ok && a.Text == b.Text
	case stagegraph.Masked:
		b, ok := b.(stagegraph.Masked)
		return ok && a.Mask == b.Mask && a.Number.Cmp(b.Number) == 0
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case object:
		b, ok := b.(object)
		return ok && maps.EqualFunc(a, b, equal)
	default:
		return a == b
	}
}

// asText returns a value as it reads inside a string. A number must have an exact decimal form.
func asText(v any) (string, bool) {
	switch v := v.(type) {
	case stagegraph.String:
		return v.Text, true
	case bool:
		return stagegraph.Describe(v), true
	case *big.Rat:
		digits, exact := v.FloatPrec()
		return v.FloatString(digits), exact
	default:
		return "", false
	}
}

func whole(n int) *big.Rat { return big.NewRat(int64(n), 1) }

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }
