package suggest

import (
	"slices"
	"strings"
	"testing"
)

func TestRemedy(t *testing.T) {
	for _, c := range [][3]string{
		{"octavs", "gain octaves", `; did you mean "octaves"?`},
		{"GAIN", "gain octaves", `; did you mean "gain"?`},
		{"cat", "hat bat", `; did you mean "bat"?`}, // a tie goes to the first in the alphabet
		{"wavelength", "octaves gain gain", "; use one of: gain, octaves"},
		{"wavelength", "m l k j i h g f e d c b a", "; use one of: a, b, c, d, e, f, g, h, i, j, k, l, …"},
		{"a", "", ""},
		{"a", strings.Repeat("b ", MaxKnown+1), ""},
	} {
		known := strings.Fields(c[1])
		if got := Remedy(c[0], known); got != c[2] || !slices.Equal(known, strings.Fields(c[1])) {
			t.Errorf("%s gives %q, want %q and the list unchanged", c[0], got, c[2])
		}
	}
}
