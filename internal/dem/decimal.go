package dem

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// hugeMM stands for any magnitude of 10¹² m or more, such as the -3.4e38 that marks voids.
const hugeMM = 1_000_000_000_000_000

// millimetres reads a decimal number of metres exactly, and rounds it to the nearest
// millimetre with halves away from zero. A comma may stand for the point.
func millimetres(word []byte) (mm int64, ok bool) {
	negative := len(word) > 0 && word[0] == '-'
	if len(word) > 0 && (negative || word[0] == '+') {
		word = word[1:]
	}
	// The value is digits × 10^scale millimetres. Digits past the 17th cannot change the
	// rounding of anything below hugeMM.
	var digits int64
	scale, point, i := 3, false, 0
	for ; i < len(word) && word[i]|0x20 != 'e'; i++ {
		switch c := word[i]; {
		case (c == '.' || c == ',') && !point:
			point = true
			continue
		case c < '0' || c > '9':
			return 0, false
		case digits < 1e16:
			digits = 10*digits + int64(c-'0')
		default:
			scale++
		}
		if ok = true; point {
			scale--
		}
	}
	if i < len(word) {
		exponent, err := strconv.ParseInt(string(word[i+1:]), 10, 16)
		scale, ok = scale+int(exponent), ok && err == nil
	}
	for ; scale > 0 && digits != 0 && digits < hugeMM; scale-- {
		digits *= 10
	}
	for ; scale < -1 && digits != 0; scale++ {
		digits /= 10
	}
	if scale == -1 {
		digits = (digits + 5) / 10
	}
	if mm = min(digits, hugeMM); negative {
		mm = -mm
	}
	return mm, ok
}

// singlePrecision spells the float32 nearest to a decimal, which is the same on every
// platform. Writers spell one NoData value with more or fewer digits in the same file.
func singlePrecision(word string) string {
	nearest, _ := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
	if nearest == 0 {
		return "0" // whatever its sign
	}
	return strconv.FormatFloat(nearest, 'g', -1, 32)
}

// nearestFloats returns the float64 and the float32 nearest to a decimal.
func nearestFloats(word string) (double, single number) {
	word = strings.Replace(word, ",", ".", 1)
	wide, _ := strconv.ParseFloat(word, 64)
	narrow, _ := strconv.ParseFloat(word, 32)
	return sampleType{'f', 8}.number(math.Float64bits(wide)), sampleType{'f', 8}.number(math.Float64bits(narrow))
}

// decimal returns a word's exact value, or nil if it is no number of a sensible length and size.
func decimal(word string) *big.Rat {
	const maxLetters, maxExponent = 100, 99
	_, exponent, _ := strings.Cut(strings.ToLower(word), "e")
	power, _ := strconv.Atoi(exponent)
	if _, ok := millimetres([]byte(word)); !ok || len(word) > maxLetters || max(power, -power) > maxExponent {
		return nil
	}
	value, _ := new(big.Rat).SetString(strings.Replace(word, ",", ".", 1))
	return value
}
