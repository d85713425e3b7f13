package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// errCacheMiss restarts an attempt whose plan counted on an entry that is gone or damaged.
var errCacheMiss = errors.New("a cache entry could not be read")

// notesEntry is the entry, beside those of a stage's outputs, that holds its warnings.
const notesEntry = ""

// key covers all that a stage's outputs can depend on. It takes its inputs' keys rather
// than their content, so that no field is hashed just to look something up.
func (a *attempt) key(j *job) digest.Digest {
	e := digest.NewEncoder("cache/stage")
	if j.Stage.Decides && a.Replay != nil {
		for _, link := range decisions(j.Node) {
			e.Digest(digest.Of(a.Replay.records(link)))
		}
		return e.Sum()
	}
	e.Text(j.Stage.Uses.String())
	e.Digest(a.plugin(j.Stage).Code)
	e.Text(j.Stage.Outside.Name)
	e.Text(j.Stage.Outside.Version)
	e.Uint32(j.Stage.ID)
	e.Uint64(a.seeds.Resolved)
	e.Text(a.graph.Plan.Domain.String())
	e.Text(fmt.Sprint(a.heightRange(j)))
	e.Text(j.Window.String())
	e.Count(j.Window.Halo)
	stagegraph.EncodeArgs(e, j.Args)
	for _, in := range j.Inputs {
		e.Digest(a.jobs[in.Link.Stage].key)
	}
	return e.Sum()
}

func (j *job) entry(name string) digest.Digest {
	e := digest.NewEncoder("cache/entry")
	e.Digest(j.key)
	e.Text(name)
	return e.Sum()
}

// entryOf is where the cache keeps a value.
func (j *job) entryOf(v *value) digest.Digest {
	if v.isCopy {
		return j.entry(fmt.Sprintf("%s on %#v", v.link.Output, v.Grid))
	}
	return j.entry(v.link.Output)
}

// reduces reports whether a copy is small enough to cache. A coarse stage that runs again then reads no fine field.
func reduces(from, to field.Grid) bool { return to.Len() <= from.Len()/3 }

// recallReduced reports whether the cache has an output on a coarser grid, and notes it if so.
func (a *attempt) recallReduced(link stage.Link, grid *field.Grid) bool {
	j := a.jobs[link.Stage]
	if a.Cache == nil || a.distrusted[j.key] || grid == nil || !reduces(j.Window.Grid, *grid) {
		return false
	}
	if j.reducedCopy(link, grid) != nil {
		return true
	}
	v := &value{Field: field.Field{Kind: j.Schema.Output(link.Output).Port.Kind, Grid: *grid}, link: link, isCopy: true}
	_, ok := a.Cache.Size(j.entryOf(v))
	if ok {
		j.reduced = append(j.reduced, v)
	}
	return ok
}

// reducedCopy returns what recallReduced noted, or nil.
func (j *job) reducedCopy(link stage.Link, grid *field.Grid) *value {
	for _, v := range j.reduced {
		if grid != nil && v.link == link && v.Grid == *grid {
			return v
		}
	}
	return nil
}

// readSmall reads an entry whose size only the cache knows.
func (a *attempt) readSmall(ctx context.Context, key digest.Digest) ([]byte, bool) {
	size, ok := a.Cache.Size(key)
	if !ok || size > field.MaxRecordsBytes {
		return nil, false
	}
	data := make([]byte, size)
	return data, a.Cache.Read(ctx, key, data)
}

// recall reports whether the cache has every wanted output of a job. It also fetches the
// job's warnings, so that a warm build says what a cold one said.
func (a *attempt) recall(ctx context.Context, j *job) bool {
	if a.Cache == nil || a.distrusted[j.key] {
		return false
	}
	notes, ok := a.readSmall(ctx, j.entry(notesEntry))
	if !ok || json.Unmarshal(notes, &j.warnings) != nil {
		return false
	}
	for _, name := range j.wanted {
		if _, ok := a.Cache.Size(j.entry(name)); !ok {
			return false
		}
	}
	return true
}

func (a *attempt) load(ctx context.Context, t *task) error {
	for _, v := range t.outputs {
		key, ok := t.job.entryOf(v), false
		if v.Kind == field.KindRecords {
			v.Data, ok = a.readSmall(ctx, key)
		} else {
			ok = a.Cache.Read(ctx, key, v.Data)
		}
		if !ok {
			return errCacheMiss
		}
	}
	return nil
}

// store writes the notes last, since they say that the stage has run.
func (a *attempt) store(ctx context.Context, t *task) {
	for _, v := range t.outputs {
		a.Cache.Write(ctx, t.job.entryOf(v), v.Data)
	}
	if t == t.job.task {
		notes, _ := json.Marshal(t.job.warnings) // of strings, which cannot fail
		a.Cache.Write(ctx, t.job.entry(notesEntry), notes)
	}
}
