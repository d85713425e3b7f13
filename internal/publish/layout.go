package publish

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// MaxLayoutBytes bounds a packed layout before compression. That holds a million points of routes.
const MaxLayoutBytes = 8 << 20

// PackLayout returns a layout's tables, with each integer as its difference from the last. That takes a
// point of a route from 24 bytes to about six.
func PackLayout(decisions []stagegraph.Decision) ([]byte, error) {
	var out []byte
	count := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	text := func(s string) { count(len(s)); out = append(out, s...) }
	for _, d := range decisions {
		t, err := field.ParseTable(d.Records)
		if err != nil {
			return nil, err
		}
		text(t.Type)
		count(t.Rows)
		count(len(t.Columns))
		for _, c := range t.Columns {
			text(c.Name)
			out = append(out, byte(c.Type))
			last := int64(0)
			ints := func(values []int64) {
				for _, v := range values {
					out, last = binary.AppendVarint(out, v-last), v
				}
			}
			ints(c.Ints)
			for _, s := range c.Texts {
				text(s)
			}
			for _, list := range c.Lists {
				count(len(list))
				ints(list)
			}
		}
	}
	if len(out) > MaxLayoutBytes {
		return nil, fmt.Errorf("the layout packs to %d bytes, above the limit of %d; decide fewer records", len(out), MaxLayoutBytes)
	}
	return compress(out), nil
}

// SetLayout unpacks a layout from any source into r.Layout, if it is the one that was described.
func (r *Described) SetLayout(packed []byte) error {
	data, err := decompress(packed, MaxLayoutBytes)
	if err != nil {
		return fmt.Errorf("the layout: %w", err)
	}
	u, decisions := unpacker{rest: data}, slices.Clone(r.Layout)
	for i := range decisions {
		if decisions[i].Records = u.table(); u.failed {
			return errors.New("the layout is cut short or malformed")
		}
		if digest.Of(decisions[i].Records) != r.Decisions[i] {
			return fmt.Errorf("the layout's %.80q of stage %d do not match their digest", decisions[i].Link.Output, decisions[i].Link.Stage)
		}
	}
	if len(u.rest) > 0 {
		return errors.New("the layout is followed by stray bytes")
	}
	if !r.Plan.Hidden() && r.Plan.LayoutDigest(r.Seeds, decisions) != r.Digests.Layout {
		return errors.New("the layout does not match the layout digest")
	}
	r.Layout = decisions
	return nil
}

// unpacker writes canonical bytes as it reads, so that it never holds more than eight for each one read.
type unpacker struct {
	rest, out []byte
	failed    bool
}

// count reads a number of things that each take a byte or more.
func (u *unpacker) count() int {
	n, size := binary.Uvarint(u.rest)
	if size <= 0 || n > uint64(len(u.rest)-size) {
		u.rest, u.failed = nil, true
		return 0
	}
	u.rest, u.out = u.rest[size:], binary.LittleEndian.AppendUint32(u.out, uint32(n))
	return int(n)
}

func (u *unpacker) take(n int) []byte {
	if n > len(u.rest) {
		u.rest, u.failed = nil, true
		return make([]byte, n)
	}
	taken := u.rest[:n]
	u.rest, u.out = u.rest[n:], append(u.out, taken...)
	return taken
}

func (u *unpacker) ints(n int, last *int64) {
	for ; n > 0 && !u.failed; n-- {
		step, size := binary.Varint(u.rest)
		*last, u.failed = *last+step, size <= 0
		u.rest, u.out = u.rest[max(size, 0):], binary.LittleEndian.AppendUint64(u.out, uint64(*last))
	}
}

func (u *unpacker) table() []byte {
	u.out = nil
	u.take(u.count())
	rows, columns := u.count(), u.count()
	for ; columns > 0 && !u.failed; columns-- {
		u.take(u.count())
		kind, last := field.ColumnType(u.take(1)[0]), int64(0)
		for row := 0; row < rows && !u.failed; row++ {
			switch kind {
			case field.IntColumn:
				u.ints(1, &last)
			case field.TextColumn:
				u.take(u.count())
			case field.ListColumn:
				u.ints(u.count(), &last)
			default:
				u.failed = true
			}
		}
	}
	return u.out
}
