package lock

import (
	"encoding/json"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	baselineSuffix   = ".baseline.json"
	maxBaselineBytes = 4 * stagegraph.MaxPlanBytes
)

// Baseline is what a frozen recipe looked like, for people to compare a candidate with. No verdict
// depends on it.
type Baseline struct {
	Format  int            `json:"format"`
	Version int            `json:"version"`
	Source  digest.Digest  `json:"source"`
	Seeds   []BaselineSeed `json:"seeds"`
	Plan    []byte         `json:"plan"`
	// Changes is how a candidate differs from it, once Against has been called.
	Changes []string `json:"-"`
}

// BaselineSeed is how one seed fared in the gate.
type BaselineSeed struct {
	Seed     uint64             `json:"seed,string"`
	Measures map[string]float64 `json:"measures,omitempty"`
	Picture  []byte             `json:"picture,omitempty"` // a small JPEG
}

// BaselinePath returns where the baseline of a recipe's file is.
func BaselinePath(recipe string) string { return beside(recipe, baselineSuffix) }

// Baseline returns the one beside a recipe's file, or nil if it is missing, damaged or not this lock's.
func (l *Lock) Baseline(recipe string) *Baseline {
	text, err := files.Read(BaselinePath(recipe), maxBaselineBytes)
	b := &Baseline{}
	if err != nil || json.Unmarshal(text, b) != nil || b.Format != Format || b.Source != l.Source {
		return nil
	}
	return b
}

// Against returns what the gate's page shows beside a candidate, or nil if its file has no lock that can be read.
func Against(recipe string, candidate *stagegraph.Plan) *Baseline {
	l, _ := Read(recipe)
	if l == nil {
		return nil
	}
	b := l.Baseline(recipe)
	if b == nil {
		b = &Baseline{Version: l.Version, Source: l.Source}
	}
	b.Changes = l.Changes(candidate, b)
	return b
}
