package field

import (
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pcgd/pcgd/fixed"
)

// TestMain fixes the properties' seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func drawGrid(t *rapid.T) Grid {
	position, side := rapid.Int64Range(-1e9, 1e9), rapid.IntRange(1, 500)
	return Grid{
		X: fixed.Length(position.Draw(t, "x")), Z: fixed.Length(position.Draw(t, "z")),
		Cols: side.Draw(t, "cols"), Rows: side.Draw(t, "rows"), Spacing: fixed.Length(side.Draw(t, "spacing")),
	}
}

func TestGrowKeepsEverySampleInPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, n := drawGrid(t), rapid.IntRange(0, 99).Draw(t, "n")
		grown := g.Grow(n)
		x, z := grown.Position(Sample{n, n})
		if x != g.X || z != g.Z || grown.Len() != (g.Cols+2*n)*(g.Rows+2*n) || grown.Grow(-n) != g {
			t.Fatalf("%v grows to %v", g, grown)
		}
	})
}

func TestCoarsenIsTheSmallestCoverOnOneLattice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, step := drawGrid(t), 1<<rapid.IntRange(0, 10).Draw(t, "step")
		c := g.Coarsen(step)
		fineX, fineZ := g.Position(Sample{g.Cols - 1, g.Rows - 1})
		coarseX, coarseZ := c.Position(Sample{c.Cols - 1, c.Rows - 1})
		for _, margin := range []fixed.Length{g.X - c.X, g.Z - c.Z, coarseX - fineX, coarseZ - fineZ} {
			if margin < 0 || margin >= c.Spacing || margin%g.Spacing != 0 || c.Spacing != g.Spacing*fixed.Length(step) {
				t.Fatalf("%v coarsens to %v", g, c)
			}
		}
		if other := g.Grow(rapid.IntRange(0, 3000).Draw(t, "n")).Coarsen(step); (other.X-c.X)%c.Spacing != 0 || (other.Z-c.Z)%c.Spacing != 0 {
			t.Fatalf("%v and %v do not coincide", c, other)
		}
	})
}

func TestCheck(t *testing.T) {
	g := Grid{Cols: 2, Rows: 2, Spacing: 1}
	for _, c := range []struct {
		Field
		want string
	}{
		{Field{KindHeight, g, Bytes([]int32{0, MaxHeight, -MaxHeight, 1})}, ""},
		{Field{KindHeight, g, Bytes([]int32{0, 0, MaxHeight + 1, 0})}, "column 0 of row 1"},
		{Field{KindHeight, g, Bytes([]int32{0, -MaxHeight - 1, 0, 0})}, "column 1 of row 0"},
		{Field{KindMask, g, Bytes([]uint16{0, MaskOne, 1, 1})}, ""},
		{Field{KindMask, g, Bytes([]uint16{0, 0, 0, MaskOne + 1})}, "valid mask"},
		{Field{KindDirection, g, []byte{0, East, West, NorthEast}}, ""},
		{Field{KindDirection, g, []byte{0, East | West, 0, 0}}, "valid direction"},
		{Field{KindLabel, g, Bytes([]int32{math.MinInt32, 0, 0, 0})}, ""},
		{Field{KindCount, g, make([]byte, 17)}, "17 bytes"},
		{Field{KindCount, g, make([]byte, 20)}, "20 bytes"},
		{Field{KindDirection, Grid{Cols: -2, Rows: -2}, make([]byte, 4)}, "4 bytes"},
		{Field{KindDirection, Grid{Cols: math.MaxInt/2 + 1, Rows: 4}, nil}, "0 bytes"},
		{Field{7, g, nil}, "kind 7"},
		{Field{Kind: KindRecords}, "cut short"},
	} {
		if err := c.Check(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.Field, err, c.want)
		}
	}
}

func TestViewsAreLittleEndianRows(t *testing.T) {
	r := View[uint16](Field{KindMask, Grid{Cols: 2, Rows: 2}, Bytes([]uint16{1, 2, 3, 0x0405})})
	if got := Bytes(r.Row(1)); !slices.Equal(got, []byte{3, 0, 5, 4}) {
		t.Error(got)
	}
}

func TestKindsAsText(t *testing.T) {
	for k := range Kind(8) {
		text, _ := k.MarshalText()
		var back Kind
		if err := back.UnmarshalText(text); (err == nil) != k.Valid() || err == nil && back != k {
			t.Errorf("%s reads as %v, %v", text, back, err)
		}
	}
}
