// Package editwire converts between package edit and the protocol's messages. Each To gives a message,
// and each From reads one. Whether an edit is well formed is for the authority to say.
package editwire

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func malformed(format string, args ...any) error {
	return &edit.Refusal{Reason: FromReason(matchv1.Reason_REASON_MALFORMED), Message: fmt.Sprintf(format, args...)}
}

// FromRequest reads an author's request, which is not trusted. The error is an *edit.Refusal.
func FromRequest(author string, r *matchv1.Request) (edit.Request, error) {
	op, err := fromOp(r)
	return edit.Request{Author: author, ID: r.GetId(), Continues: r.GetContinues(), Op: op}, err
}

func fromOp(r *matchv1.Request) (edit.Op, error) {
	switch op := r.GetOp().(type) {
	case *matchv1.Request_Raise:
		return fromBrush(edit.Raise, op.Raise), nil
	case *matchv1.Request_Lower:
		return fromBrush(edit.Lower, op.Lower), nil
	case *matchv1.Request_Flatten:
		return fromBrush(edit.Flatten, op.Flatten), nil
	case *matchv1.Request_Smooth:
		return fromBrush(edit.Smooth, op.Smooth), nil
	case *matchv1.Request_Paint:
		return fromBrush(edit.Paint, op.Paint), nil
	case *matchv1.Request_Crater:
		c := op.Crater
		return edit.Crater{
			X: fixed.Length(c.GetXMm()), Z: fixed.Length(c.GetZMm()),
			Radius: fixed.Length(c.GetRadiusMm()), Depth: fixed.Length(c.GetDepthMm()), Rim: fixed.Length(c.GetRimMm()),
		}, nil
	case *matchv1.Request_Dig:
		return fromDig(op.Dig, false)
	case *matchv1.Request_Fill:
		return fromDig(op.Fill, true)
	case *matchv1.Request_Stamp:
		return fromStamp(op.Stamp)
	case *matchv1.Request_Place:
		f, err := FromFeature(op.Place)
		return edit.Place{Feature: f}, err
	case *matchv1.Request_Remove:
		return edit.Remove{ID: op.Remove.GetFeature()}, nil
	case *matchv1.Request_RemoveOwned:
		return edit.RemoveOwned{Owner: op.RemoveOwned.GetOwner()}, nil
	case *matchv1.Request_Undo:
		return edit.Undo{Revision: op.Undo.GetRevision()}, nil
	case *matchv1.Request_Redo:
		return edit.Redo{Revision: op.Redo.GetRevision()}, nil
	}
	return nil, malformed("the request has no edit that this server knows; give raise, lower, flatten, smooth, paint, crater, dig, fill, stamp, place, remove, remove_owned, undo or redo")
}

func hasStrength(tool edit.Tool) bool { return tool != edit.Raise && tool != edit.Lower }

func fromBrush(tool edit.Tool, b *matchv1.Brush) edit.Brush {
	brush := edit.Brush{
		Tool: tool, X: fixed.Length(b.GetXMm()), Z: fixed.Length(b.GetZMm()), Radius: fixed.Length(b.GetRadiusMm()),
		Hardness: fixed.Ratio(b.GetHardness()), Amount: fixed.Length(b.GetAmountMm()), Height: fixed.Length(b.GetHeightMm()),
		Strength: fixed.Ratio(b.GetStrength()), Material: b.GetMaterial(),
	}
	if hasStrength(tool) && (b == nil || b.Strength == nil) {
		brush.Strength = fixed.One
	}
	return brush
}

func fromDig(d *matchv1.Dig, fill bool) (edit.Op, error) {
	if d.GetAt() == nil {
		return nil, malformed("the dig or fill has no place; give at, with x_mm, y_mm and z_mm")
	}
	return edit.Dig{
		From: FromPosition(d.GetAt()), To: FromPosition(cmp.Or(d.GetTo(), d.GetAt())),
		Radius: fixed.Length(d.GetRadiusMm()), Fill: fill, Material: d.GetMaterial(),
	}, nil
}

// ToDig leaves out whether it is a fill, which the field that holds it says.
func ToDig(d edit.Dig) *matchv1.Dig {
	to := &matchv1.Dig{At: ToPosition(d.From), RadiusMm: int64(d.Radius), Material: d.Material}
	if d.To != d.From {
		to.To = ToPosition(d.To)
	}
	return to
}

func fromStamp(s *matchv1.Stamp) (edit.Op, error) {
	stamp := edit.Stamp{
		X: fixed.Length(s.GetXMm()), Z: fixed.Length(s.GetZMm()), Width: fixed.Length(s.GetWidthMm()), Length: fixed.Length(s.GetLengthMm()),
		Yaw: fixed.Angle(s.GetYawMdeg()), Height: fixed.Length(s.GetHeightMm()), Level: fixed.Length(s.GetLevelMm()), Blend: edit.Blend(s.GetBlend()),
	}
	const remedy = "give the 64 hex digits that adding the mask returned"
	switch {
	case matchv1.Blend_name[int32(s.GetBlend())] == "":
		return nil, malformed("there is no blend %d; leave it out to add, or give BLEND_REPLACE, BLEND_HIGHEST or BLEND_LOWEST", s.GetBlend())
	case stamp.Mask.UnmarshalText([]byte(s.GetMask())) != nil:
		return nil, malformed("the stamp's mask is %.80q; %s", s.GetMask(), remedy)
	case s.GetAlpha() != "" && stamp.Alpha.UnmarshalText([]byte(s.GetAlpha())) != nil:
		return nil, malformed("the stamp's alpha is %.80q; %s", s.GetAlpha(), remedy)
	}
	return stamp, nil
}

// ToRequest leaves out the author and the trust, which belong to the call. An op that the
// protocol cannot carry is left out too, and the server refuses the request as malformed.
func ToRequest(r edit.Request) *matchv1.Request {
	to := &matchv1.Request{Id: r.ID, Continues: r.Continues}
	switch op := r.Op.(type) {
	case edit.Brush:
		setBrush(to, op)
	case edit.Crater:
		to.Op = &matchv1.Request_Crater{Crater: &matchv1.Crater{XMm: int64(op.X), ZMm: int64(op.Z), RadiusMm: int64(op.Radius), DepthMm: int64(op.Depth), RimMm: int64(op.Rim)}}
	case edit.Dig:
		if to.Op = (&matchv1.Request_Dig{Dig: ToDig(op)}); op.Fill {
			to.Op = &matchv1.Request_Fill{Fill: ToDig(op)}
		}
	case edit.Stamp:
		s := &matchv1.Stamp{
			Mask: op.Mask.String(), XMm: int64(op.X), ZMm: int64(op.Z), WidthMm: int64(op.Width), LengthMm: int64(op.Length),
			YawMdeg: int64(op.Yaw), HeightMm: int64(op.Height), LevelMm: int64(op.Level), Blend: matchv1.Blend(op.Blend),
		}
		if op.Alpha != (digest.Digest{}) {
			s.Alpha = op.Alpha.String()
		}
		to.Op = &matchv1.Request_Stamp{Stamp: s}
	case edit.Place:
		to.Op = &matchv1.Request_Place{Place: ToFeature(op.Feature)}
	case edit.Remove:
		to.Op = &matchv1.Request_Remove{Remove: &matchv1.Remove{Feature: op.ID}}
	case edit.RemoveOwned:
		to.Op = &matchv1.Request_RemoveOwned{RemoveOwned: &matchv1.RemoveOwned{Owner: op.Owner}}
	case edit.Undo:
		to.Op = &matchv1.Request_Undo{Undo: &matchv1.Revert{Revision: op.Revision}}
	case edit.Redo:
		to.Op = &matchv1.Request_Redo{Redo: &matchv1.Revert{Revision: op.Revision}}
	}
	return to
}

func setBrush(to *matchv1.Request, op edit.Brush) {
	b := &matchv1.Brush{
		XMm: int64(op.X), ZMm: int64(op.Z), RadiusMm: int64(op.Radius), Hardness: toRatio(op.Hardness),
		AmountMm: int64(op.Amount), HeightMm: int64(op.Height), Material: op.Material,
	}
	if hasStrength(op.Tool) && op.Strength != fixed.One || !hasStrength(op.Tool) && op.Strength != 0 {
		b.Strength = new(toRatio(op.Strength))
	}
	switch op.Tool {
	case edit.Raise:
		to.Op = &matchv1.Request_Raise{Raise: b}
	case edit.Lower:
		to.Op = &matchv1.Request_Lower{Lower: b}
	case edit.Flatten:
		to.Op = &matchv1.Request_Flatten{Flatten: b}
	case edit.Smooth:
		to.Op = &matchv1.Request_Smooth{Smooth: b}
	case edit.Paint:
		to.Op = &matchv1.Request_Paint{Paint: b}
	}
}

// toRatio keeps a ratio that is out of range so, where wrapping could make it a good one.
func toRatio(r fixed.Ratio) uint32 {
	if r < 0 || r > math.MaxUint32 {
		return math.MaxUint32
	}
	return uint32(r)
}
