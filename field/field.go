package field

import (
	"fmt"
	"slices"
	"unsafe"
)

// Kind says what a field's values mean, and so how they are stored.
type Kind uint8

// The kinds. Their numbers appear in the plugin protocol and never change.
const (
	KindHeight    Kind = 1 // int32 millimetres, within ±MaxHeight
	KindMask      Kind = 2 // uint16, 0 to MaskOne
	KindLabel     Kind = 3 // int32 identifiers
	KindCount     Kind = 4 // int32 counts
	KindDirection Kind = 5 // uint8: one of the compass bits, or 0 at an outlet
	KindRecords   Kind = 6 // an encoded Table, with no grid
)

const (
	// MaxHeight is the bound, 1,000 km, at which stages saturate heights. It leaves
	// room to add two of them in 32 bits.
	MaxHeight = 1_000_000_000
	// MaskOne is a mask's full strength: a power of two, so that applying it is a shift.
	MaskOne = 1 << 15
)

// The values of a direction field.
const (
	East uint8 = 1 << iota
	SouthEast
	South
	SouthWest
	West
	NorthWest
	North
	NorthEast
)

var kindNames = []string{"", "height", "mask", "label", "count", "direction", "records"}

// Valid reports whether k is one of the kinds above.
func (k Kind) Valid() bool { return k >= KindHeight && k <= KindRecords }

func (k Kind) String() string {
	if !k.Valid() {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return kindNames[k]
}

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames, string(text))
	if i < 1 {
		return fmt.Errorf("unknown field kind %q", text)
	}
	*k = Kind(i)
	return nil
}

// Size is the number of bytes in one sample, or 0 for records.
func (k Kind) Size() int {
	switch k {
	case KindHeight, KindLabel, KindCount:
		return 4
	case KindMask:
		return 2
	case KindDirection:
		return 1
	default:
		return 0
	}
}

// Field is the untyped form in which any output of a stage travels. Data is
// little-endian, in rows. Nobody may change it once its stage has returned.
type Field struct {
	Kind Kind
	Grid Grid
	Data []byte
}

// Element is the type of a sample.
type Element interface{ int32 | uint16 | uint8 }

// Raster is a typed view of a field's samples.
type Raster[T Element] struct {
	Grid
	Values []T
}

// Row returns one row of samples, without copying.
func (r Raster[T]) Row(row int) []T { return r.Values[row*r.Cols : (row+1)*r.Cols] }

// The raster of each kind. A stage names its inputs and outputs with these types.
type (
	// Height holds millimetres.
	Height struct{ Raster[int32] }
	// Mask holds strengths from 0 to MaskOne.
	Mask struct{ Raster[uint16] }
	// Label holds identifiers.
	Label struct{ Raster[int32] }
	// Count holds counts.
	Count struct{ Raster[int32] }
	// Direction holds compass bits.
	Direction struct{ Raster[uint8] }
)

// View returns a field's samples without copying. T must have the size of the field's kind.
func View[T Element](f Field) Raster[T] { return Raster[T]{Grid: f.Grid, Values: Samples[T](f.Data)} }

// Samples reinterprets little-endian bytes, which must be aligned for T.
func Samples[T Element](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// Bytes reinterprets samples as little-endian bytes.
func Bytes[T Element](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}
