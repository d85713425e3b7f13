package server

import (
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// allowance is what a verdict lets a session fetch of one output.
type allowance struct {
	whole bool
	pages map[world.PageID]bool // fetched so far, up to the repair limit
}

// judge compares an acknowledgement with the match, layer by layer. An error leaves the session as it was.
func (s *Server) judge(c *session, ack *matchv1.AcknowledgeRequest) (matchv1.Verdict, error) {
	got, want := ack.GetDigests(), c.match.world.Descriptor.GetDigests()
	differs := func(layer, got, want string) string {
		return fmt.Sprintf("the client's %s digest is %.64q, and the match's is %q", layer, got, want)
	}
	const never = "; that is never repaired, so use the same release and plugins as the server, or download the world"
	sameWorld := got.GetField() == want.GetField() && got.GetWorld() == want.GetWorld()
	switch {
	case got == nil:
		return 0, status.Error(codes.InvalidArgument, "an acknowledgement needs the digests of what the client holds")
	case got.GetSource() != want.GetSource():
		return s.refuse(c, "source", differs("source", got.GetSource(), want.GetSource())+never), nil
	case got.GetRecipe() != want.GetRecipe():
		return s.refuse(c, "recipe", differs("recipe", got.GetRecipe(), want.GetRecipe())+never), nil
	case got.GetLayout() == want.GetLayout() && sameWorld && len(ack.GetMismatches()) == 0:
		s.advance(c, matchv1.Stage_STAGE_VERIFIED)
		return matchv1.Verdict_VERDICT_VERIFIED, nil
	case c.stage >= matchv1.Stage_STAGE_VERIFIED:
		// A stage cannot go back, and nobody stays admitted on wrong ground.
		return s.refuse(c, "changed", "the client's world changed after it was verified; join again with a new session"), nil
	case got.GetLayout() != want.GetLayout():
		if c.wrongLayouts++; c.wrongLayouts > 1 {
			return s.refuse(c, "layout", differs("layout", got.GetLayout(), want.GetLayout())+", even after fetching the layout again"), nil
		}
		c.allowances = nil
		return matchv1.Verdict_VERDICT_FETCH_LAYOUT, nil
	case len(ack.GetMismatches()) == 0:
		return s.refuse(c, "world", differs("world", got.GetWorld(), want.GetWorld())+", or their field digests differ, but the client names no wrong page"), nil
	}
	return s.judgePages(c, ack.GetMismatches())
}

func (s *Server) judgePages(c *session, mismatches []*matchv1.Mismatch) (matchv1.Verdict, error) {
	policy, verdict := s.options.Policy, matchv1.Verdict_VERDICT_REPAIR
	allowances, wrong := map[string]*allowance{}, uint32(0)
	var above *matchv1.Mismatch
	for _, m := range mismatches {
		has := len(c.match.world.Manifest.Pages(m.GetOutput()))
		if m.GetPages() == 0 || m.GetPages() > uint32(has) || allowances[m.GetOutput()] != nil {
			return 0, status.Errorf(codes.InvalidArgument, "output %.80q has %d pages, so %d cannot be wrong; name each output once", m.GetOutput(), has, m.GetPages())
		}
		whole := m.GetPages() > policy.GetRepairLimit()
		allowances[m.GetOutput()], wrong = &allowance{whole, map[world.PageID]bool{}}, wrong+m.GetPages()
		if whole {
			verdict, above = matchv1.Verdict_VERDICT_DOWNLOAD, m
		}
	}
	if above != nil && !policy.GetDownloadAboveLimit() && !c.downloading {
		return s.refuse(c, "repair_limit", fmt.Sprintf("%d pages of %q are wrong, above this server's repair limit of %d", above.GetPages(), above.GetOutput(), policy.GetRepairLimit())), nil
	}
	if c.rounds++; c.rounds > maxRepairRounds {
		return s.refuse(c, "diverged", fmt.Sprintf("pages are still wrong after %d repairs", maxRepairRounds)), nil
	}
	// A later round is of the same pages, so it adds nothing to the counts.
	if c.rounds == 1 {
		s.metrics.repaired(c, verdict, wrong)
	}
	c.allowances, c.repaired = allowances, max(c.repaired, wrong)
	s.advance(c, matchv1.Stage_STAGE_REPAIRING)
	c.match.watchers.notify(c.player)
	return verdict, nil
}

// permit refuses pages that neither the session's stage nor its last verdict allows.
func (s *Server) permit(c *session, ids []world.PageID) error {
	switch {
	case c.downloading:
		return nil
	case c.allowances == nil:
		return status.Errorf(codes.FailedPrecondition, "a session that is %s may fetch no pages; report STAGE_DOWNLOADING, or acknowledge the wrong ones, first", StageName(c.stage))
	}
	for _, id := range ids {
		switch a := c.allowances[id.Output]; {
		case a == nil:
			return status.Errorf(codes.FailedPrecondition, "no page of %q was acknowledged as wrong", id.Output)
		case a.whole || a.pages[id]:
		case uint64(len(a.pages)) >= uint64(s.options.Policy.GetRepairLimit()):
			return status.Errorf(codes.FailedPrecondition, "a repair may fetch at most %d pages of %q", s.options.Policy.GetRepairLimit(), id.Output)
		default:
			a.pages[id] = true
		}
	}
	return nil
}
