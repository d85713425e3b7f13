package pagecodec

import (
	"bytes"
	"encoding/binary"

	"github.com/klauspost/compress/huff0"
)

// The sizes of plane that huffmanFrame takes. The larger is the most that one zstd block holds.
const (
	minHuffmanBytes = 1 << 10
	maxHuffmanBytes = 128 << 10
)

// huffmanFrame appends a zstd frame (RFC 8878) of one block that has literals and no matches,
// if the plane is noisy enough. The errors of a prediction repeat only by chance, so looking
// for matches there takes most of the encoder's time and saves nothing.
func (c *Codec) huffmanFrame(dst, plane []byte) ([]byte, bool) {
	n := len(plane)
	if n < minHuffmanBytes || n > maxHuffmanBytes || bytes.Count(plane, []byte{0}) > n/2 {
		return dst, false
	}
	c.huffman.Reuse = huff0.ReusePolicyNone
	coded, _, err := huff0.Compress4X(plane, &c.huffman)
	const literalsHeader, sequencesHeader = 5, 1
	block := literalsHeader + len(coded) + sequencesHeader
	if err != nil || block >= n {
		return dst, false
	}
	const (
		magic          = 0xFD2FB528
		oneSegment     = 0xA0 // with its size in 4 bytes
		lastCompressed = 0b101
		fourStreams    = 0b1110 // with a code table, and sizes of 18 bits
	)
	le := binary.LittleEndian
	low := func(v uint64, size int) []byte { return le.AppendUint64(nil, v)[:size] }
	dst = le.AppendUint32(append(le.AppendUint32(dst, magic), oneSegment), uint32(n))
	dst = append(dst, low(lastCompressed|uint64(block)<<3, 3)...)
	dst = append(dst, low(fourStreams|uint64(n)<<4|uint64(len(coded))<<22, literalsHeader)...)
	return append(append(dst, coded...), 0), true
}
