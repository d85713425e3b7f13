package dsl

import (
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/pcgd/pcgd/stagegraph"
)

// number reports a value that is not one, unless it has been reported.
func (e *evaluator) number(at hcl.Range, v any) (*big.Rat, bool) {
	x, ok := v.(*big.Rat)
	if !ok && !isInvalid(v) {
		e.fail(at, "a number is needed here, not %s", stagegraph.Describe(v))
	}
	return x, ok && e.spend(at, cost(x))
}

func (e *evaluator) truth(expr hclsyntax.Expression) (value, ok bool) {
	v := e.eval(expr)
	if value, ok = v.(bool); !ok && !isInvalid(v) {
		e.fail(expr.Range(), "true or false is needed here, not %s", stagegraph.Describe(v))
	}
	return value, ok
}

func (e *evaluator) conditional(x *hclsyntax.ConditionalExpr) any {
	switch condition, ok := e.truth(x.Condition); {
	case !ok:
		return invalid
	case condition:
		return e.eval(x.TrueResult)
	default:
		return e.eval(x.FalseResult)
	}
}

func (e *evaluator) unary(x *hclsyntax.UnaryOpExpr) any {
	if x.Op == hclsyntax.OpLogicalNot {
		if v, ok := e.truth(x.Val); ok {
			return !v
		}
		return invalid
	}
	value, mask := unmask(e.eval(x.Val))
	if v, ok := e.number(x.Val.Range(), value); ok {
		return masked(new(big.Rat).Neg(v), mask)
	}
	return invalid
}

func (e *evaluator) binary(x *hclsyntax.BinaryOpExpr) any {
	switch x.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		v, ok := e.truth(x.LHS)
		if ok && v == (x.Op == hclsyntax.OpLogicalAnd) {
			v, ok = e.truth(x.RHS)
		}
		if !ok {
			return invalid
		}
		return v
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		a, b := e.final(x.LHS), e.final(x.RHS)
		if isInvalid(a) || isInvalid(b) {
			return invalid
		}
		return equal(a, b) == (x.Op == hclsyntax.OpEqual)
	}
	left, right := e.eval(x.LHS), e.eval(x.RHS)
	// One factor of a product, or a dividend, may carry a mask, which the result then carries.
	var mask *stagegraph.Reference
	if x.Op == hclsyntax.OpMultiply || x.Op == hclsyntax.OpDivide {
		if left, mask = unmask(left); mask == nil && x.Op == hclsyntax.OpMultiply {
			right, mask = unmask(right)
		}
	}
	a, okA := e.number(x.LHS.Range(), left)
	b, okB := e.number(x.RHS.Range(), right)
	if !okA || !okB {
		return invalid
	}
	return masked(e.arithmetic(x, a, b), mask)
}

func masked(value any, mask *stagegraph.Reference) any {
	if number, ok := value.(*big.Rat); ok && mask != nil {
		return stagegraph.Masked{Number: number, Mask: *mask}
	}
	return value
}

func unmask(value any) (any, *stagegraph.Reference) {
	switch v := value.(type) {
	case stagegraph.Reference:
		return whole(1), &v
	case stagegraph.Masked:
		return v.Number, &v.Mask
	default:
		return value, nil
	}
}

func (e *evaluator) arithmetic(x *hclsyntax.BinaryOpExpr, a, b *big.Rat) any {
	result := new(big.Rat)
	switch x.Op {
	case hclsyntax.OpLessThan:
		return a.Cmp(b) < 0
	case hclsyntax.OpLessThanOrEqual:
		return a.Cmp(b) <= 0
	case hclsyntax.OpGreaterThan:
		return a.Cmp(b) > 0
	case hclsyntax.OpGreaterThanOrEqual:
		return a.Cmp(b) >= 0
	case hclsyntax.OpAdd:
		result.Add(a, b)
	case hclsyntax.OpSubtract:
		result.Sub(a, b)
	case hclsyntax.OpMultiply:
		result.Mul(a, b)
	default: // division and remainder
		if b.Sign() == 0 {
			return e.fail(x.RHS.Range(), "division by zero; change the divisor")
		}
		if result.Quo(a, b); x.Op == hclsyntax.OpModulo {
			// The remainder takes the sign of the dividend.
			result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
			result.Sub(a, result.Mul(result, b))
		}
	}
	return e.bounded(x.SrcRange, result)
}
