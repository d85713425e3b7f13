// Package query is the JSON form of a snapshot's queries, for the command line and the
// server. docs/queries.md describes it.
package query

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Limits on one request.
const (
	MaxQueries    = 1 << 20
	MaxBytes      = 256 << 20
	MaxQueryBytes = 4096 // of one query's text
)

// ErrTooLong says that a query's text passes MaxQueryBytes.
var ErrTooLong = fmt.Errorf("it is longer than %d bytes; a query asks about one point or one movement", MaxQueryBytes)

var errTooMany = fmt.Errorf("there are more than %d queries; send them in several requests", MaxQueries)

// The kinds of query. Point answers the five after it together.
const (
	Point     = "point"
	Height    = "height"
	Normal    = "normal"
	Slope     = "slope"
	Material  = "material"
	Water     = "water"
	Raycast   = "raycast"
	Sight     = "sight"
	Sweep     = "sweep"
	Density   = "density"
	Clearance = "clearance"
)

// Kinds lists them.
var Kinds = []string{Point, Height, Normal, Slope, Material, Water, Raycast, Sight, Sweep, Density, Clearance}

// Request is a batch of queries.
type Request struct {
	Queries []Query `json:"queries"`
}

// Query is one question. Each kind takes only the members that it needs.
type Query struct {
	Kind   string         `json:"kind,omitempty"` // Point if empty
	At     []fixed.Length `json:"at_mm,omitempty"`
	From   []fixed.Length `json:"from_mm,omitempty"`
	To     []fixed.Length `json:"to_mm,omitempty"`
	Radius *fixed.Length  `json:"radius_mm,omitempty"`
	Height *fixed.Length  `json:"height_mm,omitempty"` // of an upright capsule, whose lowest point From and To then are
	Axis   []fixed.Length `json:"axis_mm,omitempty"`

	Surface  string `json:"surface,omitempty"`  // one of Surfaces
	Accuracy string `json:"accuracy,omitempty"` // one of Accuracies
}

// Check returns the first mistake that shows without a world.
func (r Request) Check() error {
	if len(r.Queries) > MaxQueries {
		return errTooMany
	}
	for i, q := range r.Queries {
		if err := q.Check(asMember); err != nil {
			return fmt.Errorf("query %d: %w", i+1, err)
		}
	}
	return nil
}

func asMember(name string) string { return name + "_mm" }

func (q Query) kind() string {
	if q.Kind == "" {
		return Point
	}
	return q.Kind
}

func (q Query) moves() bool { return q.Kind == Raycast || q.Kind == Sight || q.Kind == Sweep }

// inside reports whether it asks the volume about a point in space.
func (q Query) inside() bool { return q.Kind == Density || q.Kind == Clearance }

func listOf(n *fixed.Length) []fixed.Length {
	if n == nil {
		return nil
	}
	return []fixed.Length{*n}
}

// Check returns the first mistake that shows without a world. Spell names a member as the user wrote it.
func (q Query) Check(spell func(member string) string) error {
	if !slices.Contains(Kinds, q.kind()) {
		return fmt.Errorf("there is no kind of query %.40q%s", q.Kind, suggest.Remedy(q.Kind, Kinds))
	}
	sweeps, place, parts := q.Kind == Sweep, "x and z", 2
	if q.inside() {
		place, parts = "x, y and z", 3
	}
	for _, m := range []struct {
		name, form      string
		values          []fixed.Length
		size            int
		allowed, needed bool
	}{
		{"at", place, q.At, parts, !q.moves(), !q.moves()},
		{"from", "x, y and z", q.From, 3, q.moves(), q.moves()},
		{"to", "x, y and z", q.To, 3, q.moves(), q.moves()},
		{"radius", "one length", listOf(q.Radius), 1, sweeps, sweeps},
		{"height", "one length", listOf(q.Height), 1, sweeps, false},
		{"axis", "x, y and z", q.Axis, 3, sweeps, false},
	} {
		switch {
		case m.values == nil && !m.needed:
		case !m.allowed:
			return fmt.Errorf("%s takes no %s", q.kind(), spell(m.name))
		case len(m.values) != m.size:
			return fmt.Errorf("%s needs %s, with %s", q.kind(), spell(m.name), m.form)
		case slices.Min(m.values) < -world.MaxPosition || slices.Max(m.values) > world.MaxPosition:
			return fmt.Errorf("%s must be within ±%v", spell(m.name), world.MaxPosition)
		}
	}
	switch {
	case sweeps && (*q.Radius < 1 || *q.Radius > world.MaxCapsule):
		return fmt.Errorf("%s must be 1 mm to %v", spell("radius"), world.MaxCapsule)
	case q.Height != nil && q.Axis != nil:
		return fmt.Errorf("give %s for an upright capsule or %s for any other, not both", spell("height"), spell("axis"))
	case q.Height != nil && *q.Height < 2**q.Radius:
		return fmt.Errorf("%s includes both round ends, so it must be at least twice %s", spell("height"), spell("radius"))
	case q.Height != nil && *q.Height > 2**q.Radius+world.MaxCapsule:
		return fmt.Errorf("%s must be at most %v more than twice %s", spell("height"), world.MaxCapsule, spell("radius"))
	case q.Axis != nil && max(slices.Max(q.Axis), -slices.Min(q.Axis)) > world.MaxCapsule:
		return fmt.Errorf("each part of %s must be within ±%v", spell("axis"), world.MaxCapsule)
	}
	return q.checkChoices()
}

// Response has an answer for each query, in order.
type Response struct {
	Answers []Answer `json:"answers"`
}

// Answer is AnswerFrom for a snapshot of a generated world, which lacks the water's own surface. The plan is its volume, or nil.
func (r Request) Answer(ctx context.Context, s *world.Snapshot, plan *volume.Plan) (Response, error) {
	if i := slices.IndexFunc(r.Queries, func(q Query) bool { return q.surface() == edit.Water }); i >= 0 {
		return Response{}, fmt.Errorf(`query %d: only a match's ground has the surface "water"; ask that, or use the kind "water"`, i+1)
	}
	if plan == nil {
		plan, _ = volume.Compile(nil) // there is nothing to be wrong
	}
	return r.AnswerFrom(ctx, generated{plan.Over(s, nil)})
}

// AnswerFrom checks and answers every query. Any error but the context's is the request's fault.
// The work of each query is bounded, but not their sum, so a server gives the context a deadline.
func (r Request) AnswerFrom(ctx context.Context, g Ground) (Response, error) {
	if err := r.Check(); err != nil {
		return Response{}, err
	}
	answers := make([]Answer, len(r.Queries))
	for i, q := range r.Queries {
		err := ctx.Err()
		if err != nil {
			return Response{}, err
		}
		if answers[i], err = q.answer(g); err != nil {
			return Response{}, fmt.Errorf("query %d: %w", i+1, err)
		}
	}
	return Response{answers}, nil
}
