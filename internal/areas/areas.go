// Package areas runs a recipe on parts of its lattice, for streams and windows. Package engine
// does the work and sets the hook, and so exports nothing for this.
package areas

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Maker makes a recipe's outputs on any area of its lattice. Any goroutine may use it.
type Maker interface {
	// Graph returns the work, as it is laid over the recipe's own domain.
	Graph() *stagegraph.Graph
	// Cost returns how many samples the stages write for an area, halos included, and the most memory that one worker takes.
	Cost(area field.Grid) (samples, bytes int64)
	// Run calls use with the graph's outputs, which it must neither change nor keep. The ground lies on the
	// area, and each other raster on the samples of its stage that cover it. No goroutine outlives the call.
	Run(ctx context.Context, area field.Grid, use func(outputs []stage.Named) error) error
}

// New binds a recipe once, with engine.Options. Workers and MemoryLimit apply to each run, and Cache and
// Replay are not used. If the recipe does not stream, the error is an *engine.UnstreamableError.
var New func(recipe *stagegraph.Recipe, options any) (Maker, error)
