package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// protoJSON prints a message as the HTTP API does.
type protoJSON struct{ proto.Message }

func (p protoJSON) MarshalJSON() ([]byte, error) {
	return protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(p.Message)
}

// stateText rounds a build's progress down to a multiple of step thousandths.
func stateText(m *matchv1.Match, step uint32) string {
	switch m.GetState() {
	case matchv1.MatchState_MATCH_STATE_QUEUED:
		return "queued behind " + plural.Count(int(m.GetBuildsAhead()), "build")
	case matchv1.MatchState_MATCH_STATE_BUILDING:
		return fmt.Sprintf("building, %d%%", m.GetPermille()/step*step/10)
	}
	return server.StateName(m.GetState())
}

func seedText(m *matchv1.Match) string {
	if m.Seed == nil {
		return "hidden"
	}
	return fmt.Sprint(m.GetSeed())
}

func (o *operator) printMatch(m *matchv1.Match) {
	o.result(protoJSON{m}, func(w io.Writer) {
		fmt.Fprintf(w, "match   %s, generation %d, created %s\nstate   %s", m.GetMatch(), m.GetGeneration(), m.GetCreated(), stateText(m, 10))
		if len(m.GetRunning()) > 0 {
			fmt.Fprintf(w, ": %s", strings.Join(m.GetRunning(), ", "))
		}
		if m.GetRecipe() != "" {
			fmt.Fprintf(w, "\nfrom    %s, version %d", m.GetRecipe(), m.GetRecipeVersion())
		}
		fmt.Fprintf(w, "\nseed    %s, chosen by the %s\n", seedText(m), m.GetSeedChosenBy())
		if m.GetHidden() {
			fmt.Fprintln(w, "        the recipe and the seed are kept from players")
		}
		if m.GetError() != "" {
			fmt.Fprintf(w, "error   %s\n", m.GetError()) // it lists the attempts
			return
		}
		for _, a := range m.GetRejected() {
			fmt.Fprintf(w, "        %s rejected seed %d: %s\n", a.GetStage(), a.GetSeed(), a.GetReason())
		}
		if digests, err := publish.ReadDigests(m.GetDigests()); err == nil {
			fmt.Fprintf(w, "players %d, of whom %d admitted\n", m.GetSessions(), m.GetAdmitted())
			printDigests(w, digests)
		}
	})
}

func (o *operator) printMatches(list *matchv1.ListMatchesResponse) {
	o.result(protoJSON{list}, func(w io.Writer) {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "MATCH\tRECIPE\tSEED\tPLAYERS\tADMITTED\tSTATE")
		for _, m := range list.GetMatches() {
			state := stateText(m, 10)
			if m.GetStart() {
				state += " (start match)"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\n", m.GetMatch(), cmp.Or(m.GetRecipe(), "hidden"), seedText(m), m.GetSessions(), m.GetAdmitted(), state)
		}
		_ = table.Flush()
		fmt.Fprintf(w, "\nRecipes: %s\n", cmp.Or(strings.Join(list.GetRecipes(), ", "), "none"))
	})
}

func sessionState(s *matchv1.Session) string {
	switch {
	case s.GetStage() == matchv1.Stage_STAGE_UNSPECIFIED:
		return "not joined"
	case s.GetReason() != "":
		return server.StageName(s.GetStage()) + ": " + s.GetReason()
	}
	return server.StageName(s.GetStage())
}

func printSessions(w io.Writer, sessions ...*matchv1.Session) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PLAYER\tPLATFORM\tREPAIRED\tAFTER\tSTAGE")
	for _, s := range sessions {
		var ms uint32
		for _, t := range s.GetReached() {
			ms = t.GetMs()
		}
		fmt.Fprintf(table, "%s\t%s/%s\t%d\t%d ms\t%s\n", s.GetPlayer(), s.GetPlatform().GetOs(), s.GetPlatform().GetArch(), s.GetPagesRepaired(), ms, sessionState(s))
	}
	_ = table.Flush()
}

// printChange prints one line, at once.
func (o *operator) printChange(s *matchv1.Session) error {
	if o.json {
		_ = json.NewEncoder(o.stdout).Encode(protoJSON{s}) // flush reports a failed write
	} else {
		fmt.Fprintln(o.stdout, sessionState(s))
	}
	return o.flush()
}
