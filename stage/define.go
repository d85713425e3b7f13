package stage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// Stage is a pointer to a struct tagged as the package documentation describes.
type Stage interface {
	Run(ctx context.Context, env *Env) error
}

// Checker is a Stage with rules that span its parameters. Check is called before Run. For a built-in
// stage it is also called when a recipe is read, with no inputs, outputs or assets.
type Checker interface {
	Check() error
}

// Asset is the content of a file that a recipe names. It is read-only.
type Asset []byte

// Definition is a stage type: its schema and its code.
type Definition struct {
	Schema Schema
	goType reflect.Type
}

// Define reads a stage's struct. Like regexp.MustCompile, it panics if the struct is
// malformed, which is a mistake in the program and shows at its first start.
func Define[T any, P interface {
	*T
	Stage
}](info Info) Definition {
	d := Definition{Schema: Schema{Info: info}, goType: reflect.TypeFor[T]()}
	var err error
	if d.Schema.Params, d.Schema.Outputs, err = readStruct(d.goType); err == nil {
		err = d.Schema.Validate()
	}
	if err != nil {
		panic(fmt.Sprintf("stage.Define[%v]: %v", d.goType, err))
	}
	return d
}

// tagOf returns which of param, input and output a struct field is, its name and its options.
func tagOf(f reflect.StructField) (role, name string, options []string) {
	for _, role := range []string{"param", "input", "output"} {
		if tag, ok := f.Tag.Lookup(role); ok {
			parts := strings.Split(tag, ",")
			return role, parts[0], parts[1:]
		}
	}
	return "", "", nil
}

func readStruct(t reflect.Type) (params []Param, outputs []Output, err error) {
	for f := range t.Fields() {
		role, name, options := tagOf(f)
		if role == "" {
			continue
		}
		has := func(option string) bool { return slices.Contains(options, option) }
		p := Param{Name: name, Doc: f.Tag.Get("doc"), Required: !has("optional")}
		switch {
		case !f.IsExported():
			err = errors.New("it is not exported")
		case slices.ContainsFunc(options, func(o string) bool { return o != "optional" && o != "main" && o != "native" }):
			err = fmt.Errorf("the options %q are not all known", options)
		case role == "param":
			err = readParam(&p, f)
		default:
			p.Type, p.Main, p.Native = TypeInput, has("main"), has("native")
			p.Port, err = portOf(f.Type)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		if role == "output" {
			outputs = append(outputs, Output{Name: name, Doc: p.Doc, Port: p.Port, Optional: has("optional")})
		} else {
			params = append(params, p)
		}
	}
	return params, outputs, nil
}

var rasterKinds = map[reflect.Type]field.Kind{
	reflect.TypeFor[field.Height]():    field.KindHeight,
	reflect.TypeFor[field.Mask]():      field.KindMask,
	reflect.TypeFor[field.Label]():     field.KindLabel,
	reflect.TypeFor[field.Count]():     field.KindCount,
	reflect.TypeFor[field.Direction](): field.KindDirection,
}

func portOf(t reflect.Type) (Port, error) {
	if kind, ok := rasterKinds[t]; ok {
		return Port{Kind: kind}, nil
	}
	table, err := field.Pack(reflect.Zero(t).Interface())
	return Port{Kind: field.KindRecords, RecordType: table.Type}, err
}

var paramTypes = map[reflect.Type]Type{
	reflect.TypeFor[int]():          TypeInteger,
	reflect.TypeFor[fixed.Length](): TypeLength,
	reflect.TypeFor[fixed.Ratio]():  TypeRatio,
	reflect.TypeFor[fixed.Angle]():  TypeAngle,
	reflect.TypeFor[bool]():         TypeBool,
	reflect.TypeFor[string]():       TypeText,
	reflect.TypeFor[Asset]():        TypeAsset,
}

func readParam(p *Param, f reflect.StructField) (err error) {
	t := f.Type
	if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct {
		row := t.Elem()
		if row.NumField() == 0 || row.Field(0).Name != "ID" || row.Field(0).Type != reflect.TypeFor[uint32]() {
			return errors.New("the first field of a row must be ID uint32")
		}
		var outputs []Output
		p.Type, p.Required = TypeTable, false
		if p.Fields, outputs, err = readStruct(row); len(outputs) > 1 {
			return errors.New("a row has at most one output")
		} else if len(outputs) == 1 {
			p.RowOutput = &outputs[0]
		}
		return err
	}
	for ; paramTypes[t] == 0; t = t.Elem() {
		switch t.Kind() {
		case reflect.Slice:
			p.Dims = append(p.Dims, 0)
		case reflect.Array:
			p.Dims = append(p.Dims, t.Len())
		default:
			return fmt.Errorf("%v is not a parameter type", f.Type)
		}
	}
	p.Type = paramTypes[t]
	if choices, ok := f.Tag.Lookup("choices"); ok {
		p.Choices = strings.Fields(choices)
	}
	if words := strings.Fields(f.Tag.Get("infer")); len(words) > 0 {
		p.Infer = &Inference{Asset: words[0]}
		for _, rule := range words[1:] {
			pattern, value, _ := strings.Cut(rule, "=")
			p.Infer.Rules = append(p.Infer.Rules, InferenceRule{pattern, value})
		}
	}
	if text, ok := f.Tag.Lookup("default"); ok {
		p.Required = false
		if p.Default, err = parseDefault(p.Type, len(p.Dims), text); err != nil {
			return err
		}
	}
	return readBounds(p, f.Tag)
}

func readBounds(p *Param, tag reflect.StructTag) error {
	if p.Type == TypeBool {
		p.Max = 1
	}
	if p.Type == TypeBool || p.Type.Unit() == 0 {
		return nil
	}
	bound := func(key string, otherwise int64) (int64, error) {
		if text, ok := tag.Lookup(key); ok {
			n, err := parseNumber(p.Type, text)
			return n.Int, err
		}
		return otherwise, nil
	}
	var errMin, errMax error
	p.Min, errMin = bound("min", -math.MaxInt32)
	p.Max, errMax = bound("max", math.MaxInt32)
	if p.Type == TypeInteger && (p.Min < -math.MaxInt32 || p.Max > math.MaxInt32) {
		return errors.New("an int must fit in 32 bits, to be the same on every platform")
	}
	return errors.Join(errMin, errMax)
}

func parseNumber(t Type, text string) (Number, error) {
	if x, ok := new(big.Rat).SetString(text); ok && t.Unit() != 0 {
		if n, ok := fixed.Round(x, t.Unit()); ok {
			return Number{t, n}, nil
		}
	}
	return Number{}, fmt.Errorf("%q is not a value of the type %q", text, t)
}

// parseDefault reads a number, a bare word, or brackets of them nested depth deep.
func parseDefault(t Type, depth int, text string) (Value, error) {
	text = strings.TrimSpace(text)
	switch {
	case depth > 0:
		if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
			return nil, fmt.Errorf("%q is not a list", text)
		}
		list := List{}
		for _, item := range splitItems(text[1 : len(text)-1]) {
			v, err := parseDefault(t, depth-1, item)
			if err != nil {
				return nil, err
			}
			list = append(list, v)
		}
		return list, nil
	case t == TypeText:
		return Text(text), nil
	case t == TypeBool && text == "true":
		return Number{t, 1}, nil
	case t == TypeBool && text == "false":
		return Number{t, 0}, nil
	default:
		return parseNumber(t, text)
	}
}

// splitItems cuts at the commas that are outside brackets.
func splitItems(text string) (items []string) {
	depth, start := 0, 0
	for i, c := range text {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, text[start:i]), i+1
		}
	}
	if strings.TrimSpace(text[start:]) != "" {
		items = append(items, text[start:])
	}
	return items
}
