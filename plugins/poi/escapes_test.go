package poi

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
)

// The reference tries every move until nothing changes.
func TestEscapesAreThoseThatMovesAllows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		cols, rows := []int{3, 63, 64, 65, 128, 150}[trial%6], 3+random.IntN(40)
		s := &survey{cells: field.Grid{Cols: cols, Rows: rows}, rise: 1 + random.Int64N(5)}
		for i := range cols * rows {
			m := marks(random.Uint32())&wet | marks(random.Uint32()|random.Uint32())&steep
			if random.IntN(100) == 0 {
				m |= escapes
			}
			if i/cols%(rows-1) == 0 || i%cols%(cols-1) == 0 || random.IntN(10) == 0 {
				m |= barred
			}
			s.marks, s.height = append(s.marks, m), append(s.height, random.Int32N(12))
		}
		want := slices.Clone(s.marks)
		for changed := true; changed; {
			changed = false
			for i := range int32(len(want)) {
				for _, side := range s.sides() {
					if want[i]&(escapes|barred) == 0 && want[i+side]&(escapes|barred) == escapes && s.moves(i, i+side) {
						want[i], changed = want[i]|escapes, true
					}
				}
			}
		}
		if s.findEscapes(t.Context(), 2); !slices.Equal(s.marks, want) {
			t.Fatalf("they differ on %d × %d cells", cols, rows)
		}
	}
}
