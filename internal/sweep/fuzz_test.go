package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stagegraph"
)

// FuzzSweep takes a line of a journal, a filter and a list of seeds.
func FuzzSweep(f *testing.F) {
	for _, outcome := range []measure.Outcome{
		{Land: measure.Land{Relief: 120_500, Concavity: 300_000}, Layout: &measure.Layout{Primary: 900_000, Alternate: 1_200_000}},
		{Failure: &measure.Failure{Stage: 1, Reason: "=1,\n\"2\""}, Rejections: []measure.Rejection{{}}},
	} {
		row, _ := json.Marshal(measure.Row{Outcome: outcome})
		f.Add(row, "alternate_length / primary_length <= 4/3 && !(relief - 2 * retries > -0.5) || false", "7, 2..4")
	}
	f.Fuzz(func(t *testing.T, line []byte, filter, seeds string) {
		if list, err := ParseSeeds(seeds); err == nil && (len(list) == 0 || len(list) > MaxSeeds || !slices.IsSorted(list)) {
			t.Errorf("%q gives %d seeds", seeds, len(list))
		}
		row := new(measure.Row)
		if !decodeLine(fmt.Appendf(nil, "%08x %s", crc32.ChecksumIEEE(line), line), row) {
			return
		}
		if f, err := ParseFilter(filter, true); err == nil && f.Passes(row) && row.Failure != nil {
			t.Error("a failure passes")
		}
		s := &Sweep{recipe: &stagegraph.Recipe{Plan: &stagegraph.Plan{}}, journal: &journal{rows: map[uint64]*measure.Row{1: row}}}
		var table bytes.Buffer
		if err := s.writeJSON(&table, []uint64{1}); err != nil || !json.Valid(table.Bytes()) {
			t.Errorf("%v: %s", err, &table)
		}
		table.Reset()
		_ = s.writeCSV(&table, []uint64{1})
		if rows, err := csv.NewReader(&table).ReadAll(); err != nil || len(rows) != 2 {
			t.Errorf("the table has %d rows: %v", len(rows), err)
		}
	})
}
