package edit

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// View is the ground at one revision. Nobody changes it, and none of its queries blocks.
type View struct {
	state        *State
	fine, coarse *sheets
	water        bool // the fine sheets have that surface
	pending      []Area
	plan         *volume.Plan  // nil if the world has no operators
	field        *volume.Field // nil while it would be just the ground
	others       otherFields   // with field
}

// Needs says what a view is to hold.
type Needs struct {
	Tiles  func(world.TileCoord) bool // which are at full resolution; nil for all
	Water  bool                       // those have the surface Water
	Coarse bool                       // there is a coarse copy, for which the whole base is read once
}

// View loads a view, for a caller who would rather wait than keep a Ground. What it does not hold is Pending.
func (s *State) View(ctx context.Context, needs Needs) (*View, error) {
	stacks, err := s.stacks(ctx, needs.Tiles, needs.Water)
	if err != nil {
		return nil, err
	}
	v := &View{state: s, water: needs.Water}
	if s.base.hasOperators() {
		if v.plan, err = s.base.Plan(ctx); err != nil {
			return nil, err
		}
	}
	if v.fine, err = newSheets(&s.base.fine, stacks); err == nil && needs.Coarse {
		v.coarse, err = s.coarseSheets(ctx)
	}
	if err != nil {
		return nil, err
	}
	return v.withField(nil), nil
}

// State returns the edits that it shows.
func (v *View) State() *State { return v.state }

// Loaded returns how many tiles it has at full resolution, and the bytes that they take of the budget.
func (v *View) Loaded() (tiles int, bytes int64) { return v.fine.count, v.fine.bytes }

// Accuracy is what a query will settle for.
type Accuracy uint8

// The accuracies.
const (
	Best      Accuracy = iota // exact where the ground is loaded, and approximate elsewhere
	ExactOnly                 // exact or pending, so an answer depends on the revision alone
	Coarse                    // from the coarse copy, whatever is loaded
)

// Precision is what a query got.
type Precision uint8

// The precisions.
const (
	NoData      Precision = iota // outside the world, or there is no such surface there
	Pending                      // not at hand at that accuracy; the other results mean nothing
	Approximate                  // from the coarse copy
	Exact
)

func (p Precision) String() string {
	return [...]string{"no_data", "pending", "approximate", "exact"}[min(p, Exact)]
}

func inBounds(coordinates ...fixed.Length) bool {
	return slices.Min(coordinates) >= -world.MaxPosition && slices.Max(coordinates) <= world.MaxPosition
}

func (v *View) domain() Area { return gridArea(v.fine.grid) }

// awaits reports whether edits within a cell of an area are still to come.
func (v *View) awaits(a Area, s Surface) bool {
	return s != Pristine && slices.ContainsFunc(v.pending, a.widened(v.fine.grid.Spacing).meets)
}

// loaded reports whether every tile that touches an area is at full resolution.
func (v *View) loaded(a Area, s Surface) bool {
	f := v.fine
	if s == Water && !v.water {
		return false
	}
	if f.count == len(f.stacks) || !a.meets(v.domain()) {
		return true
	}
	width := f.grid.Spacing * fixed.Length(f.tile)
	tile := func(p fixed.Length, tiles int) int { return int(min(max(p, 0)/width, fixed.Length(tiles-1))) }
	west, east := tile(a.West-1-f.grid.X, f.across), tile(a.East-f.grid.X, f.across)
	for z, south := tile(a.North-1-f.grid.Z, f.down), tile(a.South-f.grid.Z, f.down); z <= south; z++ {
		if slices.Contains(f.stacks[z*f.across:][west:east+1], nil) {
			return false
		}
	}
	return true
}

// At returns the snapshot to ask about one point of a surface: for its normal, slope, materials
// or water. It is nil with NoData and Pending. Water's depth is on the surfaces of the ground.
func (v *View) At(x, z fixed.Length, s Surface, a Accuracy) (*world.Snapshot, Precision) {
	from, precision := v.sheetsNear(x, z, 0, s, a)
	if from == nil {
		return nil, precision
	}
	return from.snapshots[s], precision
}

func (v *View) sheetsNear(x, z, reach fixed.Length, s Surface, a Accuracy) (from *sheets, precision Precision) {
	switch at := (Area{x, z, x, z}); {
	case s >= surfaces || !at.meets(v.domain()):
		return nil, NoData
	case a != Coarse && v.loaded(at.widened(reach), s) && !v.awaits(at.widened(reach), s):
		from, precision = v.fine, Exact
	case a != ExactOnly && v.coarse != nil && !v.awaits(at.widened(reach), s):
		from, precision = v.coarse, Approximate
	default:
		return nil, Pending
	}
	if s == Water {
		if depth, _, _ := from.snapshots[Modified].Water(x, z); depth == 0 {
			return nil, NoData
		}
	}
	return from, precision
}

// Height returns the height of a surface at a point. Over a hole there is no data.
// Only Top sees the volume: an arch, or the floor of a pit that was dug.
func (v *View) Height(x, z fixed.Length, s Surface, a Accuracy) (height fixed.Length, _ Precision) {
	if s == Top && v.hollow(s) {
		f, precision := v.FieldAt(x, z, s, a)
		if f == nil {
			return 0, precision
		}
		if top := f.Top(x, z); top.Hit {
			return top.End.Y, precision
		}
		return 0, NoData
	}
	from, precision := v.sheetsNear(x, z, 0, s, a)
	if from == nil {
		return 0, precision
	}
	var ground world.Ground
	if s == Water {
		_, height, ground = from.snapshots[Modified].Water(x, z)
	} else {
		height, ground = from.snapshots[s].Height(x, z)
	}
	if ground != world.GroundSolid {
		return 0, NoData
	}
	return height, precision
}
