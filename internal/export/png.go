package export

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// pixels is a PNG colour type and depth.
type pixels struct {
	colourType, bits byte
	bytes            int
}

var (
	grey8  = pixels{0, 8, 1}
	grey16 = pixels{0, 16, 2}
	rgb8   = pixels{2, 8, 3}
	rgba8  = pixels{6, 8, 4}
)

// pngChunks writes each slice as a chunk of one type.
type pngChunks struct {
	to   io.Writer
	kind string
}

func (c pngChunks) Write(data []byte) (int, error) {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(c.kind), data)
	_, err := c.to.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return len(data), err
}

// streamPNG asks for one row at a time. Unlike image/png it needs no whole image, tries no
// filters, and keeps an alpha channel that happens to be opaque, which a splat map needs.
func streamPNG(w io.Writer, cols, rows int, p pixels, fill func(row int, out []byte)) error {
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(cols)), uint32(rows))
	if _, err := (pngChunks{w, "IHDR"}).Write(append(header, p.bits, p.colourType, 0, 0, 0)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(pngChunks{w, "IDAT"}, 1<<16)
	deflate, _ := zlib.NewWriterLevel(chunks, zlib.BestSpeed) // the level is valid
	const filterUp = 2
	line, above, filtered := make([]byte, cols*p.bytes), make([]byte, cols*p.bytes), make([]byte, 1+cols*p.bytes)
	filtered[0] = filterUp
	for row := range rows {
		fill(row, line)
		for i, b := range line {
			filtered[1+i] = b - above[i]
		}
		if _, err := deflate.Write(filtered); err != nil {
			return err
		}
		line, above = above, line
	}
	if err := errors.Join(deflate.Close(), chunks.Flush()); err != nil {
		return err
	}
	_, err := pngChunks{w, "IEND"}.Write(nil)
	return err
}
