// Package offsets reads and writes offset files, which say how far hand work has moved each
// sample of a world. docs/exporting.md specifies them.
package offsets

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/pagecodec"
)

const (
	magic   = "PCGDOFFS"
	version = 1
	side    = 64 // of a page

	// These bound a grid, above any domain's.
	maxSamples = 1 << 15
	maxSpacing = 1 << 32
	maxOrigin  = 1 << 55
)

var shape = pagecodec.Shape{Cols: side, Rows: side, Size: 4, Smooth: true}

type header struct {
	Magic         [len(magic)]byte
	Version       uint32
	Cols, Rows    uint32
	X, Z, Spacing int64
}

func across(samples int) int { return (samples + side - 1) / side }

// Sheet gathers offsets for a file. They are 0 until they are set.
type Sheet struct {
	grid  field.Grid
	pages []*[side * side]int32 // in row order
}

// NewSheet returns a sheet over a world's grid.
func NewSheet(g field.Grid) *Sheet {
	return &Sheet{g, make([]*[side * side]int32, across(g.Cols)*across(g.Rows))}
}

// Set gives a sample of the grid an offset that is not 0.
func (s *Sheet) Set(at field.Sample, offset int32) {
	page := &s.pages[at.Row/side*across(s.grid.Cols)+at.Col/side]
	if *page == nil {
		*page = new([side * side]int32)
	}
	(*page)[at.Row%side*side+at.Col%side] = offset
}

// Bytes returns the file.
func (s *Sheet) Bytes() []byte {
	g, order := s.grid, binary.LittleEndian
	data, _ := binary.Append(nil, order, header{[len(magic)]byte([]byte(magic)), version, uint32(g.Cols), uint32(g.Rows), int64(g.X), int64(g.Z), int64(g.Spacing)}) // its size is fixed
	var codec pagecodec.Codec
	for i, page := range s.pages {
		if page != nil {
			stored := codec.Encode(nil, field.Bytes(page[:]), shape)
			data = append(order.AppendUint32(order.AppendUint32(data, uint32(i)), uint32(len(stored))), stored...)
		}
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// File is an offset file whose outline has been checked.
type File struct {
	Grid  field.Grid
	pages []storedPage
}

type storedPage struct {
	index int
	data  []byte
}

var errDamaged = errors.New("the offset file is damaged or cut short; export it again")

// Parse keeps data, and decodes no page.
func Parse(data []byte) (*File, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("this is not an offset file; make one with pcgd export --format offsets")
	}
	var h header
	order, end := binary.LittleEndian, len(data)-crc32.Size
	n, err := binary.Decode(data[:end], order, &h)
	switch {
	case err == nil && h.Version > version:
		return nil, fmt.Errorf("the offset file is of version %d, and this pcgd reads up to %d; use a newer one", h.Version, version)
	case err != nil, h.Version != version, order.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]),
		min(h.Cols, h.Rows) < 2, max(h.Cols, h.Rows) > maxSamples, h.Spacing < 1, h.Spacing > maxSpacing, min(h.X, h.Z) < -maxOrigin, max(h.X, h.Z) > maxOrigin:
		return nil, errDamaged
	}
	f := &File{Grid: field.Grid{X: fixed.Length(h.X), Z: fixed.Length(h.Z), Cols: int(h.Cols), Rows: int(h.Rows), Spacing: fixed.Length(h.Spacing)}}
	var next uint32
	for rest := data[n:end]; len(rest) > 0; {
		if len(rest) < 8 {
			return nil, errDamaged
		}
		index, size := order.Uint32(rest), order.Uint32(rest[4:])
		if rest = rest[8:]; index < next || index >= uint32(across(f.Grid.Cols)*across(f.Grid.Rows)) || int64(size) > int64(len(rest)) {
			return nil, errDamaged
		}
		f.pages, rest, next = append(f.pages, storedPage{int(index), rest[:size]}), rest[size:], index+1
	}
	return f, nil
}

// Fits reports whether a domain is the file's grid, or every n-th sample of it, as a preview is.
func (f *File) Fits(domain field.Grid) bool {
	g := f.Grid
	near := func(a, b fixed.Length) bool { return (a-b)%g.Spacing == 0 && max(a-b, b-a) < domain.Spacing }
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	x, z := domain.Position(field.Sample{Col: domain.Cols - 1, Row: domain.Rows - 1})
	return domain.Spacing%g.Spacing == 0 && near(domain.X, g.X) && near(domain.Z, g.Z) && near(x, east) && near(z, south)
}

// AddTo moves heights whose samples are on the file's lattice. One beyond its edge takes the nearest offset.
func (f *File) AddTo(ctx context.Context, heights field.Raster[int32]) error {
	g := f.Grid
	nearest := func(from fixed.Length, n, samples int) []int {
		list := make([]int, n)
		for i := range list {
			list[i] = int(min(max((from+fixed.Length(i)*heights.Spacing)/g.Spacing, 0), fixed.Length(samples-1)))
		}
		return list
	}
	under := func(samples []int, page int) (first, end int) {
		first, _ = slices.BinarySearch(samples, page*side)
		end, _ = slices.BinarySearch(samples, (page+1)*side)
		return first, end
	}
	cols, rows := nearest(heights.X-g.X, heights.Cols, g.Cols), nearest(heights.Z-g.Z, heights.Rows, g.Rows)
	var codec pagecodec.Codec
	values := make([]int32, side*side)
	for _, p := range f.pages {
		west, east := under(cols, p.index%across(g.Cols))
		north, south := under(rows, p.index/across(g.Cols))
		if west == east || north == south {
			continue
		} else if err := ctx.Err(); err != nil {
			return err
		} else if codec.Decode(field.Bytes(values), p.data, shape) != nil {
			return errDamaged
		}
		for row := north; row < south; row++ {
			line, offsets := heights.Row(row), values[rows[row]%side*side:]
			for col := west; col < east; col++ {
				line[col] = int32(min(max(int64(line[col])+int64(offsets[cols[col]%side]), -field.MaxHeight), field.MaxHeight))
			}
		}
	}
	return nil
}
