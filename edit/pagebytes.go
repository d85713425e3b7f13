package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pagecodec"
)

// maxPageIndex is above the x and z of every page of the largest world.
const maxPageIndex = 1 << 20

var pageCodecs = sync.Pool{New: func() any { return new(pagecodec.Codec) }}

func packKey(b []byte, k pageKey) []byte {
	return packCount(packCount(packSigned(append(b, byte(k.layer)), k.level), int(k.x)), int(k.z))
}

func (u *unpacker) key() pageKey {
	return pageKey{layer(u.byte()), u.signed(), u.index(), u.index()}
}

func (u *unpacker) index() int32 { return int32(u.count("as an address", maxPageIndex)) }

// keyAfter reads the key of a page that follows some others.
func (u *unpacker) keyAfter(pages []*page) pageKey {
	key := u.key()
	if len(pages) > 0 {
		last := pages[len(pages)-1].key
		if order := last.region().compare(key.region()); order > 0 || order == 0 && last.compare(key) >= 0 {
			u.fail(errors.New("the pages are out of order"))
		}
	}
	return key
}

// occupied returns the smallest block that has all of a page's values but zeros.
func occupied(values *[pageValues]int32) block {
	b := block{west: pageSide, north: pageSide}
	for row := range pageSide {
		line := values[row*pageSide:][:pageSide]
		if first := slices.IndexFunc(line, func(v int32) bool { return v != 0 }); first >= 0 {
			end := pageSide
			for line[end-1] == 0 {
				end--
			}
			b = block{min(b.west, first), min(b.north, row), max(b.east, end), row + 1}
		}
	}
	return b
}

func (b block) codecShape() pagecodec.Shape {
	return pagecodec.Shape{Cols: b.cols(), Rows: b.rows(), Size: 4, Smooth: true}
}

// packValues appends a page that is not all zero.
func packValues(to []byte, values *[pageValues]int32) []byte {
	b := occupied(values)
	cut := make([]int32, 0, b.cols()*b.rows())
	for row := b.north; row < b.south; row++ {
		cut = append(cut, values[slot(b.west, row):][:b.cols()]...)
	}
	codec := pageCodecs.Get().(*pagecodec.Codec)
	defer pageCodecs.Put(codec)
	packed := codec.Encode(nil, field.Bytes(cut), b.codecShape())
	to = append(to, byte(b.west), byte(b.north), byte(b.east), byte(b.south))
	return append(packCount(to, len(packed)), packed...)
}

// page reads the values of a page. They mean nothing after an error.
func (u *unpacker) page(key pageKey) *page {
	p := &page{key: key, values: new([pageValues]int32)}
	b := block{int(u.byte()), int(u.byte()), int(u.byte()), int(u.byte())}
	if b.empty() || max(b.east, b.south) > pageSide {
		u.fail(fmt.Errorf("%v has no valid rectangle", key))
		return p
	}
	packed, cut := u.blob(b.codecShape().MaxCompressed()), make([]int32, b.cols()*b.rows())
	codec := pageCodecs.Get().(*pagecodec.Codec)
	defer pageCodecs.Put(codec)
	if err := codec.Decode(field.Bytes(cut), packed, b.codecShape()); err != nil {
		u.fail(fmt.Errorf("%v: %s", key, err.Error()))
	}
	for row := range b.rows() {
		copy(p.values[slot(b.west, b.north+row):], cut[row*b.cols():][:b.cols()])
	}
	if *p.values == noValues {
		u.fail(fmt.Errorf("%v is empty", key))
	}
	return p
}

func (k pageKey) String() string { return fmt.Sprintf("page (%d, %d) of layer %d", k.x, k.z, k.layer) }

func (b *Base) checkPaint(ctx context.Context, material int64) error {
	ok, err := b.hasMaterial(ctx, material)
	if err == nil && (!ok || material == 0) {
		return fmt.Errorf("the world has no material %d", material)
	}
	return err
}

// checkPage refuses a page that no edit of this world could make.
func (b *Base) checkPage(ctx context.Context, p *page) error {
	cols, rows := b.grid.Cols-int(p.key.x)*pageSide, b.grid.Rows-int(p.key.z)*pageSide
	if min(cols, rows) < pageSide {
		if used := occupied(p.values); used.east > cols || used.south > rows {
			return fmt.Errorf("%v has samples beyond the world", p.key)
		}
	}
	switch {
	case p.key.layer == paintLayer:
		return b.checkPaint(ctx, p.key.level)
	case p.key.layer != sculptLayer || p.key.level != 0:
		return fmt.Errorf("%v is of no known layer", p.key)
	}
	return nil
}

// errOverpainted is what an undo or redo meets where others have since used the room for its paint.
var errOverpainted = errors.New("the paint on a sample would be less than none or more than whole")

// checkCoats refuses pages of paint, all in one place, whose covers are not shares of one.
func checkCoats(coats []*page) error {
	var sums [pageValues]int32
	for _, p := range coats {
		for i, v := range p.values {
			if v < 0 || v > field.MaskOne-sums[i] {
				return errOverpainted
			}
			sums[i] += v
		}
	}
	return nil
}

// checkPainted checks the paint where some pages lie.
func (s *State) checkPainted(pages []*page) error {
	done := map[[2]int32]bool{}
	for _, p := range pages {
		if at := [2]int32{p.key.x, p.key.z}; p.key.layer == paintLayer && !done[at] {
			done[at] = true
			if err := checkCoats(s.coats(p.key)); err != nil {
				return err
			}
		}
	}
	return nil
}
