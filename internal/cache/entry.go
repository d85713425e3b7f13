package cache

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/pcgd/pcgd/digest"
)

// An entry is the magic, which holds the format's version, its key, the length of its data, its strides, and
// the CRC-32C of those. A stride is a bit for each of its blocks, and the blocks that are not all zero.
// Water and most masks are nearly all such, and a byte written costs a fresh page of the system's.
const (
	magic       = "pcgdst01"
	headerBytes = len(magic) + len(digest.Digest{}) + 8
	sumBytes    = 4
	// stride is small enough for bytes to be summed while they are in the processor's cache.
	stride = 256 << 10
	block  = 256
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func header(key digest.Digest, size int) []byte {
	return binary.LittleEndian.AppendUint64(append([]byte(magic), key[:]...), uint64(size))
}

func mapBytes(size int) int { return (size + 8*block - 1) / (8 * block) }

// mostBytes is the size of an entry with no blank block.
func mostBytes(size int) int64 { return int64(headerBytes+mapBytes(size)+sumBytes) + int64(size) }

// readSize returns the length that an entry's header gives, if a file of that many bytes could hold it.
func readSize(r io.Reader, key digest.Digest, fileBytes int64) (int, bool) {
	start := make([]byte, headerBytes)
	if _, err := io.ReadFull(r, start); err != nil {
		return 0, false
	}
	size := binary.LittleEndian.Uint64(start[headerBytes-8:])
	if size > math.MaxInt || size/(8*block) > uint64(fileBytes) || !bytes.Equal(start, header(key, int(size))) {
		return 0, false
	}
	return int(size), true
}

func writeEntry(w io.Writer, key digest.Digest, data []byte) (written int64, err error) {
	var sum uint32
	var blank [block]byte
	put := func(b []byte) {
		if err == nil {
			_, err = w.Write(b)
			written += int64(len(b))
		}
	}
	put(header(key, len(data)))
	packed := make([]byte, 0, mapBytes(stride)+min(len(data), stride))
	for part := range slices.Chunk(data, stride) {
		if err != nil {
			break
		}
		packed = packed[:mapBytes(len(part))]
		clear(packed)
		for i := 0; i*block < len(part); i++ {
			if b := part[i*block : min((i+1)*block, len(part))]; !bytes.Equal(b, blank[:len(b)]) {
				packed[i/8] |= 1 << (i % 8)
				packed = append(packed, b...)
			}
		}
		sum = crc32.Update(sum, castagnoli, packed)
		put(packed)
	}
	put(binary.LittleEndian.AppendUint32(nil, sum))
	return written, err
}

func readEntry(ctx context.Context, r io.Reader, key digest.Digest, into []byte) bool {
	if size, ok := readSize(r, key, math.MaxInt64); !ok || size != len(into) {
		return false
	}
	var sum uint32
	get := func(b []byte) bool {
		_, err := io.ReadFull(r, b)
		sum = crc32.Update(sum, castagnoli, b)
		return err == nil && ctx.Err() == nil
	}
	bits := make([]byte, mapBytes(stride))
	for part := range slices.Chunk(into, stride) {
		if !get(bits[:mapBytes(len(part))]) {
			return false
		}
		blocks, stored := (len(part)+block-1)/block, 0
		at := func(i int) (b []byte, kept bool) {
			return part[i*block : min((i+1)*block, len(part))], bits[i/8]>>(i%8)&1 == 1
		}
		for i := range blocks {
			if b, kept := at(i); kept {
				stored += len(b)
			}
		}
		if !get(part[:stored]) {
			return false
		}
		// The blocks move to their places from the last, until the rest are in theirs.
		for i := blocks - 1; stored < min((i+1)*block, len(part)); i-- {
			if b, kept := at(i); kept {
				stored -= len(b)
				copy(b, part[stored:])
			} else {
				clear(b)
			}
		}
	}
	rest, err := io.ReadAll(io.LimitReader(r, sumBytes+1))
	return err == nil && len(rest) == sumBytes && binary.LittleEndian.Uint32(rest) == sum
}
