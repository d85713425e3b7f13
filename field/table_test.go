package field

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

type place struct {
	X    int16   `column:"x"`
	Name string  `column:"n"`
	Path []int32 `column:"p"`
}

func (place) RecordType() string { return "p@1" }

const encoded = "\x03\x00\x00\x00p@1" + "\x01\x00\x00\x00" + "\x03\x00\x00\x00" + // type, rows, columns
	"\x01\x00\x00\x00x\x01" + "\xfe\xff\xff\xff\xff\xff\xff\xff" +
	"\x01\x00\x00\x00n\x02" + "\x02\x00\x00\x00é" +
	"\x01\x00\x00\x00p\x03" + "\x01\x00\x00\x00" + "\x07\x00\x00\x00\x00\x00\x00\x00"

func TestTableBytes(t *testing.T) {
	table, err := Pack([]place{{-2, "é", []int32{7}}})
	if got := string(table.Encode()); err != nil || got != encoded {
		t.Errorf("%q, %v", got, err)
	}
}

func TestRecordsSurviveEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		records := rapid.Make[[]place]().Draw(t, "records")
		var back []place
		table, err := Pack(records)
		if err == nil {
			table, err = ParseTable(table.Encode())
		}
		if err == nil {
			err = table.Unpack(&back)
		}
		if diff := cmp.Diff(records, back, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestDamagedTablesAreRefused(t *testing.T) {
	damaged := []string{
		encoded + "\x00", strings.Replace(encoded, "é", "\xff\xff", 1), strings.Replace(encoded, "x\x01", "x\x04", 1),
		strings.Replace(encoded, "n\x02", "x\x02", 1), strings.Replace(encoded, "@1\x01\x00\x00\x00", "@1\xff\xff\xff\xff", 1),
		string(Table{Type: "none@1"}.Encode()),
	}
	for n := range len(encoded) {
		damaged = append(damaged, encoded[:n])
	}
	for _, data := range damaged {
		if _, err := ParseTable([]byte(data)); err == nil {
			t.Errorf("accepted %q", data)
		}
	}
}

type cell[T any] struct {
	V T `column:"v"`
}

func (cell[T]) RecordType() string { return "cell@1" }

type noColumns struct{}

func (noColumns) RecordType() string { return "none@1" }

func TestPackAndUnpackRefuseWhatDoesNotFit(t *testing.T) {
	for _, records := range []any{nil, 3, place{}, []*place{}, []struct{}{}, []noColumns{}, []cell[int]{}, []cell[uint8]{}, []cell[float64]{}} {
		if _, err := Pack(records); err == nil {
			t.Errorf("packed %T", records)
		}
	}
	table, _ := Pack([]cell[int64]{{128}})
	narrow := []cell[int8]{{1}}
	for _, into := range []any{nil, narrow, &narrow, new([]place), new([]cell[string])} {
		if err := table.Unpack(into); err == nil || narrow[0].V != 1 {
			t.Errorf("unpacked into %T", into)
		}
	}
}

func FuzzParseTable(f *testing.F) {
	f.Add([]byte(encoded))
	f.Fuzz(func(t *testing.T, data []byte) {
		if table, err := ParseTable(data); err == nil {
			if !bytes.Equal(table.Encode(), data) {
				t.Fatal("accepted bytes that are not canonical")
			}
			_ = table.Unpack(new([]place))
		}
	})
}
