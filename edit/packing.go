package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/pcgd/pcgd/digest"
)

func packCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func packText(b []byte, s string) []byte { return append(packCount(b, len(s)), s...) }

func packSigned(b []byte, values ...int64) []byte {
	for _, v := range values {
		b = binary.AppendVarint(b, v)
	}
	return b
}

func packFlag(b []byte, set bool) []byte {
	if set {
		return append(b, 1)
	}
	return append(b, 0)
}

var errCutShort = errors.New("the bytes are cut short")

// unpacker reads what the pack functions wrote, from any source. It keeps its first error,
// after which every read gives zero.
type unpacker struct {
	from interface {
		io.Reader
		io.ByteReader
	}
	err error
}

func unpack(data []byte) *unpacker { return &unpacker{from: bytes.NewReader(data)} }

func (u *unpacker) fail(err error) {
	if u.err != nil || err == nil {
		return
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort
	}
	u.err, u.from = err, bytes.NewReader(nil)
}

func (u *unpacker) byte() byte {
	b, err := u.from.ReadByte()
	u.fail(err)
	return b
}

func (u *unpacker) flag() bool { return u.count("as a flag", 1) == 1 }

func (u *unpacker) unsigned() uint64 {
	v, err := binary.ReadUvarint(u.from)
	if u.fail(err); err != nil {
		return 0
	}
	return v
}

func (u *unpacker) signed() int64 {
	v := u.unsigned()
	return int64(v>>1) ^ -int64(v&1)
}

func (u *unpacker) count(what string, most int) int {
	n := u.unsigned()
	if n > uint64(most) {
		u.fail(fmt.Errorf("%d is given %s, where the most is %d", n, what, most))
		return 0
	}
	return int(n)
}

// each reads a count, and yields that many times or until there is an error.
func (u *unpacker) each(what string, most int) func(yield func() bool) {
	return func(yield func() bool) {
		for range u.count("as the number of "+what, most) {
			if u.err != nil || !yield() {
				return
			}
		}
	}
}

func (u *unpacker) fill(b []byte) []byte {
	_, err := io.ReadFull(u.from, b)
	u.fail(err)
	return b
}

// blob reads a length, then that many bytes.
func (u *unpacker) blob(most int) []byte { return u.fill(make([]byte, u.count("as a length", most))) }

func (u *unpacker) text() string { return string(u.blob(maxLabelBytes)) }

func (u *unpacker) digest() (d digest.Digest) {
	u.fill(d[:])
	return d
}

// version reads the first byte of a format.
func (u *unpacker) version() {
	if v := u.byte(); v != FormatVersion {
		u.fail(fmt.Errorf("the format is version %d, and this release reads %d; use a release that reads it", v, FormatVersion))
	}
}

// finish returns the first error, counting unread bytes as one.
func (u *unpacker) finish() error {
	if _, err := u.from.ReadByte(); err == nil {
		u.fail(errors.New("stray bytes follow the end"))
	} else if !errors.Is(err, io.EOF) {
		u.fail(err)
	}
	return u.err
}

// FormatVersion is the version of records, saves, outlines, inventories and updates.
const FormatVersion = 1
