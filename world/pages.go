package world

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
)

// PageID addresses a tile, whose output is "height", or a page of another output.
type PageID struct {
	Output string `json:"output"`
	X      int    `json:"x"`
	Z      int    `json:"z"`
}

func (id PageID) String() string {
	if id.Output == stagegraph.HeightOutput {
		return fmt.Sprintf("tile (%d, %d)", id.X, id.Z)
	}
	return fmt.Sprintf("page (%d, %d) of %.80q", id.X, id.Z, id.Output)
}

// ErrNoPage marks the address of a page that a world does not have.
var ErrNoPage = errors.New("the world has no such page")

// Page describes one page.
type Page struct {
	PageID
	Digest        digest.Digest
	Cols, Rows    int // records are one row of bytes
	Bytes         int
	MaxCompressed int

	layer layer
	k, i  int // which of the manifest's layers, and which of its pages
}

func (m *Manifest) layerNamed(output string) (l layer, k int, sums []digest.Digest, ok bool) {
	if output == stagegraph.HeightOutput {
		return m.ground(), 0, m.Tiles, true
	}
	if i := slices.IndexFunc(m.Outputs, func(o Output) bool { return o.Name == output }); i >= 0 {
		return m.layer(m.Outputs[i]), i + 1, m.Outputs[i].Pages, true
	}
	return layer{}, 0, nil, false
}

// Pages lists the addresses of an output's pages in row order, or returns nil if there is no such output.
func (m *Manifest) Pages(output string) (ids []PageID) {
	l, _, _, _ := m.layerNamed(output)
	for i := range l.pages() {
		ids = append(ids, PageID{output, l.coord(i).X, l.coord(i).Z})
	}
	return ids
}

// Page describes a page, or returns an error that wraps ErrNoPage.
func (m *Manifest) Page(id PageID) (Page, error) {
	l, k, sums, ok := m.layerNamed(id.Output)
	if !ok || id.X < 0 || id.X >= l.across || id.Z < 0 || id.Z >= l.down || len(sums) != l.pages() {
		return Page{}, fmt.Errorf("%w: %v", ErrNoPage, id)
	}
	i := id.Z*l.across + id.X
	shape := l.page(i).shape
	return Page{id, sums[i], shape.Cols, shape.Rows, shape.Bytes(), shape.MaxCompressed(), l, k, i}, nil
}

var pageReaders = sync.Pool{New: func() any { return new(pageReader) }}

// Decompress returns the page's bytes from their compressed form, which may come from anywhere. It
// allocates no more than the page's size, and checks the digest.
func (p Page) Decompress(compressed []byte) ([]byte, error) {
	reader, _ := pageReaders.Get().(*pageReader)
	defer pageReaders.Put(reader)
	raw := make([]byte, p.Bytes, aligned(p.Bytes))
	if err := reader.codec.Decode(raw, compressed, p.layer.page(p.i).shape); err != nil {
		return nil, fmt.Errorf("%v: %w", p.PageID, err)
	}
	if digest.Of(raw) != p.Digest {
		return nil, fmt.Errorf("%v does not match its digest", p.PageID)
	}
	return raw, p.layer.check(raw, p.i)
}

// Raw returns a copy of the bytes that a page's digest is of.
func (w *World) Raw(id PageID) ([]byte, error) {
	p, err := w.Page(id)
	if err != nil {
		return nil, err
	}
	return p.layer.cut(nil, w.bytesOf(p.k), p.i), nil
}

// Compressed returns a page as the cooked format stores it.
func (w *World) Compressed(id PageID) ([]byte, error) {
	raw, err := w.Raw(id)
	if err != nil {
		return nil, err
	}
	p, _ := w.Page(id)
	reader, _ := pageReaders.Get().(*pageReader)
	defer pageReaders.Put(reader)
	return reader.codec.Encode(nil, raw, p.layer.page(p.i).shape), nil
}

// Raw reads the bytes that a page's digest is of, and checks them.
func (r *Reader) Raw(id PageID) ([]byte, error) {
	compressed, err := r.Compressed(id)
	if err != nil {
		return nil, err
	}
	p, _ := r.Page(id)
	raw, err := p.Decompress(compressed)
	if err != nil {
		return nil, damaged(r.dir, err)
	}
	return raw, nil
}

// Compressed reads a page as it is stored, and checks its checksum.
func (r *Reader) Compressed(id PageID) ([]byte, error) {
	p, err := r.Page(id)
	if err != nil {
		return nil, err
	}
	entry := r.index[p.k][p.i]
	stored := make([]byte, entry.Size)
	if _, err := r.pages.ReadAt(stored, entry.Offset); err != nil {
		return nil, damaged(r.dir, fmt.Errorf("%v: %w", id, err))
	}
	if crc32.Checksum(stored, castagnoli) != entry.CRC {
		return nil, damaged(r.dir, fmt.Errorf("%v does not match its checksum", id))
	}
	return stored, nil
}
