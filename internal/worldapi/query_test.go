package worldapi

import (
	"context"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func TestAWorldsVolumeIsReadForItsFirstBatchAlone(t *testing.T) {
	cave := worldtest.Cave(t)
	w := &publish.World{Manifest: &cave.Manifest, Pages: cave, Snapshot: func(ctx context.Context) (*world.Snapshot, error) { return cave.Snapshot(ctx, nil) }}
	s, id := serve(t, w)
	for range 2 {
		answer, err := s.Query(t.Context(), &matchv1.QueryRequest{World: id, Json: `{"queries": [{"kind": "clearance", "at_mm": [0, -6000, 0]}]}`})
		if err != nil || !strings.Contains(answer.GetJson(), "floor_mm") {
			t.Fatalf("got %v, %v", answer, err)
		}
		w.Pages = nil
	}
}
