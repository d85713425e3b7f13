// Package pagecodec compresses one page of samples without loss. Smooth samples are
// replaced by the zigzagged error of a prediction; then the bytes are sorted into
// planes, lowest first, and each is compressed as a zstd frame. The compressed bytes may
// change in any release, so nothing hashes them.
package pagecodec

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"

	"github.com/pcgd/pcgd/internal/simd"
)

// Shape describes a page's samples.
type Shape struct {
	Cols, Rows int
	Size       int  // bytes in a sample: 1, 2 or 4
	Smooth     bool // predict each sample as west + north - north-west; needs a size of 2 or 4
}

// Bytes is the size of the page before compression.
func (s Shape) Bytes() int { return s.Cols * s.Rows * s.Size }

// MaxCompressed bounds what Encode returns: zstd stores what it cannot compress.
func (s Shape) MaxCompressed() int { return s.Bytes() + s.Bytes()/64 + 1024 }

// window bounds the history that a frame may ask a decoder to keep.
const window = 1 << 20

// Codec holds the working memory of one goroutine. Its zero value is ready for use.
type Codec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
	huffman huff0.Scratch
	planes  []byte
	// The last plane of zeros, compressed. Most planes of a mask or of water are such.
	zeros     []byte
	zeroBytes int
}

func (c *Codec) scratch(n int) []byte {
	if cap(c.planes) < n {
		c.planes = make([]byte, n)
	}
	return c.planes[:n:n]
}

// Encode appends the compressed form of raw, which is aligned for its samples, to dst.
func (c *Codec) Encode(dst, raw []byte, s Shape) []byte {
	if c.encoder == nil {
		// The options are constant and valid.
		c.encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithWindowSize(window))
	}
	planes := raw
	switch {
	case Blank(raw): // and so are its planes
	case s.Size == 2 && s.Smooth:
		planes = c.scratch(len(raw))
		splitErrors(planes, samples[uint16](raw), s.Cols)
	case s.Size == 2:
		planes = c.scratch(len(raw))
		split(planes, samples[uint16](raw), s)
	case s.Size == 4:
		planes = c.scratch(len(raw))
		split(planes, samples[uint32](raw), s)
	}
	// A frame for each plane gives each its own code table, which a shared one would blur.
	for n := s.Cols * s.Rows; len(planes) > 0; planes = planes[n:] {
		dst = c.frame(dst, planes[:n], s.Smooth)
	}
	return dst
}

func (c *Codec) frame(dst, plane []byte, predicted bool) []byte {
	if Blank(plane) {
		if c.zeroBytes != len(plane) {
			c.zeros, c.zeroBytes = c.encoder.EncodeAll(plane, c.zeros[:0]), len(plane)
		}
		return append(dst, c.zeros...)
	}
	if predicted {
		if framed, ok := c.huffmanFrame(dst, plane); ok {
			return framed
		}
	}
	return c.encoder.EncodeAll(plane, dst)
}

// Blank reports whether all of one or more bytes are zero.
func Blank(raw []byte) bool { return raw[0] == 0 && bytes.Equal(raw[1:], raw[:len(raw)-1]) }

// Decode fills raw, which has the shape's size, from bytes of any origin.
func (c *Codec) Decode(raw, compressed []byte, s Shape) error {
	if c.decoder == nil {
		c.decoder, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecodeAllCapLimit(true))
	}
	planes, err := c.decoder.DecodeAll(compressed, c.scratch(len(raw))[:0])
	if err != nil {
		return fmt.Errorf("it does not decompress: %w", err)
	}
	if len(planes) != len(raw) {
		return fmt.Errorf("it decompresses to %d bytes rather than %d", len(planes), len(raw))
	}
	switch s.Size {
	case 2:
		join(samples[uint16](raw), planes, s)
	case 4:
		join(samples[uint32](raw), planes, s)
	default:
		copy(raw, planes)
	}
	return nil
}

type word interface{ uint16 | uint32 }

func samples[T word](raw []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(raw))), len(raw)/int(unsafe.Sizeof(T(0))))
}

// split and join count samples outside the page as zero, and wrap at the sample's width.
func split[T word](planes []byte, values []T, s Shape) {
	above, errors := make([]T, s.Cols), make([]T, s.Cols)
	for start := 0; start < len(values); start += s.Cols {
		row := values[start:][:s.Cols]
		if s.Smooth {
			predict(errors, row, above)
			above, row = row, errors
		}
		for plane := 0; plane < s.Size; plane += 2 {
			twoPlanes(planes[plane*len(values)+start:], planes[(plane+1)*len(values)+start:], bytesOf(row)[plane:], s.Size)
		}
	}
}

// splitErrors is split for smooth samples of two bytes, which are most of a world.
func splitErrors(planes []byte, values []uint16, cols int) {
	above := make([]uint16, cols)
	for start := 0; start < len(values); start += cols {
		row := values[start:][:cols]
		simd.Errors(planes[start:], planes[len(values)+start:], row, above)
		above = row
	}
}

func bytesOf[T word](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// predict is a function of its own so that its loop keeps everything in registers.
//
//go:noinline
func predict[T word](errors, row, above []T) {
	errors, above = errors[:len(row)], above[:len(row)]
	var previous T
	for i, v := range row {
		rise := v - above[i]
		e := rise - previous
		errors[i], previous = e<<1^-(e>>(8*unsafe.Sizeof(e)-1)), rise
	}
}

// twoPlanes takes the first two bytes of each sample, which are size apart.
func twoPlanes(low, high, samples []byte, size int) {
	le, i := binary.LittleEndian, 0
	for ; size == 4 && len(samples) >= 16; i, samples = i+4, samples[16:] {
		const firstTwo = 0x0000FFFF0000FFFF
		// This holds samples 0, 2, 1 and 3.
		x := le.Uint64(samples)&firstTwo | le.Uint64(samples[8:])&firstTwo<<16
		even, odd := x&0x00FF00FF00FF00FF, x>>8&0x00FF00FF00FF00FF
		le.PutUint32(low[i:], uint32(even|even>>24))
		le.PutUint32(high[i:], uint32(odd|odd>>24))
	}
	for at := 0; at+1 < len(samples); i, at = i+1, at+size {
		low[i], high[i] = samples[at], samples[at+1]
	}
}

func join[T word](values []T, planes []byte, s Shape) {
	above := make([]T, s.Cols)
	for start := 0; start < len(values); start += s.Cols {
		row := values[start:][:s.Cols]
		clear(row)
		for plane := range s.Size {
			for i, b := range planes[plane*len(values)+start:][:len(row)] {
				row[i] |= T(b) << (8 * plane & 31)
			}
		}
		if s.Smooth {
			var rise T
			for i, north := range above[:len(row)] {
				rise += row[i]>>1 ^ -(row[i] & 1)
				row[i] = north + rise
			}
			above = row
		}
	}
}
