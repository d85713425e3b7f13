package export

import (
	"encoding/binary"
	"io"
	"math"
)

// writeEXR writes one channel of 32-bit floats as uncompressed scan lines, which every reader takes.
func writeEXR(w io.Writer, cols, rows int, channel string, bits func(col, row int) uint32) error {
	le := binary.LittleEndian
	words := func(values ...uint32) string {
		data, _ := binary.Append(nil, le, values)
		return string(data)
	}
	const float, version = 2, 2
	one, window := words(math.Float32bits(1)), words(0, 0, uint32(cols-1), uint32(rows-1))
	head := []byte("\x76\x2f\x31\x01" + words(version))
	for _, a := range [][3]string{
		{"channels", "chlist", channel + "\x00" + words(float, 0, 1, 1) + "\x00"},
		{"compression", "compression", "\x00"},
		{"dataWindow", "box2i", window},
		{"displayWindow", "box2i", window},
		{"lineOrder", "lineOrder", "\x00"},
		{"pixelAspectRatio", "float", one},
		{"screenWindowCenter", "v2f", words(0, 0)},
		{"screenWindowWidth", "float", one},
	} {
		head = append(head, a[0]+"\x00"+a[1]+"\x00"+words(uint32(len(a[2])))+a[2]...)
	}
	head = append(head, 0)
	line := make([]byte, 8+4*cols)
	first := uint64(len(head) + 8*rows)
	for row := range uint64(rows) {
		head = le.AppendUint64(head, first+row*uint64(len(line)))
	}
	_, err := w.Write(head)
	for row := 0; row < rows && err == nil; row++ {
		le.PutUint32(line, uint32(row))
		le.PutUint32(line[4:], uint32(4*cols))
		for col := range cols {
			le.PutUint32(line[8+4*col:], bits(col, row))
		}
		_, err = w.Write(line)
	}
	return err
}
