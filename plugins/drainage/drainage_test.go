package drainage

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// compass lists each direction's offset, in the order that wins ties.
var compass = []struct {
	bit      uint8
	col, row int
}{{1, 1, 0}, {4, 0, 1}, {16, -1, 0}, {64, 0, -1}, {2, 1, 1}, {8, -1, 1}, {32, -1, -1}, {128, 1, -1}}

func land(cols, rows int, at func(col, row int) int32) field.Field {
	return stagetest.Heights(field.Grid{Cols: cols, Rows: rows, Spacing: 1000}, at)
}

// drawn reads a height from each digit.
func drawn(rows ...string) field.Field {
	return land(len(rows[0]), len(rows), func(col, row int) int32 { return int32(rows[row][col] - '0') })
}

func onEdge(g field.Grid, i int) bool {
	return i < g.Cols || i >= g.Len()-g.Cols || i%g.Cols == 0 || i%g.Cols == g.Cols-1
}

func fill(t *testing.T, ground field.Field) field.Field {
	t.Helper()
	return stagetest.Check(t, fillV1, stagetest.Case{Grid: ground.Grid, Args: stagetest.Args{"height": ground}}).Outputs["height"]
}

type flow struct {
	field.Grid
	direction    []uint8
	accumulation []int32
	warnings     []string
}

func (f flow) next(i int) int {
	for _, c := range compass {
		if c.bit == f.direction[i] {
			return i + c.row*f.Cols + c.col
		}
	}
	return i
}

// route also checks what holds on any ground: flow never climbs and has no cycle, each
// count is that of the walks through it, and the outlets' counts sum to the sample count.
func route(t *testing.T, ground field.Field) flow {
	t.Helper()
	out := stagetest.Check(t, routeV1, stagetest.Case{Grid: ground.Grid, Args: stagetest.Args{"height": ground}})
	f := flow{ground.Grid, out.Outputs["direction"].Data, field.Samples[int32](out.Outputs["accumulation"].Data), out.Warnings}
	heights, walks, drained := field.Samples[int32](ground.Data), make([]int32, f.Len()), 0
	for start := range walks {
		for i, steps := start, 0; ; i, steps = f.next(i), steps+1 {
			if walks[i]++; f.direction[i] == 0 {
				break
			}
			if onEdge(f.Grid, i) || steps > f.Len() || heights[f.next(i)] > heights[i] {
				t.Fatalf("the walk from %d leaves an edge, climbs or goes round at %d", start, i)
			}
		}
		if f.direction[start] == 0 {
			drained += int(f.accumulation[start])
		}
	}
	if !slices.Equal(walks, f.accumulation) || drained != f.Len() {
		t.Fatalf("the accumulation is not the count of walks; the outlets drain %d of %d", drained, f.Len())
	}
	return f
}

func (f flow) reachesTheEdges() bool {
	for i, d := range f.direction {
		if (d == 0) != onEdge(f.Grid, i) {
			return false
		}
	}
	return len(f.warnings) == 0
}

// relaxed is the definition of a fill: start flooded, and lower each sample to its lowest
// neighbour until nothing moves (Planchon and Darboux, 2001).
func relaxed(ground field.Field) []int32 {
	g, heights := ground.Grid, field.Samples[int32](ground.Data)
	water := slices.Clone(heights)
	for i := range water {
		if !onEdge(g, i) {
			water[i] = math.MaxInt32
		}
	}
	for moved := true; moved; {
		moved = false
		for i := range water {
			for _, c := range compass {
				if onEdge(g, i) {
					break
				}
				if level := max(heights[i], water[i+c.row*g.Cols+c.col]); level < water[i] {
					water[i], moved = level, true
				}
			}
		}
	}
	return water
}

// steepest compares squared slopes as exact fractions.
func steepest(heights []int32, cols, i int) (direction uint8) {
	best := new(big.Rat)
	for _, c := range compass {
		drop := big.NewInt(int64(heights[i]) - int64(heights[i+c.row*cols+c.col]))
		if slope := new(big.Rat).SetFrac(new(big.Int).Mul(drop, drop), big.NewInt(int64(c.col*c.col+c.row*c.row))); drop.Sign() > 0 && slope.Cmp(best) > 0 {
			best, direction = slope, c.bit
		}
	}
	return direction
}

func TestRandomGround(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 120 {
		// Few levels give flats and ties; many give the whole range of heights.
		levels := []int32{2, 3, 6, 100, 5000, 2 * field.MaxHeight}[round%6]
		block := 1 + random.IntN(4)
		cols, rows := 2+random.IntN(40), 2+random.IntN(100)
		table := make([]int32, cols*rows)
		for i := range table {
			table[i] = random.Int32N(levels) - levels/2
		}
		ground := land(cols, rows, func(col, row int) int32 { return table[row/block*cols+col/block] })
		filled := fill(t, ground)
		if !slices.Equal(field.Samples[int32](filled.Data), relaxed(ground)) {
			t.Fatalf("round %d: the fill is not the lowest surface that drains", round)
		}
		if !route(t, filled).reachesTheEdges() {
			t.Fatalf("round %d: filled ground has an outlet that is not on an edge", round)
		}
		f, heights := route(t, ground), field.Samples[int32](ground.Data)
		for i := 0; i < len(heights); i += 3 {
			if onEdge(f.Grid, i) {
				continue
			}
			if want := steepest(heights, cols, i); want != 0 && f.direction[i] != want {
				t.Fatalf("round %d: sample %d flows %d, want %d", round, i, f.direction[i], want)
			}
		}
	}
}

func TestALevelDomainDrainsByTheShortestWay(t *testing.T) {
	level := land(41, 70, func(int, int) int32 { return 7 })
	if string(fill(t, level).Data) != string(level.Data) {
		t.Error("level ground was changed")
	}
	f := route(t, level)
	for start := range f.Len() {
		steps := 0
		for i := start; f.direction[i] != 0; i = f.next(i) {
			steps++
		}
		if col, row := start%41, start/41; steps != min(col, row, 40-col, 69-row) {
			t.Fatalf("(%d, %d) takes %d steps to an outlet", col, row, steps)
		}
	}
}

func TestASaddlePartsTheFlow(t *testing.T) {
	saddle := land(21, 21, func(col, row int) int32 { return int32((col-10)*(col-10) - (row-10)*(row-10)) })
	if string(fill(t, saddle).Data) != string(saddle.Data) {
		t.Error("a saddle holds no water, but was changed")
	}
	f := route(t, saddle)
	for row := 1; row < 20; row++ {
		want := field.South // which also wins the tie on the pass itself
		if row < 10 {
			want = field.North
		}
		if got := f.direction[row*21+10]; got != want {
			t.Errorf("row %d of the valley flows %d, want %d", row, got, want)
		}
	}
}

func TestABowlFillsToItsNotchAndLeavesThroughIt(t *testing.T) {
	bowl := drawn(
		"9999999",
		"9433349",
		"9321239",
		"9310135",
		"9321239",
		"9433349",
		"9999999")
	if f := route(t, bowl); f.accumulation[3*7+3] != 25 || len(f.warnings) != 1 || !strings.HasPrefix(f.warnings[0], "1 samples") {
		t.Errorf("unfilled, the pit gathers %d samples and warns %q", f.accumulation[3*7+3], f.warnings)
	}
	filled := fill(t, bowl)
	if want := drawn("9999999", "9555559", "9555559", "9555555", "9555559", "9555559", "9999999"); string(filled.Data) != string(want.Data) {
		t.Fatalf("filled to %v", field.Samples[int32](filled.Data))
	}
	f := route(t, filled)
	if got := f.accumulation[3*7+6]; got != 26 {
		t.Errorf("the notch drains %d samples, want the bowl's 25 and itself", got)
	}
	// Away from the walls, flow gathers in the middle row rather than running in parallel lines.
	if middle, side := f.accumulation[3*7+4], f.accumulation[1*7+4]; middle < 10 || side != 1 {
		t.Errorf("the middle of the flat drains %d samples and its side %d", middle, side)
	}
}

func TestSeveralOutletsEachDrainTheirOwnBasin(t *testing.T) {
	filled := fill(t, drawn(
		"999999999",
		"911191119",
		"310191016",
		"911191119",
		"999999999"))
	if want := drawn("999999999", "933396669", "333396666", "933396669", "999999999"); string(filled.Data) != string(want.Data) {
		t.Fatalf("filled to %v", field.Samples[int32](filled.Data))
	}
	// The ridge between them falls to the lower, western lake.
	if f := route(t, filled); f.accumulation[2*9] != 13 || f.accumulation[2*9+8] != 10 {
		t.Errorf("the outlets drain %d and %d samples, want 13 and 10", f.accumulation[2*9], f.accumulation[2*9+8])
	}
}

func TestWaterLeavesThroughADiagonalGap(t *testing.T) {
	ground := drawn("2999", "9199", "9909", "9999")
	if got, want := fill(t, ground), drawn("2999", "9299", "9929", "9999"); string(got.Data) != string(want.Data) {
		t.Fatalf("filled to %v", field.Samples[int32](got.Data))
	}
}
