package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pcgd/pcgd/digest"
)

// Proposal is an edit that has passed the rules.
type Proposal struct {
	Author   string
	Op       Op // an Undo or Redo has the first revision of the edit that it means
	Area     Area
	Replaced []Feature // those that it replaces or removes
	Trusted  bool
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
	// It is asked again if other edits change the proposal meanwhile.
	Policy func(context.Context, Proposal) error
	// Committed, if set, sees each edit, in order, before Submit returns. It must not call the authority.
	Committed func(Commit)
	// Now is the clock of the rate limit; time.Now if nil.
	Now func() time.Time
}

// Authority is the one place where a match's edits are ordered. Any goroutine may use it.
type Authority struct {
	options Options
	state   atomic.Pointer[State]

	mutex    sync.Mutex
	authors  []*account // by name
	held     int64      // bytes of all their histories
	masks    []upload
	visitors recent[string, *visitor]
	placed   recent[string, *visitor] // those whom a trusted caller has located
	refused  recent[requestKey, refusedRequest]
	running  map[requestKey]chan struct{} // closed once the request has its answer
	guards   []*routeGuard
}

// NewAuthority starts from a state, with no history. The base's own rules, from its recipe, apply too.
func NewAuthority(ctx context.Context, s *State, options Options) (*Authority, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	a := &Authority{options: options, running: map[requestKey]chan struct{}{}}
	s, err := pastItsFeatures(s, s.revision)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(a.adoptRecipe(ctx, s), a.options.Rules.Check()); err != nil {
		return nil, err
	}
	a.state.Store(s)
	return a, nil
}

// maxStartRevision leaves room to count on from any save.
const maxStartRevision = 1 << 62

// pastItsFeatures gives a state a revision, or a later one if a new feature or dig would otherwise take an id that is in use.
func pastItsFeatures(s *State, revision uint64) (*State, error) {
	if n := len(s.features.list); n > 0 {
		revision = max(revision, s.features.list[n-1].ID)
	}
	for _, r := range s.regions {
		if r.digs != nil {
			revision = max(revision, r.digs.latest)
		}
	}
	if revision > maxStartRevision {
		return nil, fmt.Errorf("the edits reach revision %d, which no match can; the save is damaged", revision)
	}
	if revision == s.revision {
		return s, nil
	}
	return s.draft().commit(revision), nil
}

// State returns the latest state. It never blocks.
func (a *Authority) State() *State { return a.state.Load() }

// Submit applies a request as one transaction. If it is refused, the error is a *Refusal.
func (a *Authority) Submit(ctx context.Context, r Request) (Result, error) {
	sum, err := r.fingerprint()
	if err = cmp.Or(ctx.Err(), checkAuthorName(r.Author), checkLabel("id", r.ID), err); err != nil {
		return Result{}, err
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if r.ID != "" {
		return a.submitOnce(ctx, r, sum)
	}
	return a.decide(ctx, r, sum)
}

func (a *Authority) unlocked(f func()) {
	a.mutex.Unlock()
	defer a.mutex.Lock()
	f()
}

// maxPolicyRounds bounds how often the policy is asked about one request.
const maxPolicyRounds = 8

// decide takes a request through the rules, the policy and the guard. The policy may take its
// time, so if the state moves meanwhile, the edit is made and judged afresh.
func (a *Authority) decide(ctx context.Context, r Request, sum digest.Digest) (Result, error) {
	if err := a.spend(r); err != nil {
		return Result{}, err
	}
	t, err := a.prepare(ctx, r)
	for round := 0; err == nil && a.options.Policy != nil; round++ {
		if round == maxPolicyRounds {
			return Result{}, refuse(ReasonConflict, "other edits kept changing this one while the policy judged it; send it again with a new id")
		}
		asked := t
		a.unlocked(func() { err = a.options.Policy(ctx, asked.proposal()) })
		if err != nil {
			return Result{}, cmp.Or(ctx.Err(), refuse(ReasonPolicy, "the game refuses this edit: %.300s", err))
		}
		if a.State() == t.before {
			// An upload can admit an author, and moves no state.
			err = a.admits(r.Author, r.Trusted)
			break
		}
		if t, err = a.prepare(ctx, r); err == nil && t.proposesAs(asked) {
			break
		}
	}
	for i := 0; i < len(a.guards) && err == nil; i++ {
		err = a.guards[i].allow(ctx, t)
	}
	if err != nil {
		return Result{}, err
	}
	t.fingerprint, t.result.Revision, t.result.State = sum, t.after.revision, t.after.Digest()
	if a.options.Committed == nil {
		a.enter(t)
		return t.result, nil
	}
	entry, err := t.entry()
	if err != nil {
		return Result{}, err
	}
	a.enter(t)
	a.options.Committed(Commit{Record: t.record, State: t.after, Change: t.after.Since(t.before), Entry: entry})
	return t.result, nil
}

// enter makes a transaction the latest. It cannot fail.
func (a *Authority) enter(t *transaction) {
	author := a.admit(t.Author)
	a.held += author.keep(t.deed)
	if t.ID != "" {
		author.remember(&receipt{t.ID, t.fingerprint, t.result})
	}
	a.state.Store(t.after)
}

// Replace puts a save's edits in place of the present ones, at the next revision, and forgets every history.
// If a feature or a dig of the save has a higher id, the revision is that. No rule binds it.
// No record leads there, so Committed is not called and replicas need an update.
func (a *Authority) Replace(ctx context.Context, s *State) (*State, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	now := a.State()
	if s.base.manifest.Digests.World != now.base.manifest.Digests.World {
		return nil, ErrOtherBase
	}
	s, err := pastItsFeatures(&State{base: now.base, regions: s.regions, features: s.features}, now.revision+1)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	for _, author := range a.authors {
		author.deeds, author.held = nil, 0
	}
	a.held = 0
	a.state.Store(s)
	return s, nil
}

// account is what is kept of an author who has made an edit or added a mask.
type account struct {
	name     string
	deeds    []*deed    // oldest first
	held     int64      // their bytes
	receipts []*receipt // oldest first; only ever added to at the end, so images share it
	byID     map[string]*receipt
	visitor  *visitor
}

func (a *Authority) searchAuthors(name string) (int, bool) {
	return slices.BinarySearchFunc(a.authors, name, func(c *account, name string) int { return cmp.Compare(c.name, name) })
}

// account returns an empty one for a stranger.
func (a *Authority) account(name string) *account {
	if i, ok := a.searchAuthors(name); ok {
		return a.authors[i]
	}
	return &account{name: name}
}

func (a *Authority) admit(name string) *account {
	i, ok := a.searchAuthors(name)
	if !ok {
		a.authors = slices.Insert(a.authors, i, &account{name: name, visitor: a.visitor(name)})
	}
	return a.authors[i]
}

// admits refuses a new author for whom there is no room.
func (a *Authority) admits(name string, trusted bool) error {
	most := authorLimit
	if !trusted {
		most = min(cmp.Or(a.options.Rules.MaxAuthors, authorLimit), authorLimit-trustedPlaces)
	}
	if _, known := a.searchAuthors(name); !known && len(a.authors) >= most {
		return refuse(ReasonPlayers, "the match already has %d authors, and takes no more; edit as one of them, or raise the limit", len(a.authors))
	}
	return nil
}
