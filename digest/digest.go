// Package digest holds the canonical encoder and the layered SHA-256 digests that
// identify a world. docs/determinism.md gives the exact bytes of each.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Generation numbers the numeric rules and the encodings. It is part of every tag.
const Generation = 1

// Digest is a SHA-256 sum. As text it is lower-case hex.
type Digest [sha256.Size]byte

// Of returns the digest of exactly these bytes.
func Of(data []byte) Digest { return sha256.Sum256(data) }

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// Short is the first 12 hex digits, for messages.
func (d Digest) Short() string { return d.String()[:12] }

// MarshalText returns the digest in hex.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads 64 hex digits, in either case.
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != 2*len(d) {
		return fmt.Errorf("a digest has %d hex digits, not %d", 2*len(d), len(text))
	}
	var read Digest
	if _, err := hex.Decode(read[:], text); err != nil {
		return fmt.Errorf("%q is not a digest: %w", text, err)
	}
	*d = read
	return nil
}

// Layer names one of a world's digests.
type Layer string

// The layers, from a world's inputs to its content.
const (
	Source Layer = "source"
	Recipe Layer = "recipe"
	Layout Layer = "layout"
	Field  Layer = "field"
	World  Layer = "world"
)

// Set holds a world's digest in every layer.
type Set struct {
	Source Digest `json:"source"`
	Recipe Digest `json:"recipe"`
	Layout Digest `json:"layout"`
	Field  Digest `json:"field"`
	World  Digest `json:"world"`
}

// Differences lists the layers in which two sets differ, from inputs to content.
func (s Set) Differences(t Set) []Layer {
	var layers []Layer
	for _, l := range []struct {
		name Layer
		a, b Digest
	}{
		{Source, s.Source, t.Source}, {Recipe, s.Recipe, t.Recipe}, {Layout, s.Layout, t.Layout},
		{Field, s.Field, t.Field}, {World, s.World, t.World},
	} {
		if l.a != l.b {
			layers = append(layers, l.name)
		}
	}
	return layers
}

// Seal returns the world digest of a set's other layers, and the roots of the world's other outputs.
func (s Set) Seal(roots []Digest) Digest {
	e := NewEncoder("world")
	for _, d := range []Digest{s.Source, s.Recipe, s.Layout, s.Field} {
		e.Digest(d)
	}
	e.Digests(roots)
	return e.Sum()
}
