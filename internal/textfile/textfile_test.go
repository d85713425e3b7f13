package textfile

import "testing"

func TestNormalize(t *testing.T) {
	for saved, want := range map[string]string{
		"": "", "a": "a", "a\r\nb\rc\n": "a\nb\nc\n", "a\n\x1a": "a\n", "\xe9t\xe9": "\xe9t\xe9",
		"\xef\xbb\xbfé": "é", "\xef\xbb\xbf\xef\xbb\xbfa": "a", "\xff\xfe": "",
		"\xff\xfe\xe9\x00\r\x00\n\x00": "é\n", "\xfe\xff\x00\xe9\x00\r\x00\n": "é\n",
		"a\x00b\x00": "ab", "\x00a\x00b": "ab", "\xff\xfe\x3d\xd8\xfb\xdd": "\U0001F5FB", "\xff\xfea\x00b": "a\uFFFD",
	} {
		data := []byte(saved)
		if got := string(Normalize(data)); got != want || string(data) != saved {
			t.Errorf("%q gives %q, want %q and the input unchanged", saved, got, want)
		}
	}
}
