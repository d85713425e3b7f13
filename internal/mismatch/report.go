// Package mismatch holds the evidence that a client saves before it repairs a world or refuses
// one, and finds in it the first stage that differs. docs/joining.md describes the file.
package mismatch

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/textfile"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	formatName = "pcgd-mismatch"
	// Version is the version that Save writes, and the newest that Read reads.
	Version = 1
	// MaxFileBytes bounds a report that is read.
	MaxFileBytes = 256 << 20
	// MaxPageBytes bounds the content of the wrong pages that a report keeps. It holds 127 standard tiles.
	MaxPageBytes = 16 << 20
	// MaxPages bounds the wrong pages that it lists.
	MaxPages = 1 << 16
)

// Report is the file. "Here" is the client that saved it.
type Report struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Match    string   `json:"match"`
	Refusal  string   `json:"refusal,omitempty"`
	Platform Platform `json:"platform"`
	Plugins  []Plugin `json:"plugins"`
	Origin   string   `json:"origin,omitempty"`
	Tampered [][2]int `json:"tampered,omitempty"`

	Here   *digest.Set    `json:"digests_here,omitempty"`
	Server *digest.Set    `json:"digests_server,omitempty"`
	Grid   *gridjson.Info `json:"grid,omitempty"`
	Stages []Stage        `json:"stages"`
	Pages  []Page         `json:"pages"`
	// Regions is absent unless the volume differed.
	Regions []Region `json:"regions,omitempty"`

	// These are absent if the server hides its recipe.
	Seed   *stagegraph.Seeds `json:"seed,omitempty"`
	Plan   []byte            `json:"plan,omitempty"`
	Labels map[uint32]string `json:"labels,omitempty"`
	Layout []Decision        `json:"layout,omitempty"`

	pageBytes int
}

// Stage is one output of one stage. A side that did not make it has no digest.
type Stage struct {
	ID     uint32         `json:"id"`
	Name   string         `json:"name"`
	Uses   string         `json:"uses"`
	Output string         `json:"output"`
	Here   *digest.Digest `json:"here,omitempty"`
	Server *digest.Digest `json:"server,omitempty"`
}

// Page is a wrong page, with its bytes as they were before repair.
type Page struct {
	world.PageID
	Here   digest.Digest `json:"here"`
	Server digest.Digest `json:"server"`
	Bytes  []byte        `json:"bytes,omitempty"`
}

// Decision is one table of the layout.
type Decision struct {
	Stage   uint32 `json:"stage"`
	Output  string `json:"output"`
	Records []byte `json:"records"`
}

// New starts this machine's report.
func New(match string) *Report {
	return &Report{Format: formatName, Version: Version, Match: match, Platform: ThisPlatform(), Plugins: []Plugin{}, Stages: []Stage{}, Pages: []Page{}}
}

// Describe records the server's world, with all that it takes to make it again but its assets.
func (r *Report) Describe(m *world.Manifest) {
	if r.Server, r.Grid = new(m.Digests), new(gridjson.InfoOf(m.Plan.Domain, m.Range)); m.Plan.Hidden() {
		return
	}
	r.Seed, r.Plan, r.Labels = new(m.Seeds), m.Plan.Encode(), map[uint32]string{}
	for _, s := range m.Plan.Stages {
		r.Labels[s.ID] = s.Label
	}
	for _, d := range m.Layout {
		if d.Records != nil {
			r.Layout = append(r.Layout, Decision{d.Link.Stage, d.Link.Output, d.Records})
		}
	}
}

// AddPage lists a wrong page, and keeps its bytes while there is room.
func (r *Report) AddPage(here world.Page, server digest.Digest, read func(world.PageID) ([]byte, error)) {
	if len(r.Pages) == MaxPages {
		return
	}
	page := Page{PageID: here.PageID, Here: here.Digest, Server: server}
	if r.pageBytes == 0 || r.pageBytes+here.Bytes <= MaxPageBytes {
		page.Bytes, _ = read(here.PageID)
		r.pageBytes += here.Bytes
	}
	r.Pages = append(r.Pages, page)
}

// SetStages records what each side's stages wrote, in the plan's order.
func (r *Report) SetStages(plan *stagegraph.Plan, here, server []publish.StageDigest) {
	place := map[uint32]int{}
	for i, s := range plan.Stages {
		place[s.ID] = i
	}
	r.Stages = []Stage{}
	rows := map[stage.Link]int{}
	for side, list := range [][]publish.StageDigest{here, server} {
		for _, d := range list {
			at, planned := place[d.Stage]
			if !planned {
				continue
			}
			s, link := &plan.Stages[at], stage.Link{Stage: d.Stage, Output: d.Output}
			if _, listed := rows[link]; !listed {
				rows[link], r.Stages = len(r.Stages), append(r.Stages, Stage{ID: s.ID, Name: s.Name(), Uses: s.Uses.String(), Output: d.Output})
			}
			if row := &r.Stages[rows[link]]; side == 0 {
				row.Here = &d.Digest
			} else {
				row.Server = &d.Digest
			}
		}
	}
	slices.SortFunc(r.Stages, func(a, b Stage) int {
		return cmp.Or(cmp.Compare(place[a.ID], place[b.ID]), cmp.Compare(a.Output, b.Output))
	})
}

// NamePattern matches every name that NewName gives.
const NamePattern = "pcgd-mismatch-*.json"

// NewName gives file names that sort by age.
func NewName() string {
	return fmt.Sprintf("pcgd-mismatch-%s-%.8s.json", time.Now().UTC().Format("20060102-150405"), strings.ToLower(rand.Text()))
}

// Save writes the report whole or not at all, and makes its folder.
func (r *Report) Save(path string) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return files.Replace(context.Background(), path, files.Bytes(append(data, '\n')))
}

// Read reads a report from any source, with its plan, which is nil if it has none.
func Read(path string) (*Report, *stagegraph.Plan, error) {
	data, err := files.Read(path, MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	r := new(Report)
	err = json.Unmarshal(textfile.Normalize(data), r)
	switch {
	case r.Format == formatName && r.Version > Version:
		return nil, nil, fmt.Errorf("%s is a report of version %d, and this release reads up to %d; upgrade pcgd", path, r.Version, Version)
	case err != nil:
		return nil, nil, fmt.Errorf("%s is not a mismatch report, or is damaged: %w", path, err)
	case r.Format != formatName || r.Version < 1:
		return nil, nil, fmt.Errorf("%s is not a mismatch report; name the file that pcgd join saved", path)
	case r.Plan == nil:
		return r, nil, nil
	}
	plan, err := stagegraph.Decode(r.Plan)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if r.Seed == nil || r.Grid == nil || r.Server == nil || plan.SourceDigest() != r.Server.Source {
		return nil, nil, fmt.Errorf("%s is damaged: its plan lacks its seed, its grid or its digest", path)
	}
	for i, s := range plan.Stages {
		plan.Stages[i].Label = r.Labels[s.ID]
	}
	return r, plan, nil
}
