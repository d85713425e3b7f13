package edit

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// pitch describes a small world for an authority, at 1 m, with the materials 1 and 2. Its heights are exact.
type pitch struct {
	side                 int
	height, water, holes func(col, row int) int32
	decided              map[string]any
	operators            []ops.Operator
}

func metresOf(v float64) fixed.Length { return fixed.Length(math.Round(v * 1000)) }

func valueOf[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (p pitch) base(t testing.TB) *Base {
	g := field.Grid{Cols: p.side, Rows: p.side, Spacing: fixed.Metre}
	heights, mask := func(f func(col, row int) int32) []int32 {
		values := make([]int32, g.Len())
		for i := 0; i < len(values) && f != nil; i++ {
			values[i] = f(i%g.Cols, i/g.Cols)
		}
		return values
	}, func(f func(col, row int) int32) field.Field {
		values := make([]uint16, g.Len())
		for i := 0; i < len(values) && f != nil; i++ {
			values[i] = uint16(f(i%g.Cols, i/g.Cols))
		}
		return field.Field{Kind: field.KindMask, Grid: g, Data: field.Bytes(values)}
	}
	palette := valueOf(field.Pack([]records.Material{{ID: 1, Name: "clay"}, {ID: 2, Name: "grass"}})).Encode()
	parts := world.Parts{
		Ground: field.Raster[int32]{Grid: g, Values: heights(p.height)}, Range: stagegraph.Range{Min: -30000, Max: 35535},
		Others: []stage.Named{
			{Name: "clay", Field: mask(nil)}, {Name: "grass", Field: mask(nil)}, {Name: "holes", Field: mask(p.holes)},
			{Name: "materials", Field: field.Field{Kind: field.KindRecords, Data: palette}},
			{Name: "water", Field: field.Field{Kind: field.KindHeight, Grid: g, Data: field.Bytes(heights(p.water))}},
		},
	}
	if p.operators != nil {
		table := field.Field{Kind: field.KindRecords, Data: valueOf(field.Pack(p.operators)).Encode()}
		parts.Others = slices.Insert(parts.Others, 1, stage.Named{Name: stagegraph.VolumeOutput, Field: table})
	}
	var names []string
	for _, o := range parts.Others {
		names = append(names, o.Name)
	}
	parts.Plan = valueOf(stagegraph.Outline(stagegraph.Domain{Grid: g, Tile: 128}, names))
	for output, table := range p.decided {
		parts.Layout = append(parts.Layout, stagegraph.Decision{Link: stage.Link{Stage: 1, Output: output}, Records: valueOf(field.Pack(table)).Encode()})
	}
	w := valueOf(world.New(t.Context(), 1, parts))
	return NewBase(&w.Manifest, w)
}

var bumpyPitch = pitch{side: 129, height: func(col, row int) int32 { return int32(col*row%7*40 + 10*col) }}

// match is an authority, with all that it has committed.
type match struct {
	*Authority
	t       testing.TB
	commits []Commit
}

func startMatch(t testing.TB, base *Base, options Options) *match {
	m := &match{t: t}
	options.Committed = func(c Commit) { m.commits = append(m.commits, c) }
	m.Authority = valueOf(NewAuthority(t.Context(), Unedited(base), options))
	return m
}

func reasonOf(t testing.TB, err error) Reason {
	t.Helper()
	var r *Refusal
	if err != nil && !errors.As(err, &r) {
		t.Fatalf("%v is no refusal", err)
	}
	if r == nil {
		return ""
	}
	return r.Reason
}

// expect submits a request. The reason is empty for one that must be accepted.
func (m *match) expect(want Reason, r Request, words ...string) Result {
	m.t.Helper()
	before := m.State()
	result, err := m.Submit(m.t.Context(), r)
	if got := reasonOf(m.t, err); got != want || err != nil && m.State() != before {
		m.t.Fatalf("%+v: got %q (%v), want %q", r, got, err, want)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			m.t.Errorf("%q does not say %q", err, word)
		}
	}
	return result
}

func (m *match) do(author string, op Op) Result {
	m.t.Helper()
	return m.expect("", Request{Author: author, Op: op})
}

func (m *match) refuses(want Reason, author string, op Op, words ...string) {
	m.t.Helper()
	m.expect(want, Request{Author: author, Op: op}, words...)
}

func imageBytes(t testing.TB, i *Image) []byte {
	var b bytes.Buffer
	if err := i.Save(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func mound(x, z, radius, amount float64) Brush {
	return Brush{Tool: Raise, X: metresOf(x), Z: metresOf(z), Radius: metresOf(radius), Amount: metresOf(amount), Hardness: fixed.One / 2}
}

func daub(x, z, radius float64, material int64) Brush {
	return Brush{Tool: Paint, X: metresOf(x), Z: metresOf(z), Radius: metresOf(radius), Material: material, Strength: fixed.One, Hardness: fixed.One}
}

// slab is a plate over a rectangle, with no banks.
func slab(west, north, east, south, y float64) Feature {
	f := Feature{Shape: Plate, Cut: 45 * fixed.Degree, Fill: 45 * fixed.Degree}
	for _, corner := range [][2]float64{{west, north}, {east, north}, {east, south}, {west, south}} {
		f.Points = append(f.Points, world.Point{X: metresOf(corner[0]), Y: metresOf(y), Z: metresOf(corner[1])})
	}
	return f
}
