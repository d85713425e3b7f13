package dem

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestSpellingsOfOneASC(t *testing.T) {
	for i, text := range []string{
		strings.ToUpper(groundASC),
		"\uFEFF" + strings.ReplaceAll(groundASC, "\n", "\r\n") + "\r\n\x1A",
		strings.ReplaceAll(groundASC, "\n", "\r"),
		strings.ReplaceAll(groundASC, " ", "\t"),
		string(raw(binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+groundASC)))),
		string(raw(binary.BigEndian, utf16.Encode([]rune(groundASC)))),
		"\n nrows 2\nncols 3\nxllcenter 0\nyllcenter 0\ndx 1\ndy 1\n+1.0 2.\n3E+02 -4.0004\n\n-0 .6e1\n",
		"ncols 3 nrows 2 1,0 2 300,000 -4 0 6",
		"ncols 3 nrows 2 cellsize 0,5 1,000 2,000 300,000 -4,000 0 6,000",
	} {
		if got, warnings, err := decode(t, []byte(text), Options{}); err != nil || !slices.Equal(got.Values, ground) || (warnings != "") != strings.Contains(text, ",") {
			t.Errorf("spelling %d: got %v, %q, %v", i, got.Values, warnings, err)
		}
	}
}

func TestNoData(t *testing.T) {
	for _, c := range []struct {
		declared, sample string
		void             bool
	}{
		{"0", "0", true}, {"0", "-0.000", true}, {"0", "0.0004", false}, {"", "0", false},
		{"999", "999.000000", true}, {"999", "999.001", false}, {"", "999", false},
		{"32767", "32767", true}, {"65535", "6.5535e4", true}, {"-999999", "-999999", true},
		{"", "-9999", true}, {"", "-32768.0", true}, {"0", "-9999", true}, {"-9999", "-9998", false},
		{"nan", "NaN", true}, {"", "-nan", true}, {"", "-1.#IND", true}, {"-inf", "-inf", true}, {"nan", "0", false},
		{"-3.4028234663852886e+38", "-3.402823e+38", true}, {"", "-3.4e38", true}, {"-3.4e38", "-340282346638528859811704183484516925440", true},
		{"3.4028234663852886e+38", "3.4028235e38", true}, {"-1.7976931348623157e+308", "-1.797693e308", true},
		{"-99999.9", "-99999.8984375", true},
	} {
		header := "ncols 2 nrows 2 "
		if c.declared != "" {
			header += "NODATA_value " + c.declared
		}
		got, warnings, err := decode(t, []byte(header+" 5 5 5 "+c.sample), Options{})
		if err != nil || (got.Values[3] == 5000) != c.void || strings.HasPrefix(warnings, "1 of") != c.void {
			t.Errorf("%+v: got %v, %q, %v", c, got.Values, warnings, err)
		}
	}
}

var decimalPattern = regexp.MustCompile(`^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?([0-9]+))?$`)

func checkDecimal(t *testing.T, word string) {
	got, ok := millimetres([]byte(word))
	match := decimalPattern.FindStringSubmatch(word)
	if match != nil && len(match[3]) > 4 {
		return // such an exponent may be refused
	}
	if ok != (match != nil) {
		t.Fatalf("%q: accepted is %v", word, ok)
	}
	if !ok {
		return
	}
	exact, _ := new(big.Rat).SetString(strings.Replace(word, ",", ".", 1))
	// FloatString rounds halves away from zero.
	want, _ := new(big.Int).SetString(exact.Mul(exact, big.NewRat(1000, 1)).FloatString(0), 10)
	if want.CmpAbs(big.NewInt(hugeMM)) > 0 {
		want.SetInt64(int64(want.Sign()) * hugeMM)
	}
	if got != want.Int64() {
		t.Fatalf("%q: got %d, want %d", word, got, want)
	}
}

func TestDecimalsRoundAsExactFractionsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(alphabet string, most int) string {
		word := make([]byte, random.IntN(most+1))
		for i := range word {
			word[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(word)
	}
	for range 10_000 {
		word := draw("+-", 1) + draw("0012345999", 16) + draw(".,", 1) + draw("004599", 25)
		checkDecimal(t, word)
		checkDecimal(t, fmt.Sprint(word, "e", random.IntN(60)-30))
		checkDecimal(t, draw("05+-.,eE_x%", 6))
	}
}

func FuzzDecimal(f *testing.F) {
	for _, word := range []string{"0.063", "-0.0005", "0.00049999999999999999999", "999999999999.9995", "1,5E-3", "0e9999", "1e"} {
		f.Add(word)
	}
	f.Fuzz(checkDecimal)
}
