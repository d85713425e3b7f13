package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/plural"
)

// needRows builds and measures every seed, once.
func (j *judge) needRows(ctx context.Context) error {
	if j.rows != nil {
		return nil
	}
	options, err := j.engine(ctx)
	if err != nil {
		return err
	}
	runner, err := j.Runner(options)
	if err != nil {
		return err
	}
	job := measure.Job{Recipe: j.recipe}
	if j.Pictures {
		job.Thumbnail = pictureSize
	}
	for i := range j.Rules.Seeds {
		job.Seeds = append(job.Seeds, j.recipe.Seed+uint64(i))
	}
	rows, done := make([]measure.Row, len(job.Seeds)), 0
	if err := runner.Run(ctx, job, func(row measure.Row) error {
		i := slices.Index(job.Seeds, row.Seeds.Initial)
		if i < 0 {
			return fmt.Errorf("a worker measured seed %d, which was not asked for", row.Seeds.Initial)
		}
		rows[i], done = row, done+1
		j.Progress(fmt.Sprintf("seed %d, %d of %d", row.Seeds.Initial, done, len(rows)))
		return nil
	}); err != nil {
		return err
	}
	j.rows = rows
	for _, row := range rows {
		j.report.Seeds = append(j.report.Seeds, j.seedOf(row))
	}
	if len(j.report.Checks) > 0 && j.hasFailed() {
		j.failSeed(j.recipe.Seed) // all that ran before this was on the first seed
	}
	if built := j.built(); len(built) > 0 {
		j.subjectSeed = built[0].Seeds.Initial
	} else {
		j.worldless = true
	}
	return nil
}

// The series that are not of landform.
const (
	retriesSeries = "retries"
	timeSeries    = "build_time"
)

func (j *judge) seedOf(row measure.Row) Seed {
	s := Seed{Seed: row.Seeds.Initial, Resolved: row.Seeds.Resolved, Retries: row.Seeds.Retries, Digests: row.Digests, Thumbnail: row.Thumbnail}
	if f := row.Failure; f != nil {
		s.Error = fmt.Sprintf("%v: %s", j.stageOr(f.Stage), f.Reason)
		return s
	}
	s.Passed, s.Measures = true, map[string]float64{timeSeries: float64(row.Cost.Millis) / 1000}
	if j.hasLayout() {
		s.Measures[retriesSeries] = float64(row.Seeds.Retries)
	}
	for _, m := range landMeasures {
		s.Measures[m.name] = m.of(row.Land)
	}
	return s
}

func (j *judge) rowsWhere(keep func(measure.Row) bool) []measure.Row {
	return slices.DeleteFunc(slices.Clone(j.rows), func(row measure.Row) bool { return !keep(row) })
}

// built returns the rows that have a world.
func (j *judge) built() []measure.Row {
	return j.rowsWhere(func(row measure.Row) bool { return row.Failure == nil })
}

// failByStage makes one finding for each stage that left some of these rows without a world.
func (j *judge) failByStage(c *Check, rows []measure.Row, did string) {
	for len(rows) > 0 {
		first, before := rows[0], len(rows)
		rows = slices.DeleteFunc(rows, func(row measure.Row) bool { return row.Failure.Stage == first.Failure.Stage })
		j.fail(c, j.stageOr(first.Failure.Stage), first.Seeds.Initial, "it %s %d of %s: %s", did, before-len(rows), plural.Count(len(j.rows), "seed"), first.Failure.Reason)
	}
}

// failAlone is for a check that needs a world when no seed has one. In a whole gate another check
// fails for that, but under Only the recipe would pass untested.
func (j *judge) failAlone(c *Check) {
	if len(j.Only) > 0 && !j.hasFailed() {
		c.Summary = worldlessNote
		j.failByStage(c, slices.Clone(j.rows), "left no world to check for")
	}
}

func (j *judge) skipWorldless(c *Check) {
	c.skip(worldlessNote)
	j.failAlone(c)
}

// checkSeeds fails a stage that breaks. A rejection is no breakage: the layout's checks judge those.
func (j *judge) checkSeeds(ctx context.Context, c *Check) error {
	if err := j.needRows(ctx); err != nil {
		return err
	}
	c.Summary = fmt.Sprintf("%d of %s built", len(j.built()), plural.Count(len(j.rows), "seed"))
	j.failByStage(c, j.rowsWhere(func(row measure.Row) bool { return row.Failure != nil && !row.Failure.Rejected }), "failed on")
	return nil
}
