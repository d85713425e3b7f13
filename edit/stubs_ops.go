package edit

// OPS: move each of these to a file of its own job, and delete this one.

import (
	"context"
	"errors"
	"io"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

// Record is one accepted edit, whole: applying it takes no mask and no history.
type Record struct {
	Revision uint64
	Author   string

	change change
}

// change is a Brush, a Crater, or a *patch, which is what every other edit becomes.
type change interface {
	apply(ctx context.Context, d *draft) error
}

func (Brush) apply(context.Context, *draft) error  { panic("OPS") }
func (Crater) apply(context.Context, *draft) error { panic("OPS") }

// check returns why an edit is malformed or beyond the format's limits, or the area that it can change.
func (Brush) check() (Area, error)  { panic("OPS") }
func (Crater) check() (Area, error) { panic("OPS") }
func (Stamp) check() (Area, error)  { panic("OPS") }

// press applies a stamp. alpha may be nil.
func (Stamp) press(ctx context.Context, d *draft, mask, alpha *Mask) error { panic("OPS") }

// patch is the difference between two states, compressed: what to add to each page, and the features before and after.
type patch struct{ data []byte }

func newPatch(pages []pagePair, features []featurePair) *patch { panic("OPS") }

// decode gives what the patch adds to each page, and its features before and after.
func (p *patch) decode() (deltas []*page, features []featurePair, err error) { panic("OPS") }
func (p *patch) inverse() (*patch, error)                                    { panic("OPS") }
func (p *patch) apply(context.Context, *draft) error                         { panic("OPS") }

// Apply returns the state after a record, which must be of the next revision. It checks one from any source.
func (s *State) Apply(ctx context.Context, r Record) (*State, error) { panic("OPS") }

// MarshalBinary gives a record that stands alone.
func (r Record) MarshalBinary() ([]byte, error) { panic("OPS") }

// UnmarshalBinary reads what MarshalBinary wrote.
func (r *Record) UnmarshalBinary(data []byte) error { panic("OPS") }

// Encoder packs the records of one ordered, reliable stream, each against those before it. The zero one starts a stream.
type Encoder struct{}

// Append adds a record to a batch.
func (e *Encoder) Append(batch []byte, r Record) []byte { panic("OPS") }

// Decoder reads an Encoder's batches, all of them and in order. The zero one starts a stream.
type Decoder struct{}

// Decode returns the records of the next batch.
func (d *Decoder) Decode(batch []byte) ([]Record, error) { panic("OPS") }

// size is about how many bytes a record holds.
func (r Record) Size() int { panic("OPS") }

// Mask is a picture that stamps press into the ground.
type Mask struct{}

// NewMask keeps cols × rows values, in rows.
func NewMask(cols, rows int, values []uint16) (*Mask, error) { panic("OPS") }

// Digest names the mask.
func (m *Mask) Digest() digest.Digest { panic("OPS") }

// Raster gives its size and values, which the caller must not change.
func (m *Mask) Raster() field.Raster[uint16] { panic("OPS") }

// Earthworks measures a feature against the ground beneath it.
func (s *State) Earthworks(ctx context.Context, id uint64) (Earthworks, error) { panic("OPS") }

// ErrOtherBase marks edits that were made on another world.
var ErrOtherBase = errors.New("the edits are of another world")

// Save writes the edits and the base's identity.
func (s *State) Save(w io.Writer) error { panic("OPS") }

// Load reads a save, and refuses one over another base.
func Load(base *Base, r io.Reader) (*State, error) { panic("OPS") }

// Outline is a digest of each region and of the features, from which another machine learns where it differs.
func (s *State) Outline() []byte { panic("OPS") }

// Inventory says what a state holds: by page where it differs from an outline, and by region elsewhere.
func (s *State) Inventory(outline []byte) ([]byte, error) { panic("OPS") }

// WriteUpdate writes what the holder of an inventory lacks, nearest to a point first. With no inventory, that is a save.
func (s *State) WriteUpdate(w io.Writer, inventory []byte, near world.Point) error { panic("OPS") }

// Update reads an update for this state, and returns the writer's once its digest is checked.
// If arrived is set, it sees the state so far, now and then, with the areas that are still to come.
func (s *State) Update(r io.Reader, arrived func(partial *State, pending []Area)) (*State, error) {
	panic("OPS")
}

// Spoiled returns the state with one sample of a tile a millimetre off, as a drifting machine would have it. It is for tests.
func (s *State) Spoiled(c world.TileCoord) *State { panic("OPS") }
