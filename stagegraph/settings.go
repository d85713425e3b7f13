package stagegraph

import (
	"fmt"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// The settings of the recipe, the domain and a stage are encoded like parameters, with
// defaults left out, so that a later release can add one without moving any digest.

const (
	maxSpacing  = 10_000 * int64(fixed.Metre)
	maxPosition = maxSpacing * MaxAddress
)

var (
	recipeParams = []stage.Param{
		{Name: "owners", Type: stage.TypeText, Dims: []int{0}, Required: true},
		{Name: "retries", Type: stage.TypeInteger, Default: integer(3), Max: MaxRetries},
		{Name: "version", Type: stage.TypeInteger, Default: integer(1), Min: 1, Max: math.MaxInt32},
	}
	domainParams = []stage.Param{
		{Name: "height_range", Type: stage.TypeLength, Dims: []int{2}, Min: -field.MaxHeight, Max: field.MaxHeight},
		{Name: "origin", Type: stage.TypeLength, Dims: []int{2}, Default: lengths(0, 0), Min: -maxPosition, Max: maxPosition},
		{Name: previewSetting, Type: stage.TypeInteger, Min: 2, Max: MaxPreview},
		{Name: "samples", Type: stage.TypeInteger, Dims: []int{2}, Required: true, Min: 2, Max: MaxSide},
		{Name: "spacing", Type: stage.TypeLength, Required: true, Min: 1, Max: maxSpacing},
		{Name: "tile", Type: stage.TypeInteger, Default: integer(256), Min: 1, Max: MaxTile},
	}
	stageParams = []stage.Param{
		{Name: "after", Type: stage.TypeInteger, Dims: []int{0}, Default: stage.List{}, Min: 1, Max: math.MaxUint32},
		{Name: "decides", Type: stage.TypeBool, Default: boolean(false), Max: 1},
		{Name: "enabled", Type: stage.TypeBool, Default: boolean(true), Max: 1},
		{Name: "plugin", Type: stage.TypeText, Dims: []int{2}, Default: texts("", "")},
		{Name: "step", Type: stage.TypeInteger, Default: integer(1), Min: 1, Max: MaxStep},
	}
)

func integer[T int | uint32](n T) stage.Value {
	return stage.Number{Type: stage.TypeInteger, Int: int64(n)}
}

func length(l fixed.Length) stage.Value { return stage.Number{Type: stage.TypeLength, Int: int64(l)} }

func lengths(a, b fixed.Length) stage.Value { return stage.List{length(a), length(b)} }

func boolean(b bool) stage.Value {
	if b {
		return stage.Number{Type: stage.TypeBool, Int: 1}
	}
	return stage.Number{Type: stage.TypeBool}
}

func texts(items ...string) stage.Value {
	list := stage.List{}
	for _, item := range items {
		list = append(list, stage.Text(item))
	}
	return list
}

// The readers below give zero for a value that is missing or invalid, which has been reported.

func intOf(v stage.Value) int64 {
	n, _ := v.(stage.Number)
	return n.Int
}

func textOf(v stage.Value) string {
	t, _ := v.(stage.Text)
	return string(t)
}

func listOf(v stage.Value) stage.List {
	list, _ := v.(stage.List)
	return list
}

func pairOf(v stage.Value) (a, b stage.Value) {
	if list := listOf(v); len(list) == 2 {
		return list[0], list[1]
	}
	return nil, nil
}

// settings pairs values with params, in order, leaving out nil and defaults.
func settings(params []stage.Param, values ...stage.Value) stage.Args {
	var args stage.Args
	for i, v := range values {
		if v != nil && !stage.Equal(v, params[i].Default) {
			args = append(args, stage.Arg{Name: params[i].Name, Value: v})
		}
	}
	return args
}

func (p *Plan) settings() stage.Args {
	return settings(recipeParams, texts(p.Owners...), integer(p.Retries), integer(p.Version))
}

func (p *Plan) setSettings(args stage.Args) {
	args = stage.WithDefaults(recipeParams, args)
	p.Version, p.Retries = int(intOf(args.Get("version"))), int(intOf(args.Get("retries")))
	for _, owner := range listOf(args.Get("owners")) {
		p.Owners = append(p.Owners, textOf(owner))
	}
}

func (d Domain) settings() stage.Args {
	var heights, preview stage.Value
	if d.Preview > 1 {
		preview = integer(d.Preview)
	}
	if d.Range != nil {
		heights = lengths(fixed.Length(d.Range.Min), fixed.Length(d.Range.Max))
	}
	return settings(domainParams, heights, lengths(d.X, d.Z), preview,
		stage.List{integer(d.Cols), integer(d.Rows)}, length(d.Spacing), integer(d.Tile))
}

func domainFrom(args stage.Args) Domain {
	args = stage.WithDefaults(domainParams, args)
	x, z := pairOf(args.Get("origin"))
	cols, rows := pairOf(args.Get("samples"))
	d := Domain{
		Grid: field.Grid{
			X: fixed.Length(intOf(x)), Z: fixed.Length(intOf(z)), Cols: int(intOf(cols)), Rows: int(intOf(rows)),
			Spacing: fixed.Length(intOf(args.Get("spacing"))),
		},
		Tile: int(intOf(args.Get("tile"))), Preview: int(intOf(args.Get(previewSetting))),
	}
	if low, high := pairOf(args.Get("height_range")); low != nil {
		d.Range = &Range{int32(intOf(low)), int32(intOf(high))}
	}
	return d
}

func (s *Stage) settings() stage.Args {
	after := stage.List{}
	for _, id := range s.After {
		after = append(after, integer(id))
	}
	return settings(stageParams, after, boolean(s.Decides), boolean(!s.Disabled),
		texts(s.Outside.Name, s.Outside.Version), integer(s.Step))
}

func (s *Stage) setSettings(args stage.Args) {
	args = stage.WithDefaults(stageParams, args)
	for _, id := range listOf(args.Get("after")) {
		s.After = append(s.After, uint32(intOf(id)))
	}
	name, version := pairOf(args.Get("plugin"))
	s.Outside = Identity{textOf(name), textOf(version)}
	s.Decides, s.Disabled = intOf(args.Get("decides")) != 0, intOf(args.Get("enabled")) == 0
	s.Step = int(intOf(args.Get("step")))
}

// Tiles returns how many tiles cover a grid, along x and along z.
func (d Domain) Tiles() (across, down int) {
	return (d.Cols + d.Tile - 2) / d.Tile, (d.Rows + d.Tile - 2) / d.Tile
}

// problems covers what the bounds on single settings cannot.
func (d Domain) problems() (found []problem) {
	add := func(path, format string, args ...any) {
		found = append(found, problem{site{path: "domain." + path}, fmt.Sprintf(format, args...)})
	}
	if d.Range != nil && d.Range.Min >= d.Range.Max {
		add("height_range", "domain: height_range must be [lowest, highest], with the lowest below the highest")
	}
	if d.Cols < 2 || d.Rows < 2 || d.Spacing < 1 || d.Tile < 1 {
		return found
	}
	if across, down := d.Tiles(); across*down > MaxTiles {
		add("tile", "domain: a tile of %d cuts it into %d tiles, above the limit of %d; use a larger tile", d.Tile, across*down, MaxTiles)
	}
	x, z := d.Position(field.Sample{Col: d.Cols - 1, Row: d.Rows - 1})
	if limit := d.Spacing * MaxAddress; min(d.X, d.Z) < -limit || max(x, z) > limit {
		add("origin", "domain: it lies more than %d samples (%v) from the world's origin; move origin nearer", MaxAddress, limit)
	}
	return found
}
