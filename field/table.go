package field

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"
)

const (
	// MaxRecordsBytes bounds one encoded table.
	MaxRecordsBytes = 256 << 20
	// MaxColumns bounds the columns of one table.
	MaxColumns = 256
)

// ColumnType says what one cell of a column holds.
type ColumnType uint8

// The column types. Their numbers are part of the encoding.
const (
	IntColumn  ColumnType = 1
	TextColumn ColumnType = 2
	ListColumn ColumnType = 3
)

// Column is one named column. Only the slice that matches its type is set.
type Column struct {
	Name  string
	Type  ColumnType
	Ints  []int64
	Texts []string
	Lists [][]int64
}

// Table is a set of records that describes itself, so that the core can store,
// compare and print records of a type that it has never heard of.
type Table struct {
	Type    string // a name and a version, such as "sites@1"
	Rows    int
	Columns []Column
}

// Encode returns the table's canonical bytes. Every column must have t.Rows cells.
func (t Table) Encode() []byte {
	le := binary.LittleEndian
	var out []byte
	count := func(n int) { out = le.AppendUint32(out, uint32(n)) }
	text := func(s string) { count(len(s)); out = append(out, s...) }
	ints := func(values []int64) {
		for _, v := range values {
			out = le.AppendUint64(out, uint64(v))
		}
	}
	text(t.Type)
	count(t.Rows)
	count(len(t.Columns))
	for _, c := range t.Columns {
		text(c.Name)
		out = append(out, byte(c.Type))
		ints(c.Ints)
		for _, s := range c.Texts {
			text(s)
		}
		for _, list := range c.Lists {
			count(len(list))
			ints(list)
		}
	}
	return out
}

// ParseTable reads canonical bytes, from any source.
func ParseTable(data []byte) (Table, error) {
	if len(data) > MaxRecordsBytes {
		return Table{}, fmt.Errorf("%d bytes of records are above the limit of %d", len(data), MaxRecordsBytes)
	}
	r := tableReader{rest: data}
	t := Table{Type: r.text(), Rows: r.count(4)}
	columns := r.count(5)
	for i := 0; i < min(columns, MaxColumns+1) && r.err == nil; i++ {
		t.Columns = append(t.Columns, r.column(t.Rows))
	}
	if r.err == nil {
		r.err = t.checkColumns()
	}
	if r.err == nil && len(r.rest) > 0 {
		r.err = errors.New("records are followed by stray bytes")
	}
	if r.err != nil {
		return Table{}, r.err
	}
	return t, nil
}

func (t Table) checkColumns() error {
	if len(t.Columns) == 0 || len(t.Columns) > MaxColumns {
		return fmt.Errorf("records must have 1 to %d columns", MaxColumns)
	}
	seen := map[string]bool{}
	for _, c := range t.Columns {
		if seen[c.Name] {
			return fmt.Errorf("records have two columns named %.80q", c.Name)
		}
		seen[c.Name] = true
	}
	return nil
}

// tableReader keeps its first error, after which every read is empty.
type tableReader struct {
	rest []byte
	err  error
}

func (r *tableReader) take(n int64) []byte {
	if r.err == nil && n > int64(len(r.rest)) {
		r.err = errors.New("records are cut short")
	}
	if r.err != nil {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// count reads how many items follow, refusing more than the remaining bytes could hold.
func (r *tableReader) count(itemBytes int64) int {
	b := r.take(4)
	if r.err != nil {
		return 0
	}
	n := int64(binary.LittleEndian.Uint32(b))
	if n*itemBytes > int64(len(r.rest)) {
		r.err = errors.New("records are cut short")
		return 0
	}
	return int(n)
}

func (r *tableReader) text() string {
	b := r.take(int64(r.count(1)))
	if !utf8.Valid(b) {
		r.err = errors.New("records hold text that is not UTF-8")
	}
	return string(b)
}

func (r *tableReader) ints(n int) []int64 {
	b := r.take(int64(n) * 8)
	values := make([]int64, len(b)/8)
	for i := range values {
		values[i] = int64(binary.LittleEndian.Uint64(b[8*i:]))
	}
	return values
}

func (r *tableReader) column(rows int) Column {
	c := Column{Name: r.text()}
	tag := r.take(1)
	if r.err != nil {
		return c
	}
	switch c.Type = ColumnType(tag[0]); c.Type {
	case IntColumn:
		c.Ints = r.ints(rows)
	case TextColumn:
		for i := 0; i < rows && r.err == nil; i++ {
			c.Texts = append(c.Texts, r.text())
		}
	case ListColumn:
		for i := 0; i < rows && r.err == nil; i++ {
			c.Lists = append(c.Lists, r.ints(r.count(8)))
		}
	default:
		r.err = fmt.Errorf("column %q has the unknown type %d", c.Name, c.Type)
	}
	return c
}
