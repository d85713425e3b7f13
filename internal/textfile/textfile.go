// Package textfile undoes the ways in which editors save the same text.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// Normalize returns text as UTF-8 with no byte-order mark, and with LF ending each line.
// UTF-16 is known by its mark or, without one, by the zero beside its first letter.
// Bytes that are not valid UTF-8 are left as they are. It may return data itself.
func Normalize(data []byte) []byte {
	if len(data) >= 2 {
		little := data[0] == 0xFF && data[1] == 0xFE || data[0] != 0 && data[1] == 0
		big := data[0] == 0xFE && data[1] == 0xFF || data[0] == 0 && data[1] != 0
		if little || big {
			// The decoder replaces what it cannot read, and never fails.
			data, _ = unicode.UTF16(unicode.Endianness(little), unicode.IgnoreBOM).NewDecoder().Bytes(data)
		}
	}
	data = bytes.TrimLeft(data, "\uFEFF")
	data = bytes.TrimSuffix(data, []byte{0x1A}) // the end-of-file mark of DOS
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data
}
