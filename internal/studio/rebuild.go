package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	phaseQuick = "quick"
	phaseFull  = "full"
	// progressInterval spaces the events that only move the progress bar.
	progressInterval = 100 * time.Millisecond
)

// rebuild reads the recipe, and builds a quick preview and then the world.
func (s *studio) rebuild(r *round, settings Settings) {
	loaded, err := s.read(r, settings)
	if err != nil {
		s.fail(r, err)
		return
	}
	full := job{recipe: *loaded.Recipe, options: loaded.Options}
	// As with a variable, an edit in the file replaces the page's seed. Only this goroutine sets s.loaded.
	if s.loaded != nil && s.loaded.Recipe.Seed != loaded.Recipe.Seed && maps.Equal(s.loaded.settings, loaded.settings) {
		settings.Seed = ""
	}
	if settings.Seed != "" {
		full.recipe.Seed, _ = strconv.ParseUint(settings.Seed, 10, 64) // checked as it came
	}
	seeds := stagegraph.Seeds{Initial: full.recipe.Seed, Resolved: full.recipe.Seed}
	revision, same := revisionOf(loaded), false
	s.update(r, func() {
		s.loaded, s.state.Settings.Seed = loaded, settings.Seed
		s.state.Name, s.state.Revision, s.state.Error = loaded.Recipe.Name, revision, nil
		s.state.Seed, s.state.Warnings = strconv.FormatUint(seeds.Initial, 10), diagnosticsOf(loaded.Diagnostics)
		if s.good != nil && s.good.Seeds.Initial == seeds.Initial {
			same = s.good.revision == revision
			// A small change seldom moves the seed that passes, and any other shows another land.
			if loaded.Recipe.Plan.Reaches(s.good.Seeds) {
				seeds = s.good.Seeds
			}
		}
	})
	if scale := scaleFor(loaded.Recipe.Plan, QuickSide); scale > s.Preview && !same {
		quick, err := sketch(loaded, scale, seeds)
		if err == nil {
			err = s.show(r, phaseQuick, quick, revision)
		}
		if err != nil {
			// It may be the coarse grid's fault. If it is not, the full build fails too.
			s.Log.Debug().Msgf("no quick preview: %v", err)
		}
	}
	if r.ctx.Err() != nil {
		return
	}
	if s.Preview > 1 {
		full.recipe.Plan, _ = full.recipe.Plan.Reduced(s.Preview) // the command has checked the scale
	}
	// Buffers of another size might never be used again.
	grid := full.recipe.Plan.Domain.Grid
	if s.pooled.Len() != 0 && s.pooled.Len() != grid.Len() {
		s.Release()
	}
	s.pooled = grid
	if err := s.show(r, phaseFull, full, revision); err != nil {
		s.fail(r, err)
	}
}

// read loads the recipe, and watches its files. It drops the setting of a variable that is no longer
// declared or has a new default, which would otherwise hide every later edit of that line.
func (s *studio) read(r *round, settings Settings) (*Loaded, error) {
	start := s.watcher.mark()
	loaded, err := s.Load(settings.Variables)
	s.mu.Lock()
	before, now := s.state.Variables, variablesOf(loaded.Variables, s.Variables)
	s.mu.Unlock()
	kept := maps.Clone(settings.Variables)
	maps.DeleteFunc(kept, func(name, _ string) bool {
		named := func(v Variable) bool { return v.Name == name }
		i, j := slices.IndexFunc(before, named), slices.IndexFunc(now, named)
		return loaded.Declared && (j < 0 || i >= 0 && before[i].Default != now[j].Default)
	})
	if len(kept) != len(settings.Variables) {
		loaded, err = s.Load(kept)
	}
	loaded.settings = kept
	s.watcher.watch(append(loaded.Paths, s.Path), start)
	s.update(r, func() {
		if s.state.Settings.Variables = kept; loaded.Declared {
			s.state.Variables = variablesOf(loaded.Variables, s.Variables)
		}
		s.showSettings()
	})
	if err == nil && loaded.Recipe == nil {
		err = loaded.Diagnostics
	}
	return &loaded, err
}

// revisionOf covers all that a world depends on but its seed.
func revisionOf(l *Loaded) string {
	e := digest.NewEncoder("studio/revision")
	e.Digest(l.Recipe.Plan.SourceDigest())
	for _, p := range l.Options.Plugins {
		e.Digest(p.Code)
	}
	return e.Sum().String()[:16]
}

// show builds a world and puts it up.
func (s *studio) show(r *round, phase string, j job, revision string) error {
	start := time.Now()
	s.update(r, func() { s.state.Building = &Building{Phase: phase} })
	watched := j
	watched.options.Progress = s.progress(r, phase, j.recipe.Plan)
	result, err := watched.build(r.ctx)
	if err != nil {
		return err
	}
	v, err := newView(result.World, j, revision)
	if err != nil {
		return err
	}
	if err := v.describeStages(result.Stages); err != nil {
		return err
	}
	v.info.MS = time.Since(start).Milliseconds()
	s.update(r, func() {
		s.serial++
		v.info.ID = fmt.Sprintf("%s-%d", s.run, s.serial)
		s.state.World, s.state.Building = v.info, &Building{Phase: phaseFull}
		if phase == phaseFull {
			s.good, s.state.Building = v, nil
			s.state.Warnings = slices.Clone(s.state.Warnings)
			for _, r := range result.Rejections {
				s.state.Warnings = append(s.state.Warnings, Diagnostic{Severity: string(stagegraph.Warning), Message: r.String()})
			}
			for _, warning := range result.Warnings {
				s.state.Warnings = append(s.state.Warnings, Diagnostic{Severity: string(stagegraph.Warning), Message: warning})
			}
		}
		s.keep(v)
	})
	s.Log.Debug().Msgf("%s build in %d ms", phase, v.info.MS)
	return nil
}

// progress goes by the place of a stage in the plan, since those that are cached never report.
func (s *studio) progress(r *round, phase string, plan *stagegraph.Plan) func(engine.Progress) {
	last, most, retries := time.Now(), 0.0, 0 // guarded by mu
	return func(p engine.Progress) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if p.Retries != retries {
			most, retries = 0, p.Retries
		}
		place := slices.IndexFunc(plan.Stages, func(s stagegraph.Stage) bool { return s.ID == p.Stage.ID })
		most = max(most, (float64(place)+float64(p.Permille)/1000)/float64(len(plan.Stages)+1))
		if s.round == r && time.Since(last) >= progressInterval {
			last, s.state.Building = time.Now(), &Building{phase, p.Stage.Name(), most}
			s.publish()
		}
	}
}

// fail ends a round with an error, and goes back to the last good world if there is one.
func (s *studio) fail(r *round, err error) {
	if r.ctx.Err() != nil || errors.Is(err, context.Canceled) {
		return
	}
	failure := &Failure{Message: err.Error(), Diagnostics: []Diagnostic{}, Attempts: []Attempt{}}
	if diags := (stagegraph.Diagnostics{}); errors.As(err, &diags) {
		failure.Diagnostics = diagnosticsOf(diags)
		if i := slices.IndexFunc(diags, func(d stagegraph.Diagnostic) bool { return d.Severity == stagegraph.Error }); i >= 0 {
			failure.Message = diags[i].String()
		}
	}
	var picture bytes.Buffer
	if rejected := (*engine.RejectedError)(nil); errors.As(err, &rejected) {
		var attempts []preview.Attempt
		for _, a := range rejected.Attempts {
			attempts = append(attempts, preview.Attempt{Seed: a.Seed, Reason: a.Reason, Sketch: a.Sketch})
			failure.Attempts = append(failure.Attempts, Attempt{strconv.FormatUint(a.Seed, 10), a.Stage.Name(), a.Reason})
		}
		if preview.WritePNG(r.ctx, &picture, preview.DrawAttempts(attempts), 1) == nil {
			failure.Picture = "/api/rejected.png?v=" + digest.Of(picture.Bytes()).String()[:16]
		}
	}
	s.update(r, func() {
		s.state.Building, s.state.Error = nil, failure
		if failure.Picture != "" {
			s.rejected = picture.Bytes()
		}
		if s.good != nil {
			s.state.World = s.good.info
		}
	})
	s.Log.Error().Msg(err.Error())
}

func diagnosticsOf(diags stagegraph.Diagnostics) []Diagnostic {
	all := []Diagnostic{}
	for _, d := range diags {
		all = append(all, Diagnostic{string(d.Severity), d.Message, d.File, d.Line, d.Column, d.Source})
	}
	return all
}
