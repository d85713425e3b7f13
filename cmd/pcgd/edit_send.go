package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// ratePause is how long a stroke or a batch rests when it meets the server's rate limit.
const ratePause = 50 * time.Millisecond

// step is one request, with the number that a message or an id gives it: its place in a stroke, or its line.
type step struct {
	edit.Request
	number int
}

// applied is a step that the server took.
type applied struct {
	step
	edit.Result
}

// stoppedError is a refusal or a failure, after any steps that were applied.
type stoppedError struct {
	cause error
	id    string // if it is safe to repeat
	where string // the step that it stopped at, if there were several
	done  []applied
}

func (s *stoppedError) Error() string { return s.cause.Error() }

// change completes a verb that makes one edit, of as many steps as ops returns. It needs the named flags.
func (e *editor) change(cmd *cobra.Command, required []string, ops func(context.Context) ([]edit.Op, error)) *cobra.Command {
	e.registerChange(cmd)
	return e.verb(cmd, nil, func(ctx context.Context, _ []string) error {
		if err := needs(cmd.Flags(), required...); err != nil {
			return err
		}
		list, err := ops(ctx)
		if err != nil {
			return err
		}
		steps := make([]step, len(list))
		for i, op := range list {
			steps[i] = step{edit.Request{Op: op, Continues: i > 0}, i + 1}
		}
		done, err := e.send(ctx, "step", steps)
		if err == nil {
			e.printEdit(done)
		}
		return err
	})
}

func (e *editor) registerChange(cmd *cobra.Command) {
	cmd.Flags().SortFlags, e.position.levels = false, true
	cmd.Flags().StringVar(&e.id, "id", "", "the request's `ID`, which makes the command safe to repeat (default a random one)")
	cmd.Flags().Var(&e.position, "position", "where the author stands, as `X,Z` or X,Y,Z, for a server that limits reach")
}

// send applies steps in order, and stops at the first that fails. Each waits for the one before, since
// a step that continued a refused one would join the author's earlier stroke.
func (e *editor) send(ctx context.Context, noun string, steps []step) (done []applied, err error) {
	if e.id != "" && len(steps) > edit.IDWindow {
		return nil, usagef("--id makes at most %d requests safe to repeat, and there are %d; split them, or leave it out", edit.IDWindow, len(steps))
	}
	e.id = cmp.Or(e.id, rand.Text())
	if slices.ContainsFunc(steps, step.digs) { // whose reach counts height
		if err := e.settleOpen(ctx, edit.Top, &e.position); err != nil {
			return nil, err
		}
	}
	if e.position.points != nil {
		if err := e.sender.Locate(ctx, e.position.points[0]); err != nil {
			return nil, &stoppedError{cause: err}
		}
	}
	for i, s := range steps {
		if s.ID == "" && s.number == 1 {
			s.ID = e.id
		} else if s.ID == "" {
			s.ID = fmt.Sprint(e.id, ".", s.number)
		}
		result, err := e.submit(ctx, s.Request, i > 0)
		if err != nil {
			stopped := &stoppedError{cause: err, id: e.id, done: done}
			if len(steps) > edit.IDWindow {
				stopped.id = ""
			}
			if len(steps) > 1 {
				stopped.where = fmt.Sprint(noun, " ", s.number)
			}
			return nil, stopped
		}
		done = append(done, applied{s, result})
	}
	return done, nil
}

// submit waits out the rate limit if it is patient, so that a stroke or a batch is not left half done.
func (e *editor) submit(ctx context.Context, r edit.Request, patient bool) (edit.Result, error) {
	for start := time.Now(); ; {
		result, err := e.sender.Send(r).Wait(ctx)
		refusal, refused := errors.AsType[*edit.Refusal](err)
		if !patient || !refused || refusal.Reason != editwire.FromReason(matchv1.Reason_REASON_RATE) || time.Since(start) > e.options.Timeout {
			return result, err
		}
		select {
		case <-time.After(ratePause):
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}

func (e *editor) undoCommand() *cobra.Command {
	return e.revertCommand(&cobra.Command{
		Use: "undo [--revision N]", Short: "Take back one of your edits",
		Long:    "It is refused as a conflict if that ground has been changed since.",
		Example: "--author ana\n--revision 12 --author ana",
	}, "a revision `N` that the edit made (default your latest edit)", func(n uint64) edit.Op { return edit.Undo{Revision: n} })
}

func (e *editor) redoCommand() *cobra.Command {
	return e.revertCommand(&cobra.Command{Use: "redo [--revision N]", Short: "Make an undone edit again", Example: "--author ana"},
		"a revision `N` that the edit first made (default the edit that you undid last)", func(n uint64) edit.Op { return edit.Redo{Revision: n} })
}

func (e *editor) revertCommand(cmd *cobra.Command, usage string, op func(revision uint64) edit.Op) *cobra.Command {
	var revision uint64
	cmd.Flags().Var(numberFlag{&revision}, "revision", usage)
	return e.change(cmd, nil, func(context.Context) ([]edit.Op, error) { return []edit.Op{op(revision)}, nil })
}
