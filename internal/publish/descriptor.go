// Package publish turns a world into what a server says about it, and back: the signed descriptor, the
// packed layout, and the digests of its stages. docs/protocol.md gives their bytes.
package publish

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	// Protocol is the version of the match protocol.
	Protocol = 1
	// ChunkBytes is the size of every chunk of a page but its last.
	ChunkBytes = 16 << 10
	// MaxPagesPerFetch bounds one request for pages.
	MaxPagesPerFetch = 1024
	// AssetPartBytes bounds one answer with part of an asset.
	AssetPartBytes = 1 << 20
	// MaxMessageBytes bounds any message from a server.
	MaxMessageBytes = 32 << 20
)

// Match is what a descriptor says beyond its world.
type Match struct {
	ID         string
	Generation uint64
	Hidden     bool // leave out the recipe and the seeds
	Policy     *matchv1.Policy
	Assets     map[stage.AssetID]int64 // their sizes
}

// Describe returns the signed descriptor of a match.
func Describe(m *world.Manifest, match Match, key ed25519.PrivateKey) *matchv1.Descriptor {
	domain := m.Plan.Domain
	d := &matchv1.Descriptor{
		Match: match.ID, Generation: match.Generation, Protocol: Protocol, Numerics: digest.Generation,
		Grid: GridMessage(domain.Grid), Tile: uint32(domain.Tile), ZMinMm: m.Range.Min, ZMaxMm: m.Range.Max, Preview: uint32(domain.Preview),
		Digests: DigestsMessage(m.Digests), Policy: match.Policy,
	}
	if !match.Hidden && !m.Plan.Hidden() {
		d.Name = m.Name
		d.Recipe = &matchv1.Recipe{Plan: compress(m.Plan.Encode()), InitialSeed: m.Seeds.Initial, ResolvedSeed: m.Seeds.Resolved, Retries: uint32(m.Seeds.Retries)}
		for _, s := range m.Plan.Stages {
			d.Recipe.Labels = append(d.Recipe.Labels, s.Label)
		}
		for _, id := range slices.SortedFunc(maps.Keys(match.Assets), func(a, b stage.AssetID) int { return bytes.Compare(a[:], b[:]) }) {
			d.Recipe.Assets = append(d.Recipe.Assets, &matchv1.Asset{Digest: digest.Digest(id).String(), Bytes: uint64(match.Assets[id])})
		}
	}
	for _, decision := range m.Layout {
		d.Decisions = append(d.Decisions, &matchv1.Decision{Stage: decision.Link.Stage, Output: decision.Link.Output, Digest: digest.Of(decision.Records).String()})
	}
	for _, o := range m.Outputs {
		d.Outputs = append(d.Outputs, &matchv1.Output{Name: o.Name, Kind: o.Kind.String(), Grid: GridMessage(o.Grid), Bytes: uint32(o.Bytes), Root: m.Root(o).String()})
	}
	Sign(d, key)
	return d
}

// Sign sets a descriptor's key and signature.
func Sign(d *matchv1.Descriptor, key ed25519.PrivateKey) {
	d.Key = hex.EncodeToString(key[ed25519.SeedSize:])
	d.Signature = hex.EncodeToString(ed25519.Sign(key, Statement(d)))
}

// Statement returns the bytes that are signed. They leave out the plan, which the source digest pins.
func Statement(d *matchv1.Descriptor) []byte {
	e := digest.NewEncoder("descriptor")
	flag := func(on bool) {
		if on {
			e.Uint8(1)
		} else {
			e.Uint8(0)
		}
	}
	grid := func(g *matchv1.Grid) {
		e.Int64(g.GetXMm())
		e.Int64(g.GetZMm())
		e.Uint32(g.GetColumns())
		e.Uint32(g.GetRows())
		e.Uint64(g.GetSpacingMm())
	}
	e.Text(d.GetMatch())
	e.Uint64(d.GetGeneration())
	e.Uint32(d.GetProtocol())
	e.Uint32(d.GetNumerics())
	e.Text(d.GetName())
	if flag(d.GetRecipe() != nil); d.GetRecipe() != nil {
		r := d.GetRecipe()
		e.Uint64(r.GetInitialSeed())
		e.Uint64(r.GetResolvedSeed())
		e.Uint32(r.GetRetries())
		e.Count(len(r.GetLabels()))
		for _, label := range r.GetLabels() {
			e.Text(label)
		}
		e.Count(len(r.GetAssets()))
		for _, a := range r.GetAssets() {
			e.Text(a.GetDigest())
			e.Uint64(a.GetBytes())
		}
	}
	grid(d.GetGrid())
	e.Uint32(d.GetTile())
	e.Int64(int64(d.GetZMinMm()))
	e.Int64(int64(d.GetZMaxMm()))
	e.Uint32(d.GetPreview())
	s := d.GetDigests()
	for _, sum := range []string{s.GetSource(), s.GetRecipe(), s.GetLayout(), s.GetField(), s.GetWorld()} {
		e.Text(sum)
	}
	e.Count(len(d.GetDecisions()))
	for _, decision := range d.GetDecisions() {
		e.Uint32(decision.GetStage())
		e.Text(decision.GetOutput())
		e.Text(decision.GetDigest())
	}
	e.Count(len(d.GetOutputs()))
	for _, o := range d.GetOutputs() {
		e.Text(o.GetName())
		e.Text(o.GetKind())
		grid(o.GetGrid())
		e.Uint32(o.GetBytes())
		e.Text(o.GetRoot())
	}
	e.Uint32(d.GetPolicy().GetRepairLimit())
	flag(d.GetPolicy().GetDownloadAboveLimit())
	flag(d.GetPolicy().GetDownloadIfLacking())
	return e.Bytes()
}

// ErrSignature marks a descriptor that its own key did not sign.
var ErrSignature = errors.New("the descriptor's signature is not valid")

// Described is a descriptor that has been checked.
type Described struct {
	// Manifest lacks the layout's records and the digests of the pages, which travel apart.
	world.Manifest
	Key       ed25519.PublicKey
	Decisions []digest.Digest // of the records of each of Layout
	Roots     []digest.Digest // of each of Outputs
	Assets    map[stage.AssetID]int64
}

// Read checks a descriptor from any source: its signature, its plan against the source and recipe digests, and
// the rest against the world digest. The caller checks the versions first, and the key.
func Read(d *matchv1.Descriptor) (*Described, error) {
	key, errKey := hex.DecodeString(d.GetKey())
	signature, errSignature := hex.DecodeString(d.GetSignature())
	if errKey != nil || errSignature != nil || len(key) != ed25519.PublicKeySize || !ed25519.Verify(key, Statement(d), signature) {
		return nil, ErrSignature
	}
	r := &Described{Key: key, Assets: map[stage.AssetID]int64{}}
	r.Name, r.Range = d.GetName(), stagegraph.Range{Min: d.GetZMinMm(), Max: d.GetZMaxMm()}
	var err error
	if r.Digests, err = ReadDigests(d.GetDigests()); err != nil {
		return nil, err
	}
	var names []string
	for _, o := range d.GetOutputs() {
		output, root := world.Output{Name: o.GetName(), Grid: readGrid(o.GetGrid()), Bytes: int(int32(o.GetBytes()))}, digest.Digest{}
		if err := errors.Join(output.Kind.UnmarshalText([]byte(o.GetKind()[:min(len(o.GetKind()), 80)])), root.UnmarshalText([]byte(o.GetRoot()))); err != nil {
			return nil, fmt.Errorf("output %.80q: %w", o.GetName(), err)
		}
		r.Outputs, r.Roots, names = append(r.Outputs, output), append(r.Roots, root), append(names, o.GetName())
	}
	for _, decision := range d.GetDecisions() {
		var sum digest.Digest
		if err := sum.UnmarshalText([]byte(decision.GetDigest())); err != nil {
			return nil, fmt.Errorf("decision %.80q: %w", decision.GetOutput(), err)
		}
		r.Layout, r.Decisions = append(r.Layout, stagegraph.Decision{Link: stage.Link{Stage: decision.GetStage(), Output: decision.GetOutput()}}), append(r.Decisions, sum)
	}
	domain := stagegraph.Domain{Grid: readGrid(d.GetGrid()), Tile: int(int32(d.GetTile())), Preview: int(int32(d.GetPreview()))}
	if r.Plan, err = stagegraph.Outline(domain, names); err == nil && d.GetRecipe() != nil {
		err = r.readRecipe(d.GetRecipe())
	}
	if err != nil {
		return nil, err
	}
	if r.Digests.Seal(r.Roots) != r.Digests.World {
		return nil, errors.New("its world digest is not that of its other digests")
	}
	return r, nil
}

func (r *Described) readRecipe(recipe *matchv1.Recipe) error {
	canonical, err := decompress(recipe.GetPlan(), stagegraph.MaxPlanBytes)
	if err != nil {
		return fmt.Errorf("its plan: %w", err)
	}
	plan, err := stagegraph.Decode(canonical)
	if err != nil {
		return err
	}
	r.Seeds = stagegraph.Seeds{Initial: recipe.GetInitialSeed(), Resolved: recipe.GetResolvedSeed(), Retries: int(int32(recipe.GetRetries()))}
	domain := plan.Domain
	switch domain.Range = nil; {
	case plan.SourceDigest() != r.Digests.Source:
		return errors.New("its plan is not the one that its source digest names")
	case plan.RecipeDigest(r.Seeds.Resolved) != r.Digests.Recipe || !plan.Reaches(r.Seeds):
		return errors.New("its recipe digest is not that of its plan and its seed")
	case domain != r.Plan.Domain || len(recipe.GetLabels()) != len(plan.Stages):
		return errors.New("its grid or its labels are not its plan's")
	}
	for i, label := range recipe.GetLabels() {
		plan.Stages[i].Label = label[:min(len(label), maxLabelBytes)]
	}
	for _, a := range recipe.GetAssets() {
		var id digest.Digest
		if err := id.UnmarshalText([]byte(a.GetDigest())); err != nil || int64(a.GetBytes()) < 0 {
			return fmt.Errorf("its asset %.80q has no digest or an impossible size", a.GetDigest())
		}
		r.Assets[stage.AssetID(id)] = int64(a.GetBytes())
	}
	r.Plan = plan
	return nil
}

const maxLabelBytes = 128

// GridMessage returns a grid as the protocol sends it, or nil for the zero grid of records.
func GridMessage(g field.Grid) *matchv1.Grid {
	if g == (field.Grid{}) {
		return nil
	}
	return &matchv1.Grid{XMm: int64(g.X), ZMm: int64(g.Z), Columns: uint32(g.Cols), Rows: uint32(g.Rows), SpacingMm: uint64(g.Spacing)}
}

func readGrid(g *matchv1.Grid) field.Grid {
	return field.Grid{X: fixed.Length(g.GetXMm()), Z: fixed.Length(g.GetZMm()), Cols: int(int32(g.GetColumns())), Rows: int(int32(g.GetRows())), Spacing: fixed.Length(g.GetSpacingMm())}
}

// DigestsMessage returns a set's form on the wire.
func DigestsMessage(s digest.Set) *matchv1.Digests {
	return &matchv1.Digests{Source: s.Source.String(), Recipe: s.Recipe.String(), Layout: s.Layout.String(), Field: s.Field.String(), World: s.World.String()}
}

// ReadDigests is the reverse.
func ReadDigests(m *matchv1.Digests) (s digest.Set, err error) {
	texts := []string{m.GetSource(), m.GetRecipe(), m.GetLayout(), m.GetField(), m.GetWorld()}
	for i, into := range []*digest.Digest{&s.Source, &s.Recipe, &s.Layout, &s.Field, &s.World} {
		if into.UnmarshalText([]byte(texts[i])) != nil {
			return s, fmt.Errorf("%.80q is not a digest", texts[i])
		}
	}
	return s, nil
}
