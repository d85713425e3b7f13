package stagegraph

import (
	"fmt"

	"github.com/pcgd/pcgd/internal/canon"
	"github.com/pcgd/pcgd/stage"
)

// maxValueDepth allows the deepest list in the deepest table.
const maxValueDepth = 2*stage.MaxNesting + 2

// Decode reads canonical bytes from any source. It checks all that needs no schema;
// Bind checks the rest, and refuses an unknown stage type or parameter.
func Decode(data []byte) (*Plan, error) {
	if len(data) > MaxPlanBytes {
		return nil, fmt.Errorf("invalid plan: its %d bytes are above the limit of %d", len(data), MaxPlanBytes)
	}
	d := canon.NewDecoder("source", data)
	p := &Plan{}
	p.setSettings(decodeSettings(d, recipeParams))
	p.Domain = domainFrom(decodeSettings(d, domainParams))
	p.Stages = decodeList(d, func() Stage {
		s := Stage{ID: d.Uint32()}
		uses := d.Text()
		var ok bool
		if s.Uses, ok = parseUses(uses); !ok {
			d.Fail(fmt.Errorf("%.80q does not name a stage type", uses))
		}
		s.Owner = d.Text()
		s.setSettings(decodeSettings(d, stageParams))
		s.Args = decodeArgs(d, 0)
		return s
	})
	p.Outputs = decodeList(d, func() Binding { return Binding{d.Text(), decodeLink(d)} })
	err := d.Finish()
	if err == nil {
		err = p.checkStructure()
	}
	if err != nil {
		return nil, fmt.Errorf("invalid plan: %w", err)
	}
	return p, nil
}

func decodeList[T any](d *canon.Decoder, item func() T) []T {
	var list []T
	for n := d.Count(); n > 0 && !d.Failed(); n-- {
		list = append(list, item())
	}
	return list
}

func decodeLink(d *canon.Decoder) stage.Link { return stage.Link{Stage: d.Uint32(), Output: d.Text()} }

func decodeSettings(d *canon.Decoder, params []stage.Param) stage.Args {
	args := decodeArgs(d, 0)
	if err := checkArgs(params, args, ""); err != nil {
		d.Fail(err)
		return nil
	}
	return args
}

func decodeArgs(d *canon.Decoder, depth int) stage.Args {
	previous := ""
	return decodeList(d, func() stage.Arg {
		name := d.Text()
		if name <= previous {
			d.Fail(fmt.Errorf("parameter %.80q is out of order or repeated", name))
		}
		previous = name
		return stage.Arg{Name: name, Value: decodeValue(d, depth)}
	})
}

func decodeValue(d *canon.Decoder, depth int) stage.Value {
	if depth > maxValueDepth {
		d.Fail(fmt.Errorf("a value nests deeper than %d", maxValueDepth))
		return nil
	}
	switch tag := stage.Type(d.Uint8()); {
	case tag.Unit() != 0:
		return stage.Number{Type: tag, Int: d.Int64()}
	case tag == stage.TypeText:
		return stage.Text(d.Text())
	case tag == stage.TypeAsset:
		return stage.AssetID(d.Digest())
	case tag == stage.TypeInput:
		return decodeLink(d)
	case tag == stage.TypeTable:
		return stage.Table(decodeList(d, func() stage.Row { return stage.Row{ID: d.Uint32(), Args: decodeArgs(d, depth+1)} }))
	case tag == listTag:
		return stage.List(decodeList(d, func() stage.Value { return decodeValue(d, depth+1) }))
	default:
		d.Fail(fmt.Errorf("a value has the unknown tag %d", tag))
		return nil
	}
}
