package farm

import (
	"encoding/json"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/measure"
)

const (
	// queueTimeout is how long a task waits for a worker. Then it is offered again, unless its sweep is dead.
	queueTimeout = 15 * time.Second
	// maxSeedTime bounds one attempt at a seed, and so how long a killed sweep's workflows stay open.
	maxSeedTime = 6 * time.Hour
)

// offer is a job as workers can fetch it. It never changes.
type offer struct {
	queue string
	job   blob
	blobs map[digest.Digest][]byte
}

func newOffer(job measure.Job, queue string) *offer {
	o := &offer{queue: queue, blobs: map[digest.Digest][]byte{}}
	spec := jobSpec{Plan: job.Recipe.Plan.Encode(), Labels: map[uint32]string{}, Thumbnail: job.Thumbnail, Replay: job.Replay}
	for _, s := range job.Recipe.Plan.Stages {
		spec.Labels[s.ID] = s.Label
	}
	for id, data := range job.Recipe.Assets {
		spec.Assets = append(spec.Assets, blob{digest.Digest(id), int64(len(data))})
		o.blobs[digest.Digest(id)] = data
	}
	data, _ := json.Marshal(spec) // of a plain struct, which cannot fail
	o.job = blob{digest.Of(data), int64(len(data))}
	o.blobs[o.job.Digest] = data
	return o
}

func (o *offer) piece(id digest.Digest, offset int64) ([]byte, error) {
	data, ok := o.blobs[id]
	if !ok || offset < 0 || offset >= int64(len(data)) {
		return nil, fmt.Errorf("the job has no byte %d of %s", offset, id.Short())
	}
	data = data[offset:]
	return data[:min(len(data), pieceBytes)], nil
}

// attempt is the workflow. It leaves retrying to the Runner, which so hears of every refusal.
func (o *offer) attempt(ctx workflow.Context, t task) (row measure.Row, err error) {
	if err := workflow.SetQueryHandler(ctx, pieceQuery, o.piece); err != nil {
		return row, err
	}
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue:              o.queue,
		ScheduleToStartTimeout: queueTimeout,
		StartToCloseTimeout:    maxSeedTime,
		HeartbeatTimeout:       heartbeatTimeout,
		RetryPolicy:            &temporal.RetryPolicy{MaximumAttempts: 1},
	})
	err = workflow.ExecuteActivity(ctx, activityName, t).Get(ctx, &row)
	return row, err
}
