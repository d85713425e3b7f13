package dem

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/big"

	"github.com/pcgd/pcgd/field"
)

// No ground on Earth lies outside these, in metres. A file with no header that does is not an .hgt.
const lowestHGT, highestHGT = -12000, 9000

// hgt reads SRTM's big-endian metres.
func (r *reader) hgt(ctx context.Context, data []byte) (field.Raster[int32], error) {
	out, err := r.headerless(len(data))
	if err != nil {
		return out, err
	}
	return out, r.env.Parallel(ctx, out.Rows, func(_, row int) error {
		heights := out.Row(row)
		for col := range heights {
			metres := int32(int16(binary.BigEndian.Uint16(data[2*(row*out.Cols+col):])))
			switch {
			case metres == -32768 || metres == -9999 || metres == 32767:
				heights[col] = void
			case r.Format == "auto" && (metres < lowestHGT || metres > highestHGT):
				return fmt.Errorf(`the file has no header and, read as .hgt, a height of %d m at row %d, column %d; if it is R16 set format = "r16" and range, or set format = "hgt" if that height is true`, metres, row, col)
			default:
				heights[col] = metres * 1000
			}
		}
		return nil
	})
}

// r16 reads little-endian codes.
func (r *reader) r16(ctx context.Context, data []byte) (field.Raster[int32], error) {
	out, err := r.headerless(len(data))
	if err != nil {
		return out, err
	}
	scale, err := r.scale()
	if err != nil {
		return out, err
	}
	return out, r.env.Parallel(ctx, out.Rows, func(_, row int) error {
		heights := out.Row(row)
		for col := range heights {
			heights[col] = scale[binary.LittleEndian.Uint16(data[2*(row*out.Cols+col):])]
		}
		return nil
	})
}

// headerless works out the grid of a file of 16-bit samples.
func (r *reader) headerless(bytes int) (field.Raster[int32], error) {
	fits := func(size [2]int) bool { return 2*int64(size[0])*int64(size[1]) == int64(bytes) }
	side := int(new(big.Int).Sqrt(big.NewInt(int64(bytes / 2))).Int64())
	size := r.Size
	switch {
	case fits(size):
	case size != [2]int{}:
		return field.Raster[int32]{}, fmt.Errorf("size is %d × %d, which takes %d bytes, but the file has %d; correct size", size[0], size[1], 2*int64(size[0])*int64(size[1]), bytes)
	case fits(r.Expected):
		size = r.Expected
	case fits([2]int{side, side}):
		size = [2]int{side, side}
	default:
		return field.Raster[int32]{}, fmt.Errorf("the file has no known header, and its %d bytes are not a square of 16-bit samples; it may be cut short, or else set size = [columns, rows]", bytes)
	}
	if err := checkSize(int64(size[0]), int64(size[1])); err != nil {
		return field.Raster[int32]{}, err
	}
	return newRaster(size[0], size[1]), nil
}
