package canon

import (
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
)

var (
	one     = digest.Digest{1}
	oneText = "\x01" + strings.Repeat("\x00", 31)
	encoded = "\x0b\x00\x00\x00pcgd/1/test" + "\x07" + "\x04\x03\x02\x01" + "\x08\x07\x06\x05\x04\x03\x02\x01" +
		"\xfe\xff\xff\xff\xff\xff\xff\xff" + "\x02\x00\x00\x00é" + oneText + "\x01\x00\x00\x00" + oneText
)

func decode(data string) ([]any, error) {
	d := NewDecoder("test", []byte(data))
	values := []any{d.Uint8(), d.Uint32(), d.Int64(), d.Int64(), d.Text(), d.Digest(), d.Count(), d.Digest()}
	return values, d.Finish()
}

func TestDecoder(t *testing.T) {
	want := []any{uint8(7), uint32(0x01020304), int64(0x0102030405060708), int64(-2), "é", one, 1, one}
	if got, err := decode(encoded); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, %v", got, err)
	}
	damaged := []string{
		encoded + "\x00", strings.Replace(encoded, "/1/", "/2/", 1), strings.Replace(encoded, "test", "tile", 1),
		strings.Replace(encoded, "é", "\xff\xff", 1), strings.Replace(encoded, "\x02\x00\x00\x00é", "\xff\xff\xff\xffé", 1),
	}
	for n := range len(encoded) {
		damaged = append(damaged, encoded[:n])
	}
	for _, data := range damaged {
		if _, err := decode(data); err == nil {
			t.Errorf("accepted %q", data)
		}
	}
}
