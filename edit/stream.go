package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

// The first byte of a record: its kind, which for a brush is its tool, and what follows.
const (
	craterKind = 6
	patchKind  = 7
	kindBits   = 0b111

	hasRevision = 1 << 3
	hasAuthor   = 1 << 4
	hasRadius   = 1 << 5
	hasForce    = 1 << 6
	hasRest     = 1 << 7
)

// streamAuthors is how many authors a stream remembers. One more takes the seat of the earliest.
const streamAuthors = 1024

// numbers are a brush's or a crater's: x, z, the radius, the force, and two that seldom change.
type numbers [6]int64

// numberFlags has the flag that each number is sent under, or 0 for always.
var numberFlags = [len(numbers{})]byte{0, 0, hasRadius, hasForce, hasRest, hasRest}

func numbersOf(c change) (kind byte, n numbers) {
	switch c := c.(type) {
	case Brush: // its tool uses one of each pair
		return byte(c.Tool), numbers{int64(c.X), int64(c.Z), int64(c.Radius), int64(c.Amount) + int64(c.Strength), int64(c.Hardness), int64(c.Height) + c.Material}
	case Crater:
		return craterKind, numbers{int64(c.X), int64(c.Z), int64(c.Radius), int64(c.Depth), int64(c.Rim)}
	case *patch:
		return patchKind, n
	}
	return 0, n
}

func (n *numbers) change(kind byte) change {
	x, z, radius := fixed.Length(n[0]), fixed.Length(n[1]), fixed.Length(n[2])
	if kind == craterKind {
		return Crater{X: x, Z: z, Radius: radius, Depth: fixed.Length(n[3]), Rim: fixed.Length(n[4])}
	}
	b := Brush{Tool: Tool(kind), X: x, Z: z, Radius: radius, Hardness: fixed.Ratio(n[4])}
	if b.Tool == Raise || b.Tool == Lower {
		b.Amount = fixed.Length(n[3])
	} else {
		b.Strength = fixed.Ratio(n[3])
	}
	if b.Tool == Paint {
		b.Material = n[5]
	} else {
		b.Height = fixed.Length(n[5])
	}
	return b
}

type seat struct {
	author string
	last   numbers
}

// streamMemory is what both ends of a stream know.
type streamMemory struct {
	revision uint64
	seats    []seat // empty until the first record
	current  int    // the seat of the last record
	next     int    // the seat that the next new author takes
}

// admit seats a new author.
func (m *streamMemory) admit(author string) {
	if m.next == len(m.seats) {
		m.seats = append(m.seats, seat{})
	}
	m.seats[m.next] = seat{author: author}
	m.current, m.next = m.next, (m.next+1)%streamAuthors
}

// Encoder packs the records of one ordered, reliable stream, each against those before it. The zero one starts a stream.
type Encoder struct {
	streamMemory
	seatOf map[string]int
}

// Append adds a record to a batch. Start another before it passes MaxBatchRecords.
func (e *Encoder) Append(batch []byte, r Record) []byte {
	if e.seatOf == nil {
		batch, e.seatOf = append(batch, FormatVersion), map[string]int{}
	}
	kind, now := numbersOf(r.change)
	head := len(batch)
	batch = append(batch, kind)
	if r.Revision != e.revision+1 {
		batch[head] |= hasRevision
		batch = binary.AppendUvarint(batch, r.Revision)
	}
	e.revision = r.Revision
	if i, known := e.seatOf[r.Author]; !known {
		if e.next < len(e.seats) {
			delete(e.seatOf, e.seats[e.next].author)
		}
		e.admit(r.Author)
		e.seatOf[r.Author] = e.current
		batch[head] |= hasAuthor
		batch = packText(packCount(batch, 0), r.Author)
	} else if i != e.current {
		batch[head] |= hasAuthor
		batch, e.current = packCount(batch, i+1), i
	}
	if p, ok := r.change.(*patch); ok {
		return append(packCount(batch, len(p.data)), p.data...)
	}
	last := &e.seats[e.current].last
	for i, flag := range numberFlags {
		if now[i] != last[i] {
			batch[head] |= flag
		}
	}
	for i, flag := range numberFlags {
		if batch[head]&flag == flag {
			batch = packSigned(batch, now[i]-last[i])
		}
	}
	*last = now
	return batch
}

// MaxBatchRecords bounds the records of one batch, since one of 3 bytes takes over 100 once decoded.
const MaxBatchRecords = 1 << 16

// Decoder reads an Encoder's batches, all of them and in order. The zero one starts a stream.
type Decoder struct {
	streamMemory
	err error
}

// Decode returns the records of the next batch, and keeps none of its bytes. After an error the stream is lost.
func (d *Decoder) Decode(batch []byte) ([]Record, error) {
	var records []Record
	rest := bytes.NewReader(batch)
	for u := (unpacker{from: rest}); rest.Len() > 0 && d.err == nil; {
		before := d.revision
		if len(records) == MaxBatchRecords {
			d.err = fmt.Errorf("the batch has more than %d records; send them in several", MaxBatchRecords)
			break
		}
		if records = append(records, d.record(&u, len(batch))); u.err != nil {
			d.err = fmt.Errorf("the record after revision %d cannot be read: %w", before, u.err)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	return records, nil
}

func (d *Decoder) record(u *unpacker, most int) Record {
	if len(d.seats) == 0 {
		u.version()
	}
	head := u.byte()
	if d.revision++; head&hasRevision != 0 {
		d.revision = u.unsigned()
	}
	if head&hasAuthor != 0 {
		if i := u.count("as an author's seat", len(d.seats)); i > 0 {
			d.current = i - 1
		} else {
			d.admit(u.text())
			u.fail(checkLabel("author", d.seats[d.current].author))
		}
	}
	kind := head & kindBits
	if kind == 0 || len(d.seats) == 0 {
		u.fail(errors.New("it has no kind or no author"))
		return Record{}
	}
	s := &d.seats[d.current]
	if kind == patchKind {
		return Record{d.revision, s.author, &patch{u.blob(most)}}
	}
	for i, flag := range numberFlags {
		if head&flag == flag {
			s.last[i] += u.signed()
		}
	}
	return Record{d.revision, s.author, s.last.change(kind)}
}
