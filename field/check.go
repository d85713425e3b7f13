package field

import "fmt"

// Check returns the first way in which the field's bytes are not valid for its kind and grid, or nil.
func (f Field) Check() error {
	if f.Kind == KindRecords {
		_, err := ParseTable(f.Data)
		return err
	}
	// Dividing, since a product of the sides could overflow.
	size, cols := f.Kind.Size(), f.Grid.Cols
	if size == 0 || cols < 1 || f.Grid.Rows < 1 ||
		len(f.Data)%size != 0 || len(f.Data)/size%cols != 0 || len(f.Data)/size/cols != f.Grid.Rows {
		return fmt.Errorf("%d bytes are not a %v field of %v", len(f.Data), f.Kind, f.Grid)
	}
	switch f.Kind {
	case KindHeight:
		for i, v := range Samples[int32](f.Data) {
			if v < -MaxHeight || v > MaxHeight {
				return f.invalidAt(i, int64(v))
			}
		}
	case KindMask:
		for i, v := range Samples[uint16](f.Data) {
			if v > MaskOne {
				return f.invalidAt(i, int64(v))
			}
		}
	case KindDirection:
		for i, v := range f.Data {
			if v&(v-1) != 0 {
				return f.invalidAt(i, int64(v))
			}
		}
	default:
	}
	return nil
}

func (f Field) invalidAt(i int, value int64) error {
	return fmt.Errorf("%d, at column %d of row %d, is not a valid %v value", value, i%f.Grid.Cols, i/f.Grid.Cols, f.Kind)
}
