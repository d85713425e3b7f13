package editwire

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pcgd/pcgd/edit"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const reasonPrefix = "REASON_"

// FromReason reads a reason that only a later release knows as "unspecified".
func FromReason(r matchv1.Reason) edit.Reason {
	if matchv1.Reason_name[int32(r)] == "" {
		r = matchv1.Reason_REASON_UNSPECIFIED
	}
	return edit.Reason(strings.ToLower(strings.TrimPrefix(r.String(), reasonPrefix)))
}

// ToRefusal returns nil unless the error is an *edit.Refusal.
func ToRefusal(err error) *matchv1.Refusal {
	r, ok := errors.AsType[*edit.Refusal](err)
	if !ok {
		return nil
	}
	reason := matchv1.Reason(matchv1.Reason_value[reasonPrefix+strings.ToUpper(string(r.Reason))])
	// A policy's message may be any bytes, which protobuf would not send.
	return &matchv1.Refusal{Reason: reason, Message: strings.ToValidUTF8(r.Message, "\ufffd")}
}

// FromRefusal returns an *edit.Refusal, or nil for none.
func FromRefusal(r *matchv1.Refusal) error {
	if r == nil {
		return nil
	}
	return &edit.Refusal{Reason: FromReason(r.GetReason()), Message: r.GetMessage()}
}

// ToResult takes what Submit returned. A refusal goes into the message, and any other error comes back.
func ToResult(r edit.Result, err error) (*matchv1.Result, error) {
	if refusal := ToRefusal(err); refusal != nil {
		return &matchv1.Result{Refusal: refusal}, nil
	}
	if err != nil {
		return nil, err
	}
	return &matchv1.Result{
		Revision: r.Revision, State: r.State.String(), Area: ToArea(r.Area), Feature: r.Feature,
		CutLitres: r.Earthworks.CutLitres, FillLitres: r.Earthworks.FillLitres, Removed: uint32(r.Removed), Repeated: r.Repeated, Clipped: r.Clipped,
	}, nil
}

// FromResult returns what Submit did. If the request was refused, the error is an *edit.Refusal.
func FromResult(r *matchv1.Result) (edit.Result, error) {
	if err := FromRefusal(r.GetRefusal()); err != nil {
		return edit.Result{}, err
	}
	result := edit.Result{
		Revision: r.GetRevision(), Area: FromArea(r.GetArea()), Feature: r.GetFeature(),
		Earthworks: edit.Earthworks{CutLitres: r.GetCutLitres(), FillLitres: r.GetFillLitres()}, Removed: int(r.GetRemoved()), Repeated: r.GetRepeated(), Clipped: r.GetClipped(),
	}
	if result.State.UnmarshalText([]byte(r.GetState())) != nil {
		return edit.Result{}, fmt.Errorf("the server's answer has the state %.80q, which is not a digest", r.GetState())
	}
	return result, nil
}

// ToPast gives the message of an edit in a history.
func ToPast(p edit.Past) *matchv1.Past {
	return &matchv1.Past{First: p.First, Last: p.Last, Kind: p.Kind, Area: ToArea(p.Area), Undone: p.Undone}
}

// FromPast reads one.
func FromPast(p *matchv1.Past) edit.Past {
	return edit.Past{First: p.GetFirst(), Last: p.GetLast(), Kind: p.GetKind(), Area: FromArea(p.GetArea()), Undone: p.GetUndone()}
}
