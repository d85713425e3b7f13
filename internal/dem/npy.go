package dem

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/pcgd/pcgd/field"
)

const npyMagic = "\x93NUMPY"

var (
	npyType    = regexp.MustCompile(`['"]descr['"]\s*:\s*['"]([<>|=])([uifb])([1248])['"]`)
	npyShape   = regexp.MustCompile(`['"]shape['"]\s*:\s*\(\s*(?:1\s*,\s*)??(\d+)L?\s*,\s*(\d+)L?\s*(?:,\s*1\s*)??,?\s*\)`)
	npyFortran = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*True`)
)

// npy reads a NumPy array whose first index is the row.
func (r *reader) npy(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	if len(data) < 12 || !bytes.HasPrefix(data, []byte(npyMagic)) {
		return none, errors.New("the file is not a whole .npy; save it with numpy.save")
	}
	length := sampleType{'u', 2}
	if data[6] > 1 {
		length.bytes = 4
	}
	header, ok := section(data, uint64(8+length.bytes), length.load(data[8:], binary.LittleEndian))
	if !ok {
		return none, errors.New("the .npy is cut short within its header")
	}
	kind, shape := npyType.FindSubmatch(header), npyShape.FindSubmatch(header)
	if kind == nil || shape == nil || !(sampleType{kind[2][0], int(kind[3][0] - '0')}).valid() {
		return none, fmt.Errorf("the .npy holds %.100q; save a two-dimensional array of integers or floats", bytes.TrimSpace(header))
	}
	t, order := sampleType{kind[2][0], int(kind[3][0] - '0')}, binary.ByteOrder(binary.LittleEndian)
	if t.kind == 'b' {
		t.kind = 'i'
	}
	if kind[1][0] == '>' {
		order = binary.BigEndian
	}
	rows, _ := strconv.ParseInt(string(shape[1]), 10, 64) // it saturates
	cols, _ := strconv.ParseInt(string(shape[2]), 10, 64)
	if err := checkSize(cols, rows); err != nil {
		return none, err
	}
	samples := data[8+length.bytes+len(header):]
	if cols*rows*int64(t.bytes) > int64(len(samples)) {
		return none, cannotHold(cols, rows, len(data))
	}
	s, err := r.scaleOf(t, stated{picture: true})
	if err != nil {
		return none, err
	}
	out := newRaster(int(cols), int(rows))
	across, down := t.bytes, t.bytes*out.Cols
	if npyFortran.Match(header) {
		across, down = t.bytes*out.Rows, t.bytes
	}
	err = r.env.Parallel(ctx, out.Rows, func(_, row int) error {
		return s.row(out.Row(row), samples[row*down:], across, order, row, 0)
	})
	r.noteFractions(s, out.Values)
	for _, h := range out.Values {
		if t.kind == 'i' && h > 1000*highestHGT && !given(r.Units) && !r.Mask {
			r.guessed.Units = "millimetres"
			r.env.Warnf(`the array's values are taken for metres, and pass %d; if pcgd export wrote it, set units = "millimetres"`, highestHGT)
			break
		}
	}
	return out, err
}
