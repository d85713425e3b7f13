package pagecodec

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestAHuffmanFrameIsPlainZstd(t *testing.T) {
	plain, err := zstd.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer plain.Close()
	random := rand.New(rand.NewPCG(1, 2))
	var codec Codec
	for _, n := range []int{minHuffmanBytes, 16383, 16384, 257 * 257, maxHuffmanBytes} {
		for _, spread := range []int{3, 20, 100} {
			plane := make([]byte, n)
			for i := range plane {
				plane[i] = byte(random.IntN(spread))
			}
			frame, ok := codec.huffmanFrame(nil, plane)
			if got, err := plain.DecodeAll(frame, nil); !ok || err != nil || !bytes.Equal(got, plane) {
				t.Fatalf("%d bytes below %d: taken %v, error %v", n, spread, ok, err)
			}
		}
	}
}
