package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/plural"
)

// areaView converts from edit.Area.
type areaView struct {
	West  fixed.Length `json:"west_mm"`
	North fixed.Length `json:"north_mm"`
	East  fixed.Length `json:"east_mm"`
	South fixed.Length `json:"south_mm"`
}

func (a areaView) String() string {
	if a == (areaView{}) {
		return "no ground"
	}
	metres := func(l fixed.Length) string { return fixed.Decimal(int64(l), int64(fixed.Metre)) }
	return fmt.Sprintf("%s,%s to %s,%s", metres(a.West), metres(a.North), metres(a.East), metres(a.South))
}

// with takes the zero area for none.
func (a areaView) with(b areaView) areaView {
	switch (areaView{}) {
	case a:
		return b
	case b:
		return a
	}
	return areaView{min(a.West, b.West), min(a.North, b.North), max(a.East, b.East), max(a.South, b.South)}
}

type editView struct {
	Revision uint64        `json:"revision"`
	State    digest.Digest `json:"state"`
	ID       string        `json:"id"`
	Area     areaView      `json:"area"`
	Repeated bool          `json:"repeated"`
	Steps    int           `json:"steps,omitempty"` // of a stroke
	Feature  uint64        `json:"feature,omitempty"`
	Cut      *int64        `json:"cut_litres,omitempty"`
	Fill     *int64        `json:"fill_litres,omitempty"`
	Removed  *int          `json:"removed,omitempty"`
	Clipped  *bool         `json:"clipped,omitempty"`
}

func editViews(done []applied) []editView {
	views := make([]editView, len(done))
	for i, d := range done {
		views[i] = editView{Revision: d.Revision, State: d.State, ID: d.ID, Area: areaView(d.Area), Repeated: d.Repeated, Feature: d.Feature}
		switch d.Op.(type) {
		case edit.Place:
			views[i].Cut, views[i].Fill = &d.Earthworks.CutLitres, &d.Earthworks.FillLitres
		case edit.Dig:
			views[i].Clipped = &d.Clipped
		case edit.Remove, edit.RemoveOwned:
			views[i].Removed = &d.Removed
		}
	}
	return views
}

func printRevision(w io.Writer, revision uint64, state any) {
	fmt.Fprintf(w, "revision  %d\nstate     %v\n", revision, state)
}

// printEdit shows the steps of a stroke as one.
func (e *editor) printEdit(done []applied) {
	views := editViews(done)
	v := views[len(views)-1]
	v.ID, v.Repeated = e.id, !slices.ContainsFunc(views, func(v editView) bool { return !v.Repeated })
	for _, step := range views[:len(views)-1] {
		v.Area, v.Steps = v.Area.with(step.Area), len(views)
		if step.Clipped != nil && *step.Clipped {
			v.Clipped = step.Clipped
		}
	}
	e.result(v, func(w io.Writer) {
		printRevision(w, v.Revision, v.State)
		fmt.Fprintf(w, "area      %v\n", v.Area)
		if v.Steps > 0 {
			fmt.Fprintf(w, "steps     %d\n", v.Steps)
		}
		if v.Cut != nil {
			const litres = 1000
			fmt.Fprintf(w, "feature   %d\ncut       %s m³\nfill      %s m³\n", v.Feature, fixed.Decimal(*v.Cut, litres), fixed.Decimal(*v.Fill, litres))
		}
		if v.Removed != nil {
			fmt.Fprintf(w, "removed   %s\n", plural.Count(*v.Removed, "feature"))
		}
		if v.Clipped != nil && *v.Clipped {
			fmt.Fprintln(w, "clipped   by a protected route, which keeps its floor and its headroom")
		}
		if v.Repeated {
			fmt.Fprintln(w, "This id had been applied before, so nothing changed now.")
		}
	})
}

// printStopped says why, what was applied, and how to go on without applying it twice.
func (e *editor) printStopped(s *stoppedError) error {
	type refusalView struct {
		Reason  edit.Reason `json:"reason"`
		Message string      `json:"message"`
	}
	failure := struct {
		Error   string       `json:"error"`
		Refusal *refusalView `json:"refusal,omitempty"`
		ID      string       `json:"id,omitempty"`
		Results []editView   `json:"results,omitempty"`
	}{Error: s.cause.Error(), ID: s.id, Results: editViews(s.done)}
	if refusal, ok := errors.AsType[*edit.Refusal](s.cause); ok {
		failure.Refusal, failure.Error = (*refusalView)(refusal), fmt.Sprintf("refused (%s): %s", refusal.Reason, refusal.Message)
	}
	if s.where != "" {
		failure.Error = s.where + ": " + failure.Error
	}
	e.result(failure, func(io.Writer) {})
	fmt.Fprintf(e.stderr, "pcgd: %s\n", failure.Error)
	if n := len(s.done); n > 0 {
		fmt.Fprintf(e.stderr, "The %d before it stay applied, up to revision %d.\n", n, s.done[n-1].Revision)
	}
	code := status.Code(s.cause)
	hopeless := failure.Refusal != nil || code == codes.PermissionDenied || code == codes.InvalidArgument
	if s.id != "" && (!hopeless || len(s.done) > 0) {
		fmt.Fprintf(e.stderr, "Repeat the command with --id %s, and nothing is applied twice.\n", s.id)
	}
	return errReported
}
