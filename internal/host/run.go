package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// Run implements stage.Runner. When it returns, the plugin has either answered or been
// killed, so the request's buffers are free.
func (p *Plugin) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	s := p.session()
	loan := &loan{plugin: p}
	defer loan.end()
	message, err := loan.request(ctx, req)
	if err != nil {
		return stage.Result{}, err
	}
	if err := s.await(ctx); err != nil {
		return stage.Result{}, err
	}
	outcome, err := s.run(ctx, message, req.Progress)
	if ctx.Err() != nil {
		s.settle() // its answer may have crossed with its being killed
		return stage.Result{}, ctx.Err()
	} else if err != nil {
		return stage.Result{}, err
	}
	if err := loan.check(ctx); ctx.Err() != nil {
		return stage.Result{}, ctx.Err()
	} else if err != nil {
		return stage.Result{}, s.failRun(req, err)
	}
	// An outside plugin is hashed after it starts. Were it replaced in between, the old
	// program's outputs would be cached as the new one's.
	if p.Outside {
		if err := p.unchanged(); err != nil {
			return stage.Result{}, s.fail(err)
		}
	}
	switch event := outcome.GetEvent().(type) {
	case *pb.RunResponse_Rejected:
		rejection := &stage.Rejection{Reason: event.Rejected}
		if sketch := wire.ToSketch(outcome.GetSketch()); sketch.Valid() {
			rejection.Sketch = sketch
		}
		return stage.Result{}, rejection
	case *pb.RunResponse_Failed:
		if !p.Outside {
			return stage.Result{}, errors.New(event.Failed)
		}
		// Only its death makes sure that all it printed has arrived, and that it has stopped writing.
		return stage.Result{}, s.failRun(req, fmt.Errorf("says: %s", strings.TrimSpace(event.Failed)))
	}
	result, err := p.result(outcome.GetDone(), req)
	if err != nil {
		return stage.Result{}, s.failRun(req, err)
	}
	return result, nil
}

// run returns the message that ends a run.
func (s *session) run(ctx context.Context, message *pb.RunRequest, progress func(int)) (*pb.RunResponse, error) {
	// Cancelling the call itself would leave the plugin writing, with no way to learn when it stops.
	call, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	var permille atomic.Int32
	var watchers sync.WaitGroup
	watchers.Go(func() { s.watch(ctx, call, message.GetRun(), &permille) })
	watchers.Go(func() {
		// Something that the plugin started may keep the connection open after its death.
		select {
		case <-s.process.exited:
			hangUp()
		case <-call.Done():
		}
	})
	defer func() { hangUp(); watchers.Wait() }()

	stream, err := s.client.Run(call, message)
	for err == nil {
		var response *pb.RunResponse
		if response, err = stream.Recv(); err != nil {
			break
		}
		event, isProgress := response.GetEvent().(*pb.RunResponse_Progress)
		switch {
		case !isProgress && response.GetEvent() != nil:
			return response, nil
		case isProgress && event.Progress > permille.Load() && event.Progress <= 1000:
			if permille.Store(event.Progress); progress != nil {
				progress(int(event.Progress))
			}
		}
	}
	return nil, s.broken(err)
}

// watch kills a plugin that is frozen, that makes no progress, or that does not stop when
// ctx is cancelled. It counts rounds rather than reading the clock, so that a host that
// was suspended does not blame the plugin. It returns when call ends.
func (s *session) watch(ctx, call context.Context, run uint64, permille *atomic.Int32) {
	const roundsOfSilence = 10
	host := s.plugin.host
	round := max(host.silence()/roundsOfSilence, time.Millisecond)
	either, stop := context.WithCancel(call)
	defer stop()
	defer context.AfterFunc(ctx, stop)()

	ticker := time.NewTicker(round)
	defer ticker.Stop()
	for silent, stalled, seen := 0, 0, int32(0); ; {
		select {
		case <-either.Done():
			s.cancel(call, run)
			return
		case <-ticker.C:
		}
		asking, done := context.WithTimeout(either, round)
		_, err := s.health.Check(asking, &grpc_health_v1.HealthCheckRequest{Service: "plugin"})
		done()
		if silent++; status.Code(err) != codes.DeadlineExceeded {
			silent = 0
		}
		if stalled++; permille.Load() != seen {
			stalled, seen = 0, permille.Load()
		}
		switch {
		case silent >= roundsOfSilence:
			s.kill(fmt.Errorf("is frozen: it answered nothing for %v, and was killed", host.silence()))
		case time.Duration(stalled-1)*round > host.Timeout:
			s.kill(fmt.Errorf("hung: it reported no progress for %v, and was killed; if the stage is only slow, raise --plugin-timeout", host.Timeout))
		}
	}
}

// cancel stops a run, unless its call has ended.
func (s *session) cancel(call context.Context, run uint64) {
	if call.Err() != nil {
		return
	}
	grace, done := context.WithTimeout(call, s.plugin.host.grace)
	defer done()
	_, _ = s.client.Cancel(grace, &pb.CancelRequest{Run: run})
	if <-grace.Done(); call.Err() == nil {
		s.kill(errors.New("was killed, as it did not stop when a stage was cancelled"))
	}
}
