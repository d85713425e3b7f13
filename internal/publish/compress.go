package publish

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// window bounds what a frame can make its reader allocate.
const window = 1 << 20

var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(window), zstd.WithSingleSegment(false), zstd.WithZeroFrames(true)) // the options are valid
	return e
})

func compress(data []byte) []byte { return encoder().EncodeAll(data, nil) }

// decompress allocates by what it has read, not by what the frame claims.
func decompress(frame []byte, limit int) ([]byte, error) {
	d, err := zstd.NewReader(bytes.NewReader(frame), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderLowmem(true))
	if err != nil {
		return nil, err
	}
	defer d.Close()
	data, err := io.ReadAll(io.LimitReader(d, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("it does not decompress: %w", err)
	}
	if len(data) > limit {
		return nil, fmt.Errorf("it decompresses to more than the limit of %d bytes", limit)
	}
	return data, nil
}
