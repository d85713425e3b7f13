package farm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	// maxBlobBytes is the limit on a recipe's files.
	maxBlobBytes = 1 << 30
	// keptJobs is how many jobs' plans and assets a worker remembers.
	keptJobs = 4
	// refusalPause keeps a worker that refuses, and so is always free, from taking every task before the others can.
	refusalPause = 500 * time.Millisecond
)

// Worker builds the seeds that Runners offer, one at a time.
type Worker struct {
	Server
	Name string
	// Options says how to build a plan, with the plugins that this machine has for it.
	Options func(context.Context, *stagegraph.Plan) (engine.Options, error)
	Ready   func() // called once it is taking seeds
}

// shift is one call of Serve.
type shift struct {
	Worker
	client client.Client

	mu      sync.Mutex // held while it has a seed
	jobs    []fetched  // the latest last
	refused digest.Digest
}

type fetched struct {
	id    digest.Digest
	job   measure.Job
	local *measure.Local
}

// refusal is a reason why this worker cannot do a job that another might.
type refusal struct{ error }

// Serve works until ctx is cancelled. The seed in hand then goes to another worker.
func (w Worker) Serve(ctx context.Context) error {
	c, err := w.dial(ctx, w.Name)
	if err != nil {
		return err
	}
	defer c.Close()
	s := &shift{Worker: w, client: c}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	poller := worker.New(c, w.Queue, worker.Options{
		DisableWorkflowWorker: true, MaxConcurrentActivityExecutionSize: 1, MaxConcurrentActivityTaskPollers: 1,
		MaxHeartbeatThrottleInterval: heartbeatInterval, BackgroundActivityContext: ctx, WorkerStopTimeout: leaveTimeout,
		OnFatalError: stop,
	})
	poller.RegisterActivityWithOptions(s.take, activity.RegisterOptions{Name: activityName})
	if err := poller.Start(); err != nil {
		return fmt.Errorf("cannot use Temporal at %s: %w; check the namespace and the credentials", w.Address, err)
	}
	w.Ready()
	<-ctx.Done()
	poller.Stop()
	s.mu.Lock() // the caller may close the plugins once the build has let go
	defer s.mu.Unlock()
	if fatal := context.Cause(ctx); !errors.Is(fatal, context.Canceled) {
		return fmt.Errorf("the Temporal server at %s turned this worker away: %w", w.Address, fatal)
	}
	return nil
}

// take is the activity.
func (s *shift) take(ctx context.Context, t task) (measure.Row, error) {
	var beating sync.WaitGroup
	defer beating.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	beating.Go(func() {
		// The first is late, since one that is in flight when a quick seed ends would be wasted.
		for pause(ctx, heartbeatInterval/2); ctx.Err() == nil; pause(ctx, heartbeatInterval/2) {
			activity.RecordHeartbeat(ctx)
		}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	row, err := s.measure(ctx, t)
	switch {
	case err == nil:
		row.Cost.Worker = s.Name
		s.Log.Info().Msgf("measured seed %d in %d ms", t.Seed, row.Cost.Millis)
	case ctx.Err() == nil && errors.As(err, &refusal{}):
		if s.refused != t.Job.Digest {
			s.refused = t.Job.Digest
			s.Log.Warn().Msgf("refusing a job: %v", err)
		}
		pause(ctx, refusalPause)
		err = temporal.NewNonRetryableApplicationError(err.Error(), refusalType, nil, s.Name)
	default:
		s.Log.Info().Msgf("gave up seed %d: %v", t.Seed, err)
	}
	return row, err
}

func (s *shift) measure(ctx context.Context, t task) (measure.Row, error) {
	if t.Versions != ownVersions {
		return measure.Row{}, refusal{fmt.Errorf("the job has %v, and the worker %v", t.Versions, ownVersions)}
	}
	i := slices.IndexFunc(s.jobs, func(f fetched) bool { return f.id == t.Job.Digest })
	if i < 0 {
		f, err := s.fetchJob(ctx, t.Job)
		if err != nil {
			return measure.Row{}, err
		}
		s.jobs = append(slices.Delete(s.jobs, 0, max(len(s.jobs)+1-keptJobs, 0)), f)
		i = len(s.jobs) - 1
	}
	s.Log.Debug().Msgf("building seed %d", t.Seed)
	row, err := s.jobs[i].local.Seed(ctx, s.jobs[i].job, t.Seed)
	if err != nil {
		return row, refusal{err} // such as too little memory
	}
	return row, nil
}

// fetchJob checks the plan before it asks for any asset.
func (s *shift) fetchJob(ctx context.Context, b blob) (f fetched, err error) {
	data, err := s.fetch(ctx, b)
	if err != nil {
		return f, err
	}
	var spec jobSpec
	if err := json.Unmarshal(data, &spec); err != nil {
		return f, refusal{fmt.Errorf("the job cannot be read: %w", err)}
	}
	plan, err := stagegraph.Decode(spec.Plan)
	if err != nil {
		return f, refusal{err}
	}
	for i := range plan.Stages {
		plan.Stages[i].Label = spec.Labels[plan.Stages[i].ID]
	}
	options, err := s.Options(ctx, plan)
	if err == nil {
		_, err = plan.Bind(engine.Catalog(options.Plugins))
	}
	if err != nil {
		return f, refusal{err}
	}
	recipe := &stagegraph.Recipe{Plan: plan, Assets: map[stage.AssetID][]byte{}}
	var total int64
	for _, asset := range spec.Assets {
		if total += asset.Size; options.MemoryLimit > 0 && total > options.MemoryLimit {
			return f, refusal{fmt.Errorf("the job's files do not fit in the worker's %d MiB of memory", options.MemoryLimit>>20)}
		}
		if recipe.Assets[stage.AssetID(asset.Digest)], err = s.fetch(ctx, asset); err != nil {
			return f, err
		}
	}
	return fetched{b.Digest, measure.Job{Recipe: recipe, Thumbnail: spec.Thumbnail, Replay: spec.Replay}, measure.NewLocal(options)}, nil
}

func (s *shift) fetch(ctx context.Context, b blob) ([]byte, error) {
	if b.Size < 0 || b.Size > maxBlobBytes {
		return nil, refusal{fmt.Errorf("the job has a file of %d bytes, and the limit is %d", b.Size, maxBlobBytes)}
	}
	data := make([]byte, 0, b.Size)
	for int64(len(data)) < b.Size {
		piece, err := s.piece(ctx, b.Digest, len(data))
		if err != nil {
			return nil, fmt.Errorf("cannot fetch the job from its sweep: %w", err)
		}
		if data = append(data, piece...); len(piece) == 0 {
			break
		}
	}
	if digest.Of(data) != b.Digest {
		return nil, refusal{fmt.Errorf("the job's file %s arrived damaged", b.Digest.Short())}
	}
	return data, nil
}

func (s *shift) piece(ctx context.Context, id digest.Digest, offset int) (piece []byte, err error) {
	from := activity.GetInfo(ctx).WorkflowExecution
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	answer, err := s.client.QueryWorkflow(ctx, from.ID, from.RunID, pieceQuery, id, offset)
	if err == nil {
		err = answer.Get(&piece)
	}
	return piece, err
}
