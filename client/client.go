// Package client joins a match: it rebuilds or downloads the server's world, proves that it
// holds the same bytes, repairs those that differ, and hands the tiles to a game. It then
// keeps them in step with the match's edits, and sends the player's own.
//
// Nothing that a server sends is trusted, and none of it names a program or a path.
// docs/joining.md describes the steps and their limits.
package client

import (
	"context"
	"crypto/ed25519"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Options say how to join. None is required.
type Options struct {
	Match  string // empty for the token's match, or the server's default
	Player string // a token's player overrides it

	// Key, if set, is the only one that may have signed the match.
	Key ed25519.PublicKey
	// Source, if set, is the only source digest that is accepted.
	Source *digest.Digest
	// Recipe, if set, pins the source too, and a refusal then says what differs. Its seed is ignored.
	Recipe *stagegraph.Recipe

	// Download takes the world from the server rather than generating it.
	Download bool
	// Engine says how to generate. Without Plugins it has the built-in ones, in this process, and without
	// a MemoryLimit, what the system has free. That limit covers downloads too. Join sets Replay and Trace.
	Engine engine.Options
	// Equip, if set, is called with the server's verified plan unless the world is to be downloaded, and its plugins
	// and buffers replace Engine's. So only the plugins that the plan needs have to be started.
	Equip func(ctx context.Context, plan *stagegraph.Plan) (engine.Options, error)
	// CacheDir, if set, keeps worlds, edits and assets, up to CacheBytes or else 4 GiB.
	CacheDir   string
	CacheBytes int64
	// ReportPath, if set, is the file that the evidence of a mismatch or a refusal is saved in.
	// If it cannot be written, the evidence goes to the temporary folder.
	ReportPath string

	// Timeout is how long a call may go unanswered before it is made again; 10 s if zero.
	Timeout time.Duration
	// Wait is how long to go on trying a server that is absent or busy. If zero, it is 3 s until the
	// server has first answered, 30 s after that, and 15 minutes for a match that is being built.
	Wait time.Duration
	// Stay attends the session until it is closed or the match ends, through any outage. Without
	// it, the server hears no more of the session once it is Ready, and only its edits are followed.
	Stay bool

	// Game, if set, is given the tiles by Tick.
	Game Game
	// Watch, if set, sees every change, in order. It is called from any goroutine, and must not block.
	Watch func(Status)

	// Near is the point whose edits are fetched first. If nil, it is the first spawn, or else the middle of the world.
	Near *world.Point
	// Ground, if set, gives the session a ground for queries.
	Ground *edit.GroundOptions
	// WatchEdits is as FollowOptions.Watch. The session's Ground has the advance by then.
	WatchEdits func(context.Context, Advance) error

	faults faults.Set
}

// Result is a world that the server has agreed is its own. Nobody changes it.
type Result struct {
	World *world.World
	// Origin is "generated", "downloaded" or "cached".
	Origin string
	// Repaired lists the pages that were wrong: the tiles in row order, and then each other output's.
	Repaired []world.PageID
	// Key signed Descriptor, which is the protocol's message in its wire form.
	Key        ed25519.PublicKey
	Descriptor []byte
	// Assets are the recipe's files, if the world was generated.
	Assets map[stage.AssetID][]byte
}

// The origins of a world.
const (
	generated  = "generated"
	downloaded = "downloaded"
	cached     = "cached"
)
