package poi

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func TestEditRulesCarryTheLayoutsLimitsAndSayWhatIsMissing(t *testing.T) {
	l := decide(t, plane, 1, args{"pois": 0})
	spawn, extraction := l.Spawns[0], l.Extractions[0]
	out, err := stagetest.Run(t, editRulesV1, stagetest.Case{Grid: testGrid, Args: args{
		"spawns": l.Spawns, "extractions": l.Extractions, "rules": l.Rules, "extraction_radius": 7 * m,
	}})
	if err != nil {
		t.Fatal(err)
	}
	var got layout.Layout
	unpack(t, out, "zones", &got.Zones)
	unpack(t, out, "guards", &got.Guards)
	one := func(v fixed.Length) []fixed.Length { return []fixed.Length{v} }
	guard := layout.Guard{MaxSlope: 35 * fixed.Degree, Wade: 600, SpawnX: one(spawn.X), SpawnZ: one(spawn.Z), ExtractionX: one(extraction.X), ExtractionZ: one(extraction.Z)}
	if !reflect.DeepEqual(got.Guards, []layout.Guard{guard}) || len(got.Zones) != 1 || got.Zones[0].X != extraction.X || got.Zones[0].Radius != 7*m {
		t.Errorf("%+v", got)
	}
	for want, given := range map[string]args{
		"set keep_route = false":    {"spawns": l.Spawns},
		"spawn_radius needs spawns": {"keep_route": false, "spawn_radius": m},
		"lower the layout's":        {"spawns": l.Spawns, "extractions": l.Extractions, "rules": l.Rules, "max_slope": 20 * fixed.Degree},
	} {
		if _, err := stagetest.Run(t, editRulesV1, stagetest.Case{Grid: testGrid, Args: given}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
