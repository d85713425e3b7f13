package digest

import (
	"crypto/sha256"
	"slices"
	"strings"
	"testing"
)

var (
	one     = Digest{1}
	oneText = "\x01" + strings.Repeat("\x00", 31)
	encoded = "\x0b\x00\x00\x00pcgd/1/test" + "\x07" + "\x04\x03\x02\x01" + "\x08\x07\x06\x05\x04\x03\x02\x01" +
		"\xfe\xff\xff\xff\xff\xff\xff\xff" + "\x02\x00\x00\x00é" + oneText + "\x01\x00\x00\x00" + oneText
)

func TestEncoderBytes(t *testing.T) {
	e := NewEncoder("test")
	e.Uint8(7)
	e.Uint32(0x01020304)
	e.Uint64(0x0102030405060708)
	e.Int64(-2)
	e.Text("é")
	e.Digest(one)
	e.Digests([]Digest{one})
	if string(e.Bytes()) != encoded || e.Sum() != sha256.Sum256([]byte(encoded)) {
		t.Errorf("%q", e.Bytes())
	}
}

func TestDigestsAsText(t *testing.T) {
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // the example in FIPS 180
	var d Digest
	if err := d.UnmarshalText([]byte(strings.ToUpper(abc))); err != nil || d != Of([]byte("abc")) || d.Short() != abc[:12] {
		t.Fatal(d, err)
	}
	for _, bad := range []string{"", abc[1:], abc + "00", strings.Repeat("0", 63) + "g"} {
		err := d.UnmarshalText([]byte(bad))
		if text, _ := d.MarshalText(); err == nil || string(text) != abc {
			t.Errorf("%q gives %v, %v", bad, d, err)
		}
	}
}

func TestDifferences(t *testing.T) {
	for layer, s := range map[Layer]Set{Source: {Source: one}, Recipe: {Recipe: one}, Layout: {Layout: one}, Field: {Field: one}, World: {World: one}} {
		if got := s.Differences(Set{}); !slices.Equal(got, []Layer{layer}) {
			t.Errorf("%s differs, not %v", layer, got)
		}
	}
	if got := (Set{one, one, one, one, one}).Differences(Set{}); !slices.Equal(got, []Layer{Source, Recipe, Layout, Field, World}) {
		t.Error(got)
	}
}
