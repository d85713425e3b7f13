package stage

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// MaxWarnings bounds the warnings of one run. Later ones are dropped.
const MaxWarnings = 100

// Env is what a running stage knows beyond its struct. Its methods are safe for concurrent use.
type Env struct {
	Domain field.Grid // the whole world, at full resolution
	// HeightRange is what the world is quantised over, in millimetres, or nil where that is the final ground's own range.
	// Only a stage that decides layout, or follows one that does, is told.
	HeightRange *[2]int32
	Window      Window
	Random      fixed.Stream
	Workers     int // for sizing scratch; the result must not depend on it

	mu       sync.Mutex
	report   func(permille int)
	from, to int
	reported int
	warnings []string
}

// Phase says which part of the whole run, in percent, the coming calls of Progress and Parallel cover.
func (e *Env) Phase(from, to int) {
	e.mu.Lock()
	e.from, e.to = from, to
	e.mu.Unlock()
	e.Progress(0, 1)
}

// Progress reports how much of the current phase is done. The host takes a stage that
// makes none for minutes to be hung.
func (e *Env) Progress(done, total int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	permille := min(10*e.from+int(10*int64(e.to-e.from)*int64(done)/int64(max(total, 1))), 1000)
	if permille > e.reported && e.report != nil {
		e.reported = permille
		e.report(permille)
	}
}

// Warnf tells the recipe's author of something that did not stop the stage.
func (e *Env) Warnf(format string, args ...any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.warnings) < MaxWarnings {
		e.warnings = append(e.warnings, fmt.Sprintf(format, args...))
	}
}

// Parallel is the package's Parallel on the stage's workers, reporting progress as it goes.
func (e *Env) Parallel(ctx context.Context, jobs int, do func(worker, job int) error) error {
	var done atomic.Int32
	return Parallel(ctx, e.Workers, jobs, func(worker, job int) error {
		err := do(worker, job)
		e.Progress(int(done.Add(1)), jobs)
		return err
	})
}

// Parallel calls do for each job from 0 to jobs-1. No two calls at once have the same
// worker, which is below workers. It stops between jobs on cancellation, so a job
// should take milliseconds. Of several errors or panics, the lowest job's is returned.
func Parallel(ctx context.Context, workers, jobs int, do func(worker, job int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		first    error
		firstJob = jobs
		group    sync.WaitGroup
	)
	work := func(worker int) {
		for ctx.Err() == nil {
			job := next.Add(1) - 1
			if job >= int64(jobs) {
				return
			}
			if err := guard(func() error { return do(worker, int(job)) }); err != nil {
				next.Store(int64(jobs))
				mu.Lock()
				if int(job) < firstJob {
					first, firstJob = err, int(job)
				}
				mu.Unlock()
			}
		}
	}
	for worker := 1; worker < min(workers, jobs); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	if first != nil {
		return first
	}
	return ctx.Err()
}

// guard turns a panic into an error. That includes a write to an input, which a plugin
// process maps read-only.
func guard(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		r := recover()
		if _, fault := r.(interface{ Addr() uintptr }); fault {
			err = fmt.Errorf("it wrote to an input, which is read-only, or touched unmapped memory\n%s", stageStack())
		} else if r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, stageStack())
		}
	}()
	return run()
}

// stageStack returns the frames between the panic and guard, which are the stage's own.
func stageStack() string {
	stack := string(debug.Stack())
	if _, after, ok := strings.Cut(stack, "\npanic("); ok {
		stack = strings.SplitN(after, "\n", 3)[2]
	}
	own, _, _ := strings.Cut(stack, "\ngithub.com/pcgd/pcgd/stage.guard(")
	return own
}
