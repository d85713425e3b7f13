package mismatch

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func FuzzReport(f *testing.F) {
	data, err := os.ReadFile("../../cmd/pcgd/testdata/drift/report-v1.json")
	var compact bytes.Buffer
	if err != nil || json.Compact(&compact, data) != nil {
		f.Fatal(err)
	}
	f.Add(compact.Bytes())
	hidden := New("m")
	hidden.AddRegions([]Region{{X: 1}})
	data, _ = json.Marshal(hidden)
	f.Add(data)
	path := filepath.Join(f.TempDir(), "report.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		r, plan, err := Read(path)
		if err != nil {
			return
		}
		here := r.StagesHere()
		if _, compared := FirstDifference(here, r.StagesOnServer()); compared > len(here) {
			t.Errorf("%d of %d outputs were compared", compared, len(here))
		}
		for _, region := range r.Regions {
			region.Outcome()
		}
		if plan != nil && (plan.SourceDigest() != r.Server.Source || FirstChanged(plan, plan) != nil) {
			t.Error("its plan is not the one that it names")
		}
	})
}
