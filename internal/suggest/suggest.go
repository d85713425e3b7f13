// Package suggest finds what a mistyped name was meant to be, the same way on every run.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

const (
	maxNameBytes = 128 // longer names are not typing slips, and are slow to compare
	maxListed    = 12
	maxCompared  = 250_000 // pairs of letters in one search
	// MaxKnown is the most names that are searched or listed.
	MaxKnown = 2000
)

// Remedy returns the end of an error about an unknown name: the nearest known name
// if one is near, and otherwise the choices. It starts with "; ", or is empty.
func Remedy(name string, known []string) string {
	if len(known) > MaxKnown {
		return ""
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	best, bestDistance, compared := "", len(name)/3+2, 0
	for _, candidate := range known {
		if len(name) > maxNameBytes || max(len(name)-len(candidate), len(candidate)-len(name)) >= bestDistance {
			continue
		}
		if compared += len(name) * len(candidate); compared > maxCompared {
			break
		}
		if d := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("; did you mean %q?", best)
	case len(known) == 0:
		return ""
	case len(known) > maxListed:
		known = append(known[:maxListed], "…")
	}
	for i, candidate := range known {
		known[i] = fmt.Sprintf("%.*s", maxNameBytes, candidate)
	}
	return "; use one of: " + strings.Join(known, ", ")
}
