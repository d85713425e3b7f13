package stagegraph

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// errReported marks a value whose error has been reported already.
var errReported = errors.New("already reported")

// scope is the block being converted: how messages name it, and the prefix of its sites.
type scope struct {
	subject string
	prefix  site
}

func (s scope) at(name string) site { return site{s.prefix.stage, s.prefix.path + name} }

func (b *Block) attr(name string) *Attr {
	if i := slices.IndexFunc(b.Attrs, func(a Attr) bool { return a.Name == name }); i >= 0 {
		return &b.Attrs[i]
	}
	return nil
}

// convert rounds a block's attributes and nested blocks by their parameters. It leaves out
// defaults and whatever it reports as wrong. The attributes in others are the caller's.
func (c *compiler) convert(b *Block, params []stage.Param, others []string, in scope) stage.Args {
	b = c.splitMasks(b, params, in)
	c.rejectUnknown(b, params, others, in)
	var args stage.Args
	for i := range params {
		p := &params[i]
		var v stage.Value
		switch {
		case p.Type == stage.TypeTable:
			v = c.table(blocksOf(b.Blocks, p.Name), p, in)
		case p.Infer != nil && b.attr(p.Name) == nil:
			v = infer(p.Infer, b)
		}
		if v == nil && p.Type != stage.TypeTable {
			v = c.attribute(b, p, in)
		}
		if v != nil && !stage.Equal(v, p.Default) {
			args = append(args, stage.Arg{Name: p.Name, Value: v})
		}
	}
	return args.Sorted()
}

// splitMasks rewrites x = 5 * mask as x = 5 and x_mask = mask, where there are both parameters.
// A mask alone leaves x at its default.
func (c *compiler) splitMasks(b *Block, params []stage.Param, in scope) *Block {
	split := *b
	split.Attrs = nil
	for _, a := range b.Attrs {
		masked, ok := a.Value.(Masked)
		if !ok {
			masked.Mask, ok = a.Value.(Reference)
		}
		p, twin := stage.FindParam(params, a.Name), stage.FindParam(params, a.Name+"_mask")
		switch {
		case !ok || p == nil || twin == nil || p.Type.Unit() == 0 || twin.Type != stage.TypeInput:
			// A mask that is lost to an error does not make its stage unused.
			c.brokenLink = c.brokenLink || masked.Number != nil || twin != nil && a.Value == any(Invalid{})
			split.Attrs = append(split.Attrs, a)
			continue
		case b.attr(twin.Name) != nil:
			c.brokenLink = true
			c.diags.Errorf(a.Pos, "%s: %s has a mask, and %s gives another; remove one", in.subject, a.Name, twin.Name)
		default:
			split.Attrs = append(split.Attrs, Attr{twin.Name, a.Pos, masked.Mask})
		}
		if masked.Number != nil {
			split.Attrs = append(split.Attrs, Attr{a.Name, a.Pos, masked.Number})
		}
	}
	return &split
}

func (c *compiler) rejectUnknown(b *Block, params []stage.Param, others []string, in scope) {
	known := slices.Clone(others)
	for _, p := range params {
		known = append(known, p.Name)
	}
	isTable := func(name string) bool {
		p := stage.FindParam(params, name)
		return p != nil && p.Type == stage.TypeTable
	}
	for _, a := range b.Attrs {
		if !slices.Contains(known, a.Name) {
			_, isRef := a.Value.(Reference)
			c.brokenLink = c.brokenLink || isRef
			c.diags.Errorf(a.Pos, "%s: unknown parameter %.80q%s", in.subject, a.Name, remedy(len(c.diags), a.Name, known))
		} else if isTable(a.Name) {
			c.diags.Errorf(a.Pos, `%s: %s is written as blocks, such as: %[2]s "label" { id = 1 }`, in.subject, a.Name)
		}
	}
	for _, nested := range b.Blocks {
		if !slices.Contains(known, nested.Type) {
			c.diags.Errorf(nested.Pos, "%s: unknown block %.80q%s", in.subject, nested.Type, remedy(len(c.diags), nested.Type, known))
		} else if !isTable(nested.Type) {
			c.diags.Errorf(nested.Pos, "%s: %s is not a block; write %[2]s = …", in.subject, nested.Type)
		}
	}
}

// attribute returns one rounded attribute, or nil if it is absent or wrong.
func (c *compiler) attribute(b *Block, p *stage.Param, in scope) stage.Value {
	a := b.attr(p.Name)
	if a == nil {
		if p.Required {
			c.brokenLink = c.brokenLink || p.Type == stage.TypeInput
			c.diags.Errorf(b.Pos, "%s: %s is missing; add %[2]s = %s", in.subject, p.Name, example(p))
		}
		return nil
	}
	c.places[in.at(p.Name)] = a.Pos
	v, err := c.value(p, p.Dims, a.Value)
	if err == nil && p.Type <= stage.TypeText {
		err = p.Check(v)
	}
	if err != nil {
		c.brokenLink = c.brokenLink || p.Type == stage.TypeInput
		if errors.Is(err, errReported) {
			c.incomplete = true
		} else {
			c.diags.Errorf(a.Pos, "%s: %s %v", in.subject, p.Name, err)
		}
		return nil
	}
	return v
}

// example stands for a parameter's value in a message.
func example(p *stage.Param) string {
	if p.Type == stage.TypeInput {
		return "stage.LABEL.OUTPUT"
	}
	return "<" + p.Shape() + ">"
}

func (c *compiler) value(p *stage.Param, dims []int, written any) (stage.Value, error) {
	wrong := func() (stage.Value, error) {
		return nil, fmt.Errorf("needs %s, not %s", example(p), Describe(written))
	}
	switch v := written.(type) {
	case Invalid:
		return nil, errReported
	case []any:
		if len(dims) == 0 {
			return wrong()
		}
		list := make(stage.List, len(v))
		for i, item := range v {
			var err error
			if list[i], err = c.value(p, dims[1:], item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	if len(dims) > 0 {
		return wrong()
	}
	switch v := written.(type) {
	case *big.Rat:
		if p.Type.Unit() != 0 && p.Type != stage.TypeBool {
			return round(p, v)
		}
	case bool:
		if p.Type == stage.TypeBool {
			return boolean(v), nil
		}
	case String:
		if p.Type == stage.TypeText {
			return c.text(p, v.Text)
		}
		if p.Type == stage.TypeAsset {
			return c.asset(v)
		}
	case Reference:
		if p.Type == stage.TypeInput {
			return c.link(v)
		}
	}
	return wrong()
}

func round(p *stage.Param, x *big.Rat) (stage.Value, error) {
	if p.Type == stage.TypeInteger && !x.IsInt() {
		return nil, fmt.Errorf("needs a whole number, not %s", Describe(x))
	}
	n, ok := fixed.Round(x, p.Type.Unit())
	if !ok {
		return nil, fmt.Errorf("is %s, which is out of range; use %v to %v", Describe(x),
			stage.Number{Type: p.Type, Int: p.Min}, stage.Number{Type: p.Type, Int: p.Max})
	}
	return stage.Number{Type: p.Type, Int: n}, nil
}

// text composes accents, which some systems type apart from their letters.
func (c *compiler) text(p *stage.Param, s string) (stage.Value, error) {
	if s = norm.NFC.String(strings.ToValidUTF8(s, "\uFFFD")); len(p.Choices) > 0 && !slices.Contains(p.Choices, s) {
		return nil, fmt.Errorf("cannot be %.80q%s", s, remedy(len(c.diags), s, p.Choices))
	}
	return stage.Text(s), nil
}

func (c *compiler) asset(path String) (stage.Value, error) {
	if id, ok := c.files[path]; ok {
		return id, nil
	}
	data, err := c.read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	id := stage.AssetID(digest.Of(data))
	c.files[path], c.recipe.Assets[id] = id, data
	return id, nil
}

func (c *compiler) stageID(label string) (uint32, error) {
	id, ok := c.ids[label]
	if !ok {
		c.brokenLink = true
		return 0, fmt.Errorf("names the unknown stage %.80q%s", label, remedy(len(c.diags), label, c.labels))
	}
	return id, nil
}

func (c *compiler) link(ref Reference) (stage.Value, error) {
	id, err := c.stageID(ref.Stage)
	if err != nil {
		return nil, err
	}
	if ref.Output == "" {
		return nil, fmt.Errorf("names a stage but none of its outputs; write it like stage.%s.height", ref.Stage)
	}
	return stage.Link{Stage: id, Output: ref.Output}, nil
}

// linksOnly keeps the references of a stage of unknown type, so that owners and cycles are still checked.
func (c *compiler) linksOnly(b *Block, in scope) (args stage.Args) {
	c.brokenLink = c.brokenLink || len(b.Blocks) > 0
	for _, a := range b.Attrs {
		if masked, ok := a.Value.(Masked); ok {
			a.Value = masked.Mask
		}
		if _, ok := a.Value.(Reference); ok && !slices.Contains(stage.Reserved(), a.Name) {
			// A block of one, since searching a long block for each attribute is quadratic.
			if v := c.attribute(&Block{Attrs: []Attr{a}}, &stage.Param{Name: a.Name, Type: stage.TypeInput}, in); v != nil {
				args = append(args, stage.Arg{Name: a.Name, Value: v})
			}
		}
	}
	return args.Sorted()
}

func (c *compiler) table(blocks []*Block, p *stage.Param, in scope) stage.Value {
	var rows stage.Table
	holders := map[uint32]*Block{}
	for _, b := range blocks {
		subject := in.subject + ", " + b.Type
		if b.Label != "" {
			subject += fmt.Sprintf(" %q", b.Label)
		}
		id := c.uniqueID(b, subject, holders)
		row := scope{subject, site{in.prefix.stage, rowPath(in.prefix.path+p.Name, id)}}
		rows = append(rows, stage.Row{ID: id, Args: c.convert(b, p.Fields, []string{"id"}, row)})
	}
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b stage.Row) int { return cmp.Compare(a.ID, b.ID) })
	return rows
}

// infer returns the text that the name of a block's asset implies, or nil.
func infer(from *stage.Inference, b *Block) stage.Value {
	a := b.attr(from.Asset)
	if a == nil {
		return nil
	}
	path, _ := a.Value.(String)
	// Both separators count everywhere, so that every platform infers the same.
	name := strings.ToLower(path.Text[strings.LastIndexAny(path.Text, `/\`)+1:])
	for _, rule := range from.Rules {
		pattern := regexp.MustCompile(rule.Pattern) // checked with the schema
		if match := pattern.FindStringSubmatchIndex(name); match != nil {
			return stage.Text(pattern.ExpandString(nil, rule.Value, name, match))
		}
	}
	return nil
}
