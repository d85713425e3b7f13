package digest

import (
	"encoding/binary"
	"fmt"
)

// Encoder builds canonical bytes: a tag, then little-endian integers of fixed width
// and length-prefixed strings. Two different sequences of the same calls never give
// the same bytes.
type Encoder struct{ buf []byte }

// NewEncoder starts with the text "pcgd/GENERATION/purpose", so that bytes hashed
// for one purpose cannot pass for another's.
func NewEncoder(purpose string) *Encoder {
	e := &Encoder{}
	e.Text(fmt.Sprintf("pcgd/%d/%s", Generation, purpose))
	return e
}

// Uint8 appends one byte.
func (e *Encoder) Uint8(v uint8) { e.buf = append(e.buf, v) }

// Uint32 appends four bytes.
func (e *Encoder) Uint32(v uint32) { e.buf = binary.LittleEndian.AppendUint32(e.buf, v) }

// Uint64 appends eight bytes.
func (e *Encoder) Uint64(v uint64) { e.buf = binary.LittleEndian.AppendUint64(e.buf, v) }

// Int64 appends eight bytes, in two's complement.
func (e *Encoder) Int64(v int64) { e.Uint64(uint64(v)) }

// Count appends a length or size, which must be below 2³¹, in four bytes.
func (e *Encoder) Count(n int) { e.Uint32(uint32(n)) }

// Text appends a count of bytes, then the bytes.
func (e *Encoder) Text(s string) {
	e.Count(len(s))
	e.buf = append(e.buf, s...)
}

// Digest appends 32 bytes.
func (e *Encoder) Digest(d Digest) { e.buf = append(e.buf, d[:]...) }

// Digests appends a count, then each digest.
func (e *Encoder) Digests(list []Digest) {
	e.Count(len(list))
	for _, d := range list {
		e.Digest(d)
	}
}

// Bytes returns everything appended so far.
func (e *Encoder) Bytes() []byte { return e.buf }

// Sum returns the digest of everything appended so far.
func (e *Encoder) Sum() Digest { return Of(e.buf) }
