package layoutjson

import (
	"encoding/json"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func FuzzLayoutRecords(f *testing.F) {
	line := []fixed.Length{1, 4}
	for name, records := range map[string]any{
		"pois": []layout.Site{{ID: 1, Cell: "hut", Yaw: 180_000, Scale: 1_500_000}, {}}, "routes": []layout.Route{{X: line, Y: line, Z: line}},
		"rules": []layout.Rules{{Ecology: "pine"}}, "starts": []layout.Start{{}}, "crossings": []layout.Crossing{{}}, "stamps": []layout.Stamp{{}},
		"zones": []layout.Zone{{}}, "guards": []layout.Guard{{}}, "rooms": []layout.Place{{}}, "passages": []layout.Passage{{}},
		"walks": []layout.Walk{{}}, "checks": []layout.Check{{}},
	} {
		table, err := field.Pack(records)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(name, table.Encode())
	}
	f.Fuzz(func(t *testing.T, name string, records []byte) {
		table, err := field.ParseTable(records)
		if err != nil {
			return
		}
		all := Of(&world.Manifest{Layout: []stagegraph.Decision{{Link: stage.Link{Output: name}, Records: records}}})
		if rows, _ := all[name].([]Row); len(rows) != table.Rows {
			t.Errorf("%d records gave %d rows", table.Rows, len(rows))
		}
		if _, err := json.Marshal(all); err != nil {
			t.Error(err)
		}
	})
}
