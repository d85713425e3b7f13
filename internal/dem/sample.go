package dem

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// sampleType is how a binary file stores a number.
type sampleType struct {
	kind  byte // 'u', 'i' or 'f'
	bytes int
}

func (t sampleType) valid() bool {
	return t.bytes == 2 || t.bytes == 4 || t.bytes == 8 || t.bytes == 1 && t.kind != 'f'
}

func (t sampleType) load(b []byte, order binary.ByteOrder) uint64 {
	switch t.bytes {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(order.Uint16(b))
	case 4:
		return uint64(order.Uint32(b))
	}
	return order.Uint64(b)
}

// number is ±mantissa × 2^exponent, with an odd mantissa or all zero, so that equal values are ==.
type number struct {
	mantissa uint64
	exponent int
	negative bool
}

// notFinite is the exponent of a NaN or an infinity.
const notFinite = 1 << 20

func (t sampleType) number(word uint64) number {
	width := 8 * t.bytes
	n := number{mantissa: word, negative: t.kind != 'u' && word>>(width-1) != 0}
	if t.kind == 'f' {
		fraction := [...]int{2: 10, 4: 23, 8: 52}[t.bytes]
		top := 1<<(width-1-fraction) - 1
		exponent := int(word>>fraction) & top
		if exponent == top {
			return number{mantissa: 1, exponent: notFinite}
		}
		n.mantissa = word&(1<<fraction-1) | uint64(min(exponent, 1))<<fraction
		n.exponent = max(exponent, 1) - top/2 - fraction
	} else if n.negative {
		n.mantissa = -word << (64 - width) >> (64 - width)
	}
	if n.mantissa == 0 {
		return number{}
	}
	zeros := bits.TrailingZeros64(n.mantissa)
	return number{n.mantissa >> zeros, n.exponent + zeros, n.negative}
}

func whole(v int64) number { return sampleType{'i', 8}.number(uint64(v)) }

// huge is true from 2⁴⁰ on, which covers every spelling of ±3.4e38.
func (n number) huge() bool { return bits.Len64(n.mantissa)+n.exponent > 40 }

// times returns n × num / den, rounded once with halves away from zero, or ±hugeMM if that is
// nearer zero. n is not huge, and num is below 2⁶³.
func (n number) times(num, den uint64) int64 {
	// Twice the result is floored, which keeps just the bit that decides the rounding.
	shift := n.exponent + 1
	hi, lo := bits.Mul64(n.mantissa<<max(shift, 0), num)
	if shift <= -64 {
		hi, lo = 0, hi>>(-shift-64)
	} else if shift < 0 {
		hi, lo = hi>>-shift, lo>>-shift|hi<<(64+shift)
	}
	twice := uint64(2 * hugeMM)
	if hi < den {
		quotient, _ := bits.Div64(hi, lo, den)
		twice = min(twice, quotient)
	}
	if n.negative {
		return -int64((twice + 1) / 2)
	}
	return int64((twice + 1) / 2)
}

// stated is what a file says of its own values.
type stated struct {
	codes        bool // the format has no scale
	picture      bool // nothing places it on the globe, so unsigned values may well be codes
	units        string
	noData       string
	gain, offset *big.Rat
}

// scale turns samples into millimetres: base + value × num / den.
type scale struct {
	sampleType
	num, den uint64
	base     int64
	voids    []number
}

// millimetresIn returns the length of a unit as a fraction.
func millimetresIn(unit string) (num, den int64) {
	switch unit {
	case "feet":
		return 1524, 5
	case "us_feet":
		return 1200_000, 3937
	case "decimetres":
		return 100, 1
	case "centimetres":
		return 10, 1
	case "millimetres":
		return 1, 1
	}
	return 1000, 1
}

func (r *reader) scaleOf(t sampleType, file stated) (*scale, error) {
	s := &scale{sampleType: t, den: 1}
	if text := cmp.Or(r.NoData, strings.TrimSpace(file.noData)); text != "" {
		if _, ok := millimetres([]byte(text)); ok {
			double, single := nearestFloats(text)
			if s.voids = append(s.voids, double); t.kind == 'f' {
				s.voids = append(s.voids, single)
			}
		}
	}
	span := r.Range
	switch {
	case r.Mask:
		span[1] = fixed.Length(fixed.One)
	case r.ranged() && t.kind == 'i':
		return nil, errors.New("range is for unsigned codes and for floats from 0 to 1, and this file holds signed integers; remove range, or change it to rescale")
	case r.ranged() || given(r.Units):
	case file.codes:
		span[1] = guessedRelief
		r.guessed.Range = span
		r.env.Warnf("PNG and R16 files carry no scale, so this one is taken to span 0 to %v; set range = [lowest, highest] to the heights of the codes 0 and %d", span[1], 1<<(8*t.bytes)-1)
	case file.picture && t.kind == 'u' && file.gain == nil:
		r.guessed.Units = "metres"
		r.env.Warnf(`the file's unsigned values are taken for metres; set units = "metres" if they are, or range = [lowest, highest] if they are codes`)
	}
	if t.bytes == 1 && !r.Mask {
		r.env.Warnf("the file has 8 bits a sample or fewer, and so few levels make terraces; save it with 16 bits, or smooth it with macro/blur@1")
	}
	if t.kind == 'f' {
		s.voids = append(s.voids, whole(-9999), whole(-32768), whole(-999999))
	}
	if span != [2]fixed.Length{} {
		if s.base, s.num = int64(span[0]), uint64(span[1]-span[0]); t.kind == 'u' {
			s.den = 1<<(8*t.bytes) - 1
		}
		return s, nil
	}
	if given(r.Units) {
		file.units = r.Units
	}
	num, den := millimetresIn(file.units)
	s.num, s.den = uint64(num), uint64(den)
	if file.offset != nil {
		var ok bool
		if s.base, ok = fixed.Round(product(file.offset, num, den), 1); !ok || s.base < -hugeMM || s.base > hugeMM {
			return nil, errors.New("the file's offset is no height; correct it, as with gdal_translate -a_offset")
		}
	}
	switch {
	case file.gain != nil:
		// A gain is a float spelt in decimal; twelve places of a millimetre drop only its noise.
		const places = 1e12
		gain, ok := fixed.Round(product(file.gain, num, den), places)
		if !ok || gain <= 0 {
			return nil, errors.New("the file's scale is negative or extreme; apply it, as with gdal_translate -unscale -ot Float32")
		}
		s.num, s.den = uint64(gain), places
	case num/den > 100 && !file.codes && (t.kind != 'u' || !file.picture):
		// In metres or feet these are no heights on Earth, whatever the file declares.
		s.voids = append(s.voids, whole(-9999), whole(-32767), whole(-999999), whole(32767), whole(65535))
	}
	if t.kind == 'i' && (t.bytes == 2 || num/den > 100) {
		s.voids = append(s.voids, whole(-32768), whole(-1<<31))
	}
	return s, nil
}

// guessedRelief is the span of a file that has no scale.
const guessedRelief = 1000 * fixed.Metre

func (s *scale) height(word uint64) (int32, error) {
	n := s.number(word)
	if n.huge() || slices.Contains(s.voids, n) {
		return void, nil
	}
	return bounded(s.base + n.times(s.num, s.den))
}

// ofDecimal scales a word of text, whose value in thousandths is known already.
func (s *scale) ofDecimal(word []byte, thousandths int64) int64 {
	exact := decimal(string(word))
	if exact == nil || max(thousandths, -thousandths) == hugeMM {
		exact = big.NewRat(thousandths, 1000)
	}
	mm, _ := fixed.Round(product(exact, int64(s.num), int64(s.den)), 1) // at most 10¹⁸
	return mm
}

// row converts samples that lie stride bytes apart, but for those that are voids already. The row and column are for messages.
func (s *scale) row(out []int32, data []byte, stride int, order binary.ByteOrder, row, col int) (err error) {
	for i := range out {
		if out[i] == void {
			continue
		}
		if out[i], err = s.height(s.load(data[i*stride:], order)); err != nil {
			return atSample(err, row, col+i)
		}
	}
	return nil
}

func bounded(mm int64) (int32, error) {
	if max(mm, -mm) > field.MaxHeight {
		return 0, errors.New("is too large; check format, units and range, or if it marks a void set nodata to it")
	}
	return int32(mm), nil
}

func atSample(err error, row, col int) error {
	return fmt.Errorf("the value at row %d, column %d %w", row, col, err)
}

// noteFractions warns of floats that look like a share of some range rather than like metres.
func (r *reader) noteFractions(s *scale, heights []int32) {
	outside := func(h int32) bool { return h != void && (h < 0 || h > 1000) }
	if s.kind == 'f' && s.num == 1000*s.den && !r.ranged() && !given(r.Units) && !r.Mask && !slices.ContainsFunc(heights, outside) {
		r.guessed.Range[1] = guessedRelief
		r.env.Warnf(`every value lies between 0 and 1, and is taken for metres; set range = [lowest, highest] to the heights of 0 and 1, or units = "metres"`)
	}
}

func product(x *big.Rat, num, den int64) *big.Rat { return new(big.Rat).Mul(x, big.NewRat(num, den)) }
