package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/textfile"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// The cooked format.
const (
	formatName = "pcgd-world"
	// FormatVersion is the version that Save writes, and the newest that Open reads.
	FormatVersion = 1
	// MaxManifestBytes bounds manifest.json.
	MaxManifestBytes = 1 << 30

	manifestName = "manifest.json"
	// PreviewName is the picture in a world's folder. It is in no digest.
	PreviewName = "preview.png"
)

var packPattern = regexp.MustCompile(`^pages-[0-9a-f]{16}\.bin$`)

// header is the part of a manifest that every version has.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// storedManifest is manifest.json.
type storedManifest struct {
	header
	Name    string            `json:"name"`
	Grid    GridInfo          `json:"grid"`
	Seed    stagegraph.Seeds  `json:"seed"`
	Digests digest.Set        `json:"digests"`
	Plan    []byte            `json:"plan"`
	Labels  map[uint32]string `json:"labels"`
	Layout  []storedDecision  `json:"layout"`
	Pack    string            `json:"pack"`
	Tiles   []storedPage      `json:"tiles"`
	Outputs []storedOutput    `json:"outputs"`
}

// Placement is a grid as JSON shows it.
type Placement struct {
	Samples [2]int          `json:"samples"`
	Spacing fixed.Length    `json:"spacing_mm"`
	Origin  [2]fixed.Length `json:"origin_mm"`
}

// PlacementOf returns a grid's JSON form.
func PlacementOf(g field.Grid) Placement {
	return Placement{[2]int{g.Cols, g.Rows}, g.Spacing, [2]fixed.Length{g.X, g.Z}}
}

// GridInfo is all that it takes to turn tiles into heights at positions.
type GridInfo struct {
	Placement
	Tile int   `json:"tile"`
	ZMin int32 `json:"z_min_mm"`
	ZMax int32 `json:"z_max_mm"`
	// Preview is how many times coarser than its recipe a preview is, and 0 for a full world.
	Preview int `json:"preview,omitempty"`
}

// GridInfo describes the ground's grid.
func (m *Manifest) GridInfo() GridInfo {
	return GridInfo{PlacementOf(m.Plan.Domain.Grid), m.Plan.Domain.Tile, m.Range.Min, m.Range.Max, m.Plan.Domain.Preview}
}

type storedDecision struct {
	Stage   uint32 `json:"stage"`
	Output  string `json:"output"`
	Records []byte `json:"records"`
}

type storedOutput struct {
	Name  string       `json:"name"`
	Kind  field.Kind   `json:"kind"`
	Grid  Placement    `json:"grid,omitzero"`
	Bytes int          `json:"bytes"`
	Pages []storedPage `json:"pages"`
}

type storedPage struct {
	Digest digest.Digest `json:"digest"`
	Offset int64         `json:"offset"`
	Size   int           `json:"size"`
	CRC    uint32        `json:"crc32c"`
}

// stored returns the manifest's file form. index has the pages of each of its layers.
func (m *Manifest) stored(pack string, index [][]storedPage) storedManifest {
	s := storedManifest{
		header: header{formatName, FormatVersion},
		Name:   m.Name, Grid: m.GridInfo(), Seed: m.Seeds, Digests: m.Digests, Plan: m.Plan.Encode(),
		Labels: map[uint32]string{}, Layout: []storedDecision{}, Pack: pack, Tiles: index[0], Outputs: []storedOutput{},
	}
	for _, st := range m.Plan.Stages {
		s.Labels[st.ID] = st.Label
	}
	for _, d := range m.Layout {
		s.Layout = append(s.Layout, storedDecision{d.Link.Stage, d.Link.Output, d.Records})
	}
	for i, o := range m.Outputs {
		s.Outputs = append(s.Outputs, storedOutput{o.Name, o.Kind, PlacementOf(o.Grid), o.Bytes, index[i+1]})
	}
	return s
}

// errForeign marks a manifest.json that belongs to another program.
var errForeign = errors.New("its manifest.json is not a pcgd world's")

// errNewer marks a format that this release cannot read, which is not damage.
var errNewer = errors.New("upgrade pcgd")

func parseHeader(data []byte) error {
	var h header
	err := json.Unmarshal(data, &h)
	// Sound JSON of another shape, such as a "version" that is text, is another program's.
	var otherShape *json.UnmarshalTypeError
	switch {
	case err != nil && (h.Format == formatName || !errors.As(err, &otherShape)):
		return fmt.Errorf("its manifest does not parse: %w", err)
	case h.Format != formatName:
		return errForeign
	case h.Version > FormatVersion:
		return fmt.Errorf("it has format version %d, and this release reads up to %d; %w", h.Version, FormatVersion, errNewer)
	case h.Version < 1:
		return errors.New("its manifest has no format version")
	}
	return nil
}

// parseManifest trusts nothing: whatever it returns agrees with the plan and with every digest.
func parseManifest(data []byte) (m Manifest, pack string, index [][]storedPage, err error) {
	data = textfile.Normalize(data)
	if err := parseHeader(data); err != nil {
		return m, "", nil, err
	}
	var s storedManifest
	if err := json.Unmarshal(data, &s); err != nil {
		return m, "", nil, fmt.Errorf("its manifest does not parse: %w", err)
	}
	m = Manifest{Name: s.Name, Seeds: s.Seed, Range: stagegraph.Range{Min: s.Grid.ZMin, Max: s.Grid.ZMax}, Digests: s.Digests}
	if m.Plan, err = stagegraph.Decode(s.Plan); err != nil {
		return m, "", nil, err
	}
	for i := range m.Plan.Stages {
		m.Plan.Stages[i].Label = s.Labels[m.Plan.Stages[i].ID]
	}
	if fixedRange := m.Plan.Domain.Range; s.Grid != m.GridInfo() || !validRange(m.Range) || fixedRange != nil && *fixedRange != m.Range {
		return m, "", nil, errors.New("its grid or its height range is not its plan's")
	}
	if !packPattern.MatchString(s.Pack) {
		return m, "", nil, fmt.Errorf("%.80q is not the name of a file of pages", s.Pack)
	}
	m.Tiles, index = pageDigests(s.Tiles), [][]storedPage{s.Tiles}
	for _, o := range s.Outputs {
		index = append(index, o.Pages)
	}
	err = errors.Join(m.checkSeeds(), m.readLayout(s.Layout), m.readOutputs(s.Outputs))
	if err == nil {
		err = m.checkIndex(index)
	}
	if err != nil {
		return m, "", nil, err
	}
	if wrong := m.computeDigests().Differences(m.Digests); len(wrong) > 0 {
		return m, "", nil, fmt.Errorf("its %s digest is not that of what its manifest lists", wrong[0])
	}
	return m, s.Pack, index, nil
}

func pageDigests(pages []storedPage) []digest.Digest {
	sums := make([]digest.Digest, len(pages))
	for i, p := range pages {
		sums[i] = p.Digest
	}
	return sums
}

func (m *Manifest) checkSeeds() error {
	if !m.Plan.Reaches(m.Seeds) {
		return errors.New("its resolved seed does not follow from its initial seed and retries")
	}
	return nil
}

func (m *Manifest) readLayout(stored []storedDecision) error {
	seen := map[stage.Link]bool{}
	for _, d := range stored {
		if s := m.Plan.Stage(d.Stage); s == nil || !s.Decides {
			return fmt.Errorf("its layout has records from stage %d, which decides none", d.Stage)
		}
		if _, err := field.ParseTable(d.Records); err != nil {
			return fmt.Errorf("its layout: %w", err)
		}
		link := stage.Link{Stage: d.Stage, Output: d.Output}
		if seen[link] {
			return fmt.Errorf("its layout has output %.80q of stage %d twice", d.Output, d.Stage)
		}
		seen[link] = true
		m.Layout = append(m.Layout, stagegraph.Decision{Link: link, Records: d.Records})
	}
	return nil
}

func (m *Manifest) readOutputs(stored []storedOutput) error {
	bound := slices.DeleteFunc(slices.Clone(m.Plan.Outputs), func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })
	if !slices.EqualFunc(stored, bound, func(o storedOutput, b stagegraph.Binding) bool { return o.Name == b.Name }) {
		return errors.New("its outputs are not its plan's")
	}
	domain := m.Plan.Domain
	for _, s := range stored {
		o := Output{Name: s.Name, Kind: s.Kind, Bytes: s.Bytes, Pages: pageDigests(s.Pages)}
		valid := s.Kind == field.KindRecords && s.Bytes > 0 && s.Bytes <= field.MaxRecordsBytes
		if step := s.Grid.Spacing / domain.Spacing; s.Kind.Size() > 0 && step >= 1 && step <= stagegraph.MaxStep {
			o.Grid = domain.Coarsen(int(step))
			valid = s.Bytes == o.Grid.Len()*s.Kind.Size()
		}
		if !valid || s.Grid != PlacementOf(o.Grid) {
			return fmt.Errorf("output %.80q has a kind, a grid or a size that does not fit the domain", s.Name)
		}
		m.Outputs = append(m.Outputs, o)
	}
	return nil
}

// maxZstdRatio is that of a run-length block: 128 KiB from 4 bytes.
const maxZstdRatio = 32768

// checkIndex requires the pages to follow each other without gap or overlap.
func (m *Manifest) checkIndex(index [][]storedPage) error {
	layers, _ := m.layers()
	var offset int64
	for k, l := range layers {
		if len(index[k]) != l.pages() {
			return fmt.Errorf("%q lists %d pages where its grid has %d", l.name, len(index[k]), l.pages())
		}
		for i, p := range index[k] {
			if shape := l.page(i).shape; p.Offset != offset || p.Size <= shape.Bytes()/maxZstdRatio || p.Size > shape.MaxCompressed() {
				return fmt.Errorf("page %d of %q has an impossible offset or size", i, l.name)
			}
			offset += int64(p.Size)
		}
	}
	return nil
}
