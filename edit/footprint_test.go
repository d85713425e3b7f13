package edit

import (
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func TestOnFeatureLeavesOutBanksAndDecks(t *testing.T) {
	t.Parallel()
	pad := Feature{Shape: Plate, Points: pointsAt(30_000, 10, 10, 30, 10, 10, 30), Cut: 45_000, Fill: 45_000, Reach: 9000}
	road := Feature{Shape: Corridor, Points: pointsAt(30_000, 50, 10, 50, 40, 80, 80), Width: 6000, Cut: 45_000, Fill: 45_000, Reach: 9000}
	deck := Feature{Shape: Corridor, Points: pointsAt(40_000, 10, 90, 40, 90), Width: 6000, Deck: true}
	s := afterOps(levelTerrain(), Place{pad}, Place{road}, Place{deck})
	for at, want := range map[[2]fixed.Length]bool{
		{19_000, 20_000}: true, {21_000, 20_000}: false, {9000, 20_000}: false,
		{52_900, 20_000}: true, {46_900, 20_000}: false, {50_000, 7100}: true, {52_500, 7500}: false,
		{67_320, 58_260}: true, {67_480, 58_140}: false, {20_000, 90_000}: false,
	} {
		if s.OnFeature(at[0], at[1]) != want {
			t.Errorf("at %v, want %v", at, want)
		}
	}
}
