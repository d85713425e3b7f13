package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// The names of the surfaces and the accuracies, by their values. The first of each is the default.
var (
	Surfaces   = []string{edit.Modified: "modified", edit.Natural: "natural", edit.Pristine: "pristine", edit.Water: "water", edit.Top: "top"}
	Accuracies = []string{edit.Best: "best", edit.ExactOnly: "exact", edit.Coarse: "coarse"}
)

func (q Query) surface() edit.Surface { return edit.Surface(max(slices.Index(Surfaces, q.Surface), 0)) }
func (q Query) accuracy() edit.Accuracy {
	return edit.Accuracy(max(slices.Index(Accuracies, q.Accuracy), 0))
}

func checkChoice(what, name string, names []string) error {
	if name == "" || slices.Contains(names, name) {
		return nil
	}
	return fmt.Errorf("there is no %s %.40q%s", what, name, suggest.Remedy(name, names))
}

func (q Query) checkChoices() error {
	return cmp.Or(checkChoice("surface", q.Surface, Surfaces), checkChoice("accuracy", q.Accuracy, Accuracies), q.checkSurface())
}

func (q Query) checkSurface() error {
	if q.inside() && !hollow(q.surface()) {
		return fmt.Errorf("%s asks about the volume, which the surface %s lacks; use modified or top", q.Kind, q.Surface)
	}
	return nil
}

// hollow reports whether a surface has the world's caves and the match's digs.
func hollow(s edit.Surface) bool { return s == edit.Modified || s == edit.Top }

// Load waits for a view that answers every query as well as it asks. The request must have passed Check.
func (r Request) Load(ctx context.Context, s *edit.State) (*edit.View, error) {
	var needs edit.Needs
	var exact Request
	for _, q := range r.Queries {
		if q.accuracy() == edit.Coarse {
			needs.Coarse = true
			continue
		}
		exact.Queries, needs.Water = append(exact.Queries, q), needs.Water || q.surface() == edit.Water
	}
	needs.Tiles = exact.needs(s.Base().Manifest(), s.Digs() != nil)
	return s.View(ctx, needs)
}

// Ground is what queries are answered from. An *edit.View is one.
type Ground interface {
	At(x, z fixed.Length, s edit.Surface, a edit.Accuracy) (*world.Snapshot, edit.Precision)
	FieldAt(x, z fixed.Length, s edit.Surface, a edit.Accuracy) (*volume.Field, edit.Precision)
	HasVolume() bool
	Height(x, z fixed.Length, s edit.Surface, a edit.Accuracy) (fixed.Length, edit.Precision)
	Raycast(from, to world.Point, s edit.Surface, a edit.Accuracy) (world.Trace, edit.Precision)
	Sight(from, to world.Point, s edit.Surface, a edit.Accuracy) (visible, certain bool, _ edit.Precision)
	Sweep(c world.Capsule, from, to world.Point, s edit.Surface, a edit.Accuracy) (world.Sweep, edit.Precision, error)
}
