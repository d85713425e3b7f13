package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/printable"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Each answer has a limit of its own, since a message of empty fields decodes to many times its size.
const (
	maxDescriptorBytes = 4 << 20
	maxAnswerBytes     = 64 << 10 // beside any content
)

// farewellTimeout bounds telling the server why a session ends.
const farewellTimeout = 2 * time.Second

// heartbeat is far below the time after which a server ends a silent session.
const heartbeat = 10 * time.Second

// falseNumerics is what faults.Set.Version claims.
const falseNumerics = 1<<31 - 1

func upTo(bytes int) grpc.CallOption { return grpc.MaxCallRecvMsgSize(bytes + maxAnswerBytes) }

// link is the session as the server knows it. It remembers enough to open it again after a restart.
type link struct {
	patience
	options *Options
	matches matchv1.MatchServiceClient
	worlds  matchv1.WorldServiceClient
	request *matchv1.JoinRequest
	// descriptor is set by open, before any other goroutine uses the link.
	descriptor *matchv1.Descriptor

	mu         sync.Mutex
	lastAck    *matchv1.AcknowledgeRequest
	lastReport *matchv1.ReportRequest
}

func newLink(conn grpc.ClientConnInterface, o *Options) *link {
	id := make([]byte, 16)
	_, _ = rand.Read(id) // it never fails
	p := mismatch.ThisPlatform()
	l := &link{options: o, matches: matchv1.NewMatchServiceClient(conn), worlds: matchv1.NewWorldServiceClient(conn), request: &matchv1.JoinRequest{
		Match: o.Match, Session: hex.EncodeToString(id), Player: o.Player,
		Protocols: []uint32{publish.Protocol}, Numerics: []uint32{digest.Generation},
		Platform: &matchv1.Platform{Os: p.OS, Arch: p.Arch, Simd: p.SIMD, Release: p.Release},
	}}
	l.timeout, l.wait, l.recall = o.Timeout, o.Wait, l.restore
	if o.faults.Version {
		l.request.Numerics = []uint32{falseNumerics}
	}
	return l
}

// open joins, checks the versions, and returns the player's name.
func (l *link) open(ctx context.Context, note func(string)) (player string, err error) {
	answer, err := l.join(ctx, note)
	if status.Code(err) == codes.FailedPrecondition {
		// The code has several causes. The descriptor tells whether it is the version.
		var described *matchv1.DescribeResponse
		if l.outage().call(ctx, func(ctx context.Context) (err error) {
			described, err = l.matches.Describe(ctx, &matchv1.DescribeRequest{Match: l.request.GetMatch()}, upTo(maxDescriptorBytes))
			return err
		}) == nil && described.GetDescription() != nil {
			err = cmp.Or(l.checkVersions(described.GetDescription()), err)
		}
	}
	if err != nil {
		return "", err
	}
	d := answer.GetDescription()
	if d != nil {
		l.descriptor, l.request.Match = d, d.GetMatch()
		if err := l.checkVersions(d); err != nil {
			return "", err
		}
	}
	if err := over(answer.GetSession()); err != nil {
		return "", err
	}
	if d == nil {
		return "", refuse(checkProtocol, "the server sent no descriptor")
	}
	return printable.Line(answer.GetSession().GetPlayer(), maxNameBytes), nil
}

// join makes the first call, and waits for a match that is being built.
func (l *link) join(ctx context.Context, note func(string)) (answer *matchv1.JoinResponse, err error) {
	wait := cmp.Or(l.options.Wait, buildWait)
	tell := sync.OnceFunc(func() { note(fmt.Sprintf("waiting up to %v for the server to build the match", wait)) })
	err = l.outage().call(ctx, func(ctx context.Context) (err error) {
		var server peer.Peer
		answer, err = l.matches.Join(ctx, l.request, upTo(maxDescriptorBytes), grpc.Peer(&server))
		if err == nil || server.Addr != nil {
			l.answered.Store(true)
		}
		if building(err) {
			tell()
		}
		return err
	})
	return answer, err
}

func (l *link) checkVersions(d *matchv1.Descriptor) error {
	if slices.Contains(l.request.GetProtocols(), d.GetProtocol()) && slices.Contains(l.request.GetNumerics(), d.GetNumerics()) {
		return nil
	}
	return refuse(checkVersion, "version mismatch: the server has protocol version %d and numeric generation %d, and this client has %d and %d; run the same release of pcgd on both",
		d.GetProtocol(), d.GetNumerics(), l.request.GetProtocols()[0], l.request.GetNumerics()[0])
}

// over returns why a session has ended, or nil if it has not.
func over(s *matchv1.Session) error {
	switch reason := cmp.Or(s.GetReason(), "it gives no reason"); s.GetStage() {
	case matchv1.Stage_STAGE_REFUSED:
		return refuse(checkServer, "the server says: %s", reason)
	case matchv1.Stage_STAGE_LEFT:
		return fmt.Errorf("%w: %s", ErrOver, printable.Line(reason, maxReasonBytes))
	default:
		return nil
	}
}

// restore opens the session again on a server that has forgotten it.
func (l *link) restore(ctx context.Context) error {
	if l.descriptor == nil {
		return nil
	}
	answer, err := l.matches.Join(ctx, l.request, upTo(maxDescriptorBytes))
	if err == nil {
		err = over(answer.GetSession())
	}
	if err != nil {
		return err
	}
	if d := answer.GetDescription(); d.GetGeneration() != l.descriptor.GetGeneration() || d.GetDigests().GetWorld() != l.world() {
		return anotherMatch()
	}
	l.mu.Lock()
	ack, report := l.lastAck, l.lastReport
	l.mu.Unlock()
	// They go in the order that they first did: a download is declared before it is acknowledged.
	early := report.GetStage() < matchv1.Stage_STAGE_VERIFIED
	if report != nil && early {
		_, err = l.matches.Report(ctx, report, upTo(0))
	}
	if ack != nil && err == nil {
		_, err = l.matches.Acknowledge(ctx, ack, upTo(0))
	}
	if !early && err == nil {
		_, err = l.matches.Report(ctx, report, upTo(0))
	}
	return err
}

// keepAlive stops the session expiring while a slow machine generates or a game loads. Reporting the
// first stage again changes nothing, and any failure is the next real call's to deal with.
func (l *link) keepAlive(ctx context.Context, needed func() bool) {
	for {
		select {
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return
		}
		if !needed() {
			return
		}
		_ = l.outage().attempt(ctx, func(ctx context.Context) error {
			_, err := l.matches.Report(ctx, l.reportOf(matchv1.Stage_STAGE_JOINED, "", nil), upTo(0))
			return err
		})
	}
}

func (l *link) world() string { return l.descriptor.GetDigests().GetWorld() }

func (l *link) acknowledge(ctx context.Context, held digest.Set, wrong []*matchv1.Mismatch) (answer *matchv1.AcknowledgeResponse, err error) {
	l.mu.Lock()
	ack := &matchv1.AcknowledgeRequest{
		Match: l.request.GetMatch(), Session: l.request.GetSession(), Generation: l.descriptor.GetGeneration(),
		Sequence: l.lastAck.GetSequence() + 1, Digests: publish.DigestsMessage(held), Mismatches: wrong,
	}
	l.lastAck = ack
	l.mu.Unlock()
	err = l.outage().call(ctx, func(ctx context.Context) (err error) {
		if answer, err = l.matches.Acknowledge(ctx, ack, upTo(0)); err == nil && answer.GetSequence() != ack.GetSequence() && over(answer.GetSession()) == nil {
			return status.Error(codes.Unavailable, "it answers another acknowledgement than the last")
		}
		return err
	})
	return answer, err
}

func (l *link) reportOf(stage matchv1.Stage, reason string, timings []Timing) *matchv1.ReportRequest {
	r := &matchv1.ReportRequest{Match: l.request.GetMatch(), Session: l.request.GetSession(), Generation: l.descriptor.GetGeneration(), Stage: stage, Reason: reason}
	for _, t := range timings {
		r.Timings = append(r.Timings, &matchv1.Timing{Name: t.Step, Ms: uint32(t.Time.Milliseconds())})
	}
	return r
}

// report moves the session on, and returns once the server shows that it has.
func (l *link) report(ctx context.Context, stage matchv1.Stage, timings []Timing) error {
	report := l.reportOf(stage, "", timings)
	l.mu.Lock()
	l.lastReport = report
	l.mu.Unlock()
	o := l.outage()
	o.endless = l.options.Stay && stage > matchv1.Stage_STAGE_VERIFIED
	return o.call(ctx, func(ctx context.Context) error {
		answer, err := l.matches.Report(ctx, report, upTo(0))
		if status.Code(err) == codes.FailedPrecondition && stage > matchv1.Stage_STAGE_VERIFIED {
			// Attending may be halfway through restoring the session.
			if err = l.restore(ctx); err == nil {
				answer, err = l.matches.Report(ctx, report, upTo(0))
			}
		}
		if err != nil {
			return err
		}
		return reached(answer.GetSession(), stage)
	})
}

func reached(s *matchv1.Session, stage matchv1.Stage) error {
	if err := over(s); err != nil {
		return err
	}
	if s.GetStage() < stage || stage == matchv1.Stage_STAGE_READY && !s.GetAdmitted() {
		return status.Errorf(codes.Unavailable, "it has not moved the session to %v", stage)
	}
	return nil
}

// maxFarewellBytes keeps a reason within what a server takes.
const maxFarewellBytes = 500

// farewell says why the session ends, if the server can be told soon.
func (l *link) farewell(ctx context.Context, why error, timings []Timing) {
	if l.descriptor == nil || errors.Is(why, ErrUnreachable) || errors.Is(why, ErrOver) {
		return
	}
	stage, reason := matchv1.Stage_STAGE_LEFT, why.Error()
	if refusal := (*Refusal)(nil); errors.As(why, &refusal) {
		stage, reason = matchv1.Stage_STAGE_REFUSED, refusal.Check+": "+refusal.Message
	} else if errors.Is(why, context.Canceled) {
		reason = "the client left"
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTimeout)
	defer cancel()
	_, _ = l.matches.Report(ctx, l.reportOf(stage, printable.Line(reason, maxFarewellBytes), timings), upTo(0))
}

// attend keeps the session open, and returns why it has ended.
func (l *link) attend(ctx context.Context) error {
	o := l.outage()
	o.endless = true
	for {
		stream, err := l.matches.Attend(ctx, &matchv1.AttendRequest{Match: l.request.GetMatch(), Session: l.request.GetSession(), Generation: l.descriptor.GetGeneration()}, upTo(0))
		opened := time.Now()
		for err == nil {
			var news *matchv1.AttendResponse
			if news, err = stream.Recv(); err == nil {
				err = over(news.GetSession())
			}
		}
		if time.Since(opened) > maxPause {
			o.reset()
		}
		if errors.Is(err, io.EOF) {
			err = status.Error(codes.Unavailable, "the stream ended") // the next call says whether the match has
		}
		if err = o.endure(ctx, err); status.Code(err) == codes.NotFound {
			return fmt.Errorf("%w: the match has ended", ErrOver)
		} else if err != nil {
			return err
		}
	}
}
