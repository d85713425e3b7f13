package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/world"
)

// ErrOtherBase marks edits that were made on another world.
var ErrOtherBase = errors.New("the edits are of another world")

// Save writes the edits and the base's identity.
func (s *State) Save(w io.Writer) error {
	return s.WriteUpdate(w, nil, world.Point{X: s.base.grid.X, Z: s.base.grid.Z})
}

// Load reads a save, to its end, and refuses one over another base.
func Load(base *Base, r io.Reader) (*State, error) { return Unedited(base).Update(r, nil) }

// Header is what a save or an update says of itself.
type Header struct {
	World    digest.Digest // the base's world digest
	Revision uint64
	State    digest.Digest
}

const saveMagic = "PCGDEDIT"

func (h Header) pack() []byte {
	b, _ := binary.Append(append([]byte(saveMagic), FormatVersion), binary.LittleEndian, h) // its size is fixed
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// ReadHeader reads the start of a save or an update, and no more. It needs no base.
func ReadHeader(r io.Reader) (Header, error) {
	var h Header
	b := h.pack()
	n, err := io.ReadFull(r, b)
	u := unpack(b[len(saveMagic):])
	if !bytes.HasPrefix([]byte(saveMagic), b[:min(n, len(saveMagic))]) {
		return h, errors.New("these are not saved edits, which start with " + saveMagic + "; name a .pcgedits file")
	}
	u.fail(err)
	u.version()
	u.fail(binary.Read(u.from, binary.LittleEndian, &h))
	if !bytes.Equal(b, h.pack()) {
		u.fail(errors.New("their header is damaged"))
	}
	if u.err != nil {
		return Header{}, unreadable(u.err)
	}
	return h, nil
}

func unreadable(err error) error { return fmt.Errorf("the edits cannot be read: %w", err) }
