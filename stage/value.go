package stage

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/fixed"
)

// Type is the type of a parameter.
type Type uint8

// The types. Their numbers are part of the canonical encoding and the plugin protocol.
const (
	TypeInteger Type = 1
	TypeLength  Type = 2 // written in metres, held in millimetres
	TypeRatio   Type = 3 // held in millionths
	TypeAngle   Type = 4 // written in degrees, held in thousandths
	TypeBool    Type = 5 // held as 0 or 1
	TypeText    Type = 6
	TypeAsset   Type = 7 // written as a path, held as the digest of the file
	TypeInput   Type = 8 // a reference to another stage's output
	TypeTable   Type = 9 // nested blocks, each with an id
)

func (t Type) String() string {
	names := []string{"whole number", "metres", "ratio", "degrees", "true or false", "text", "file", "input", "blocks"}
	if t < TypeInteger || t > TypeTable {
		return fmt.Sprintf("type %d", uint8(t))
	}
	return names[t-1]
}

// Unit is the integer that holds a written 1, or 0 if t is not held as a Number.
func (t Type) Unit() int64 {
	switch t {
	case TypeInteger, TypeBool:
		return 1
	case TypeLength:
		return int64(fixed.Metre)
	case TypeRatio:
		return int64(fixed.One)
	case TypeAngle:
		return int64(fixed.Degree)
	default:
		return 0
	}
}

// Value is a parameter after rounding: a Number, Text, AssetID, Link, Table or List.
// It prints as a recipe would write it.
type Value interface {
	fmt.Stringer
	value()
}

type (
	// Number is an integer, length, ratio, angle or switch.
	Number struct {
		Type Type
		Int  int64
	}
	// Text is a string.
	Text string
	// AssetID is the SHA-256 of a file's content.
	AssetID [32]byte
	// Link names an output of the stage with that id.
	Link struct {
		Stage  uint32
		Output string
	}
	// Table is a set of rows, in id order.
	Table []Row
	// List is a sequence of numbers, texts or lists.
	List []Value
)

// Row is one nested block.
type Row struct {
	ID   uint32
	Args Args
}

func (Number) value()  {}
func (Text) value()    {}
func (AssetID) value() {}
func (Link) value()    {}
func (Table) value()   {}
func (List) value()    {}

func (n Number) String() string {
	if n.Type == TypeBool {
		return strconv.FormatBool(n.Int != 0)
	}
	return fixed.Decimal(n.Int, max(n.Type.Unit(), 1))
}

func (t Text) String() string    { return strconv.Quote(string(t)) }
func (a AssetID) String() string { return "sha256:" + hex.EncodeToString(a[:]) }
func (l Link) String() string    { return fmt.Sprintf("stage %d's %s", l.Stage, l.Output) }
func (t Table) String() string   { return fmt.Sprintf("%d blocks", len(t)) }

func (l List) String() string {
	items := make([]string, len(l))
	for i, v := range l {
		items[i] = fmt.Sprint(v)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// Equal reports whether two values are the same. Either may be nil.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case Table:
		b, ok := b.(Table)
		return ok && slices.EqualFunc(a, b, func(p, q Row) bool {
			return p.ID == q.ID && slices.EqualFunc(p.Args, q.Args, func(x, y Arg) bool {
				return x.Name == y.Name && Equal(x.Value, y.Value)
			})
		})
	default:
		return a == b
	}
}

// Arg is a parameter's name and value.
type Arg struct {
	Name  string
	Value Value
}

// Args are a stage's or a row's parameters, inputs included, sorted by name.
type Args []Arg

// Get returns the named value, or nil.
func (args Args) Get(name string) Value {
	for _, a := range args {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}

// Sorted sorts args by name, in place, and returns them.
func (args Args) Sorted() Args {
	slices.SortStableFunc(args, func(a, b Arg) int { return strings.Compare(a.Name, b.Name) })
	return args
}
