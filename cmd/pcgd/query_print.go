package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/world"
)

// printAnswers gives each of a batch one line, and a lone answer as many as it needs.
func printAnswers(w io.Writer, q query.Query, answers []query.Answer) {
	separator := "\n"
	if q.Kind == batchKind {
		separator = "; "
	}
	for _, a := range answers {
		fmt.Fprintln(w, strings.Join(describeAnswer(a), separator))
	}
}

func commas[T ~int64](parts [3]T, unit T) string {
	spell := func(i int) string { return fixed.Decimal(int64(parts[i]), int64(unit)) }
	return spell(0) + "," + spell(1) + "," + spell(2)
}

func describeAnswer(a query.Answer) (lines []string) {
	say := func(when bool, format string, args ...any) {
		if when {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	say(a.Ground == world.GroundAbsent.String(), "outside the world")
	say(a.Ground == world.GroundHole.String(), "a hole")
	say(a.Ground == query.Dry, "dry")
	say(a.Height != nil, "height %v", a.Height)
	if a.Visible != nil {
		say(*a.Visible, "visible")
		say(!*a.Visible, "hidden")
	}
	if m := a.Movement; m != nil {
		say(!m.Hit, "no hit in %v", m.Distance)
		if m.Hit {
			say(true, "hit after %v", m.Distance)
			say(true, "point %s", commas(*m.Point, fixed.Metre))
			say(a.Kind == query.Sweep, "stops at %s", commas(m.End, fixed.Metre))
		}
	}
	if in := a.Inside; in != nil {
		say(in.Rock, "in rock")
		say(!in.Rock, "in air")
		if in.Density != nil {
			say(true, "density %d, in a brick that is %s", *in.Density, in.Class)
		} else if !in.Rock {
			say(in.Ceiling != nil, "ceiling at %v", in.Ceiling)
			say(in.Ceiling == nil, "open to the sky")
			say(in.Floor != nil, "floor at %v", in.Floor)
			say(in.Floor == nil, "no floor")
		}
	}
	if a.Normal != nil {
		say(true, "normal %s", commas(*a.Normal, fixed.One))
	}
	say(a.Slope != nil, "slope %v", a.Slope)
	if a.Materials != nil {
		var shares []string
		for _, m := range a.Materials {
			if m.Weight > 0 {
				shares = append(shares, fmt.Sprintf("%s %v", m.Name, m.Weight))
			}
			if m.Weight == fixed.One && m.Name == "" {
				a.Material, shares = fmt.Sprint(m.ID), []string{"which has no name"}
			}
		}
		say(a.Material == "", "no material")
		say(a.Material != "", "material %s (%s)", a.Material, strings.Join(shares, ", "))
	}
	say(a.Depth != nil && a.Level == nil, "dry")
	say(a.Level != nil, "water %v deep, its surface at %v", a.Depth, a.Level)
	if m := a.Movement; m != nil {
		say(m.Below, "the hit is from below")
		say(m.Buried, "it starts below the ground")
		say(m.Push != nil, "it starts %v into the ground", m.Overlap)
	}
	say(a.Absent != nil && *a.Absent, "some of the way is outside the world")
	say(a.Precision == edit.Approximate.String(), "from the coarse copy")
	return lines
}
