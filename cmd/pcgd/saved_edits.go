package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/world"
)

// savedEdits is the flag --edits, which stands in for a folder's own.
type savedEdits struct{ path string }

func (e *savedEdits) register(flags *pflag.FlagSet) {
	flags.StringVar(&e.path, "edits", "", "a `FILE` of saved edits, in place of the folder's "+world.EditsName)
}

// find returns the path of the edits, or "" if there are none.
func (e savedEdits) find(dir string) string {
	if e.path != "" {
		return e.path
	}
	own := filepath.Join(dir, world.EditsName)
	if _, err := os.Lstat(own); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return own
}

// load returns the unedited state if there are no edits.
func (e savedEdits) load(ctx context.Context, r *world.Reader, dir string) (*edit.State, error) {
	base, path := edit.NewBase(&r.Manifest, r), e.find(dir)
	if path == "" {
		return edit.Unedited(base), nil
	}
	// This comes first because opening a pipe would block.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s; name edits that pcgd edit or pcgd join saved", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	state, err := edit.Load(base, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return state, nil
}

func (c *console) editsSetAside(path string) {
	log := c.logger()
	log.Warn().Msgf("the folder's edits are of the world that was there before; they are kept as %s", path)
}

// folderEdits is what inspect and verify say of a folder's edits.
type folderEdits struct {
	Revision uint64 `json:"revision"`
	State    string `json:"state,omitempty"`
	Tiles    int    `json:"tiles"`
	Features int    `json:"features"`
	Digs     int    `json:"digs"`
	Error    string `json:"error,omitempty"`
}

// editsIn returns nil for a folder with none.
func editsIn(ctx context.Context, r *world.Reader, dir string) *folderEdits {
	if (savedEdits{}).find(dir) == "" {
		return nil
	}
	s, err := savedEdits{}.load(ctx, r, dir)
	if err != nil {
		return &folderEdits{Error: err.Error()}
	}
	return &folderEdits{Revision: s.Revision(), State: s.Digest().String(), Tiles: len(s.Since(edit.Unedited(s.Base())).Tiles), Features: len(s.Features()), Digs: s.CountDigs()}
}

func (v *folderEdits) String() string {
	if v.Error != "" {
		return v.Error
	}
	with := plural.Count(v.Features, "feature")
	if v.Digs > 0 {
		with += " and " + plural.Count(v.Digs, "dig")
	}
	return fmt.Sprintf("revision %d, on %s, with %s; state %s", v.Revision, plural.Count(v.Tiles, "tile"), with, v.State)
}
