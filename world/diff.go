package world

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
)

// Diff lists how the content of two worlds differs, from their manifests alone.
// stagegraph.Diff does the same for their plans.
func Diff(a, b *Manifest) (found []stagegraph.Difference) {
	add := func(layer digest.Layer, format string, args ...any) {
		found = append(found, stagegraph.Difference{Layer: layer, What: fmt.Sprintf(format, args...)})
	}
	if a.Seeds.Resolved == b.Seeds.Resolved && a.Seeds != b.Seeds {
		add(digest.Layout, "the same seed is reached from %d after %d retries, and from %d after %d",
			a.Seeds.Initial, a.Seeds.Retries, b.Seeds.Initial, b.Seeds.Retries)
	}
	for _, d := range a.Layout {
		if slices.ContainsFunc(b.Layout, func(e stagegraph.Decision) bool { return d.Link == e.Link && !bytes.Equal(d.Records, e.Records) }) {
			add(digest.Layout, "%v decides other %s", cmp.Or(b.Plan.Stage(d.Link.Stage), &stagegraph.Stage{ID: d.Link.Stage}), d.Link.Output)
		}
	}
	if a.Range != b.Range {
		add(digest.Field, "the height range changes from %v to %v", a.Range, b.Range)
	}
	layersA, pagesA := a.layers()
	layersB, pagesB := b.layers()
	for i, l := range layersA {
		j := slices.IndexFunc(layersB, func(other layer) bool { return other.name == l.name })
		layer, what := digest.World, fmt.Sprintf("pages of output %q", l.name)
		if i == 0 {
			layer, what = digest.Field, "tiles"
		}
		if j >= 0 && l != layersB[j] {
			add(layer, "the %s are of another kind, grid or size", what)
		} else if j >= 0 && !slices.Equal(pagesA[i], pagesB[j]) {
			add(layer, "%s", l.listDiffering(what, pagesA[i], pagesB[j]))
		}
	}
	return found
}

func (l layer) listDiffering(what string, a, b []digest.Digest) string {
	const maxListed = 12
	var places []string
	for i := range a {
		if c := l.coord(i); a[i] != b[i] {
			places = append(places, fmt.Sprintf("(%d, %d)", c.X, c.Z))
		}
	}
	count := len(places)
	if count == len(a) {
		return fmt.Sprintf("%d of %d %s differ", count, len(a), what)
	}
	if count > maxListed {
		places = append(places[:maxListed], "…")
	}
	return fmt.Sprintf("%d of %d %s differ: %s", count, len(a), what, strings.Join(places, " "))
}
