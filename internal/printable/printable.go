// Package printable makes text from the other end of a connection fit for a log and a terminal.
package printable

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const cut = "…"

// Line returns a text as one line of valid UTF-8 that cannot drive a terminal. One of more than maxBytes is
// cut between characters and ends in an ellipsis, within that size. The result never keeps a long text alive.
func Line(text string, maxBytes int) string {
	line := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text[:min(len(text), maxBytes)])
	if len(text) <= maxBytes && len(line) <= maxBytes {
		return strings.Clone(line)
	}
	end := max(min(len(line), maxBytes-len(cut)), 0)
	for end > 0 && end < len(line) && !utf8.RuneStart(line[end]) {
		end--
	}
	return line[:end] + cut
}
