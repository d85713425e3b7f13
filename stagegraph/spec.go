package stagegraph

import (
	"fmt"
	"math/big"
	"strings"
)

// Spec is what a recipe says once its expressions are evaluated, and before anything
// is checked or rounded.
type Spec struct {
	File   string  // where to report what is missing altogether
	Blocks []Block // recipe, domain, stage and output blocks, in any order
}

// Block is a block of a recipe.
type Block struct {
	Type   string
	Label  string
	Pos    Pos
	Attrs  []Attr
	Blocks []Block
}

// Attr is an attribute of a block.
type Attr struct {
	Name string
	Pos  Pos
	// Value is a *big.Rat, a bool, a String, a Reference, a Masked, a []any of these, or Invalid.
	Value any
}

// String is a text, and the folder that it is relative to if it turns out to be a path.
type String struct{ Text, Dir string }

// Reference is stage.LABEL.OUTPUT, or stage.LABEL with no output.
type Reference struct{ Stage, Output string }

// Masked is a number times a reference to a mask.
type Masked struct {
	Number *big.Rat
	Mask   Reference
}

// Invalid stands for a value whose error has been reported, so that it causes no more.
type Invalid struct{}

// Describe names a value of an Attr in a message.
func Describe(value any) string {
	switch v := value.(type) {
	case *big.Rat:
		// Rounded in silence, 1.0000000001 would be refused as "not a whole number: 1".
		if digits, exact := v.FloatPrec(); exact {
			return "the number " + v.FloatString(digits)
		}
		return "the number " + v.RatString()
	case bool:
		return fmt.Sprint(v)
	case String:
		return fmt.Sprintf("the text %.80q", v.Text)
	case Reference:
		return strings.TrimSuffix("stage."+v.Stage+"."+v.Output, ".")
	case Masked:
		return "a number times " + Describe(v.Mask)
	case []any:
		return fmt.Sprintf("a list of %d", len(v))
	case nil:
		return "null"
	default:
		return "an object"
	}
}
