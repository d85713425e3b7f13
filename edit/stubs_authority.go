package edit

// AUTHORITY: move each of these to a file of its own job, and delete this one.

import (
	"context"
	"io"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Request is an edit that an author asks for.
type Request struct {
	Author string
	// ID makes a retry safe: the same author and id get the first answer again. It may be empty.
	ID string
	Op Op
	// Continues joins a brush step to the author's last, so that one undo takes back the stroke.
	Continues bool
	// Trusted marks the game's own server, which no rule of rate, reach, players, zones or ownership binds.
	Trusted bool
}

// Result is an accepted request.
type Result struct {
	Revision   uint64
	State      digest.Digest
	Area       Area
	Feature    uint64 // the one that was placed
	Earthworks Earthworks
	Removed    int
	Repeated   bool // the request had been accepted before
}

// Reason is why a request was refused. The names are those of the protocol's enum Reason, in lower case.
type Reason string

// Refusal says why a request changed nothing.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Zone is ground that only trusted requests may change.
type Zone struct {
	Name         string
	X, Z, Radius fixed.Length
}

// Rules bound what authors may do. Start from DefaultRules.
type Rules struct {
	Rate       int          // edits a second from one author; 0 for no limit
	Reach      fixed.Length // from the author's position; 0 for no limit
	MaxSide    fixed.Length // of an edit's area
	MaxHeight  fixed.Length // that one edit adds or takes away
	MaxAuthors int          // 0 for no limit but the format's
	Zones      []Zone

	// Uploads are off while MasksPerAuthor is 0.
	MasksPerAuthor     int
	MaskBytesPerAuthor int64
}

// DefaultRules returns the rules of a server that sets none.
func DefaultRules() Rules { panic("AUTHORITY") }

// Proposal is an edit that has passed the rules.
type Proposal struct {
	Author   string
	Op       Op
	Area     Area
	Replaced []Feature // those that it replaces or removes
}

// Commit is one accepted edit.
type Commit struct {
	Record Record
	State  *State
	Change Change
	// Entry is what a durable log keeps, for Replay.
	Entry []byte
}

// Options set up an authority.
type Options struct {
	Rules Rules
	// Policy, if set, refuses a proposal by returning an error. No lock is held, so it may be slow.
	Policy func(context.Context, Proposal) error
	// Committed, if set, sees each edit, in order, before Submit returns. It must not call the authority.
	Committed func(Commit)
	// Now is the clock of the rate limit; time.Now if nil.
	Now func() time.Time
}

// Authority is the one place where a match's edits are ordered. Any goroutine may use it.
type Authority struct{}

// NewAuthority starts from a state, with no history. The base's own rules, from its recipe, apply too.
func NewAuthority(ctx context.Context, s *State, options Options) (*Authority, error) {
	panic("AUTHORITY")
}

// Submit applies a request as one transaction. If it is refused, the error is a *Refusal.
func (a *Authority) Submit(ctx context.Context, r Request) (Result, error) { panic("AUTHORITY") }

// State returns the latest state. It never blocks.
func (a *Authority) State() *State { panic("AUTHORITY") }

// Locate says where an author is, for the rule of reach. Once a trusted caller has, the author's own word is ignored.
func (a *Authority) Locate(author string, at world.Point, trusted bool) error { panic("AUTHORITY") }

// AddMask lets stamps use a mask. The error is a *Refusal. Images keep the masks.
func (a *Authority) AddMask(author string, m *Mask, trusted bool) error { panic("AUTHORITY") }

// Replace puts a save's edits in place of the present ones, at the next revision, and forgets every history.
// No record leads there, so Committed is not called and replicas need an update.
func (a *Authority) Replace(ctx context.Context, s *State) (*State, error) { panic("AUTHORITY") }

// Past is one edit in an author's history.
type Past struct {
	First, Last uint64 // the revisions that made it
	Kind        string // "raise", "crater", "plate" and so on
	Area        Area
	Undone      bool
}

// History lists what an author can undo or redo, oldest first.
func (a *Authority) History(author string) []Past { panic("AUTHORITY") }

// Image is all that an authority knows at one revision. Taking one is quick, and it can be written while edits go on.
type Image struct{}

// Image returns the authority as it is now.
func (a *Authority) Image() *Image { panic("AUTHORITY") }

// Revision returns that of its state.
func (i *Image) Revision() uint64 { panic("AUTHORITY") }

// Save writes the image.
func (i *Image) Save(w io.Writer) error { panic("AUTHORITY") }

// Restore reads an image.
func Restore(ctx context.Context, base *Base, r io.Reader, options Options) (*Authority, error) {
	panic("AUTHORITY")
}

// Replay applies the Entry of the next revision's Commit, with its history and its id. It checks no rule, and does not call Committed.
func (a *Authority) Replay(ctx context.Context, entry []byte) error { panic("AUTHORITY") }
