package volume

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// Limits on a plan, which bound the work that it can ask for.
const (
	// MaxTableBytes is the most that Decode reads.
	MaxTableBytes = 32 << 20
	// maxPieces counts each shape once, and a passage or a route once for every 8 m of each segment.
	maxPieces = 1 << 17
	// maxOverlap is the most pieces that may reach one region.
	maxOverlap = 1 << 12
	// maxCover is the most regions that all pieces may reach, each piece counted apart. Wide paint is free.
	maxCover = 1 << 21
)

// Plan is a checked, compiled list of operators. Nobody changes it.
type Plan struct {
	operators []ops.Operator
	shapes    index // the pieces that change the field before digs,
	routes    index // those that change it after,
	coats     index // and those that have a material
	window    Box
	windowed  bool
	doubts    doubts
}

// Compile checks operators from any source. With none, the field is just the ground.
// It keeps them, so nobody may change them afterwards.
func Compile(operators []ops.Operator) (*Plan, error) {
	p := &Plan{operators: operators}
	var all []*piece
	for i := range operators {
		o := &operators[i]
		err := o.Check()
		if err == nil && int64(len(all))+countPieces(o) > maxPieces {
			err = fmt.Errorf("it takes the volume past %d pieces, which are shapes and 8 m lengths of passage; use fewer or shorter ones", maxPieces)
		}
		if err != nil {
			return nil, fmt.Errorf("volume operator %d of stage %d: %w", o.ID, o.Stage, err)
		}
		if o.Op == ops.Window {
			centre, half := point(o, 0).plus(spacing/2).over(spacing), Coord{int64(o.HalfX), int64(o.HalfY), int64(o.HalfZ)}.over(spacing)
			p.window, p.windowed = Box{centre.sub(half), centre.add(half)}, true
			continue
		}
		all = appendPieces(all, o)
	}
	if err := checkWork(all); err != nil {
		return nil, err
	}
	p.shapes = newIndex(all, func(c *piece) bool { return c.action <= displace })
	p.routes = newIndex(all, func(c *piece) bool { return c.action == protect })
	p.coats = newIndex(all, (*piece).coats)
	if !p.windowed && len(all) > 0 {
		p.window, p.windowed = newIndex(all, func(*piece) bool { return true }).bounds(), true
	}
	return p, nil
}

func checkWork(all []*piece) error {
	const wide = 512 // regions; a piece that reaches more is taken to reach all
	var cover int64
	var everywhere, deepest int
	depths := map[Coord]int{}
	for _, c := range all {
		regions := c.box.regions()
		size := regions.size()
		n := size.X * size.Y * size.Z
		if n <= wide || c.action != paint {
			cover += n
		}
		switch {
		case cover > maxCover:
			return fmt.Errorf("volume operator %d of stage %d: it takes the volume past %d regions of 16 m; use fewer or smaller shapes", c.source.ID, c.source.Stage, maxCover)
		case n > wide:
			everywhere++
		case len(all) > maxOverlap:
			for r := range regions.all {
				depths[r]++
				deepest = max(deepest, depths[r])
			}
		}
		if everywhere+deepest > maxOverlap {
			return fmt.Errorf("volume operator %d of stage %d: with it, more than %d pieces can reach one region of 16 m; spread them out, or use fewer", c.source.ID, c.source.Stage, maxOverlap)
		}
	}
	return nil
}

// Decode compiles a table of operators, as a world's output holds it.
func Decode(table []byte) (*Plan, error) {
	if err := checkSize(len(table)); err != nil {
		return nil, err
	}
	var operators []ops.Operator
	t, err := field.ParseTable(table)
	if err == nil {
		err = t.Unpack(&operators)
	}
	if err != nil {
		return nil, fmt.Errorf("reading a volume's operators: %w", err)
	}
	return Compile(operators)
}

func checkSize(bytes int) error {
	if bytes > MaxTableBytes {
		return fmt.Errorf("a volume's operators take %d bytes, and the most is %d; use fewer", bytes, MaxTableBytes)
	}
	return nil
}

// Load compiles the plan of a world in memory or on disk. One without the records
// stagegraph.VolumeOutput has no operators.
func Load[W *world.World | *world.Reader](ctx context.Context, from W) (*Plan, error) {
	holds := func(o world.Output) bool { return o.Name == stagegraph.VolumeOutput && o.Kind == field.KindRecords }
	switch w := any(from).(type) {
	case *world.World:
		if i := slices.IndexFunc(w.Outputs, holds); i >= 0 {
			return Decode(w.Fields[i].Data)
		}
	case *world.Reader:
		if i := slices.IndexFunc(w.Outputs, holds); i >= 0 {
			if err := checkSize(w.Outputs[i].Bytes); err != nil {
				return nil, err
			}
			table, err := w.Field(ctx, stagegraph.VolumeOutput)
			if err != nil {
				return nil, err
			}
			return Decode(table.Data)
		}
	}
	return Compile(nil)
}

// Operators returns what it was compiled from. The caller must not change them.
func (p *Plan) Operators() []ops.Operator { return p.operators }

// Window returns the box of its last window, or else one around all its operators.
func (p *Plan) Window() (Box, bool) { return p.window, p.windowed }
