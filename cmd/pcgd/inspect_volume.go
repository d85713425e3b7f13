package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// volumeView summarises a world's volume as it was generated.
type volumeView struct {
	Operators int            `json:"operators"`
	Ops       map[string]int `json:"ops"`
	// Window has its lowest corner and its highest, as x, y and z.
	Window  *[2][3]fixed.Length `json:"window_mm,omitempty"`
	Regions int                 `json:"regions"`
	Root    digest.Digest       `json:"root,omitzero"`
	Error   string              `json:"error,omitempty"`
}

// volumeIn returns nil for a world with no volume. One that cannot be read does not hide the rest of the world.
func volumeIn(ctx context.Context, r *world.Reader) *volumeView {
	if !regions.HasOperators(&r.Manifest) {
		return nil
	}
	state, v := edit.Unedited(edit.NewBase(&r.Manifest, r)), &volumeView{Ops: map[string]int{}}
	survey, err := regions.Take(ctx, state)
	if err != nil {
		v.Error = err.Error()
		return v
	}
	plan, _ := state.Base().Plan(ctx) // the survey has read it
	v.Operators, v.Regions, v.Root = len(plan.Operators()), survey.Count, survey.Root
	for _, o := range plan.Operators() {
		v.Ops[o.Op]++
	}
	if box, ok := plan.Window(); ok {
		at := func(c volume.Coord) [3]fixed.Length {
			return [3]fixed.Length{fixed.Length(c.X) * volume.Spacing, fixed.Length(c.Y) * volume.Spacing, fixed.Length(c.Z) * volume.Spacing}
		}
		v.Window = &[2][3]fixed.Length{at(box.Min), at(box.Max)}
	}
	return v
}

func (v *volumeView) print(w io.Writer) {
	if v.Error != "" {
		fmt.Fprintf(w, "volume  %s\n", v.Error)
		return
	}
	parts := []string{plural.Count(v.Operators, "operator")}
	for _, op := range slices.Sorted(maps.Keys(v.Ops)) {
		parts = append(parts, fmt.Sprintf("%d %s", v.Ops[op], op))
	}
	fmt.Fprintf(w, "volume  %s\n", strings.Replace(strings.Join(parts, ", "), ",", ":", 1))
	if b := v.Window; b != nil {
		fmt.Fprintf(w, "window  x %v to %v, y %v to %v, z %v to %v\n", b[0][0], b[1][0], b[0][1], b[1][1], b[0][2], b[1][2])
	}
	fmt.Fprintf(w, "regions %d, with the root %v\n", v.Regions, v.Root)
}
