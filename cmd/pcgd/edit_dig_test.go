package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func TestEditDigsAndFills(t *testing.T) {
	m := hostEdits(t, "--edit-reach", "40", "--max-digs", "5")
	unedited, ground := m.do("status"), m.height("0,0")
	level := func(above int) string { return fmt.Sprintf("%.3f", float64(ground+1000*above)/1000) }
	pit := m.do("dig --at 0,0 --radius 4 --position 0,0 --author ana")
	floor := [3]int{0, int(fixed.FloorDiv(int64(ground-3900), 16_000)), 0}
	if seen := m.do("watch --until 1"); len(seen.Tiles) > 0 || len(seen.MeshTiles) == 0 || !slices.Contains(seen.Pages, floor) {
		t.Errorf("a watcher is told %+v of a pit whose floor is in page %v", seen, floor)
	}
	if line := string(m.run(0, "watch --until 1")); !strings.Contains(line, "tiles none  pages -1,") {
		t.Error(line)
	}
	m.same(m.do("undo --author ana").State, unedited.State)
	m.same(m.do("redo --author ana").State, pit.State)
	m.refused("reach", "dig --at 0,"+level(-41)+",0 --radius 2 --author ana")

	tunnel := m.do(fmt.Sprintf("dig --at 0,%s,0 --to 10,%[2]s,0 --to 10,%[2]s,12 --radius 1.5 --position 0,0 --author bo", level(-3), level(-9)))
	m.refused("conflict", "undo --author ana")
	m.fails("rock", "fill --at 0,0 --radius 1 --material rok --author bo")
	m.do("fill --at -9,0 --to -9,9 --radius 1 --material rock --author bo")
	m.stdin = fmt.Sprintf(`{"dig": {"at": {"x_mm": -20000, "y_mm": %d}, "radius_mm": 1000}}`, ground)
	m.do("batch --author bo")
	m.refused("full", "fill --at 20,0 --radius 1 --author bo")
	m.same([]any{tunnel.Steps, m.do("history --author bo").Edits}, "[2 [{4 5} {6 6} {7 7}]]")
	if status := string(m.run(0, "status")); !strings.Contains(status, "digs      5") {
		t.Error(status)
	}
	m.do("save dug.pcgedits")
	dug := m.do("status")
	m.do("undo --author bo")
	m.do("undo --author bo")
	m.same(m.do("undo --author bo").State, pit.State)
	m.same(m.do("load dug.pcgedits").State, dug.State)
	m.run(exitUsage, "dig --at 0,0")
	m.run(exitUsage, "dig --at 0,0 --radius 1 --material rock")
}

func TestAFillTakesTheNameOfAMaterialThatLiesOnlyUnderground(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, "../../examples/caves.hcl", "--in-process", "--seed", "1", "--var", "side=257")
	m := &editedMatch{T: t, address: d.GRPC, dir: t.TempDir()}
	m.fails("calcite", "fill --at 100,200,100 --radius 2 --material calcit")
	m.do("fill --at 100,200,100 --radius 2 --material calcite")
	if answer := string(m.run(0, "query density --at 100,200,100")); !strings.Contains(answer, "in rock") || !strings.Contains(answer, "material calcite") {
		t.Error(answer)
	}
	m.refused("unknown_material", "paint --at 100,100 --radius 5 --material calcite")
}
