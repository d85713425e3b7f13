package studio

import "testing"

func TestAPatchOfTheLargestTileIsToldInStripsThatCanBeFetched(t *testing.T) {
	t.Parallel()
	whole := Patch{X: 3, Z: 5, Step: 1, Cols: 4097, Rows: 4097}
	z := whole.Z
	for _, p := range appendStrips(nil, whole) {
		if p != (Patch{whole.X, z, 1, whole.Cols, p.Rows}) || p.Cols*p.Rows > MaxEditedSamples {
			t.Fatalf("row %d starts %+v", z, p)
		}
		z += p.Rows
	}
	if z != whole.Z+whole.Rows {
		t.Errorf("the strips end at row %d", z)
	}
}
