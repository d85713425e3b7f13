// Package plugincheck tests a plugin's process: the rules of package stagecheck, and those
// that only a process can break.
package plugincheck

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/internal/stagecheck"
	"github.com/pcgd/pcgd/stage"
)

const (
	// CancelTime is how long a cancelled stage may take to answer. A build allows far less
	// before it kills the plugin, but a busy machine must not fail a sound one here.
	CancelTime = time.Second
	// cancelAfter is when a run that reports no progress is cancelled.
	cancelAfter = 200 * time.Millisecond
	// clockTick is the least time between a stage's first run and its last, so that a clock in seconds shows.
	clockTick = 1100 * time.Millisecond
	// The sides of made-up grids: one for most rules, and one with enough work to cancel.
	smallSide, largeSide = 97, 1025
)

// Check is the verdict on one rule.
type Check struct {
	Type    string          `json:"type,omitempty"` // such as "mine/ledges@1"; empty for the whole plugin
	Case    string          `json:"case,omitempty"`
	Rule    stagecheck.Rule `json:"rule"`
	Passed  bool            `json:"passed"`
	Message string          `json:"message,omitempty"`
}

// Case is a request to test a stage with.
type Case struct {
	Name    string
	Request stage.Request
	madeUp  bool
	full    bool
}

// Describe checks that a plugin starts, and gives the same valid schemas from two processes.
func Describe(ctx context.Context, plugin *host.Plugin) (stage.Description, Check) {
	d, err := plugin.Describe(ctx)
	if err == nil {
		var again stage.Description
		plugin.Stop()
		if again, err = plugin.Describe(ctx); err == nil && !reflect.DeepEqual(d, again) {
			err = errors.New("it describes itself differently when started again")
		}
	}
	if err == nil && len(d.Schemas) == 0 {
		err = errors.New("it has no stage type")
	}
	if err != nil {
		return d, Check{Rule: stagecheck.Schema, Message: err.Error()}
	}
	return d, Check{Rule: stagecheck.Schema, Passed: true}
}

// trial is a case, and how far it has come.
type trial struct {
	Case
	uses    string
	subject stagecheck.Subject
	first   stagecheck.Outcome
	err     error
}

// Run tests every stage type: with the cases that are of it, or else with made-up ones. A case stops
// at the first rule that it breaks. The plugin's host must allow CancelTime.
func Run(ctx context.Context, plugin *host.Plugin, buffers stagecheck.Buffers, d stage.Description, cases []Case) (checks []Check) {
	var trials []*trial
	for i := range d.Schemas {
		subject := stagecheck.Subject{Runner: plugin, Schema: &d.Schemas[i], Buffers: buffers, MayReject: true}
		for _, t := range begin(ctx, subject, cases) {
			t.uses = fmt.Sprintf("%s/%s@%d", d.Name, subject.Schema.Name, subject.Schema.Version)
			trials = append(trials, t)
		}
	}
	select {
	case <-ctx.Done():
	case <-time.After(clockTick):
	}
	for _, t := range trials {
		if t.err == nil {
			plugin.Stop()
			t.err = t.subject.CheckAfresh(ctx, t.Request, t.first)
		}
		if t.err == nil {
			t.err = t.cancel(ctx, plugin)
		}
		checks = append(checks, t.verdicts()...)
	}
	return checks
}

// begin checks one stage type's cases within one process.
func begin(ctx context.Context, subject stagecheck.Subject, cases []Case) (trials []*trial) {
	schema := subject.Schema
	for _, c := range cases {
		if c.Request.Type == schema.Name && c.Request.Version == schema.Version {
			trials = append(trials, &trial{Case: c})
		}
	}
	if len(trials) == 0 {
		least, err := stagecheck.MakeUp(schema, smallSide, false)
		trials = []*trial{{Case: Case{"made-up inputs", least, true, false}, err: err}}
		if full, err := stagecheck.MakeUp(schema, smallSide, true); err == nil && len(full.Args) > len(least.Args) {
			trials = append(trials, &trial{Case: Case{"made-up inputs, optional ones too", full, true, true}})
		}
	}
	for _, t := range trials {
		if t.subject = subject; t.err == nil {
			t.subject.Schema, t.err = schema.For(t.Request.Args)
		}
		if t.err == nil {
			t.first, t.err = t.subject.Check(ctx, t.Request)
		}
	}
	// A stage may refuse one made-up case, say for want of a row, if it takes the other.
	if slices.ContainsFunc(trials, func(t *trial) bool { return !t.refused() }) {
		trials = slices.DeleteFunc(trials, (*trial).refused)
	}
	return trials
}

// refused reports whether the stage turned a made-up case down, rather than crashed on it.
func (t *trial) refused() bool {
	if !t.madeUp || t.err == nil || stagecheck.RuleOf(t.err) != stagecheck.Runs {
		return false
	}
	_, said, ok := strings.Cut(t.err.Error(), " says: ")
	return ok && !strings.HasPrefix(said, "panic: ")
}

// cancel stops a run once it is under way. The same process must then give the first result again.
func (t *trial) cancel(ctx context.Context, plugin *host.Plugin) error {
	req := t.Request
	if t.madeUp {
		req, _ = stagecheck.MakeUp(t.subject.Schema, largeSide, t.full) // it could be made before
	}
	running, cancel := context.WithTimeout(ctx, cancelAfter)
	defer cancel()
	req.Progress = func(int) { cancel() }
	_, err := t.subject.Run(running, req)
	switch {
	case err != nil && running.Err() == nil:
	case !plugin.Running():
		err = fmt.Errorf("it died, or had not stopped %v after being cancelled; look for cancellation between short pieces of work", CancelTime)
	default:
		err = t.subject.Again(ctx, t.Request, t.first, "after a cancelled run it gives another result")
	}
	if err != nil {
		return &stagecheck.Failure{Rule: stagecheck.Cancellation, Err: err}
	}
	return nil
}

// verdicts has every rule if all hold, and otherwise the broken one.
func (t *trial) verdicts() (checks []Check) {
	if t.err != nil {
		c := Check{Type: t.uses, Case: t.Name, Rule: stagecheck.RuleOf(t.err), Message: t.err.Error()}
		if t.madeUp && c.Rule == stagecheck.Runs {
			c.Message += "\nif made-up inputs do not suit it, give --recipe a recipe that uses it"
		}
		return []Check{c}
	}
	for _, rule := range stagecheck.Rules {
		if rule != stagecheck.Reach || t.subject.Schema.Reach.Extent != stage.Global {
			checks = append(checks, Check{Type: t.uses, Case: t.Name, Rule: rule, Passed: true})
		}
	}
	return checks
}
