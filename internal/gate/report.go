// Package gate judges a candidate recipe: whether it builds the same every time, whether each stage
// earns its place, and whether its seeds make land that can be played and joined. docs/gate.md is its manual.
package gate

import (
	"fmt"

	"github.com/pcgd/pcgd/digest"
)

// Report is all that a gate found.
type Report struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"format_version"`

	Passed  bool          `json:"passed"`
	Recipe  string        `json:"recipe"`
	Version int           `json:"version"`
	Source  digest.Digest `json:"source"`
	Checks  []Check       `json:"checks"`
	Seeds   []Seed        `json:"seeds"`
	// Stages are of the first seed, in canonical order.
	Stages []Stage `json:"stages"`
	Owners []Owner `json:"owners"`
	// Volume is nil unless one was checked.
	Volume *Volume `json:"volume,omitempty"`
	// Series are what there is to plot.
	Series []Series `json:"series"`
	MS     int64    `json:"ms"`
}

// Status is how a check ended.
type Status string

// The statuses. Only Failed fails the gate.
const (
	Passed  Status = "passed"
	Warned  Status = "warned"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Check is one verdict.
type Check struct {
	Name    string `json:"name"` // such as "field.repeat"
	Status  Status `json:"status"`
	Passed  bool   `json:"passed"` // it did not fail
	Summary string `json:"summary"`
	// Failures has at least one finding if the check failed.
	Failures []Finding `json:"failures"`
	Warnings []Finding `json:"warnings"`
	MS       int64     `json:"ms"`
}

// Finding is something wrong, and whose it is.
type Finding struct {
	Message string `json:"message"`
	Stage   string `json:"stage"`
	Owner   string `json:"owner"`
	Seed    uint64 `json:"seed,string"`
	Replay  string `json:"replay"` // a command for a shell
}

// Seed is how one seed fared.
type Seed struct {
	Seed     uint64     `json:"seed,string"`
	Resolved uint64     `json:"resolved,string"`
	Retries  int        `json:"retries"`
	Error    string     `json:"error,omitempty"` // why it has no world
	Passed   bool       `json:"passed"`          // it has a world, and no failure names it
	Digests  digest.Set `json:"digests"`
	// Measures are keyed by the names of the report's series.
	Measures  map[string]float64 `json:"measures,omitempty"`
	Thumbnail Picture            `json:"-"`
}

// Volume is that of the first seed that has a world. The counts of a check that did not run are zero.
type Volume struct {
	Seed      uint64        `json:"seed,string"`
	Operators int           `json:"operators"`
	Regions   int           `json:"regions"`
	Root      digest.Digest `json:"root"`
	Bricks    int           `json:"bricks"`
	Certified int           `json:"certified"`
	Pages     int           `json:"pages"`
	Triangles int           `json:"triangles"`
	Inside    Picture       `json:"-"`
}

// Picture is an encoded PNG or JPEG, or nil. http.DetectContentType tells which.
type Picture []byte

// Stage is one stage's outputs, and what switching it off changed.
type Stage struct {
	StageDigest
	MS int64 `json:"ms"`
	// Ablation is nil if that check did not run.
	Ablation *Ablation `json:"ablation,omitempty"`
	Picture  Picture   `json:"-"`
	Caption  string    `json:"-"` // which output the picture shows, and its legend
}

// Ablation is what a world loses without a stage, or without all of an owner's.
type Ablation struct {
	// Ground is the root mean square of the change in height, about its mean, in metres.
	Ground float64 `json:"ground_m"`
	// Share is Ground over the ground's own standard deviation.
	Share float64 `json:"share"`
	// Outputs lists those that change, the ground included.
	Outputs []Change `json:"outputs"`
	Idle    bool     `json:"idle"`
	// Note says why there are no figures, where there are none.
	Note string `json:"note,omitempty"`
}

// Change is the share of an output's samples, or of its records, that differ.
type Change struct {
	Output  string  `json:"output"`
	Changed float64 `json:"changed"`
}

// Owner is one owner's part in the ground.
type Owner struct {
	Name     string   `json:"name"`
	Ablation Ablation `json:"ablation"`
	// MinShare and MaxShare are its budget, where it has one.
	MinShare *float64 `json:"min_share,omitempty"`
	MaxShare *float64 `json:"max_share,omitempty"`
}

// Series describes one of the seeds' Measures, and the bounds that the gate held it to.
type Series struct {
	Name      string   `json:"name"` // such as "closed_basins"
	Unit      string   `json:"unit,omitempty"`
	Min       *float64 `json:"min,omitempty"`
	Max       *float64 `json:"max,omitempty"`
	Reference *float64 `json:"reference,omitempty"` // the reference elevation file's value
}

// Who names the stage, its owner and the seed.
func (f Finding) Who() string {
	return fmt.Sprintf("stage %q (owner %q), seed %d", f.Stage, f.Owner, f.Seed)
}

func (f Finding) String() string { return f.Who() + ": " + f.Message }
