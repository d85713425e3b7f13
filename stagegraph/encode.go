package stagegraph

import (
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
)

// listTag marks a list. Every other value is marked with its stage.Type.
const listTag = 10

// Encode returns the plan's canonical bytes.
func (p *Plan) Encode() []byte {
	e := digest.NewEncoder("source")
	EncodeArgs(e, p.settings())
	EncodeArgs(e, p.Domain.settings())
	encodeStages(e, p.Stages)
	e.Count(len(p.Outputs))
	for _, b := range p.Outputs {
		e.Text(b.Name)
		encodeLink(e, b.Link)
	}
	return e.Bytes()
}

// SourceDigest identifies the whole plan, without a seed.
func (p *Plan) SourceDigest() digest.Digest { return digest.Of(p.Encode()) }

// RecipeDigest identifies the natural ground that the plan gives for a resolved seed.
func (p *Plan) RecipeDigest(resolved uint64) digest.Digest {
	e := digest.NewEncoder("recipe")
	e.Uint64(resolved)
	e.Count(p.Version)
	EncodeArgs(e, p.Domain.settings())
	encodeStages(e, p.stagesOf(false))
	return e.Sum()
}

// Decision is one output of a stage that decides layout.
type Decision struct {
	Link    stage.Link
	Records []byte // an encoded field.Table
}

// LayoutDigest identifies a world's gameplay. The decisions are in the stages'
// canonical order, and by name within a stage.
func (p *Plan) LayoutDigest(seeds Seeds, decisions []Decision) digest.Digest {
	e := digest.NewEncoder("layout")
	e.Uint64(seeds.Initial)
	e.Uint64(seeds.Resolved)
	e.Count(seeds.Retries)
	encodeStages(e, p.stagesOf(true))
	e.Count(len(decisions))
	for _, d := range decisions {
		encodeLink(e, d.Link)
		e.Digest(digest.Of(d.Records))
	}
	return e.Sum()
}

func (p *Plan) stagesOf(layout bool) []Stage {
	isLayout := p.LayoutStages()
	var stages []Stage
	for _, s := range p.Stages {
		if isLayout[s.ID] == layout {
			stages = append(stages, s)
		}
	}
	return stages
}

func encodeStages(e *digest.Encoder, stages []Stage) {
	e.Count(len(stages))
	for i := range stages {
		s := &stages[i]
		e.Uint32(s.ID)
		e.Text(s.Uses.String())
		e.Text(s.Owner)
		EncodeArgs(e, s.settings())
		EncodeArgs(e, s.Args)
	}
}

func encodeLink(e *digest.Encoder, link stage.Link) {
	e.Uint32(link.Stage)
	e.Text(link.Output)
}

// EncodeArgs appends the canonical bytes of a set of parameters.
func EncodeArgs(e *digest.Encoder, args stage.Args) {
	e.Count(len(args))
	for _, a := range args {
		e.Text(a.Name)
		encodeValue(e, a.Value)
	}
}

func encodeValue(e *digest.Encoder, value stage.Value) {
	switch v := value.(type) {
	case stage.Number:
		e.Uint8(uint8(v.Type))
		e.Int64(v.Int)
	case stage.Text:
		e.Uint8(uint8(stage.TypeText))
		e.Text(string(v))
	case stage.AssetID:
		e.Uint8(uint8(stage.TypeAsset))
		e.Digest(digest.Digest(v))
	case stage.Link:
		e.Uint8(uint8(stage.TypeInput))
		encodeLink(e, v)
	case stage.Table:
		e.Uint8(uint8(stage.TypeTable))
		e.Count(len(v))
		for _, row := range v {
			e.Uint32(row.ID)
			EncodeArgs(e, row.Args)
		}
	case stage.List:
		e.Uint8(listTag)
		e.Count(len(v))
		for _, item := range v {
			encodeValue(e, item)
		}
	}
}
