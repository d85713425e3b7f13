package stage

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// Info is what a stage says about itself, beside its struct.
type Info struct {
	Name    string // the "noise" of "macro/noise@1"
	Version int    // once released, a version never changes its output
	Doc     string
	Reach   Reach
	// Decides marks a stage that makes gameplay decisions. Its outputs are all records.
	// It may return Reject, and a client is handed its records instead of running it.
	Decides bool
	// Scratch is the most memory that Run allocates, in bytes for each sample of the window.
	Scratch int
}

// Schema describes one version of a stage type.
type Schema struct {
	Info
	Params  []Param // inputs included
	Outputs []Output
}

// Param describes a parameter or an input.
type Param struct {
	Name string
	Doc  string
	Type Type
	// Dims makes a number or text a list, with the outermost length first. 0 is any length.
	Dims     []int
	Required bool
	Default  Value // nil for an omitted asset, input or table
	Min, Max int64 // bounds on a Number's Int
	Choices  []string
	Infer    *Inference
	Port     Port    // what an input accepts
	Main     bool    // a switched-off stage passes this input on as its first output
	Native   bool    // this input arrives at its own resolution
	Fields   []Param // the parameters of a table's rows
	// RowOutput, if set, gives the stage one more raster for each row of this table, named
	// by the row's text parameter "name".
	RowOutput *Output
}

// Port is the type of an input or output.
type Port struct {
	Kind       field.Kind
	RecordType string // set for records only
}

func (p Port) String() string {
	if p.Kind == field.KindRecords {
		return p.RecordType + " records"
	}
	return p.Kind.String()
}

// Output describes an output.
type Output struct {
	Name     string
	Doc      string
	Port     Port
	Optional bool // the stage gets no buffer for it when nothing reads it
}

// Inference fills in a text parameter that a recipe leaves out, from the name of an
// asset. That happens before hashing, so the stage and the digests never see the name.
// In a tag it is the asset parameter's name, then each rule as PATTERN=VALUE.
type Inference struct {
	Asset string
	Rules []InferenceRule // the first that matches wins
}

// InferenceRule matches a regular expression against a file's lower-cased base name.
// Value may use the match's groups, as $1.
type InferenceRule struct{ Pattern, Value string }

// Extent is how much of its inputs one output sample depends on.
type Extent uint8

// The extents. Their numbers are part of the plugin protocol.
const (
	Global    Extent = 0 // anything in the window, or the window's own shape
	Pointwise Extent = 1 // only the same sample
	Stencil   Extent = 2 // samples within a radius
)

// Reach is a stage's extent. A stencil's radius is Samples, plus Times the length or
// the count of samples in the parameter that Param names, if any.
type Reach struct {
	Extent  Extent
	Samples int
	Param   string
	Times   int // 0 is 1
}

// Radius is how many samples of the given spacing a stencil reaches. args must include defaults.
func (r Reach) Radius(args Args, spacing fixed.Length) int64 {
	n, _ := args.Get(r.Param).(Number)
	if n.Type == TypeLength {
		n.Int = fixed.CeilDiv(n.Int, int64(spacing))
	}
	return int64(r.Samples) + int64(max(r.Times, 1))*min(max(n.Int, 0), math.MaxInt32)
}

func (r Reach) String() string {
	if r.Times > 1 {
		r.Param = fmt.Sprintf("%d × %s", r.Times, r.Param)
	}
	switch {
	case r.Extent == Pointwise:
		return "pointwise"
	case r.Extent != Stencil:
		return "global"
	case r.Param == "":
		return fmt.Sprintf("stencil of %d samples", r.Samples)
	case r.Samples == 0:
		return "stencil of " + r.Param
	default:
		return fmt.Sprintf("stencil of %s and %d samples", r.Param, r.Samples)
	}
}

// Output returns the named output, or nil.
func (s *Schema) Output(name string) *Output {
	if i := slices.IndexFunc(s.Outputs, func(o Output) bool { return o.Name == name }); i >= 0 {
		return &s.Outputs[i]
	}
	return nil
}

// RowName is the parameter that names a row's output.
const RowName = "name"

// For returns the schema of one stage: s, with the outputs that the stage's tables add.
func (s *Schema) For(args Args) (*Schema, error) {
	own := *s
	for _, p := range s.Params {
		table, _ := args.Get(p.Name).(Table)
		for i := 0; p.RowOutput != nil && i < len(table); i++ {
			name, ok := table[i].Args.Get(RowName).(Text)
			if !ok {
				continue // it is required, which is checked with the other parameters
			}
			if !namePattern.MatchString(string(name)) || own.Output(string(name)) != nil {
				return nil, fmt.Errorf("%s %d has the name %v; it names an output, so use lower-case letters, digits and _, and a name that no other output has", p.Name, table[i].ID, name)
			}
			o := *p.RowOutput
			o.Name = string(name)
			own.Outputs = append(slices.Clip(own.Outputs), o)
		}
	}
	return &own, nil
}

// Main returns the input that the stage passes through when switched off, or nil.
func (s *Schema) Main() *Param {
	if i := slices.IndexFunc(s.Params, func(p Param) bool { return p.Main }); i >= 0 {
		return &s.Params[i]
	}
	return nil
}

// FindParam returns the named parameter, or nil.
func FindParam(params []Param, name string) *Param {
	if i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name }); i >= 0 {
		return &params[i]
	}
	return nil
}

// WithDefaults returns args with every omitted default filled in, in rows too.
func WithDefaults(params []Param, args Args) Args {
	var full Args
	for _, p := range params {
		v := args.Get(p.Name)
		if v == nil {
			v = p.Default
		}
		if table, ok := v.(Table); ok {
			table = slices.Clone(table)
			for i := range table {
				table[i].Args = WithDefaults(p.Fields, table[i].Args)
			}
			v = table
		}
		if v != nil {
			full = append(full, Arg{p.Name, v})
		}
	}
	return full.Sorted()
}

// Shape spells the parameter's type with its lists, such as "[metres, metres]".
func (p *Param) Shape() string {
	const longest = 4
	text := p.Type.String()
	for _, n := range slices.Backward(p.Dims) {
		if n == 0 || n > longest {
			text = "[" + text + ", …]"
		} else {
			text = "[" + strings.Repeat(text+", ", n-1) + text + "]"
		}
	}
	return text
}

// Check returns why v is not a valid number, text or list of them for p, or nil.
// The message reads on from the parameter's name.
func (p *Param) Check(v Value) error { return p.check(v, p.Dims) }

func (p *Param) check(v Value, dims []int) error {
	if len(dims) > 0 {
		list, ok := v.(List)
		if !ok {
			return fmt.Errorf("needs a list, not %v", v)
		}
		if dims[0] != 0 && len(list) != dims[0] {
			return fmt.Errorf("needs a list of %d, not of %d", dims[0], len(list))
		}
		for _, item := range list {
			if err := p.check(item, dims[1:]); err != nil {
				return err
			}
		}
		return nil
	}
	if text, ok := v.(Text); ok && p.Type == TypeText {
		if len(p.Choices) > 0 && !slices.Contains(p.Choices, string(text)) {
			return fmt.Errorf("is %v, which is not one of %q", text, p.Choices)
		}
		return nil
	}
	n, ok := v.(Number)
	if !ok || n.Type != p.Type {
		return fmt.Errorf("is %v, which is not of the type %q", v, p.Type)
	}
	if n.Int < p.Min || n.Int > p.Max {
		return fmt.Errorf("is %v, which is out of range; use %v to %v", n, Number{p.Type, p.Min}, Number{p.Type, p.Max})
	}
	return nil
}

// Limits on a schema.
const (
	MaxNesting = 4    // tables within tables, and lists within lists
	MaxScratch = 4096 // bytes a sample
)

const maxReachTimes = 100

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)

// Reserved lists the attributes that a stage block has whatever its type.
func Reserved() []string { return []string{"uses", "id", "owner", "enabled", "after", "resolution"} }

// Validate returns the first way in which the schema is malformed, or nil.
func (s *Schema) Validate() error {
	if err := s.validate(); err != nil {
		return fmt.Errorf("stage type %s@%d: %w", s.Name, s.Version, err)
	}
	return nil
}

func (s *Schema) validate() error {
	switch {
	case !namePattern.MatchString(s.Name) || s.Version < 1:
		return errors.New("it needs a name of lower-case letters, digits and _, and a version of 1 or more")
	case len(s.Outputs) == 0:
		return errors.New("it has no output")
	case s.Scratch < 0 || s.Scratch > MaxScratch:
		return fmt.Errorf("its scratch memory must be 0 to %d bytes a sample", MaxScratch)
	case s.Reach.Extent > Stencil || s.Reach.Samples < 0 || s.Reach.Times < 0 || s.Reach.Times > maxReachTimes || s.Reach.Times > 0 && s.Reach.Param == "",
		s.Reach.Extent != Stencil && (s.Reach.Samples != 0 || s.Reach.Param != ""):
		return errors.New("its reach must be global, pointwise, or a stencil with a radius")
	}
	if p := FindParam(s.Params, s.Reach.Param); s.Reach.Param != "" &&
		(p == nil || len(p.Dims) > 0 || p.Type != TypeLength && p.Type != TypeInteger) {
		return fmt.Errorf("its reach names %q, which is not one of its lengths or whole numbers", s.Reach.Param)
	}
	for i, o := range s.Outputs {
		switch {
		case !namePattern.MatchString(o.Name) || s.Output(o.Name) != &s.Outputs[i]:
			return fmt.Errorf("output %q needs a lower-case name of its own", o.Name)
		case !o.Port.valid():
			return fmt.Errorf("output %q has no valid kind", o.Name)
		case s.Decides && o.Port.Kind != field.KindRecords:
			return fmt.Errorf("it decides layout, so output %q must be records", o.Name)
		}
	}
	for i, p := range s.Params {
		if p.RowOutput != nil && s.Decides {
			return fmt.Errorf("it decides layout, so the rows of %q can have no output", p.Name)
		}
		if p.Main && (s.Main() != &s.Params[i] || p.Port != s.Outputs[0].Port) {
			return fmt.Errorf("%q cannot be the main input: there is only one, of the first output's kind", p.Name)
		}
	}
	return validateParams(s.Params, Reserved(), 0)
}

func (p Port) valid() bool {
	return p.Kind.Valid() && (p.Kind == field.KindRecords) == (p.RecordType != "")
}

func validateParams(params []Param, reserved []string, depth int) error {
	for i := range params {
		p := &params[i]
		if !namePattern.MatchString(p.Name) || FindParam(params, p.Name) != p || slices.Contains(reserved, p.Name) {
			return fmt.Errorf("parameter %q needs a lower-case name of its own, other than %q", p.Name, reserved)
		}
		if err := p.validate(params, depth); err != nil {
			return fmt.Errorf("parameter %q: %w", p.Name, err)
		}
	}
	return nil
}

func (p *Param) validate(siblings []Param, depth int) error {
	plain := p.Type >= TypeInteger && p.Type <= TypeText
	switch {
	case p.Type < TypeInteger || p.Type > TypeTable:
		return errors.New("it has no valid type")
	case len(p.Dims) > MaxNesting || depth > MaxNesting:
		return fmt.Errorf("it nests deeper than %d", MaxNesting)
	case len(p.Dims) > 0 && (!plain || slices.Min(p.Dims) < 0):
		return errors.New("only numbers and texts form lists, of length 0 or more")
	case (p.Type == TypeInput) != p.Port.valid() || p.Main && depth > 0:
		return errors.New("inputs, and only they, have a kind; the main one is not in a table")
	case (p.Default != nil) != (plain && !p.Required):
		return errors.New("optional numbers and texts, and only they, have a default")
	case p.Min > p.Max:
		return errors.New("its min is above its max")
	}
	if p.Default != nil {
		if err := p.Check(p.Default); err != nil {
			return fmt.Errorf("its default %w", err)
		}
	}
	if o, name := p.RowOutput, FindParam(p.Fields, RowName); o != nil &&
		(depth > 0 || o.Port.Kind.Size() == 0 || !o.Port.valid() || name == nil || name.Type != TypeText || !name.Required || len(name.Dims) > 0) {
		return errors.New("only a top-level table whose rows have a required name can have an output, which is a raster")
	}
	if p.Infer != nil {
		if asset := FindParam(siblings, p.Infer.Asset); asset == nil || asset.Type != TypeAsset || p.Type != TypeText {
			return errors.New("only a text can be inferred, and only from a file parameter beside it")
		}
		for _, rule := range p.Infer.Rules {
			if _, err := regexp.Compile(rule.Pattern); err != nil {
				return err
			}
		}
	}
	return validateParams(p.Fields, []string{"id"}, depth+1)
}
