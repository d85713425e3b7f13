package stream

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/world"
)

// crop copies the samples of f that lie on g.
func crop(f field.Field, g field.Grid) field.Field {
	size, step := f.Kind.Size(), int(g.Spacing/f.Grid.Spacing)
	left, top := int((g.X-f.Grid.X)/f.Grid.Spacing), int((g.Z-f.Grid.Z)/f.Grid.Spacing)
	// The spare capacity makes the allocator align even the smallest for any sample.
	data := make([]byte, 0, (g.Len()*size+7)&^7)
	for row := range g.Rows {
		from := f.Data[((top+row*step)*f.Grid.Cols+left)*size:]
		if step == 1 {
			data = append(data, from[:g.Cols*size]...)
			continue
		}
		for col := range g.Cols {
			data = append(data, from[col*step*size:][:size]...)
		}
	}
	return field.Field{Kind: f.Kind, Grid: g, Data: data}
}

// recordsOn returns the instances on a tile, or a copy of any other table. A tile leaves its east and
// south borders to its neighbours, so that nothing is placed twice.
func recordsOn(g field.Grid, data []byte) ([]byte, error) {
	table, err := field.ParseTable(data)
	if err != nil || table.Type != (records.Instance{}).RecordType() {
		return slices.Clone(data), err
	}
	var all []records.Instance
	if err := table.Unpack(&all); err != nil {
		return nil, err
	}
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	table, err = field.Pack(slices.DeleteFunc(all, func(i records.Instance) bool { return i.X < g.X || i.X >= east || i.Z < g.Z || i.Z >= south }))
	return slices.Clone(table.Encode()), err // without the room that it grew
}

// cover finds what lies on a tile as a built world's snapshot does, all but the water's bed.
func (t *Tile) cover() (cover world.Cover) {
	for _, o := range t.Outputs {
		switch {
		case o.Name == holesOutput && o.Kind == field.KindMask:
			cover.Holes = field.View[uint16](o.Field)
		case o.Name == waterOutput && o.Kind == field.KindHeight && slices.Max(field.Samples[int32](o.Data)) > 0:
			cover.Water = field.View[int32](o.Field)
		case o.Kind == field.KindRecords:
			var palette []records.Material
			if table, err := field.ParseTable(o.Data); err == nil && table.Unpack(&palette) == nil {
				cover.Materials = t.withWeights(cover.Materials, palette)
			}
		}
	}
	return cover
}

// withWeights adds each material of a palette whose weights the recipe keeps.
func (t *Tile) withWeights(known []world.Material, palette []records.Material) []world.Material {
	for _, m := range palette {
		weights, ok := t.Output(m.Name)
		if ok && weights.Kind == field.KindMask && !slices.ContainsFunc(known, func(k world.Material) bool { return k.Name == m.Name }) {
			known = append(known, world.Material{ID: m.ID, Name: m.Name, Weights: field.View[uint16](weights)})
		}
	}
	return known
}

// Output returns one of Outputs.
func (t *Tile) Output(name string) (field.Field, bool) {
	for _, o := range t.Outputs {
		if o.Name == name {
			return o.Field, true
		}
	}
	return field.Field{}, false
}
