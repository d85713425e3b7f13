// Package canon reads the canonical bytes that a digest.Encoder writes.
package canon

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/pcgd/pcgd/digest"
)

var errShort = errors.New("the bytes are cut short")

// Decoder reads what an Encoder wrote, from any source. It keeps its first error,
// after which every read returns zero; Finish reports it.
type Decoder struct {
	rest []byte
	err  error
}

// NewDecoder expects data to start with the tag for purpose.
func NewDecoder(purpose string, data []byte) *Decoder {
	d := &Decoder{rest: data}
	want := (&Decoder{rest: digest.NewEncoder(purpose).Bytes()}).Text()
	if got := d.Text(); got != want {
		d.Fail(fmt.Errorf("the bytes are tagged %.40q where this release reads %q", got, want))
	}
	return d
}

// Fail records an error, unless there is one already.
func (d *Decoder) Fail(err error) {
	if d.err == nil {
		d.err, d.rest = err, nil
	}
}

// Failed reports whether there has been an error.
func (d *Decoder) Failed() bool { return d.err != nil }

func (d *Decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.Fail(errShort)
		return make([]byte, n)
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// Uint8 reads one byte.
func (d *Decoder) Uint8() uint8 { return d.take(1)[0] }

// Uint32 reads four bytes.
func (d *Decoder) Uint32() uint32 { return binary.LittleEndian.Uint32(d.take(4)) }

// Int64 reads eight bytes.
func (d *Decoder) Int64() int64 { return int64(binary.LittleEndian.Uint64(d.take(8))) }

// Count reads how many items follow, which is never more than the bytes that are left.
func (d *Decoder) Count() int {
	n := d.Uint32()
	if int64(n) > int64(len(d.rest)) {
		d.Fail(errShort)
		return 0
	}
	return int(n)
}

// Text reads a UTF-8 string.
func (d *Decoder) Text() string {
	b := d.take(d.Count())
	if !utf8.Valid(b) {
		d.Fail(errors.New("a text is not UTF-8"))
		return ""
	}
	return string(b)
}

// Digest reads 32 bytes.
func (d *Decoder) Digest() digest.Digest { return digest.Digest(d.take(len(digest.Digest{}))) }

// Finish returns the first error, counting unread bytes as one.
func (d *Decoder) Finish() error {
	if len(d.rest) > 0 {
		d.Fail(errors.New("stray bytes follow the end"))
	}
	return d.err
}
