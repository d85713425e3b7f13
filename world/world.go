// Package world holds a built world: its quantised ground, its other outputs, its layout
// and its digests, in memory and in the cooked format that docs/world-format.md specifies.
package world

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Manifest is all that identifies a world, without its samples.
type Manifest struct {
	Name    string           // for people; it is in no digest
	Plan    *stagegraph.Plan // only an outline, if a server hid the recipe
	Seeds   stagegraph.Seeds // zero, if it did
	Range   stagegraph.Range // the heights of the codes 0 and 65535
	Layout  []stagegraph.Decision
	Tiles   []digest.Digest // in row order
	Outputs []Output        // all but the ground, by name
	Digests digest.Set
}

// Output describes a field or a set of records that a world keeps exactly.
type Output struct {
	Name  string
	Kind  field.Kind
	Grid  field.Grid // zero for records
	Bytes int
	Pages []digest.Digest // in row order
}

// World is a whole world in memory. Nobody changes it, so any goroutine may read it.
type World struct {
	Manifest
	Codes  field.Raster[uint16] // the ground, as R16 codes
	Fields []field.Field        // the content of each of Outputs
}

// Parts are what a world is made from.
type Parts struct {
	Name   string
	Plan   *stagegraph.Plan
	Seeds  stagegraph.Seeds
	Layout []stagegraph.Decision
	Ground field.Raster[int32] // on the plan's domain; not kept
	Range  stagegraph.Range
	Others []stage.Named // by name; kept, not copied
}

// New quantises the ground, cuts it and every other output into pages, and digests them.
func New(ctx context.Context, workers int, parts Parts) (*World, error) {
	w := &World{Manifest: Manifest{Name: parts.Name, Plan: parts.Plan, Seeds: parts.Seeds, Range: parts.Range, Layout: parts.Layout}}
	if !validRange(parts.Range) {
		return nil, fmt.Errorf("%v is not a range of heights", parts.Range)
	}
	var err error
	if w.Codes, err = Quantise(ctx, workers, parts.Ground, parts.Range); err != nil {
		return nil, err
	}
	if w.Tiles, err = w.ground().digests(ctx, workers, field.Bytes(w.Codes.Values)); err != nil {
		return nil, err
	}
	for _, other := range parts.Others {
		o := Output{Name: other.Name, Kind: other.Kind, Grid: other.Grid, Bytes: len(other.Data)}
		if o.Pages, err = w.layer(o).digests(ctx, workers, other.Data); err != nil {
			return nil, fmt.Errorf("output %q: %w", o.Name, err)
		}
		w.Outputs, w.Fields = append(w.Outputs, o), append(w.Fields, other.Field)
	}
	w.Digests = w.computeDigests()
	return w, nil
}

func validRange(r stagegraph.Range) bool {
	return -field.MaxHeight <= r.Min && r.Min <= r.Max && r.Max <= field.MaxHeight
}

// Tile returns a copy of one tile's codes, borders included. c must be within the world.
func (w *World) Tile(c TileCoord) field.Raster[uint16] {
	l := w.ground()
	i := c.Z*l.across + c.X
	return field.Raster[uint16]{Grid: l.page(i).Grid, Values: field.Samples[uint16](l.cut(nil, field.Bytes(w.Codes.Values), i))}
}

func (m *Manifest) computeDigests() digest.Set {
	set := m.Digests // of a hidden recipe, the first three can only be taken on trust
	if !m.Plan.Hidden() {
		set.Source, set.Recipe, set.Layout = m.Plan.SourceDigest(), m.Plan.RecipeDigest(m.Seeds.Resolved), m.Plan.LayoutDigest(m.Seeds, m.Layout)
	}
	set.Field = m.FieldDigest()

	roots := make([]digest.Digest, len(m.Outputs))
	for i, o := range m.Outputs {
		roots[i] = m.Root(o)
	}
	set.World = set.Seal(roots)
	return set
}

// FieldDigest returns the digest of the grid, the range and Tiles.
func (m *Manifest) FieldDigest() digest.Digest {
	e := digest.NewEncoder("field")
	m.encodeGrid(e, m.Plan.Domain.Grid)
	e.Int64(int64(m.Range.Min))
	e.Int64(int64(m.Range.Max))
	e.Digests(m.Tiles)
	return e.Sum()
}

// Root returns the digest of one of Outputs, as the world digest takes it.
func (m *Manifest) Root(o Output) digest.Digest {
	e := digest.NewEncoder("output")
	e.Text(o.Name)
	e.Text(o.Kind.String())
	m.encodeGrid(e, o.Grid)
	e.Digests(o.Pages)
	return e.Sum()
}

func (m *Manifest) encodeGrid(e *digest.Encoder, g field.Grid) {
	e.Int64(int64(g.X))
	e.Int64(int64(g.Z))
	e.Count(g.Cols)
	e.Count(g.Rows)
	e.Int64(int64(g.Spacing))
	e.Count(m.Plan.Domain.Tile)
}
