package sweep

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestParseSeeds(t *testing.T) {
	got, err := ParseSeeds("7, 2..4,3,010,18446744073709551614..18446744073709551615")
	if err != nil || !slices.Equal(got, []uint64{2, 3, 4, 7, 10, math.MaxUint64 - 1, math.MaxUint64}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "1..", "..2", "3..1", "-1..2", "1-5", "1...3", "1,", "0..1000000", "1..1000000,0", "0..18446744073709551615"} {
		if _, err := ParseSeeds(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestFilters(t *testing.T) {
	row := &measure.Row{Outcome: measure.Outcome{
		Land: measure.Land{Relief: 120_500, Concavity: 300_000}, Layout: &measure.Layout{Primary: 900_000, Alternate: 1_200_000},
	}}
	for text, want := range map[string]bool{
		"relief == 120.5": true, "relief > 120.5": false, "concavity == 0.1 + 0.2": true, "concavity<-1": false, "relief > 0120": true,
		"alternate_length / primary_length <= 4/3": true, "relief / retries > 0": false, "!(retries != 0)\n&& true": true,
		"false && false || relief - 20 * 2 >= 80.5": true,
	} {
		if f, err := ParseFilter(text, true); err != nil || f.Passes(row) != want {
			t.Errorf("%q: want %v; %v", text, want, err)
		} else if f.Passes(&measure.Row{Outcome: measure.Outcome{Failure: &measure.Failure{}}}) {
			t.Errorf("%q passes a failure", text)
		}
	}
	for text, want := range map[string]string{
		"releif > 1": `"relief"`, "relief": "not a condition", "1 < relief < 2": `"1 < relief" is not a number`, "relief > 1e999999999": "plain decimals",
		"relief = 1": "write comparisons", "overlap < 1": "has none", `relief > "1"`: "not a number", strings.Repeat("(", 5000): "at most",
	} {
		if _, err := ParseFilter(text, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAJournalCutAnywhereKeepsItsWholeRows(t *testing.T) {
	dir, h := t.TempDir(), header{Format: formatName, Version: FormatVersion}
	row := func(seed uint64) measure.Row {
		return measure.Row{Outcome: measure.Outcome{Seeds: stagegraph.Seeds{Initial: seed}}}
	}
	whole, ends := encodeLine(h)[1:], []int{}
	start := len(whole)
	for seed := range uint64(2) {
		whole = append(whole, encodeLine(row(seed))...)
		ends = append(ends, len(whole))
	}
	// resume adds a row to a journal, and counts what the next run finds.
	resume := func(content []byte) int {
		if err := os.WriteFile(filepath.Join(dir, journalName), content, 0o666); err != nil {
			t.Fatal(err)
		}
		rows := 0
		for range 2 {
			j, err := openJournal(t.Context(), dir, h)
			if err != nil {
				t.Fatal(err)
			}
			rows = len(j.rows)
			if err := j.add(row(9)); err != nil {
				t.Fatal(err)
			}
			_ = j.file.Close()
		}
		return rows
	}
	for cut := start; cut <= len(whole); cut++ {
		if want, _ := slices.BinarySearch(ends, cut+1); resume(whole[:cut]) != want+1 {
			t.Fatalf("cut at %d, it does not have %d rows and the new one", cut, want)
		}
	}
	if got := resume(bytes.Replace(whole, []byte(`"initial":"0"`), []byte(`"initial":"5"`), 1)); got != 2 {
		t.Errorf("with a damaged row, it has %d", got)
	}
	h.Measures++
	if _, err := openJournal(t.Context(), dir, h); err == nil {
		t.Error("rows of two versions were mixed")
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{"": "", "a-b": "a-b", "=1+1": "'=1+1", "\t\r@x": "'@x", "+1\n-2": "'+1 -2", "-3": "'-3"} {
		if got := textCell(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
