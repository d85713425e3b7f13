package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/world"
)

func (j *joiner) checkNear(given bool) error {
	if !given {
		return nil
	}
	at, err := parseMetres(j.near)
	if err != nil || len(at) != 2 {
		return usagef("--near takes X,Z in metres, such as 512,300.5")
	}
	j.join.Near = &world.Point{X: at[0], Z: at[1]}
	return nil
}

// checkEarlierEdits refuses a folder whose edits cannot be read, as a later release's cannot. Saving would lose them.
func checkEarlierEdits(dir string) error {
	path := filepath.Join(dir, world.EditsName)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose
	}
	file, err := os.Open(path)
	if err == nil {
		_, err = edit.ReadHeader(file)
		_ = file.Close()
	}
	if err != nil {
		return fmt.Errorf("%s would be replaced, but %w; move that file, or name another folder", path, err)
	}
	return nil
}

// saveEdits puts the edits beside a saved world, or removes those of an earlier join.
func saveEdits(ctx context.Context, dir string, s *edit.State) (err error) {
	path := filepath.Join(dir, world.EditsName)
	if s.Digest() != edit.Unedited(s.Base()).Digest() {
		err = files.Replace(ctx, path, s.Save)
	} else if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("the world is saved in %s, but not with the match's edits: %w", dir, err)
	}
	return nil
}

// editsView is how far a replica has come.
type editsView struct {
	Revision uint64                 `json:"revision"`
	State    digest.Digest          `json:"state"`
	Edits    client.ReplicaCounters `json:"edits"`

	state *edit.State
}

func viewEdits(r *client.Replica) editsView {
	s := r.State()
	return editsView{s.Revision(), s.Digest(), r.Counters(), s}
}

func (v editsView) print(w io.Writer) {
	if v.Revision == 0 && v.Edits.Repairs == 0 {
		return
	}
	fmt.Fprintf(w, "Edits: revision %d, state %v", v.Revision, v.State)
	if n := v.Edits.Repairs; n > 0 {
		fmt.Fprintf(w, "; %s of drift", plural.Count(int(n), "repair"))
	}
	fmt.Fprintln(w)
}

// showRepair prints the event of a repair during --stay.
func (j *joiner) showRepair(a client.Advance) {
	if !a.Repair {
		return
	}
	s := a.States[len(a.States)-1]
	j.emit(struct {
		Event    string        `json:"event"`
		Revision uint64        `json:"revision"`
		State    digest.Digest `json:"state"`
	}{"repaired", s.Revision(), s.Digest()}, func(w io.Writer) {
		fmt.Fprintf(w, "repaired a drift at revision %d\n", s.Revision())
	})
}
