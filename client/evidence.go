package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/printable"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxStageDigestBytes holds ten outputs for each stage that a plan may have.
	maxStageDigestBytes = 2 << 20
	// evidenceWait bounds how long a repair waits for the server's side of the evidence.
	evidenceWait = 10 * time.Second
)

func (j *joining) newReport() *mismatch.Report {
	r := mismatch.New(j.Status().Match)
	if r.Origin = j.origin; j.options.ReportPath != "" {
		r.Plugins = mismatch.Plugins(j.plugins())
	}
	for _, c := range j.options.faults.Tamper {
		r.Tampered = append(r.Tampered, [2]int{c.X, c.Z})
	}
	if j.want != nil {
		r.Describe(&j.want.Manifest)
		r.SetStages(j.want.Plan, j.trace.Digests(j.want.Plan), nil)
	}
	return r
}

// saveMismatch keeps what repair is about to destroy.
func (j *joining) saveMismatch(ctx context.Context, wrong []world.PageID) {
	defer j.lap("report")
	j.report = j.newReport()
	j.report.Here = new(j.held.Digests)
	for _, id := range wrong {
		here, _ := j.held.Page(id) // locate has found it in both
		server, _ := j.want.Page(id)
		j.report.AddPage(here, server.Digest, j.draft.Raw)
	}
	if j.origin == generated {
		j.report.SetStages(j.want.Plan, j.trace.Digests(j.want.Plan), j.serverStages(ctx))
	}
	if s := j.firstDiverging(); s != nil {
		j.note(fmt.Sprintf("%v (%v) is the first whose output differs from the server's", s, s.Uses))
	}
	j.saveReport()
}

// serverStages returns what it can get, since evidence is no reason to fail a join.
func (j *joining) serverStages(ctx context.Context) (list []publish.StageDigest) {
	ctx, cancel := context.WithTimeout(ctx, evidenceWait)
	defer cancel()
	var answer *matchv1.GetStageDigestsResponse
	_ = j.link.outage().call(ctx, func(ctx context.Context) (err error) {
		answer, err = j.link.worlds.GetStageDigests(ctx, &matchv1.GetStageDigestsRequest{World: j.link.world()}, upTo(maxStageDigestBytes))
		return err
	})
	for _, s := range answer.GetStages() {
		if sum := (digest.Digest{}); sum.UnmarshalText([]byte(s.GetDigest())) == nil {
			list = append(list, publish.StageDigest{Stage: s.GetStage(), Output: printable.Line(s.GetOutput(), maxNameBytes), Digest: sum})
		}
	}
	return list
}

func (j *joining) firstDiverging() *stagegraph.Stage {
	if first, _ := mismatch.FirstDifference(j.report.StagesHere(), j.report.StagesOnServer()); first != nil {
		return j.want.Plan.Stage(first.Stage)
	}
	return nil
}

// explain adds the stage at fault to the refusal of a mismatch, if the evidence shows one.
func (j *joining) explain(r *Refusal) *Refusal {
	if s := j.firstDiverging(); s != nil {
		r.blame(s).Message += printable.Line(fmt.Sprintf("; the first to differ is %v (%v)", s, s.Uses), maxReasonBytes)
	}
	return r
}

// saveRefusal saves a report if a session that never had its world ends in a refusal that is about the match.
func (j *joining) saveRefusal(why error) {
	var refusal *Refusal
	if !errors.As(why, &refusal) || j.Result() != nil || j.want == nil && refusal.Check == checkServer {
		return
	}
	if j.report == nil {
		j.report = j.newReport()
	}
	j.report.Refusal = refusal.Error()
	j.saveReport()
}

func (j *joining) saveReport() {
	first := cmp.Or(j.Status().Report, j.options.ReportPath)
	if first == "" {
		return
	}
	// A cache that is read-only or full must not cost the evidence.
	for _, path := range []string{first, filepath.Join(os.TempDir(), mismatch.NewName())} {
		err := j.report.Save(path)
		if err == nil {
			j.update(func(s *Status) { s.Report = path })
			return
		}
		j.note(fmt.Sprintf("cannot save the mismatch report in %s: %v", filepath.Dir(path), err))
	}
}
