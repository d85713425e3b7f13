package world

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// TileCoord addresses a tile or a page. (0, 0) is the north-west one.
type TileCoord struct{ X, Z int }

// recordsPageBytes is the size of each page of records but the last.
const recordsPageBytes = 256 << 10

// layer says how the ground or another output is cut into pages. Rasters are cut like
// tiles: neighbours share their border samples, and the last ones are cropped.
type layer struct {
	name         string
	kind         field.Kind // 0 for the ground's codes
	grid         field.Grid
	size         int // bytes in a sample
	bytes        int
	tile         int
	across, down int
	unchecked    bool // its pages may hold any value
}

func (m *Manifest) ground() layer {
	d := m.Plan.Domain
	l := layer{name: stagegraph.HeightOutput, grid: d.Grid, size: 2, bytes: 2 * d.Len(), tile: d.Tile}
	l.across, l.down = d.Tiles()
	return l
}

func (m *Manifest) layer(o Output) layer {
	l := layer{name: o.Name, kind: o.Kind, grid: o.Grid, size: o.Kind.Size(), bytes: o.Bytes, tile: m.Plan.Domain.Tile}
	if o.Kind == field.KindRecords {
		l.across, l.down = (o.Bytes+recordsPageBytes-1)/recordsPageBytes, 1
	} else {
		l.across, l.down = stagegraph.Domain{Grid: o.Grid, Tile: l.tile}.Tiles()
	}
	return l
}

// layers lists the ground and then each other output, with the digests of their pages.
func (m *Manifest) layers() (all []layer, pages [][]digest.Digest) {
	all, pages = []layer{m.ground()}, [][]digest.Digest{m.Tiles}
	for _, o := range m.Outputs {
		all, pages = append(all, m.layer(o)), append(pages, o.Pages)
	}
	return all, pages
}

// bytesOf returns the content of layer k.
func (w *World) bytesOf(k int) []byte {
	if k == 0 {
		return field.Bytes(w.Codes.Values)
	}
	return w.Fields[k-1].Data
}

func (l layer) pages() int { return l.across * l.down }

func (l layer) coord(i int) TileCoord { return TileCoord{i % l.across, i / l.across} }

// page is one page's shape, and where it lies in its layer's bytes.
type page struct {
	field.Grid
	shape         pagecodec.Shape
	start, stride int
}

func (l layer) page(i int) page {
	if l.kind == field.KindRecords {
		start := i * recordsPageBytes
		return page{shape: pagecodec.Shape{Cols: min(recordsPageBytes, l.bytes-start), Rows: 1, Size: 1}, start: start}
	}
	c := l.coord(i)
	first := field.Sample{Col: c.X * l.tile, Row: c.Z * l.tile}
	p := page{Grid: l.grid, start: (first.Row*l.grid.Cols + first.Col) * l.size, stride: l.grid.Cols * l.size}
	p.X, p.Z = l.grid.Position(first)
	p.Cols, p.Rows = min(l.tile+1, l.grid.Cols-first.Col), min(l.tile+1, l.grid.Rows-first.Row)
	p.shape = pagecodec.Shape{Cols: p.Cols, Rows: p.Rows, Size: l.size, Smooth: l.kind == 0 || l.kind == field.KindHeight || l.kind == field.KindMask}
	return p
}

// cut returns page i of the layer's bytes, in buffer if that is large enough.
func (l layer) cut(buffer, data []byte, i int) []byte {
	p := l.page(i)
	buffer = slices.Grow(buffer[:0], aligned(p.shape.Bytes()))
	for row := range p.shape.Rows {
		buffer = append(buffer, data[p.start+row*p.stride:][:p.shape.Cols*p.shape.Size]...)
	}
	return buffer
}

// aligned rounds a size up so that Go's allocator aligns it for any sample.
func aligned(size int) int { return (size + 7) &^ 7 }

// paste copies page i into the layer's bytes. Each shared border is left to the page
// east or south of it, so that pages can be pasted at the same time.
func (l layer) paste(data, raw []byte, i int) {
	p, c := l.page(i), l.coord(i)
	width := p.shape.Cols * p.shape.Size
	owned, rows := width, p.shape.Rows
	if c.X < l.across-1 {
		owned -= l.size
	}
	if c.Z < l.down-1 {
		rows--
	}
	for row := range rows {
		copy(data[p.start+row*p.stride:], raw[row*width:][:owned])
	}
}

// check returns an error if page i holds a value that its kind does not allow.
func (l layer) check(raw []byte, i int) error {
	if l.kind == 0 || l.kind == field.KindRecords || l.unchecked {
		return nil
	}
	return field.Field{Kind: l.kind, Grid: l.page(i).Grid, Data: raw}.Check()
}

func (l layer) digests(ctx context.Context, workers int, data []byte) ([]digest.Digest, error) {
	type worker struct {
		raw        []byte
		blank      digest.Digest // of the last page of zeros, as most pages of water are
		blankBytes int
	}
	sums, team := make([]digest.Digest, l.pages()), make([]worker, max(workers, 1))
	return sums, stage.Parallel(ctx, workers, len(sums), func(t, i int) error {
		me := &team[t]
		if me.raw = l.cut(me.raw, data, i); !pagecodec.Blank(me.raw) {
			sums[i] = digest.Of(me.raw)
			return l.check(me.raw, i)
		}
		if me.blankBytes != len(me.raw) {
			me.blank, me.blankBytes = digest.Of(me.raw), len(me.raw)
		}
		sums[i] = me.blank
		return nil
	})
}
