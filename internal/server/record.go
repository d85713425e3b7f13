package server

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Who chose a seed.
const (
	byServer      = "server"
	byCommandLine = "command line"
	byRequest     = "request"
)

// record is what the state keeps of a match. It is written before the build starts, and holds all that the
// build needs, so that the build can be resumed after the recipe's file has changed.
type record struct {
	ID         string    `json:"id"`
	Generation uint64    `json:"generation,string"`
	Created    time.Time `json:"created"`
	Source     *source   `json:"source"`
	Seed       uint64    `json:"seed,string"`
	ChosenBy   string    `json:"chosen_by"`
	Hidden     bool      `json:"hidden"`
	// Started is highest for the latest start match, and 0 for a match that has never been one.
	Started uint64 `json:"started,omitempty"`
	// Outcome is nil until the build is over. A match's is guarded by both of the server's locks.
	Outcome *outcome `json:"outcome,omitempty"`
}

type outcome struct {
	World    digest.Digest         `json:"world,omitzero"`
	Stages   []publish.StageDigest `json:"stages,omitempty"`
	Rejected []attempt             `json:"rejected,omitempty"`
	Error    string                `json:"error,omitempty"`
}

type attempt struct {
	Seed   uint64 `json:"seed,string"`
	Stage  string `json:"stage"`
	Reason string `json:"reason"`
}

// source is a recipe without its seed, whose assets are in the store. Nobody changes it.
type source struct {
	Name   string   `json:"name"`
	Plan   []byte   `json:"plan"`
	Labels []string `json:"labels"`
	Assets []asset  `json:"assets,omitempty"`
	// Version is 0 in a record from before there were frozen recipes.
	Version uint32 `json:"version,omitempty"`
	// Plugins are those of its lock, if it is frozen.
	Plugins []lock.Plugin `json:"plugins,omitempty"`
	// Volume is its lock's fixture, if it is frozen and has a volume.
	Volume *lock.Fixture `json:"volume,omitempty"`
}

type asset struct {
	Digest digest.Digest `json:"digest"`
	Bytes  int64         `json:"bytes"`
}

func sourceOf(name string, plan *stagegraph.Plan) *source {
	src := &source{Name: name, Plan: plan.Encode(), Version: uint32(plan.Version)}
	for _, s := range plan.Stages {
		src.Labels = append(src.Labels, s.Label)
	}
	return src
}

// keepSource stores a recipe's assets.
func (st *store) keepSource(name string, plan *stagegraph.Plan, assets map[stage.AssetID][]byte) (*source, error) {
	src := sourceOf(name, plan)
	for id, data := range assets {
		if err := st.putAsset(digest.Digest(id), data); err != nil {
			return nil, err
		}
		src.Assets = append(src.Assets, asset{digest.Digest(id), int64(len(data))})
	}
	return src, nil
}

// recipe is the reverse.
func (st *store) recipe(src *source, seed uint64) (*stagegraph.Recipe, error) {
	plan, err := stagegraph.Decode(src.Plan)
	if err != nil {
		return nil, fmt.Errorf("its stored plan cannot be read: %w", err)
	}
	for i := range min(len(plan.Stages), len(src.Labels)) {
		plan.Stages[i].Label = src.Labels[i]
	}
	recipe := &stagegraph.Recipe{Name: src.Name, Seed: seed, Plan: plan, Assets: map[stage.AssetID][]byte{}}
	for _, a := range src.Assets {
		if recipe.Assets[stage.AssetID(a.Digest)], err = st.asset(a); err != nil {
			return nil, err
		}
	}
	return recipe, nil
}

func random64() uint64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // it never fails
	return binary.LittleEndian.Uint64(b[:])
}
