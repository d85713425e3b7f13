package server

import (
	"crypto/ed25519"
	"testing"
	"unicode/utf8"
)

func FuzzToken(f *testing.F) {
	keys := newTokens(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	issued := keys.mint(grant{Match: "m", Generation: 1, Player: "ann", Expires: 2})
	f.Add(issued)
	f.Add(issued + ".")
	f.Add(tokenPrefix + issued)
	f.Fuzz(func(t *testing.T, text string) {
		if _, ok := keys.read(text); ok != (text == issued) {
			t.Errorf("%q is accepted: %v", text, ok)
		}
		want := grant{Match: text, Player: text}
		if got, ok := keys.read(keys.mint(want)); utf8.ValidString(text) && (!ok || got != want) {
			t.Errorf("%+v became %+v", want, got)
		}
	})
}
