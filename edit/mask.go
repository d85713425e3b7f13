package edit

import (
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// MaxMaskSide bounds the columns and the rows of a mask.
const MaxMaskSide = 4097

// Mask is a picture that stamps press into the ground.
type Mask struct {
	raster field.Raster[uint16]
	sum    digest.Digest
}

// NewMask keeps cols × rows values, in rows. Nobody may change them afterwards.
func NewMask(cols, rows int, values []uint16) (*Mask, error) {
	if min(cols, rows) < 1 || max(cols, rows) > MaxMaskSide {
		return nil, fmt.Errorf("the mask is %d × %d; make each side 1 to %d", cols, rows, MaxMaskSide)
	}
	if len(values) != cols*rows {
		return nil, fmt.Errorf("the mask has %d values, where %d × %d takes %d", len(values), cols, rows, cols*rows)
	}
	e := digest.NewEncoder("mask")
	e.Count(cols)
	e.Count(rows)
	e.Digest(digest.Of(field.Bytes(values)))
	return &Mask{field.Raster[uint16]{Grid: field.Grid{Cols: cols, Rows: rows, Spacing: 1}, Values: values}, e.Sum()}, nil
}

// Digest names the mask.
func (m *Mask) Digest() digest.Digest { return m.sum }

// Raster gives its size and values, which the caller must not change.
func (m *Mask) Raster() field.Raster[uint16] { return m.raster }

// maskFull is what at gives for a value of 65535.
const maskFull = 65535 << 8

// at interpolates the mask, u of the way across width and v of the way down length.
func (m *Mask) at(u, width, v, length int64) int64 {
	r := &m.raster
	x, z := u*int64(r.Cols-1)<<weightBits/width, v*int64(r.Rows-1)<<weightBits/length
	col, row := int(x>>weightBits), int(z>>weightBits)
	x, z = x%fullWeight, z%fullWeight
	across := func(row []uint16) int64 {
		return int64(row[col])*(fullWeight-x) + int64(row[min(col+1, r.Cols-1)])*x
	}
	return fixed.RoundShift(across(r.Row(row))*(fullWeight-z)+across(r.Row(min(row+1, r.Rows-1)))*z, 2*weightBits-8)
}
