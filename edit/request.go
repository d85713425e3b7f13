package edit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pcgd/pcgd/digest"
)

// The most bytes in an author's or owner's name, and in a request's id.
const (
	maxLabelBytes = 128
)

// Request is an edit that an author asks for.
type Request struct {
	Author string
	// ID makes a retry safe: the same author and id get the first answer again. It may be empty.
	ID string
	Op Op
	// Continues joins a brush step, a dig or a fill to the author's last, so that one undo takes back the stroke.
	Continues bool
	// Trusted marks the game's own server, which no rule of rate, reach, players, zones or ownership binds.
	Trusted bool
}

// Result is an accepted request.
type Result struct {
	Revision   uint64
	State      digest.Digest
	Area       Area
	Feature    uint64 // the one that was placed
	Earthworks Earthworks
	Removed    int
	Clipped    bool // a protected route keeps some of a dig or a fill from taking effect
	Repeated   bool // the request had been accepted before
}

// Reason is why a request was refused. The names are those of the protocol's enum Reason, in lower case.
type Reason string

// The reasons. docs/edit-rules.md explains each.
const (
	ReasonMalformed       Reason = "malformed"
	ReasonReadOnly        Reason = "read_only" // for a server to give; an Authority never does
	ReasonRate            Reason = "rate"
	ReasonReach           Reason = "reach"
	ReasonSize            Reason = "size"
	ReasonPlayers         Reason = "players"
	ReasonFull            Reason = "full"
	ReasonProtected       Reason = "protected"
	ReasonPolicy          Reason = "policy"
	ReasonNotYours        Reason = "not_yours"
	ReasonRoute           Reason = "route"
	ReasonConflict        Reason = "conflict"
	ReasonNothingToUndo   Reason = "nothing_to_undo"
	ReasonUnknownFeature  Reason = "unknown_feature"
	ReasonUnknownMask     Reason = "unknown_mask"
	ReasonUnknownMaterial Reason = "unknown_material"
	ReasonUploadsOff      Reason = "uploads_off"
	ReasonUploadQuota     Reason = "upload_quota"
	ReasonIDReused        Reason = "id_reused"
	ReasonOutside         Reason = "outside"
)

// Refusal says why a request changed nothing.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r *Refusal) Error() string { return r.Message }

func refuse(reason Reason, format string, args ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}

// checkLabel refuses text that is too long, or that could disturb a log or a terminal.
func checkLabel(what, text string) error {
	if len(text) > maxLabelBytes || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return refuse(ReasonMalformed, "the %s %.40q is too long or not printable; use at most %d bytes of printable UTF-8", what, text, maxLabelBytes)
	}
	return nil
}

func checkAuthorName(name string) error {
	if name == "" {
		return refuse(ReasonMalformed, "the request has no author; name one")
	}
	return checkLabel("author", name)
}

// fingerprint tells a retry from another request with the same id.
func (r Request) fingerprint() (digest.Digest, error) {
	e := digest.NewEncoder("request")
	put := func(kind string, values ...int64) {
		e.Text(kind)
		for _, v := range values {
			e.Int64(v)
		}
	}
	switch op := r.Op.(type) {
	case Brush:
		put("brush", int64(op.Tool), int64(op.X), int64(op.Z), int64(op.Radius), int64(op.Hardness), int64(op.Amount), int64(op.Height), int64(op.Strength), op.Material)
	case Crater:
		put("crater", int64(op.X), int64(op.Z), int64(op.Radius), int64(op.Depth), int64(op.Rim))
	case Dig:
		put(op.kind(), int64(op.From.X), int64(op.From.Y), int64(op.From.Z), int64(op.To.X), int64(op.To.Y), int64(op.To.Z), int64(op.Radius), op.Material)
	case Stamp:
		put("stamp", int64(op.X), int64(op.Z), int64(op.Width), int64(op.Length), int64(op.Yaw), int64(op.Height), int64(op.Level), int64(op.Blend))
		e.Digest(op.Mask)
		e.Digest(op.Alpha)
	case Place:
		f := op.Feature
		put("place", int64(f.ID), int64(f.Shape), int64(f.Width), int64(f.Cut), int64(f.Fill), int64(f.Reach))
		e.Uint8(flagByte(f.Deck))
		e.Text(f.Owner)
		for _, p := range f.Points {
			put("", int64(p.X), int64(p.Y), int64(p.Z))
		}
	case Remove:
		put("remove", int64(op.ID))
	case RemoveOwned:
		put("remove_owned")
		e.Text(op.Owner)
	case Undo:
		put("undo", int64(op.Revision))
	case Redo:
		put("redo", int64(op.Revision))
	default:
		return digest.Digest{}, refuse(ReasonMalformed, "the request has no edit; give a brush, crater, dig, stamp, feature, removal, undo or redo")
	}
	e.Uint8(flagByte(r.Continues))
	return e.Sum(), nil
}

func flagByte(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
