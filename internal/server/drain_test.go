package server

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/engine"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestABuildThatDiesDuringADrainIsResumed(t *testing.T) {
	state, killed := t.TempDir(), make(chan struct{})
	r := serve(t, Options{State: state, Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
		<-killed
		return engine.Options{}, nil, errors.New("the plugin was terminated")
	}})
	r.refuseNewWork()
	close(killed)
	eventually(t, "the build is over", func() bool { return strings.Contains(r.scrape(), "pcgd_builds_total{") })
	before := must(r.admin.GetMatch(t.Context(), &pb.GetMatchRequest{}))(t).GetMatch()
	r.Close()
	if _, after := ready(t, Options{State: state}); after.GetMatch() != before.GetMatch() || after.GetSeed() != before.GetSeed() {
		t.Fatalf("%v became %v", before, after)
	}
}
