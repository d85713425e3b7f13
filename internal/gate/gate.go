package gate

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
)

// Options say how to judge.
type Options struct {
	Rules Rules // that have passed CheckOwners
	// Only, unless empty, names the checks to run, or groups of them such as "field".
	Only     []string
	Workers  int
	Pictures bool
	Catalog  stagegraph.Catalog
	// Equip starts plugins of their own for some builds. If it fails, there is nothing to release.
	Equip func(ctx context.Context) (options engine.Options, release func(), err error)
	// Runner returns what builds the seeds, which may use these options.
	Runner func(engine.Options) (measure.Runner, error)
	// Probe returns what Record or Spend does in a new process.
	Probe func(context.Context, Setting) (Trace, error)
	// Replay returns the command that runs this gate with some more arguments.
	Replay func(args ...string) string
	// Progress is told what is being done, by one goroutine at a time.
	Progress func(doing string)
}

// The checks that others refer to.
const (
	workersCheck  = "field.workers"
	seedsCheck    = "seeds"
	ablationCheck = "ablation"
)

type checker struct {
	name string
	run  func(*judge, context.Context, *Check) error
}

func checkers() []checker {
	return []checker{
		{"field.repeat", (*judge).checkRepeat},
		{workersCheck, (*judge).checkWorkers},
		{"field.simd", (*judge).checkSIMD},
		{seedsCheck, (*judge).checkSeeds},
		{"landform", (*judge).checkLandform},
		{"layout.pass_rate", (*judge).checkPassRate},
		{"layout.retries", (*judge).checkRetries},
		{"layout.replay", (*judge).checkReplay},
		{"volume.bricks", (*judge).checkBricks},
		{"volume.meshes", (*judge).checkMeshes},
		{"volume.routes", (*judge).checkRoutes},
		{"volume.time", (*judge).checkVolumeTime},
		{ablationCheck, (*judge).checkAblation},
		{"network", (*judge).checkNetwork},
		{"budget.time", (*judge).checkTime},
		{"budget.memory", (*judge).checkMemory},
	}
}

func covers(only, check string) bool { return check == only || strings.HasPrefix(check, only+".") }

// CheckOnly refuses a name that is no check's or group's.
func CheckOnly(only []string) error {
	var names []string
	for _, c := range checkers() {
		if group, _, _ := strings.Cut(c.name, "."); group != c.name && !slices.Contains(names, group) {
			names = append(names, group)
		}
		names = append(names, c.name)
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no check %q%s", name, suggest.Remedy(name, names))
		}
	}
	return nil
}

// judge is one run of the gate.
type judge struct {
	Options
	recipe *stagegraph.Recipe
	graph  *stagegraph.Graph
	report *Report
	limits []limit

	equipped engine.Options
	release  func() // nil until equipped

	traces   map[Setting]*Trace
	unsteady bool // a repeat differed

	rows        []measure.Row // in the order of their seeds, once measured
	worldless   bool          // none of them has a world
	subjectSeed uint64
	subject     *subject
	noSubject   error
	cave        *cave
	seams       seams
}

// Run judges a recipe. An error means that it could not; a recipe that fails has a report.
func Run(ctx context.Context, recipe *stagegraph.Recipe, options Options) (*Report, error) {
	return run(ctx, recipe, options, seams{(*volume.Field).Class, (*meshing.Mesher).BuildPage})
}

func run(ctx context.Context, recipe *stagegraph.Recipe, options Options, s seams) (*Report, error) {
	start := time.Now()
	j := &judge{Options: options, seams: s, recipe: recipe, traces: map[Setting]*Trace{}, subjectSeed: recipe.Seed}
	defer j.putAway()
	if err := j.prepare(ctx); err != nil {
		return nil, err
	}
	for _, checker := range checkers() {
		// Most recipes have no volume, and need not be told so four times.
		if !j.selected(checker.name) || len(j.Only) == 0 && covers("volume", checker.name) && j.volumeStage() == nil {
			continue
		}
		j.Progress(checker.name)
		began, c := time.Now(), Check{Name: checker.name, Status: Passed, Failures: []Finding{}, Warnings: []Finding{}}
		if err := checker.run(j, ctx, &c); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, fmt.Errorf("cannot run the check %s: %w", c.Name, err)
		}
		c.settle(time.Since(began))
		j.report.Checks = append(j.report.Checks, c)
	}
	j.report.Passed, j.report.MS = !j.hasFailed(), time.Since(start).Milliseconds()
	return j.report, nil
}

func (j *judge) prepare(ctx context.Context) (err error) {
	plan := j.recipe.Plan
	if j.graph, err = plan.Bind(j.Catalog); err != nil {
		return err
	}
	j.report = &Report{
		Format: "pcgd-gate-report", FormatVersion: 1,
		Recipe: j.recipe.Name, Version: plan.Version, Source: plan.SourceDigest(), Seeds: []Seed{}, Owners: []Owner{},
	}
	for i := range plan.Stages {
		j.report.Stages = append(j.report.Stages, Stage{StageDigest: stageDigest(&plan.Stages[i], nil)})
	}
	return j.setLimits(ctx)
}

func (c *Check) settle(took time.Duration) {
	switch {
	case len(c.Failures) > 0:
		c.Status = Failed
	case len(c.Warnings) > 0:
		c.Status = Warned
	}
	if c.Summary == "" && c.Status == Failed {
		c.Summary = c.Failures[0].Who()
	}
	c.Passed, c.MS = c.Status != Failed, took.Milliseconds()
}

func (c *Check) skip(why string) { c.Status, c.Summary = Skipped, why }

func (j *judge) selected(check string) bool {
	return len(j.Only) == 0 || slices.ContainsFunc(j.Only, func(only string) bool { return covers(only, check) })
}

func (j *judge) hasFailed() bool {
	return slices.ContainsFunc(j.report.Checks, func(c Check) bool { return !c.Passed })
}

// finding replays one seed alone. Every bound on many seeds is one that the worst of them misses by itself.
func (j *judge) finding(c *Check, s *stagegraph.Stage, seed uint64, message string) Finding {
	return Finding{
		Message: message, Stage: s.Name(), Owner: s.Owner, Seed: seed,
		Replay: j.Replay("--only", c.Name, "--seed", strconv.FormatUint(seed, 10), "--seeds", "1"),
	}
}

func (j *judge) fail(c *Check, s *stagegraph.Stage, seed uint64, format string, args ...any) {
	c.Failures = append(c.Failures, j.finding(c, s, seed, fmt.Sprintf(format, args...)))
	j.failSeed(seed)
}

func (j *judge) failSeed(seed uint64) {
	// Seeds count upward from the first, wrapping at 64 bits.
	if i := seed - j.recipe.Seed; i < uint64(len(j.report.Seeds)) {
		j.report.Seeds[i].Passed = false
	}
}

// engine returns the options that the gate's own builds share.
func (j *judge) engine(ctx context.Context) (_ engine.Options, err error) {
	if j.release == nil {
		if j.equipped, j.release, err = j.Equip(ctx); err != nil {
			j.release = nil
		}
		j.equipped.Cache = nil
	}
	return j.equipped, err
}

// putAway ends the shared plugins, and with them the subject's fields. Its manifest stays.
func (j *judge) putAway() {
	if j.release != nil {
		j.release()
	}
	if j.release, j.equipped = nil, (engine.Options{}); j.subject != nil {
		j.subject.rasters, j.subject.world.Fields = nil, nil
	}
}

func (j *judge) withSeed(seed uint64) *stagegraph.Recipe {
	recipe := *j.recipe
	recipe.Seed = seed
	return &recipe
}

// node returns nil for a stage that does not run.
func (j *judge) node(id uint32) *stagegraph.Node {
	if i := slices.IndexFunc(j.graph.Nodes, func(n stagegraph.Node) bool { return n.Stage.ID == id }); i >= 0 {
		return &j.graph.Nodes[i]
	}
	return nil
}

func (j *judge) entry(id uint32) *Stage {
	return &j.report.Stages[slices.IndexFunc(j.report.Stages, func(s Stage) bool { return s.ID == id })]
}

func (j *judge) groundLink() stage.Link {
	return j.graph.Outputs[slices.IndexFunc(j.graph.Outputs, func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })].Link
}

// groundStage writes the world's ground, and answers for what no other stage does.
func (j *judge) groundStage() *stagegraph.Stage { return j.recipe.Plan.Stage(j.groundLink().Stage) }

func (j *judge) stageOr(id uint32) *stagegraph.Stage {
	if s := j.recipe.Plan.Stage(id); s != nil {
		return s
	}
	return j.groundStage()
}

// stageNamed takes a label or an id.
func (j *judge) stageNamed(name string) *stagegraph.Stage {
	for _, n := range j.graph.Nodes {
		if name == n.Stage.Name() || name == strconv.FormatUint(uint64(n.Stage.ID), 10) {
			return n.Stage
		}
	}
	return nil
}
