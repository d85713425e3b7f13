package publish

import (
	"context"
	"sync/atomic"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Pages gives a world's pages. A World and a Reader both do.
type Pages interface {
	Raw(id world.PageID) ([]byte, error)
	Compressed(id world.PageID) ([]byte, error)
}

// World is a world that is being served, by a daemon or by a client beside a game. Any goroutine may use it.
type World struct {
	*world.Manifest
	Pages      Pages
	Descriptor *matchv1.Descriptor
	Layout     []byte // packed
	// Snapshot returns the ground, for queries and meshes.
	Snapshot func(ctx context.Context) (*world.Snapshot, error)
	// Volume keeps the compiled volume, once a query has needed it.
	Volume atomic.Pointer[volume.Plan]

	// These are nil if the recipe is hidden.
	StageDigests []StageDigest
	// ReadAsset fills as much of into as the asset has from the offset on. It fails with fs.ErrNotExist for any asset but the plan's.
	ReadAsset func(id stage.AssetID, into []byte, offset int64) (int, error)
}
