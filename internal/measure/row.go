// Package measure builds a recipe for many seeds, and reduces each world to a row of numbers
// that is the same on every machine.
package measure

import (
	"context"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Version rises whenever a measure is added or changes, so that rows of two kinds are never mixed.
const Version = 1

// MaxThumbnail bounds Job.Thumbnail.
const MaxThumbnail = 512

// Runner measures seeds, here or elsewhere.
type Runner interface {
	// Run calls yield once for each seed, one call at a time and in any order. A seed that
	// fails is a row. An error, from yield too, ends the run.
	Run(ctx context.Context, job Job, yield func(Row) error) error
}

// Job is what to measure.
type Job struct {
	Recipe    *stagegraph.Recipe // its own seed is ignored
	Seeds     []uint64           // each once
	Thumbnail int                // pixels along the longer side, from preview.MinSize; 0 for none
	Replay    bool               // build each world that has a layout again, from that layout
	// OnWorld, if set, sees each world that is built in this process, before its row is
	// yielded. It must not keep the world, whose memory the next seed uses.
	OnWorld func(Row, *world.World) error
}

// Row is one seed's outcome, and what it took.
type Row struct {
	Outcome
	Cost      Cost   `json:"cost"`
	Thumbnail []byte `json:"thumbnail,omitempty"` // a JPEG
}

// Outcome is the part of a row that is the same on every machine.
type Outcome struct {
	Seeds      stagegraph.Seeds `json:"seed"` // of the last attempt
	Rejections []Rejection      `json:"rejections,omitempty"`
	// Failure is nil if a world was built. Otherwise all that follows is zero.
	Failure  *Failure   `json:"failure,omitempty"`
	Digests  digest.Set `json:"digests,omitzero"`
	Land     Land       `json:"land,omitzero"`
	Layout   *Layout    `json:"layout,omitempty"` // nil if no stage decides one
	Volume   *Volume    `json:"volume,omitempty"` // nil if the world has none
	Replay   *Replay    `json:"replay,omitempty"` // nil if none was made
	Warnings []string   `json:"warnings,omitempty"`
}

// Rejection is an attempt whose seed a stage refused.
type Rejection struct {
	Seed   uint64 `json:"seed,string"`
	Stage  uint32 `json:"stage"`
	Reason string `json:"reason"`
}

// Failure is why a seed has no world.
type Failure struct {
	Stage    uint32 `json:"stage"`
	Rejected bool   `json:"rejected"` // every attempt was; Stage and Reason are the last one's
	Reason   string `json:"reason"`
}

// Replay is the outcome of building a world again from its layout.
type Replay struct {
	Identical bool   `json:"identical"`
	Stage     uint32 `json:"stage,omitempty"`  // the one that failed, if any did
	Reason    string `json:"reason,omitempty"` // why it is not identical
}

// Cost is the part of a row that depends on the machine.
type Cost struct {
	Millis int64 `json:"ms"` // to build the world, retries included
	// MemoryBytes is the most that fields and tiles took at once. Stages' scratch is not counted.
	MemoryBytes int64  `json:"memory_bytes"`
	Worker      string `json:"worker,omitempty"` // empty for this process
}
