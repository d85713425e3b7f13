package farm

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/measure"
)

const (
	// DefaultWait is a Runner's usual patience.
	DefaultWait = 30 * time.Second
	// maxInFlight bounds the seeds on offer at once, which are otherwise two for each worker.
	maxInFlight = 2000
	// workflowPollers keeps a poll waiting on each of a task queue's partitions.
	workflowPollers = 16
	// maxLosses is how many workers may die or stall on one seed.
	maxLosses = 8
	// leaveTimeout bounds the withdrawal of an attempt, when a run ends early.
	leaveTimeout = 2 * time.Second
)

// Runner is a measure.Runner whose seeds are built by Workers.
type Runner struct {
	Server
	Wait time.Duration // how long to go on while no worker is building
}

// run is one call of Run. Only its own goroutine touches the maps and what follows them.
type run struct {
	Runner
	client client.Client
	job    measure.Job
	source digest.Digest
	offer  *offer
	id     string // also names the task queue of its workflows
	ended  chan ending

	inFlight map[string]bool // by workflow id
	refusals map[string]string
	losses   map[uint64]int
	again    []uint64
	workers  int // the most that were seen
	active   time.Time
}

// ending is how an attempt ended.
type ending struct {
	id   string
	seed uint64
	row  measure.Row
	err  error
}

// Run implements measure.Runner. It does not call the job's OnWorld.
func (r Runner) Run(ctx context.Context, job measure.Job, yield func(measure.Row) error) error {
	if err := job.Check(); err != nil || len(job.Seeds) == 0 {
		return err
	}
	c, err := r.dial(ctx, Identity())
	if err != nil {
		return err
	}
	defer c.Close()
	n := &run{
		Runner: r, client: c, job: job, source: job.Recipe.Plan.SourceDigest(), offer: newOffer(job, r.Queue),
		id: "pcgd-" + strings.ToLower(rand.Text()), ended: make(chan ending),
		inFlight: map[string]bool{}, refusals: map[string]string{}, losses: map[uint64]int{},
	}
	if err := n.countWorkers(ctx); err != nil {
		return fmt.Errorf("cannot use Temporal at %s: %w; check the namespace and the credentials", r.Address, err)
	}
	if n.workers == 0 {
		r.Log.Info().Msgf("waiting up to %v for a worker on the task queue %q", r.Wait, r.Queue)
	}
	host := worker.New(c, n.id, worker.Options{
		LocalActivityWorkerOnly: true, MaxConcurrentWorkflowTaskPollers: workflowPollers, DeadlockDetectionTimeout: time.Minute,
	})
	host.RegisterWorkflowWithOptions(n.offer.attempt, workflow.RegisterOptions{Name: workflowName})
	if err := host.Start(); err != nil {
		return fmt.Errorf("cannot use Temporal at %s: %w", r.Address, err)
	}
	defer host.Stop()
	return n.dispatch(ctx, yield)
}

func (n *run) dispatch(ctx context.Context, yield func(measure.Row) error) error {
	var attempts sync.WaitGroup
	defer attempts.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tick := time.NewTicker(heartbeatInterval)
	defer tick.Stop()
	n.active = time.Now()
	for fresh, serial := n.job.Seeds, 0; ; {
		for ; len(n.inFlight) < min(2*n.workers+2, maxInFlight) && len(n.again)+len(fresh) > 0; serial++ {
			var seed uint64
			if len(n.again) > 0 {
				seed, n.again = n.again[0], n.again[1:]
			} else {
				seed, fresh = fresh[0], fresh[1:]
			}
			id := fmt.Sprintf("%s-%d-seed-%d", n.id, serial, seed)
			n.inFlight[id] = true
			attempts.Go(func() { n.attempt(ctx, id, seed) })
		}
		if len(n.inFlight) == 0 {
			return nil
		}
		var err error
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-tick.C:
			err = n.watch(ctx)
		case e := <-n.ended:
			if delete(n.inFlight, e.id); e.err != nil {
				err = n.retry(e)
			} else if err = n.check(e); err == nil {
				delete(n.refusals, e.row.Cost.Worker)
				err = yield(e.row)
				n.active = time.Now()
			}
		}
		if err != nil {
			return err
		}
	}
}

func (n *run) attempt(ctx context.Context, id string, seed uint64) {
	e := ending{id: id, seed: seed}
	options := client.StartWorkflowOptions{ID: id, TaskQueue: n.id, WorkflowExecutionTimeout: maxSeedTime + time.Minute}
	started, err := n.client.ExecuteWorkflow(ctx, options, workflowName, task{ownVersions, seed, n.offer.job})
	if e.err = err; err == nil {
		e.err = started.Get(ctx, &e.row)
	}
	if e.err != nil && !errors.As(e.err, new(*temporal.WorkflowExecutionError)) {
		// It may still be open. Its worker hears of this at its next heartbeat.
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
		defer cancel()
		_ = n.client.TerminateWorkflow(leaving, id, "", "withdrawn")
		pause(ctx, heartbeatInterval)
	}
	if ctx.Err() == nil {
		select {
		case n.ended <- e:
		case <-ctx.Done():
		}
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// check refuses a row that is not an answer to its task.
func (n *run) check(e ending) error {
	plan, r := n.job.Recipe.Plan, e.row
	sound := r.Seeds.Initial == e.seed && plan.Reaches(r.Seeds)
	if r.Failure != nil {
		sound = sound && plan.Stage(r.Failure.Stage) != nil
	} else {
		sound = sound && r.Digests.Source == n.source && r.Digests.Recipe == plan.RecipeDigest(r.Seeds.Resolved)
	}
	if !sound {
		return fmt.Errorf("worker %.80q answered seed %d with a row of another seed or recipe; stop it, or use another task queue", r.Cost.Worker, e.seed)
	}
	return nil
}

// retry offers a seed again.
func (n *run) retry(e ending) error {
	n.again = append(n.again, e.seed)
	var refusal *temporal.ApplicationError
	var timeout *temporal.TimeoutError
	var name string
	switch {
	case errors.As(e.err, &refusal) && refusal.Type() == refusalType && refusal.Details(&name) == nil:
		if n.refusals[name] == "" {
			n.Log.Warn().Msgf("worker %s refuses the job: %s", name, refusal.Message())
		}
		n.refusals[name] = refusal.Message()
	case errors.As(e.err, &timeout) && timeout.TimeoutType() == enums.TIMEOUT_TYPE_SCHEDULE_TO_START:
	case errors.As(e.err, new(*temporal.TerminatedError)), errors.As(e.err, new(*temporal.CanceledError)):
		return fmt.Errorf("someone stopped the workflow %s in Temporal; run the command again to go on", e.id)
	case errors.As(e.err, new(*temporal.ActivityError)):
		if n.losses[e.seed]++; n.losses[e.seed] == maxLosses {
			return fmt.Errorf("seed %d was lost on %d workers in turn, lastly with: %w; look at their logs, and at their memory", e.seed, maxLosses, e.err)
		}
		n.Log.Warn().Msgf("seed %d lost its worker, and goes to another", e.seed)
		n.Log.Debug().Err(e.err).Send()
		n.active = time.Now()
	case errors.As(e.err, new(*serviceerror.PermissionDenied)), errors.As(e.err, new(*serviceerror.InvalidArgument)):
		return fmt.Errorf("the Temporal server at %s refuses the job: %w", n.Address, e.err)
	default:
		n.Log.Warn().Msgf("offering seed %d again: %v", e.seed, e.err)
	}
	return nil
}

func (n *run) countWorkers(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	queue, err := n.client.DescribeTaskQueue(ctx, n.Queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	n.workers = max(n.workers, len(queue.GetPollers()))
	return err
}

// watch returns an error once no worker has been building for too long.
func (n *run) watch(ctx context.Context) error {
	trouble := n.countWorkers(ctx)
	if time.Since(n.active) < n.Wait {
		return nil
	}
	if trouble == nil && n.building(ctx) {
		n.active = time.Now()
		return nil
	}
	switch {
	case trouble != nil:
		return fmt.Errorf("lost the Temporal server at %s: %w", n.Address, trouble)
	case len(n.refusals) > 0:
		message := fmt.Sprintf("no worker on the task queue %q can take the job; start one with this release of pcgd and the recipe's plugins", n.Queue)
		for _, name := range slices.Sorted(maps.Keys(n.refusals)) {
			message += fmt.Sprintf("\n  %s: %s", name, n.refusals[name])
		}
		return errors.New(message)
	}
	return fmt.Errorf("no worker took a seed from the task queue %q in %v; start one with pcgd worker --temporal %s, or raise --temporal-wait if they are busy", n.Queue, n.Wait, n.Address)
}

// building reports whether a worker has accepted one of the seeds on offer, or has just finished one.
func (n *run) building(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for id := range n.inFlight {
		state, err := n.client.WorkflowService().DescribeWorkflowExecution(ctx, &workflowservice.DescribeWorkflowExecutionRequest{
			Namespace: n.Namespace, Execution: &common.WorkflowExecution{WorkflowId: id},
		})
		if err != nil {
			continue
		}
		if state.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
			return true
		}
		for _, a := range state.GetPendingActivities() {
			if _, refused := n.refusals[a.GetLastWorkerIdentity()]; !refused && a.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED {
				return true
			}
		}
	}
	return false
}
