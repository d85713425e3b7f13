// Package lock reads and writes the lock file of a frozen recipe, and says what contradicts one.
// docs/freezing.md describes the file.
package lock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
	_ "github.com/pcgd/pcgd/dsl" // sets hclhook.DataToJSON
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/hclhook"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	// Format is the version that is written, and the only one that there has been.
	Format = 1
	// Suffix ends the name of every lock file.
	Suffix = ".lock.hcl"
	// Fixtures is how many seeds a lock holds the digests of.
	Fixtures = 2
	// Restore is the remedy for a lock that is damaged or edited.
	Restore = "restore the lock from version control, or delete it and run pcgd freeze"
)

// Lock is what a recipe was when it passed its gate.
type Lock struct {
	Format  int           `json:"format"`
	Recipe  string        `json:"recipe"`
	Version int           `json:"version"`
	Source  digest.Digest `json:"source"`
	// Variables are as they were typed after --var.
	Variables map[string]string `json:"variables"`
	Plugins   []Plugin          `json:"plugins"` // by name
	Assets    []digest.Digest   `json:"assets"`  // ascending
	Stages    []Stage           `json:"stages"`  // in canonical order
	Fixtures  []Fixture         `json:"fixtures"`
}

// Stage is one stage of the plan.
type Stage struct {
	ID   uint32 `json:"id"`
	Name string `json:"name"`
	Uses string `json:"uses"`
	// Settings is a short digest of all that the recipe says of the stage.
	Settings string `json:"settings"`
}

// Fixture is what one seed gave.
type Fixture struct {
	Seed     uint64        `json:"seed,string"`
	Resolved uint64        `json:"resolved,string"`
	World    digest.Digest `json:"world"`
	// Regions is the root of the digests of its volume's regions, and zero if it has no volume.
	Regions digest.Digest `json:"regions,omitzero"`
	// Stages has a digest of the outputs of each stage that ran, by the name in Lock.Stages.
	Stages map[string]digest.Digest `json:"stages"`
}

// New describes a recipe. The lock has no checksums or fixtures yet.
func New(recipe *stagegraph.Recipe, variables map[string]string) *Lock {
	plan := recipe.Plan
	l := &Lock{
		Format: Format, Recipe: recipe.Name, Version: plan.Version, Source: plan.SourceDigest(),
		Variables: variables, Plugins: pluginsOf(plan), Assets: AssetsOf(plan),
	}
	for _, s := range plan.Stages {
		alone := stagegraph.Plan{Stages: []stagegraph.Stage{s}}
		l.Stages = append(l.Stages, Stage{s.ID, s.Name(), s.Uses.String(), alone.SourceDigest().Short()})
	}
	return l
}

// AssetsOf lists the files that a plan names, ascending.
func AssetsOf(plan *stagegraph.Plan) (assets []digest.Digest) {
	var visit func(stage.Value)
	visit = func(value stage.Value) {
		switch v := value.(type) {
		case stage.AssetID:
			assets = append(assets, digest.Digest(v))
		case stage.List:
			for _, item := range v {
				visit(item)
			}
		case stage.Table:
			for _, row := range v {
				for _, a := range row.Args {
					visit(a.Value)
				}
			}
		}
	}
	for _, s := range plan.Stages {
		visit(stage.Table{{Args: s.Args}})
	}
	slices.SortFunc(assets, func(a, b digest.Digest) int { return bytes.Compare(a[:], b[:]) })
	return slices.Compact(assets)
}

func beside(recipe, suffix string) string {
	return strings.TrimSuffix(recipe, filepath.Ext(recipe)) + suffix
}

// Path returns where the lock of a recipe's file is.
func Path(recipe string) string { return beside(recipe, Suffix) }

// Read returns the lock beside a recipe's file, or nil if there is none.
func Read(recipe string) (*Lock, error) {
	text, err := files.Read(Path(recipe), hclhook.MaxDataBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return Parse(Path(recipe), text)
}

// Parse reads a lock from any source. The name is for messages.
func Parse(name string, text []byte) (*Lock, error) {
	data, err := hclhook.DataToJSON(name, text)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, Restore)
	}
	var header struct{ Format int64 }
	if _ = json.Unmarshal(data, &header); header.Format > Format {
		return nil, fmt.Errorf("%s is of format %d, and this pcgd reads format %d; use a later release", name, header.Format, Format)
	}
	l := &Lock{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(l); err == nil {
		err = l.complete()
	}
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		err = fmt.Errorf("%s has a value of the wrong type", wrong.Field)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %.200s; %s", name, strings.TrimPrefix(err.Error(), "json: "), Restore)
	}
	return l, nil
}

// complete keeps a lock that has lost a part from passing a check that has nothing to compare.
func (l *Lock) complete() error {
	if l.Format != Format || l.Version < 1 || l.Source == (digest.Digest{}) || len(l.Stages) == 0 {
		return errors.New("it lacks its format, version, source or stages")
	}
	if len(l.Fixtures) != Fixtures || l.Fixtures[0].Seed == l.Fixtures[1].Seed {
		return fmt.Errorf("it does not have the fixtures of %d seeds", Fixtures)
	}
	for _, f := range l.Fixtures {
		if f.World == (digest.Digest{}) || len(f.Stages) == 0 {
			return fmt.Errorf("the fixture of seed %d lacks its digests", f.Seed)
		}
	}
	for _, p := range l.Plugins {
		if len(p.Checksums) == 0 {
			return fmt.Errorf("plugin %q has no checksum", cmp.Or(p.Name, "?"))
		}
	}
	return nil
}
