package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/sidecar"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

var errParentExited = errors.New("the parent process has exited")

// stay joins and attends. Once the world is verified, being told to stop is no failure.
func (j *joiner) stay(ctx context.Context, conn *grpc.ClientConn) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Left alone, the first event after a launcher has closed its pipe would kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	if !j.outliveParent {
		go func() {
			if awaitParent(ctx) {
				stop(errParentExited)
			}
		}()
	}
	var listener net.Listener
	if j.http != "" {
		var err error
		if listener, err = new(net.ListenConfig).Listen(ctx, "tcp", j.http); err != nil {
			return fmt.Errorf("--http: %w; choose another port, or 0 for any", err)
		}
		j.http = listener.Addr().String()
		j.emit(struct {
			Event string `json:"event"`
			HTTP  string `json:"http"`
		}{"listening", j.http}, func(w io.Writer) { fmt.Fprintf(w, "listening on http://%s\n", j.http) })
	}
	var s *client.Session
	var side *sidecar.Sidecar
	if listener != nil {
		side = sidecar.New(sidecar.Options{
			Status: func() *matchv1.Session { return sessionMessage(s) },
			Report: func(ctx context.Context, stage matchv1.Stage) error { return relayReport(ctx, s, stage) },
			Edits:  matchv1.NewEditServiceClient(conn),
			Await: func(ctx context.Context, revision uint64) {
				if r := s.Replica(); r != nil {
					_, _ = r.Wait(ctx, revision)
				}
			},
		})
		defer side.Close()
	}
	j.join.WatchEdits = func(ctx context.Context, a client.Advance) (err error) {
		if side != nil {
			err = side.ShowEdits(ctx, a)
		}
		j.showRepair(a)
		return err
	}
	s = client.Join(ctx, conn, j.join)
	defer s.Close()
	if side != nil {
		var serving sync.WaitGroup
		serving.Go(func() { stop(side.Serve(ctx, listener)) })
		defer serving.Wait()
		defer stop(nil)
	}
	err := j.announce(ctx, conn, s, side)
	announced := err == nil
	if err == nil && side == nil {
		err = playGame(ctx, s)
	}
	if err == nil {
		err = s.Wait(ctx, client.Ended)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if told := errors.Is(err, context.Canceled) || errors.Is(err, errParentExited) || errors.Is(err, client.ErrOver); !told || !announced {
		return err
	}
	s.Close()
	j.emit(struct {
		Event  string `json:"event"`
		Reason string `json:"reason"`
		editsView
	}{"ended", err.Error(), viewEdits(s.Replica())}, func(w io.Writer) { fmt.Fprintf(w, "ended: %v\n", err) })
	return nil
}

// announce prints the verified event, once the world is saved and served.
func (j *joiner) announce(ctx context.Context, conn *grpc.ClientConn, s *client.Session, side *sidecar.Sidecar) error {
	if err := j.awaitWorld(ctx, s); err != nil {
		return err
	}
	result, view := s.Result(), j.view(s)
	if err := j.save(ctx, result.World, view.state); err != nil {
		return err
	}
	if side != nil {
		served, err := servedWorld(ctx, conn, result)
		if err != nil {
			return err
		}
		side.Publish(served)
	}
	view.Event, view.BytesReceived = "verified", j.received.Load()
	j.emit(view, func(w io.Writer) { view.print(w, result.World) })
	return nil
}

func servedWorld(ctx context.Context, conn *grpc.ClientConn, r *client.Result) (*publish.World, error) {
	snapshot := sync.OnceValues(func() (*world.Snapshot, error) { return r.World.Snapshot(ctx, nil) })
	w := &publish.World{
		Manifest: &r.World.Manifest, Pages: r.World, Descriptor: new(matchv1.Descriptor),
		Snapshot: func(context.Context) (*world.Snapshot, error) { return snapshot() },
	}
	var err error
	if w.Layout, err = publish.PackLayout(r.World.Layout); err != nil {
		return nil, err
	}
	if !r.World.Plan.Hidden() {
		w.StageDigests = serverStages(ctx, conn, r.World.Digests.World)
		w.ReadAsset = func(id stage.AssetID, into []byte, offset int64) (int, error) {
			data, ok := r.Assets[id]
			if !ok {
				return 0, fs.ErrNotExist
			}
			return copy(into, data[min(max(offset, 0), int64(len(data))):]), nil
		}
	}
	return w, proto.Unmarshal(r.Descriptor, w.Descriptor)
}

// serverStages asks once and briefly, since a game can do without them.
func serverStages(ctx context.Context, conn *grpc.ClientConn, id digest.Digest) []publish.StageDigest {
	const timeout, maxBytes = 2 * time.Second, 2 << 20
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer, _ := matchv1.NewWorldServiceClient(conn).GetStageDigests(ctx, &matchv1.GetStageDigestsRequest{World: id.String()}, grpc.MaxCallRecvMsgSize(maxBytes))
	list := []publish.StageDigest{}
	for _, s := range answer.GetStages() {
		if d := (publish.StageDigest{Stage: s.GetStage(), Output: s.GetOutput()}); d.Digest.UnmarshalText([]byte(s.GetDigest())) == nil {
			list = append(list, d)
		}
	}
	return list
}

// relayReport passes a game's report on, and returns once the server has it. Ready implies queryable.
func relayReport(ctx context.Context, s *client.Session, stage matchv1.Stage) error {
	state, err := client.Queryable, s.MarkQueryable()
	if stage == matchv1.Stage_STAGE_READY && err == nil {
		state, err = client.Ready, s.MarkReady()
	}
	if err == nil {
		err = s.Wait(ctx, state)
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return status.Error(codes.Unavailable, "the server has not taken the report yet; it is still being sent")
	default:
		return status.Error(codes.FailedPrecondition, err.Error())
	}
}

var stageOf = map[client.State]matchv1.Stage{
	client.Joining: matchv1.Stage_STAGE_JOINED, client.Generating: matchv1.Stage_STAGE_GENERATING, client.Downloading: matchv1.Stage_STAGE_DOWNLOADING,
	client.Repairing: matchv1.Stage_STAGE_REPAIRING, client.Verified: matchv1.Stage_STAGE_VERIFIED, client.Queryable: matchv1.Stage_STAGE_QUERYABLE,
	client.Ready: matchv1.Stage_STAGE_READY, client.Ended: matchv1.Stage_STAGE_LEFT,
}

func sessionMessage(s *client.Session) *matchv1.Session {
	now, p := s.Status(), mismatch.ThisPlatform()
	m := &matchv1.Session{
		Player: now.Player, Match: now.Match, Stage: stageOf[now.State], Admitted: now.State == client.Ready,
		Platform: &matchv1.Platform{Os: p.OS, Arch: p.Arch, Simd: p.SIMD, Release: p.Release},
	}
	if now.Err != nil {
		if m.Reason = now.Err.Error(); errors.As(now.Err, new(*client.Refusal)) {
			m.Stage = matchv1.Stage_STAGE_REFUSED
		}
	}
	if r := s.Result(); r != nil {
		m.PagesRepaired = uint32(len(r.Repaired))
	}
	for _, t := range now.Timings {
		m.Reported = append(m.Reported, &matchv1.Timing{Name: t.Step, Ms: uint32(t.Time.Milliseconds())})
	}
	return m
}
