package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/world"
)

// The first byte of a record: its kind, which for a brush is its tool, and what follows.
const (
	digKind    = 0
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
	return digKind, n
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

// digNumbers are a dig's: where it starts, its radius, the way to its end, 1 for a fill, and its material.
// The start is sent against the last dig's end, where a tunnel goes on.
type digNumbers [9]int64

var digFlags = [len(digNumbers{})]byte{0, 0, 0, hasRadius, hasForce, hasForce, hasForce, hasRest, hasRest}

func numbersOfDig(d Dig, at world.Point) digNumbers {
	way := between(d.From, d.To)
	return digNumbers{int64(at.X), int64(at.Y), int64(at.Z), int64(d.Radius), way[0], way[1], way[2], int64(flagByte(d.Fill)), d.Material}
}

func (n *digNumbers) dig() Dig {
	from := moved(world.Point{}, contact.Vector(n[:3]))
	return Dig{From: from, To: moved(from, contact.Vector(n[4:7])), Radius: fixed.Length(n[3]), Fill: n[7] != 0, Material: n[8]}
}

type seat struct {
	author string
	last   numbers
	dig    Dig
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
	s := &e.seats[e.current]
	if d, ok := r.change.(Dig); ok {
		now, last := numbersOfDig(d, d.From), numbersOfDig(s.dig, s.dig.To)
		s.dig = d
		return packChanged(batch, head, digFlags[:], now[:], last[:])
	}
	last := s.last
	s.last = now
	return packChanged(batch, head, numberFlags[:], now[:], last[:])
}

// packChanged writes the differences under each flag that has any, and sets those flags in the record's head.
func packChanged(batch []byte, head int, flags []byte, now, last []int64) []byte {
	for i, flag := range flags {
		if now[i] != last[i] {
			batch[head] |= flag
		}
	}
	for i, flag := range flags {
		if batch[head]&flag == flag {
			batch = packSigned(batch, now[i]-last[i])
		}
	}
	return batch
}

// changed adds what packChanged wrote.
func (u *unpacker) changed(head byte, flags []byte, last []int64) {
	for i, flag := range flags {
		if head&flag == flag {
			last[i] += u.signed()
		}
	}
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
	if len(d.seats) == 0 {
		u.fail(errors.New("it has no author"))
		return Record{}
	}
	s := &d.seats[d.current]
	if kind == patchKind {
		return Record{d.revision, s.author, &patch{u.blob(most)}}
	}
	if kind == digKind {
		n := numbersOfDig(s.dig, s.dig.To)
		u.changed(head, digFlags[:], n[:])
		if s.dig = n.dig(); uint64(n[7]) > 1 {
			u.fail(errors.New("it is neither a dig nor a fill"))
		}
		return Record{d.revision, s.author, s.dig}
	}
	u.changed(head, numberFlags[:], s.last[:])
	return Record{d.revision, s.author, s.last.change(kind)}
}
