package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/printable"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxStepsSent bounds the steps of a stroke that share a call.
	maxStepsSent = 32
	// maxWaiting bounds an editor's queue. It is minutes of sculpting.
	maxWaiting = 4096
	// maxHistoryBytes bounds the list of an author's edits.
	maxHistoryBytes = 1 << 20
)

// ErrBacklog is the answer to an edit that was not sent, since too many before it have no answer yet.
var ErrBacklog = errors.New("too many edits are waiting for the server")

// EditorOptions say who edits which match. Timeout and Wait are as in Options.
type EditorOptions struct {
	Match   string // empty for the token's match, or the server's default
	Author  string // empty for the token's player
	Timeout time.Duration
	Wait    time.Duration
}

// Editor sends one author's edits to the server, in order, each to be applied once however often it
// has to be sent. They come back through a Replica, as everyone's do. Any goroutine may use it.
type Editor struct {
	patience
	options EditorOptions
	edits   matchv1.EditServiceClient
	cancel  context.CancelFunc
	running sync.WaitGroup
	wake    chan struct{}

	mu      sync.Mutex
	waiting []*Sent
	ended   error
}

// Sent is an edit on its way.
type Sent struct {
	request *matchv1.Request
	step    bool // it is a brush's
	done    chan struct{}
	result  edit.Result
	err     error
}

// NewEditor needs no session and no replica. It ends with ctx. The caller closes it, and then conn.
func NewEditor(ctx context.Context, conn grpc.ClientConnInterface, options EditorOptions) *Editor {
	e := &Editor{options: options, edits: matchv1.NewEditServiceClient(conn), wake: make(chan struct{}, 1)}
	e.timeout, e.wait = options.Timeout, options.Wait
	ctx, e.cancel = context.WithCancel(ctx)
	e.running.Go(func() {
		for ctx.Err() == nil {
			if batch := e.take(); len(batch) > 0 {
				e.deliver(ctx, batch)
				continue
			}
			select {
			case <-e.wake:
			case <-ctx.Done():
			}
		}
		e.mu.Lock()
		e.ended = ctx.Err()
		e.mu.Unlock()
		e.abandon(ctx.Err())
	})
	return e
}

// Send queues a request, and does not block. It gives the request an ID if it has none, and ignores its Author and Trusted.
func (e *Editor) Send(r edit.Request) *Sent {
	if r.ID == "" {
		r.ID = rand.Text()
	}
	s := &Sent{request: editwire.ToRequest(r), done: make(chan struct{})}
	_, s.step = r.Op.(edit.Brush)
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.ended != nil:
		s.answer(edit.Result{}, e.ended)
	case len(e.waiting) >= maxWaiting:
		s.answer(edit.Result{}, ErrBacklog)
	default:
		e.waiting = append(e.waiting, s)
		select {
		case e.wake <- struct{}{}:
		default:
		}
	}
	return s
}

func (s *Sent) answer(r edit.Result, err error) {
	s.result, s.err = r, err
	close(s.done)
}

// ID returns the request's. After ErrUnreachable or Close, sending it again with that ID is safe.
func (s *Sent) ID() string { return s.request.GetId() }

// Done is closed once Wait would not block.
func (s *Sent) Done() <-chan struct{} { return s.done }

// Wait returns once the edit is on the server's disk. If it was refused, the error is an *edit.Refusal.
func (s *Sent) Wait(ctx context.Context) (edit.Result, error) {
	select {
	case <-s.done:
		return s.result, s.err
	case <-ctx.Done():
		return edit.Result{}, ctx.Err()
	}
}

// take returns the next edit, with the steps that continue it. Nothing else shares a call: if its answer
// were lost, a request refused for its rate could pass the second time, and so after a later one.
func (e *Editor) take() []*Sent {
	e.mu.Lock()
	defer e.mu.Unlock()
	n := min(len(e.waiting), 1)
	for n < min(len(e.waiting), maxStepsSent) && e.waiting[0].step && e.waiting[n].step && e.waiting[n].request.GetContinues() {
		n++
	}
	batch := slices.Clone(e.waiting[:n])
	e.waiting = slices.Delete(e.waiting, 0, n)
	return batch
}

func (e *Editor) deliver(ctx context.Context, batch []*Sent) {
	request := &matchv1.EditRequest{Match: e.options.Match, Author: e.options.Author}
	for _, s := range batch {
		request.Requests = append(request.Requests, s.request)
	}
	answer, err := callEdits(ctx, e, e.edits.Edit, request, maxStepsSent*maxReasonBytes)
	if n := len(answer.GetResults()); err == nil && n != len(batch) {
		err = refuse(checkProtocol, "the server gave %d results for %d edits", n, len(batch))
	}
	if errors.Is(err, ErrUnreachable) {
		e.abandon(err) // they would overtake these, whose fate is unknown
	}
	for i, s := range batch {
		if err != nil {
			s.answer(edit.Result{}, err)
			continue
		}
		result, refusal := editwire.FromResult(answer.GetResults()[i])
		s.answer(result, safely(refusal))
	}
}

func (e *Editor) abandon(why error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, s := range e.waiting {
		s.answer(edit.Result{}, fmt.Errorf("the edit was not sent: %w", why))
	}
	e.waiting = nil
}

// callEdits repeats a call until it has an answer.
func callEdits[Q, A any](ctx context.Context, e *Editor, method func(context.Context, Q, ...grpc.CallOption) (*A, error), request Q, bytes int) (answer *A, err error) {
	err = e.outage().call(ctx, func(ctx context.Context) (err error) {
		if answer, err = method(ctx, request, upTo(bytes)); err == nil {
			e.answered.Store(true)
		}
		return err
	})
	return answer, err
}

// safely makes what a server said of an edit safe to print.
func safely(err error) error {
	if refusal := (*edit.Refusal)(nil); errors.As(err, &refusal) {
		return &edit.Refusal{Reason: refusal.Reason, Message: printable.Line(refusal.Message, maxReasonBytes)}
	} else if err != nil {
		return refuse(checkProtocol, "the server's answer to an edit is not valid: %w", err)
	}
	return nil
}

// Locate says where the author is, for the rule of reach.
func (e *Editor) Locate(ctx context.Context, at world.Point) error {
	_, err := callEdits(ctx, e, e.edits.Locate, &matchv1.LocateRequest{Match: e.options.Match, Author: e.options.Author, Position: editwire.ToPosition(at)}, 0)
	return err
}

// AddMask uploads a mask, which stamps can then name by its digest. If it is refused, the error is an *edit.Refusal.
func (e *Editor) AddMask(ctx context.Context, m *edit.Mask) error {
	raster := m.Raster()
	answer, err := callEdits(ctx, e, e.edits.AddMask, &matchv1.AddMaskRequest{
		Match: e.options.Match, Author: e.options.Author, Columns: uint32(raster.Cols), Rows: uint32(raster.Rows), Values: field.Bytes(raster.Values),
	}, 0)
	// gRPC has one error for a request and an answer that are too large, and this answer is short.
	if refusal, ok := errors.AsType[*Refusal](err); ok && oversized(status.Convert(refusal.cause)) {
		return &edit.Refusal{Reason: edit.ReasonUploadQuota, Message: fmt.Sprintf(
			"a mask of %d × %d takes %d bytes, which is more than the server takes in one message; use a smaller one, or raise its --max-message", raster.Cols, raster.Rows, 2*len(raster.Values))}
	} else if err != nil {
		return err
	}
	return safely(editwire.FromRefusal(answer.GetRefusal()))
}

// History lists what the author can undo or redo, oldest first.
func (e *Editor) History(ctx context.Context) (past []edit.Past, err error) {
	answer, err := callEdits(ctx, e, e.edits.GetHistory, &matchv1.GetHistoryRequest{Match: e.options.Match, Author: e.options.Author}, maxHistoryBytes)
	if err != nil {
		return nil, err
	}
	for _, m := range answer.GetEdits() {
		p := editwire.FromPast(m)
		p.Kind = printable.Line(p.Kind, maxNameBytes)
		past = append(past, p)
	}
	return past, nil
}

// Close gives up the edits that have no answer yet, so wait for the last one first.
func (e *Editor) Close() {
	e.cancel()
	e.running.Wait()
}
