package server

import (
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// follower is where one stream has got to.
type follower struct {
	encoder  edit.Encoder
	revision uint64
	// checked is the revision of its last checkpoint, and checkedAt the time.
	checked   uint64
	checkedAt time.Time
}

func (f *follower) checkpointDue() time.Time {
	if f.revision != f.checked {
		return f.checkedAt.Add(busyCheckpoint)
	}
	return f.checkedAt.Add(quietCheckpoint)
}

// message returns nil if there is nothing to send.
func (f *follower) message(next batch, now time.Time) *matchv1.FollowResponse {
	response := &matchv1.FollowResponse{}
	for _, r := range next.records {
		response.Records, f.revision = f.encoder.Append(response.Records, r), r.Revision
	}
	// One that is nearly due rides with these records, rather than in a message of its own.
	if f.checkpointDue().Sub(now) <= batchWait {
		f.checked, f.checkedAt = f.revision, now
		response.Checkpoint = &matchv1.Checkpoint{Revision: f.revision, State: next.state[:]}
	} else if len(next.records) == 0 {
		return nil
	}
	return response
}

func (s editors) Follow(request *matchv1.FollowRequest, stream grpc.ServerStreamingServer[matchv1.FollowResponse]) error {
	ctx := stream.Context()
	who, e, err := s.editsOf(ctx, request.GetMatch(), request.GetGeneration())
	if err != nil {
		return err
	}
	defer e.release()
	leave, err := s.followers.enter(who)
	if err != nil {
		return err
	}
	defer leave()
	timer := time.NewTimer(quietCheckpoint)
	defer timer.Stop()
	wait := func(until time.Time, or <-chan struct{}) error {
		timer.Reset(time.Until(until))
		select {
		case <-timer.C:
		case <-or:
		case <-e.alive.Done():
			return e.over()
		case <-ctx.Done():
			return status.FromContextError(ctx.Err()).Err()
		}
		return nil
	}
	f := follower{revision: request.GetAfter()}
	var gathering time.Time // until when records wait for others
	for {
		next, now := e.backlog.after(f.revision), time.Now()
		if next.behind {
			s.metrics.limited.WithLabelValues("backlog").Inc()
			return stream.Send(&matchv1.FollowResponse{Behind: true})
		}
		if response := f.message(next, now); response != nil {
			if err := stream.Send(response); err != nil {
				return err
			}
			s.metrics.recordBytes.Add(float64(len(response.GetRecords())))
		}
		if next.grown == nil {
			continue
		}
		if len(next.records) > 0 {
			gathering = now.Add(batchWait)
		}
		if err = wait(f.checkpointDue(), next.grown); err == nil && time.Now().Before(gathering) {
			err = wait(gathering, nil)
		}
		if err != nil {
			return err
		}
	}
}
