package edit

// READING: move each of these to a file of its own job, and delete this one.

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Source gives a world's tiles. A *world.World is one, and so is a *world.Reader.
type Source interface {
	Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error)
}

// Base is the generated world under the edits. It loads tiles as they are needed. Any goroutine may use it.
type Base struct {
	manifest *world.Manifest
	grid     field.Grid
}

// NewBase returns the base of a world whose tiles come from source.
func NewBase(m *world.Manifest, source Source) *Base {
	return &Base{manifest: m, grid: m.Plan.Domain.Grid}
}

// Manifest describes the world.
func (b *Base) Manifest() *world.Manifest { return b.manifest }

// hasMaterial reports whether paint can have an id.
func (b *Base) hasMaterial(ctx context.Context, id int64) (bool, error) { panic("READING") }

// Surface is one of the grounds that a query can ask about.
type Surface uint8

// The surfaces.
const (
	Modified Surface = iota // the ground as it is now
	Natural                 // without the features
	Pristine                // as it was generated
	Water                   // the water's surface; there is no data where it is dry
	Top                     // what a character stands on: Modified, or a deck above it
)

// window returns a fresh copy of cols × rows heights from a sample on, all within the world.
// The surface is not Water. It loads what it needs of the base.
func (s *State) window(ctx context.Context, surface Surface, first field.Sample, cols, rows int) (field.Raster[int32], error) {
	panic("READING")
}

// Snapshot makes the tiles of a surface for which keep returns true, or all if it is nil. It waits for the base.
func (s *State) Snapshot(ctx context.Context, surface Surface, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	panic("READING")
}

// Change says where a revision changed the ground.
type Change struct {
	Revision uint64
	Area     Area              // zero if no tile changed
	Tiles    []world.TileCoord // in row order
}

// Since returns where a state differs from an earlier one.
func (s *State) Since(earlier *State) Change { panic("READING") }

// GroundOptions say how much of the ground stays loaded. None is required.
type GroundOptions struct {
	Budget int64 // bytes of full-resolution tiles
}

// Ground keeps a state ready for queries: whole around its anchors, and coarse everywhere. Any goroutine may use it.
type Ground struct{}

// NewGround makes the coarse copy. The caller closes it.
func NewGround(ctx context.Context, s *State, options GroundOptions) (*Ground, error) {
	panic("READING")
}

// Close stops its loading.
func (g *Ground) Close() { panic("READING") }

// Show makes a state the one that views have, in one step. Queries within pending are Pending until a later Show.
func (g *Ground) Show(ctx context.Context, s *State, pending ...Area) error { panic("READING") }

// Anchor keeps the ground within a radius of a point loaded, nearest first. It moves the anchor with that name, if there is one.
func (g *Ground) Anchor(name string, x, z, radius fixed.Length) error { panic("READING") }

// Release removes an anchor.
func (g *Ground) Release(name string) { panic("READING") }

// Wait returns once all that the anchors ask for is loaded, or the budget is full.
func (g *Ground) Wait(ctx context.Context) error { panic("READING") }

// View returns the ground as it is now. It never blocks.
func (g *Ground) View() *View { panic("READING") }

// View is the ground at one revision. Nobody changes it, and none of its queries blocks.
type View struct{}

// State returns the edits that it shows.
func (v *View) State() *State { panic("READING") }

// Accuracy is what a query will settle for.
type Accuracy uint8

// The accuracies.
const (
	Best Accuracy = iota
	ExactOnly
	Coarse
)

// Precision is what a query got.
type Precision uint8

// The precisions.
const (
	NoData Precision = iota
	Pending
	Approximate
	Exact
)

// Height returns the height of a surface at a point.
func (v *View) Height(x, z fixed.Length, s Surface, a Accuracy) (fixed.Length, Precision) {
	panic("READING")
}
