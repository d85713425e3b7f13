package export

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// maxExactFloat is the end of the run of integers that a float32 holds.
const maxExactFloat = 1 << 24

// measured is a raster for formats that hold real quantities: metres, masks from 0 to 1, or whole numbers.
type measured struct {
	field.Field
	unit int64 // the field's integer for one
	at   func(col, row int) int32
}

func measure(f field.Field) measured {
	m, cols := measured{Field: f, unit: 1}, f.Grid.Cols
	switch f.Kind {
	case field.KindMask:
		values := field.Samples[uint16](f.Data)
		m.unit, m.at = field.MaskOne, func(col, row int) int32 { return int32(values[row*cols+col]) }
	case field.KindDirection:
		m.at = func(col, row int) int32 { return int32(f.Data[row*cols+col]) }
	default:
		values := field.Samples[int32](f.Data)
		if m.at = func(col, row int) int32 { return values[row*cols+col] }; f.Kind == field.KindHeight {
			m.unit = 1000
		}
	}
	return m
}

func (m measured) whole() bool { return m.unit == 1 }

func (m measured) float(v int32) float32 { return float32(float64(v) / float64(m.unit)) }

// checkFloats refuses labels and counts that a float would turn into others.
func (m measured) checkFloats(name string) error {
	if m.whole() && m.Kind.Size() == 4 && slices.ContainsFunc(field.Samples[int32](m.Data), func(v int32) bool { return v > maxExactFloat || v < -maxExactFloat }) {
		return fmt.Errorf("output %q has whole numbers beyond %d, which an EXR's floats would change; use --format geotiff or npy", name, maxExactFloat)
	}
	return nil
}
