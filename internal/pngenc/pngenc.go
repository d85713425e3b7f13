// Package pngenc writes large PNGs quickly. The standard encoder tries five filters on each
// row, on one thread, and took longer over a preview than all of a small world's stages.
package pngenc

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/pcgd/pcgd/stage"
)

// Format is a kind of pixel.
type Format struct{ depth, colourType, bytes byte }

// The formats. Grey16 is big-endian.
var (
	RGB    = Format{8, 2, 3}
	Grey16 = Format{16, 0, 2}
)

const (
	bandRows = 64
	filterUp = 2
)

// Image is a picture whose rows are made on demand, from several goroutines and some twice.
type Image struct {
	Cols, Rows int
	Format     Format
	Row        func(row int, pixels []byte)
}

// band is some rows, filtered and then compressed without reference to any others.
type band struct {
	filtered   []byte
	compressed bytes.Buffer
	deflate    [2]*flate.Writer // with matches, and without
}

// Write encodes a picture. Its bytes do not depend on the number of workers.
func Write(ctx context.Context, w io.Writer, workers int, m Image) error {
	be := binary.BigEndian
	_, err := io.WriteString(w, "\x89PNG\r\n\x1a\n")
	chunk := func(name string, data []byte) {
		if whole := append(append(be.AppendUint32(nil, uint32(len(data))), name...), data...); err == nil {
			_, err = w.Write(be.AppendUint32(whole, crc32.ChecksumIEEE(whole[4:])))
		}
	}
	chunk("IHDR", append(be.AppendUint32(be.AppendUint32(nil, uint32(m.Cols)), uint32(m.Rows)), m.Format.depth, m.Format.colourType, 0, 0, 0))
	chunk("IDAT", []byte{0x78, 0x01}) // zlib's header
	sum, batch := adler32.New(), make([]band, 2*max(workers, 1))
	for first := 0; first < m.Rows && err == nil; first += len(batch) * bandRows {
		n := min(len(batch), (m.Rows-first+bandRows-1)/bandRows)
		err = stage.Parallel(ctx, workers, n, func(_, i int) error { return batch[i].encode(m, first+i*bandRows) })
		for i := range batch[:n] {
			_, _ = sum.Write(batch[i].filtered)
			chunk("IDAT", batch[i].compressed.Bytes())
		}
	}
	chunk("IDAT", sum.Sum([]byte{1, 0, 0, 0xFF, 0xFF})) // an empty last block, then zlib's checksum
	chunk("IEND", nil)
	return err
}

func (b *band) encode(m Image, first int) (err error) {
	above, pixels := make([]byte, m.Cols*int(m.Format.bytes)), make([]byte, m.Cols*int(m.Format.bytes))
	if first > 0 {
		m.Row(first-1, above)
	}
	b.filtered = b.filtered[:0]
	for row := first; row < min(first+bandRows, m.Rows); row++ {
		m.Row(row, pixels)
		for i, v := range pixels[:len(above)] {
			above[i] = v - above[i]
		}
		b.filtered = append(append(b.filtered, filterUp), above...)
		above, pixels = pixels, above
	}
	// Where few bytes equal those above them, looking for matches takes most of the time and saves nothing.
	deflate, level := &b.deflate[0], flate.BestSpeed
	if m.Format == RGB && bytes.Count(b.filtered, []byte{0}) < len(b.filtered)/4 {
		deflate, level = &b.deflate[1], flate.HuffmanOnly
	}
	if *deflate == nil {
		*deflate, _ = flate.NewWriter(nil, level) // the level is valid
	}
	b.compressed.Reset()
	(*deflate).Reset(&b.compressed)
	if _, err = (*deflate).Write(b.filtered); err != nil {
		return err
	}
	return (*deflate).Flush()
}
