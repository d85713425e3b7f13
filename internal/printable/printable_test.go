package printable

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "zoë 名": "zoë 名", "a\nb\x1b[2J": "a b [2J", "a\u202eb": "a\ufffdb", "a\xff": "a\ufffd",
		"0123456789": "0123456789", "0123456789a": "0123456…", "éééééé": "ééé…",
	} {
		if got := Line(text, 10); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestAnyLineIsShortValidAndSettled(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.String().Draw(rt, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(rt, "bytes"))
		limit := rapid.IntRange(len(cut), 40).Draw(rt, "limit")
		got := Line(text, limit)
		if len(got) > limit || !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || Line(got, limit) != got {
			rt.Fatalf("got %q", got)
		}
	})
}
