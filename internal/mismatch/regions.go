package mismatch

import (
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/volume"
)

// MaxRegions bounds the regions that a report lists. It keeps the latest.
const MaxRegions = 1024

// Region is one of the volume that differed from the server's, at the same edits.
type Region struct {
	X        int64         `json:"x"`
	Y        int64         `json:"y"`
	Z        int64         `json:"z"`
	Revision uint64        `json:"revision"`
	State    digest.Digest `json:"state"`
	Server   digest.Digest `json:"server"`
	// Here has its digest as it was found, then afresh, then by the plain reference, until one is the server's.
	Here []digest.Digest `json:"here"`
}

// Coord returns its address.
func (r Region) Coord() volume.Coord { return volume.Coord{X: r.X, Y: r.Y, Z: r.Z} }

// Outcome says what put it right, in words that follow its name.
func (r Region) Outcome() string {
	switch n := len(r.Here); {
	case n == 0 || r.Here[n-1] != r.Server:
		return "differs even by the plain reference"
	case n > 2:
		return "agrees only by the plain reference"
	}
	return "agrees once its bricks are evaluated again"
}

// AddRegions lists more of them.
func (r *Report) AddRegions(more []Region) {
	r.Regions = append(r.Regions, more...)
	r.Regions = r.Regions[max(len(r.Regions)-MaxRegions, 0):]
}
