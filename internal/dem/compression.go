package dem

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The most that one byte can unpack to.
const (
	maxRunRatio     = 64
	maxPIZRatio     = 512
	maxDeflateRatio = 1032
	maxLZWRatio     = 4096
	maxZstdRatio    = 32768
)

// MaxBlockBytes bounds one strip, tile or archived file, unpacked.
const MaxBlockBytes = 1<<30 + 1<<20

// codec fills out from packed, or fails.
type codec struct {
	ratio  int64
	unpack func(out, packed []byte) error
}

func cannotHold(cols, rows int64, bytes int) error {
	return fmt.Errorf("the file claims %d × %d samples, which its %d bytes cannot hold; it is cut short or damaged", cols, rows, bytes)
}

func stored(out, packed []byte) error {
	if copy(out, packed) < len(out) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func inflate(out, packed []byte) error {
	z, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	if _, err = io.ReadFull(z, out); err != nil {
		return err
	}
	// Only reading past the end tests the checksum.
	if _, err = z.Read(make([]byte, 1)); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func unLZW(out, packed []byte) error {
	_, err := io.ReadFull(lzw.NewReader(bytes.NewReader(packed), lzw.MSB, 8), out)
	return err
}

// unZstd may use out's spare capacity, and no more.
func unZstd(out, packed []byte) error {
	z, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(MaxBlockBytes))
	if err != nil {
		return err
	}
	defer z.Close()
	unpacked, err := z.DecodeAll(packed, out[:0])
	if err != nil {
		return err
	}
	return stored(out, unpacked)
}

// unRun undoes run-length coding, where count says what a leading byte stands for.
func unRun(out, packed []byte, count func(lead int) (literal, repeated int)) error {
	for len(out) > 0 {
		if len(packed) < 2 {
			return io.ErrUnexpectedEOF
		}
		literal, repeated := count(int(int8(packed[0])))
		if packed = packed[1:]; literal > len(packed) || literal+repeated > len(out) {
			return errors.New("a run is too long")
		}
		copy(out, packed[:literal])
		for i := range repeated {
			out[i] = packed[0]
		}
		out, packed = out[literal+repeated:], packed[literal+min(repeated, 1):]
	}
	return nil
}

func unPackBits(out, packed []byte) error {
	return unRun(out, packed, func(lead int) (int, int) {
		switch {
		case lead >= 0:
			return lead + 1, 0
		case lead == -128:
			return 0, 0
		}
		return 0, 1 - lead
	})
}

// section returns length bytes from an offset, if the file has them.
func section(data []byte, offset, length uint64) ([]byte, bool) {
	if size := uint64(len(data)); offset > size || length > size-offset {
		return nil, false
	}
	return data[offset : offset+length], true
}
