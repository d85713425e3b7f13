package pagecodec

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestPagesRoundTripWithinTheirBound(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var codec Codec
	for round := range 300 {
		s := Shape{Cols: 1 + random.IntN(90), Rows: 1 + random.IntN(90), Size: 1 << (round % 3)}
		s.Smooth = s.Size > 1 && random.IntN(2) == 0
		raw := make([]byte, s.Bytes(), s.Bytes()+8)
		// A level page, a quiet one and pure noise.
		for i, spread := 0, []int{1, 3, 256}[random.IntN(3)]; i < len(raw); i++ {
			raw[i] = byte(-random.IntN(spread))
		}
		stored, back := codec.Encode(nil, raw, s), make([]byte, s.Bytes(), s.Bytes()+8)
		if err := codec.Decode(back, stored, s); err != nil || !bytes.Equal(back, raw) || len(stored) > s.MaxCompressed() {
			t.Fatalf("%+v in %d bytes: %v", s, len(stored), err)
		}
		if cut := random.IntN(len(stored)); codec.Decode(back, stored[:cut], s) == nil {
			t.Fatalf("%+v decodes from %d of its %d bytes", s, cut, len(stored))
		}
	}
}

// Other languages read pages with a stock zstd, so the bytes inside are a contract.
func TestThePlanesAreAsDocumented(t *testing.T) {
	raw := []byte{10, 0, 12, 0, 9, 0 /**/, 11, 0, 13, 0, 0, 1}
	plain, err := zstd.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer plain.Close()
	got, err := plain.DecodeAll(new(Codec).Encode(nil, raw, Shape{Cols: 3, Rows: 2, Size: 2, Smooth: true}), nil)
	// The errors are 10, 2, -3 and 1, 0, 246, which zigzag to 20, 4, 5 and 2, 0, 492.
	if want := []byte{20, 4, 5, 2, 0, 236 /**/, 0, 0, 0, 0, 0, 1}; err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
}

func TestABombIsRefused(t *testing.T) {
	var codec Codec
	bomb := codec.Encode(nil, make([]byte, 32<<20), Shape{Cols: 32 << 20, Rows: 1, Size: 1})
	if err := codec.Decode(make([]byte, 64), bomb, Shape{Cols: 64, Rows: 1, Size: 1}); err == nil || cap(codec.planes) > 64 {
		t.Fatalf("got %v, with %d bytes of scratch", err, cap(codec.planes))
	}
}

func BenchmarkEncode(b *testing.B) {
	random, s := rand.New(rand.NewPCG(1, 1)), Shape{Cols: 257, Rows: 257, Size: 2, Smooth: true}
	var raw, stored []byte
	for i := range s.Cols * s.Rows {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(i%257*40+i/257*25+int(random.NormFloat64()*3)))
	}
	var codec Codec
	for b.Loop() {
		stored = codec.Encode(stored[:0], raw, s)
	}
	b.ReportMetric(float64(len(stored)), "bytes")
}
