package dem

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// No ground on Earth lies outside these, in metres. A file with no header that does is not an .hgt.
const lowestHGT, highestHGT = -12000, 9000

// raw reads the formats with no header: SRTM's big-endian metres, R16's codes and R32's floats.
func (r *reader) raw(ctx context.Context, data []byte) (field.Raster[int32], error) {
	t := map[string]sampleType{"hgt": {'i', 2}, "r16": {'u', 2}, "r32": {'f', 4}}[r.Format]
	out, err := r.headerless(len(data), t.bytes)
	if err != nil {
		return out, err
	}
	order, other, otherName := binary.ByteOrder(binary.LittleEndian), binary.ByteOrder(binary.BigEndian), "big"
	if r.ByteOrder == "big" || r.Format == "hgt" && r.ByteOrder != "little" {
		order, other, otherName = other, order, "little"
	}
	s, err := r.scaleOf(t, stated{codes: r.Format == "r16"})
	if err != nil {
		return out, err
	}
	hint := ""
	if r.Format == "hgt" {
		s.voids = slices.DeleteFunc(s.voids, func(n number) bool { return n == whole(-32767) && r.NoData == "" })
		r.place = hgtPlace(r.Latitude, r.place.name, out.Rows)
	} else if !given(r.ByteOrder) && looksSwapped(t, data, order, other) {
		r.guessed.ByteOrder, hint = otherName, fmt.Sprintf("; the file is far smoother with byte_order = %q", otherName)
		r.env.Warnf("the bytes may be in the wrong order%s", hint)
	}
	err = r.env.Parallel(ctx, out.Rows, func(_, row int) error {
		heights := out.Row(row)
		if err := s.row(heights, data[t.bytes*row*out.Cols:], t.bytes, order, row, 0); err != nil {
			return fmt.Errorf("%w%s", err, hint)
		}
		for col, h := range heights {
			if r.guessed.Format == "hgt" && h != void && (h < 1000*lowestHGT || h > 1000*highestHGT) {
				return fmt.Errorf(`the file has no header and, read as .hgt, a height of %d m at row %d, column %d; if it is R16 set format = "r16" and range, if floats set format = "r32", or set format = "hgt" if that height is true`, h/1000, row, col)
			}
		}
		return nil
	})
	r.noteFractions(s, out.Values)
	return out, err
}

// looksSwapped judges by the middle of a file. In the wrong order, codes jump about and floats are often minute.
func looksSwapped(t sampleType, data []byte, order, other binary.ByteOrder) bool {
	const samples, minute = 1 << 16, -40
	n := len(data) / t.bytes
	oddness := func(order binary.ByteOrder) (sum int64) {
		for i := max(1, (n-samples)/2); i < min(n, (n+samples)/2); i++ {
			word := t.load(data[i*t.bytes:], order)
			if t.kind == 'u' {
				step := int64(word>>8) - int64(t.load(data[(i-1)*t.bytes:], order)>>8)
				sum += max(step, -step)
			} else if t.number(word).exponent+23 < minute {
				sum++
			}
		}
		return sum
	}
	// The margin spares round codes, whose low bytes never change, and a few true minute floats.
	margin := int64(min(n, samples))
	if t.kind == 'u' {
		return oddness(order) > 8*(oddness(other)+margin)
	}
	return oddness(order) > 8*oddness(other)+margin/16
}

// headerless works out the grid of a file of bare samples.
func (r *reader) headerless(bytes, each int) (field.Raster[int32], error) {
	takes := func(size [2]int) int64 { return int64(each) * int64(size[0]) * int64(size[1]) }
	side := int(new(big.Int).Sqrt(big.NewInt(int64(bytes / each))).Int64())
	size := r.Size
	switch {
	case takes(size) == int64(bytes):
	case size != [2]int{}:
		return field.Raster[int32]{}, fmt.Errorf("size is %d × %d, which takes %d bytes, but the file has %d; correct size", size[0], size[1], takes(size), bytes)
	case takes(r.Expected) == int64(bytes):
		size = r.Expected
	case takes([2]int{side, side}) == int64(bytes):
		size = [2]int{side, side}
	default:
		return field.Raster[int32]{}, fmt.Errorf(`the file has no known header, and its %d bytes are not a square of %d-bit samples; it may be cut short, or else set size = [columns, rows], and format if it is not %q`, bytes, 8*each, r.Format)
	}
	if err := checkSize(int64(size[0]), int64(size[1])); err != nil {
		return field.Raster[int32]{}, err
	}
	r.guessed.Size = size
	return newRaster(size[0], size[1]), nil
}
