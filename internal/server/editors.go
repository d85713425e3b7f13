package server

import (
	"cmp"
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/printable"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// editors is the edit service.
type editors struct {
	matchv1.UnimplementedEditServiceServer
	*Server
}

var errReadOnly = &edit.Refusal{Reason: edit.ReasonReadOnly, Message: "this server takes no edits: it was started with --read-only"}

// author is whom a call is from.
type author struct {
	caller
	name string
}

type authoredRequest interface {
	GetMatch() string
	GetAuthor() string
}

// asAuthor runs f for the author that a request names, or that its token does.
func (s *Server) asAuthor(ctx context.Context, request authoredRequest, f func(author, *editing) error) error {
	who, e, err := s.editsOf(ctx, request.GetMatch(), 0)
	if err != nil {
		return err
	}
	defer e.release()
	name := cmp.Or(request.GetAuthor(), who.player)
	switch {
	case who.player != "" && name != who.player:
		return status.Errorf(codes.PermissionDenied, "the token is that of %q, and names no other author; leave the author out", who.player)
	case name == "":
		return status.Error(codes.InvalidArgument, "name the author")
	case printable.Line(name, maxPlayerBytes) != name:
		return status.Errorf(codes.InvalidArgument, "%.80q is not an author; use 1 to %d bytes, with no control characters", name, maxPlayerBytes)
	}
	leave, err := s.authors.enter(who)
	if err != nil {
		return err
	}
	defer leave()
	return e.public(f(author{who, name}, e))
}

// write is use, for a caller that adds to the log.
func (e *editing) write(f func(*ledger) error) error {
	if err := e.server.standing(e.unwritten.Load()); err != nil {
		return err
	}
	return e.use(f)
}

func (s editors) Edit(ctx context.Context, request *matchv1.EditRequest) (*matchv1.EditResponse, error) {
	response, requests := &matchv1.EditResponse{}, request.GetRequests()
	err := s.asAuthor(ctx, request, func(a author, e *editing) error {
		if len(requests) > maxRequests {
			return status.Errorf(codes.InvalidArgument, "the call has %d requests; send at most %d at a time", len(requests), maxRequests)
		}
		if at := request.GetPosition(); at != nil {
			if err := e.locate(a, at); err != nil {
				return err
			}
		}
		if s.options.Editing.ReadOnly {
			for range requests {
				response.Results = append(response.Results, &matchv1.Result{Refusal: editwire.ToRefusal(errReadOnly)})
			}
			return nil
		}
		return e.write(func(l *ledger) (err error) {
			response.Results, err = l.submit(ctx, a, requests)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	for _, result := range response.GetResults() {
		s.metrics.edited(result)
	}
	return response, nil
}

func (l *ledger) submit(ctx context.Context, a author, requests []*matchv1.Request) (results []*matchv1.Result, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.alive, cancel)()
	for _, message := range requests {
		var accepted edit.Result
		r, err := editwire.FromRequest(a.name, message)
		if r.Trusted = a.admin; err == nil {
			accepted, err = l.authority.Submit(ctx, r)
		}
		l.show()
		result, err := editwire.ToResult(accepted, err)
		if err == nil && (l.log.Crowded() || l.spoiled.Load()) {
			err = l.flush(ctx)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	// A repeated id waits too, since its first call may not be on disk yet.
	return results, l.flush(ctx)
}

func (s editors) Locate(ctx context.Context, request *matchv1.LocateRequest) (*matchv1.LocateResponse, error) {
	return &matchv1.LocateResponse{}, s.asAuthor(ctx, request, func(a author, e *editing) error {
		if request.GetPosition() == nil {
			return status.Error(codes.InvalidArgument, "give the author's position")
		}
		return e.locate(a, request.GetPosition())
	})
}

func (e *editing) locate(a author, position *matchv1.Position) error {
	at := editwire.FromPosition(position)
	err := e.use(func(l *ledger) error { return l.authority.Locate(a.name, at, a.admin) })
	if refusal := editwire.ToRefusal(err); refusal != nil {
		return status.Error(codes.InvalidArgument, refusal.GetMessage())
	} else if err == nil {
		e.anchor(a.name, at)
	}
	return err
}

func (s editors) AddMask(ctx context.Context, request *matchv1.AddMaskRequest) (*matchv1.AddMaskResponse, error) {
	response := &matchv1.AddMaskResponse{}
	return response, s.asAuthor(ctx, request, func(a author, e *editing) error {
		m, err := readMask(request.GetColumns(), request.GetRows(), request.GetValues())
		if s.options.Editing.ReadOnly {
			err = errReadOnly
		} else if err == nil {
			err = e.write(func(l *ledger) error { return l.addMask(ctx, a.name, m, request.GetValues(), a.admin) })
		}
		if response.Refusal = editwire.ToRefusal(err); response.Refusal != nil {
			return nil
		} else if err == nil {
			response.Mask = m.Digest().String()
		}
		return err
	})
}

func (s editors) GetHistory(ctx context.Context, request *matchv1.GetHistoryRequest) (*matchv1.GetHistoryResponse, error) {
	response := &matchv1.GetHistoryResponse{}
	return response, s.asAuthor(ctx, request, func(a author, e *editing) error {
		if e.backlog.head().Revision() == 0 {
			return nil
		}
		return e.use(func(l *ledger) error {
			for _, past := range l.authority.History(a.name) {
				response.Edits = append(response.Edits, editwire.ToPast(past))
			}
			return l.flush(ctx)
		})
	})
}

func (s editors) ListFeatures(ctx context.Context, request *matchv1.ListFeaturesRequest) (*matchv1.ListFeaturesResponse, error) {
	_, e, err := s.editsOf(ctx, request.GetMatch(), 0)
	if err != nil {
		return nil, err
	}
	defer e.release()
	state := e.backlog.head()
	response := &matchv1.ListFeaturesResponse{Revision: state.Revision()}
	for _, f := range state.Features() {
		if request.Owner == nil || f.Owner == request.GetOwner() {
			response.Features = append(response.Features, editwire.ToFeature(f))
		}
	}
	return response, nil
}

func (s editors) GetEdits(ctx context.Context, request *matchv1.GetEditsRequest) (*matchv1.GetEditsResponse, error) {
	_, e, err := s.editsOf(ctx, request.GetMatch(), 0)
	if err != nil {
		return nil, err
	}
	defer e.release()
	state := e.backlog.head()
	response := &matchv1.GetEditsResponse{
		Generation: e.match.Generation, World: e.base.Manifest().Digests.World.String(), Revision: state.Revision(), State: state.Digest().String(),
		Digs: uint32(state.CountDigs()),
	}
	if theirs := request.GetState(); theirs != "" && theirs != response.GetState() {
		response.Outline = state.Outline()
	}
	return response, nil
}
