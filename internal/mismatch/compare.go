package mismatch

import (
	"reflect"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// StagesHere lists what the client's stages wrote.
func (r *Report) StagesHere() []publish.StageDigest {
	return r.side(func(s Stage) *digest.Digest { return s.Here })
}

// StagesOnServer lists what the server's wrote.
func (r *Report) StagesOnServer() []publish.StageDigest {
	return r.side(func(s Stage) *digest.Digest { return s.Server })
}

func (r *Report) side(of func(Stage) *digest.Digest) (list []publish.StageDigest) {
	for _, s := range r.Stages {
		if sum := of(s); sum != nil {
			list = append(list, publish.StageDigest{Stage: s.ID, Output: s.Output, Digest: *sum})
		}
	}
	return list
}

// FirstDifference returns the first of a's outputs that b has with another digest, or nil, and how many both have.
func FirstDifference(a, b []publish.StageDigest) (first *publish.StageDigest, compared int) {
	other := map[stage.Link]digest.Digest{}
	for _, d := range b {
		other[stage.Link{Stage: d.Stage, Output: d.Output}] = d.Digest
	}
	for i, d := range a {
		if sum, ok := other[stage.Link{Stage: d.Stage, Output: d.Output}]; ok {
			if compared++; first == nil && sum != d.Digest {
				first = &a[i]
			}
		}
	}
	return first, compared
}

// FirstChanged returns the first of b's stages that a lacks or plans otherwise, or else the first that only a has, or nil.
func FirstChanged(a, b *stagegraph.Plan) *stagegraph.Stage {
	for i := range b.Stages {
		if s := a.Stage(b.Stages[i].ID); s == nil || !reflect.DeepEqual(meaning(*s), meaning(b.Stages[i])) {
			return &b.Stages[i]
		}
	}
	for i := range a.Stages {
		if b.Stage(a.Stages[i].ID) == nil {
			return &a.Stages[i]
		}
	}
	return nil
}

// meaning leaves out the label, and the difference between an empty list and none.
func meaning(s stagegraph.Stage) any {
	e := digest.NewEncoder("compare")
	stagegraph.EncodeArgs(e, s.Args)
	for _, id := range s.After {
		e.Uint32(id)
	}
	s.Label, s.Args, s.After = "", nil, nil
	return []any{s, e.Sum()}
}
