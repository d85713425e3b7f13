package sweep

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stagegraph"
)

// rowView is a row as the tables show it.
type rowView struct {
	Seed       stagegraph.Seeds       `json:"seed"`
	Status     string                 `json:"status"`
	Stage      string                 `json:"stage,omitempty"`
	Reason     string                 `json:"reason,omitempty"`
	Measures   map[string]json.Number `json:"measures,omitempty"`
	Digests    digest.Set             `json:"digests,omitzero"`
	Rejections []measure.Rejection    `json:"rejections,omitempty"`
	Warnings   []string               `json:"warnings,omitempty"`
	Kept       string                 `json:"kept,omitempty"`
	Cost       measure.Cost           `json:"cost"`
}

func (s *Sweep) view(seed uint64) rowView {
	r := s.journal.rows[seed]
	v := rowView{Seed: r.Seeds, Status: "ok", Measures: map[string]json.Number{}, Digests: r.Digests, Rejections: r.Rejections, Warnings: r.Warnings, Cost: r.Cost}
	if f := r.Failure; f != nil {
		if v.Status, v.Reason = "failed", f.Reason; f.Rejected {
			v.Status = "rejected"
		}
		if stage := s.recipe.Plan.Stage(f.Stage); stage != nil {
			v.Stage = stage.Name()
		}
	}
	for _, c := range columns {
		if n, ok := c.value(r); ok {
			v.Measures[c.name] = json.Number(fixed.Decimal(n, c.unit))
		}
	}
	if s.holds(r) {
		v.Kept = worldPath(seed)
	}
	return v
}

// writeTables replaces both tables with every row of the journal, in seed order.
func (s *Sweep) writeTables(ctx context.Context) error {
	seeds := slices.Sorted(maps.Keys(s.journal.rows))
	if err := files.Replace(ctx, filepath.Join(s.dir, CSVName), func(w io.Writer) error { return s.writeCSV(w, seeds) }); err != nil {
		return err
	}
	return files.Replace(ctx, filepath.Join(s.dir, JSONName), func(w io.Writer) error { return s.writeJSON(w, seeds) })
}

// writeJSON puts each row on a line, so that a large table is never whole in memory.
func (s *Sweep) writeJSON(to io.Writer, seeds []uint64) error {
	w := bufio.NewWriter(to)
	head, err := json.Marshal(struct {
		header
		Name string `json:"name"`
	}{s.header, s.recipe.Name})
	if err != nil {
		return err
	}
	fmt.Fprintf(w, `%s,"rows":[`, head[:len(head)-1])
	separator := ""
	for _, seed := range seeds {
		row, err := json.Marshal(s.view(seed))
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\n%s", separator, row)
		separator = ","
	}
	fmt.Fprint(w, "\n]}\n")
	return w.Flush()
}

func (s *Sweep) writeCSV(to io.Writer, seeds []uint64) error {
	w := csv.NewWriter(to)
	cells := []string{"seed", "resolved_seed", retries.name, "status"}
	for _, c := range columns {
		cells = append(cells, c.name)
	}
	_ = w.Write(append(cells, "stage", "reason", "recipe_digest", "layout_digest", "field_digest", "world_digest", "kept", "ms", "memory_bytes", "worker"))
	for _, seed := range seeds {
		v := s.view(seed)
		cells = append(cells[:0], strconv.FormatUint(seed, 10), strconv.FormatUint(v.Seed.Resolved, 10), strconv.Itoa(v.Seed.Retries), v.Status)
		for _, c := range columns {
			cells = append(cells, string(v.Measures[c.name]))
		}
		cells = append(cells, textCell(v.Stage), textCell(v.Reason))
		for _, d := range []digest.Digest{v.Digests.Recipe, v.Digests.Layout, v.Digests.Field, v.Digests.World} {
			if d == (digest.Digest{}) {
				cells = append(cells, "")
			} else {
				cells = append(cells, d.String())
			}
		}
		_ = w.Write(append(cells, v.Kept, strconv.FormatInt(v.Cost.Millis, 10), strconv.FormatInt(v.Cost.MemoryBytes, 10), textCell(v.Cost.Worker)))
	}
	w.Flush()
	return w.Error()
}

// textCell puts text on one line, and keeps a spreadsheet from taking it for a formula.
func textCell(text string) string {
	if text = strings.Join(strings.Fields(text), " "); strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}
