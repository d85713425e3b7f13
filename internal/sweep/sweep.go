// Package sweep keeps the measures of many seeds in a folder, with the worlds that pass a
// filter. A run may be killed at any moment, and the next goes on from there.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// What a sweep's folder holds.
const (
	CSVName     = "sweep.csv"
	JSONName    = "sweep.json"
	journalName = "sweep.journal"
	worldsName  = "worlds"
	// lockName also marks the folder as a sweep's, from before it has a journal.
	lockName = ".pcgd-sweep"
)

// The tables are written during a run this often, or less if that would take over a fiftieth of its time.
const (
	tableInterval = 10 * time.Second
	tableShare    = 50
)

// Sweep is a folder that this process has locked.
type Sweep struct {
	dir     string
	recipe  *stagegraph.Recipe
	header  header
	lock    *flock.Flock
	journal *journal
	worlds  map[uint64]digest.Digest // those in the folder, by seed
}

// Open takes a folder that is absent, empty or a sweep of the same recipe. The caller defers Close.
func Open(ctx context.Context, dir string, recipe *stagegraph.Recipe) (*Sweep, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot sweep into %s: %w; choose a new or empty folder", dir, err)
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName || e.Name() == journalName }) {
		return nil, fmt.Errorf("%s holds other files and is not a sweep, so it is left alone; choose a new or empty folder", dir)
	}
	s := &Sweep{
		dir: dir, recipe: recipe, worlds: map[uint64]digest.Digest{},
		header: header{formatName, FormatVersion, digest.Generation, measure.Version, recipe.Plan.SourceDigest()},
		lock:   flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666)),
	}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("%s is in use by another sweep; wait for it, or choose another folder", dir)
	}
	if s.journal, err = openJournal(ctx, dir, s.header); err != nil {
		_ = s.lock.Unlock()
		return nil, err
	}
	for _, e := range entries {
		if files.IsTemp(e.Name()) {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
	if s.findWorlds(ctx); ctx.Err() != nil {
		s.Close()
		return nil, ctx.Err()
	}
	return s, nil
}

// Close unlocks the folder.
func (s *Sweep) Close() {
	_ = s.journal.file.Close() // every row was synced
	_ = s.lock.Unlock()
}

// Options say what a run does.
type Options struct {
	Seeds       []uint64
	Keep        *Filter // nil keeps no world
	RetryFailed bool    // measure again the seeds on which a stage failed
	Runner      measure.Runner
	Local       *measure.Local // builds the worlds to keep that Runner did not build in this process
	Workers     int            // for saving them
	// Progress is called as each phase starts, with a nil row, and after each of its seeds.
	Progress func(phase Phase, done, total int, row *measure.Row)
}

// Phase is a part of a run.
type Phase string

// The phases, in order. One with nothing to do is left out.
const (
	Measuring Phase = "measuring"
	Keeping   Phase = "keeping"
)

// Summary counts the seeds that a run was asked for.
type Summary struct {
	Seeds    int `json:"seeds"`
	Measured int `json:"measured"` // by this run
	Resumed  int `json:"resumed"`  // by earlier ones
	Failed   int `json:"failed"`   // or rejected
	Kept     int `json:"kept"`
	Rows     int `json:"rows"` // in the folder, of any seed
}

// Run measures the seeds that have no row, and keeps the worlds that pass. However it ends, it writes the tables.
func (s *Sweep) Run(ctx context.Context, o Options) (Summary, error) {
	missing := slices.DeleteFunc(slices.Clone(o.Seeds), func(seed uint64) bool {
		r := s.journal.rows[seed]
		return r != nil && (!o.RetryFailed || r.Failure == nil || r.Failure.Rejected)
	})
	err := s.measure(ctx, o, missing)
	if err == nil {
		err = s.keep(ctx, o)
	}
	if err = cmp.Or(err, s.writeTables(context.WithoutCancel(ctx))); err != nil {
		return Summary{}, err
	}
	sum := Summary{Seeds: len(o.Seeds), Measured: len(missing), Resumed: len(o.Seeds) - len(missing), Rows: len(s.journal.rows)}
	for _, seed := range o.Seeds {
		if r := s.journal.rows[seed]; r.Failure != nil {
			sum.Failed++
		} else if s.holds(r) {
			sum.Kept++
		}
	}
	return sum, nil
}

func (s *Sweep) measure(ctx context.Context, o Options, seeds []uint64) error {
	if len(seeds) == 0 {
		return nil
	}
	job := measure.Job{Recipe: s.recipe, Seeds: seeds, OnWorld: func(r measure.Row, w *world.World) error {
		if !o.Keep.Passes(&r) {
			return nil
		}
		return s.save(ctx, w, o.Workers)
	}}
	done, due := 0, time.Now().Add(tableInterval)
	o.Progress(Measuring, done, len(seeds), nil)
	return o.Runner.Run(ctx, job, func(r measure.Row) error {
		if err := s.journal.add(r); err != nil {
			return err
		}
		done++
		o.Progress(Measuring, done, len(seeds), &r)
		if start := time.Now(); start.After(due) {
			// A table that is open in another program may not be replaceable. Only the last write must succeed.
			_ = s.writeTables(ctx)
			due = time.Now().Add(max(tableInterval, tableShare*time.Since(start)))
		}
		return nil
	})
}

func (s *Sweep) keep(ctx context.Context, o Options) error {
	var wanted []*measure.Row
	for _, seed := range o.Seeds {
		if r := s.journal.rows[seed]; o.Keep.Passes(r) && !s.holds(r) {
			wanted = append(wanted, r)
		}
	}
	if len(wanted) > 0 {
		o.Progress(Keeping, 0, len(wanted), nil)
	}
	for i, r := range wanted {
		if err := s.rebuild(ctx, o, r); err != nil {
			return err
		}
		o.Progress(Keeping, i+1, len(wanted), r)
	}
	return nil
}
