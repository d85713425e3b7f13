package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/gridjson"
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
	Name    string           `json:"name"`
	Grid    gridjson.Info    `json:"grid"`
	Seed    stagegraph.Seeds `json:"seed"`
	Digests digest.Set       `json:"digests"`
	Plan    []byte           `json:"plan,omitempty"`
	// Hidden stands in for the plan if a server hid it. It is the digest of the layout's records, which no other then covers.
	Hidden  *digest.Digest    `json:"hidden,omitempty"`
	Labels  map[uint32]string `json:"labels"`
	Layout  []storedDecision  `json:"layout"`
	Pack    string            `json:"pack"`
	Tiles   []storedPage      `json:"tiles"`
	Outputs []storedOutput    `json:"outputs"`
}

type storedDecision struct {
	Stage   uint32 `json:"stage"`
	Output  string `json:"output"`
	Records []byte `json:"records"`
}

type storedOutput struct {
	Name  string             `json:"name"`
	Kind  field.Kind         `json:"kind"`
	Grid  gridjson.Placement `json:"grid,omitzero"`
	Bytes int                `json:"bytes"`
	Pages []storedPage       `json:"pages"`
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
		Name:   m.Name, Grid: gridjson.InfoOf(m.Plan.Domain, m.Range), Seed: m.Seeds, Digests: m.Digests,
		Labels: map[uint32]string{}, Layout: []storedDecision{}, Pack: pack, Tiles: index[0], Outputs: []storedOutput{},
	}
	if m.Plan.Hidden() {
		s.Hidden = new(m.layoutSum())
	} else {
		s.Plan = m.Plan.Encode()
	}
	for _, st := range m.Plan.Stages {
		s.Labels[st.ID] = st.Label
	}
	for _, d := range m.Layout {
		s.Layout = append(s.Layout, storedDecision{d.Link.Stage, d.Link.Output, d.Records})
	}
	for i, o := range m.Outputs {
		s.Outputs = append(s.Outputs, storedOutput{o.Name, o.Kind, gridjson.PlacementOf(o.Grid), o.Bytes, index[i+1]})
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
	if m.Plan, err = s.plan(); err != nil {
		return m, "", nil, err
	}
	for i := range m.Plan.Stages {
		m.Plan.Stages[i].Label = s.Labels[m.Plan.Stages[i].ID]
	}
	if s.Grid != gridjson.InfoOf(m.Plan.Domain, m.Range) {
		return m, "", nil, errors.New("its grid is not its plan's")
	}
	if !packPattern.MatchString(s.Pack) {
		return m, "", nil, fmt.Errorf("%.80q is not the name of a file of pages", s.Pack)
	}
	m.Tiles, index = pageDigests(s.Tiles), [][]storedPage{s.Tiles}
	for _, o := range s.Outputs {
		index, m.Outputs = append(index, o.Pages), append(m.Outputs, Output{o.Name, o.Kind, o.Grid.Grid(), o.Bytes, pageDigests(o.Pages)})
	}
	for _, d := range s.Layout {
		m.Layout = append(m.Layout, stagegraph.Decision{Link: stage.Link{Stage: d.Stage, Output: d.Output}, Records: d.Records})
	}
	if err = m.checkShape(); err == nil {
		err = m.checkIndex(index)
	}
	if err == nil {
		err = m.checkDigests()
	}
	if err == nil && s.Hidden != nil && *s.Hidden != m.layoutSum() {
		err = errors.New("its layout is not the one that was saved")
	}
	return m, s.Pack, index, err
}

func (s *storedManifest) plan() (*stagegraph.Plan, error) {
	if s.Hidden == nil {
		return stagegraph.Decode(s.Plan)
	}
	var names []string
	for _, o := range s.Outputs {
		names = append(names, o.Name)
	}
	return stagegraph.Outline(stagegraph.Domain{Grid: s.Grid.Grid(), Tile: s.Grid.Tile, Preview: s.Grid.Preview}, names)
}

func (m *Manifest) layoutSum() digest.Digest {
	return new(stagegraph.Plan).LayoutDigest(stagegraph.Seeds{}, m.Layout)
}

func pageDigests(pages []storedPage) []digest.Digest {
	sums := make([]digest.Digest, len(pages))
	for i, p := range pages {
		sums[i] = p.Digest
	}
	return sums
}

// maxZstdRatio is that of a run-length block: 128 KiB from 4 bytes.
const maxZstdRatio = 32768

// checkIndex requires the pages to follow each other without gap or overlap.
func (m *Manifest) checkIndex(index [][]storedPage) error {
	layers, _ := m.layers()
	var offset int64
	for k, l := range layers {
		if err := l.checkCount(len(index[k])); err != nil {
			return err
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
