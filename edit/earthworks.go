package edit

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/fixed"
)

// Earthworks is how much ground a feature moves, in litres.
type Earthworks struct{ CutLitres, FillLitres int64 }

// Earthworks measures a feature against the ground beneath it: the natural ground, as the
// features before it have shaped it. Each sample stands for one cell. A deck moves nothing.
func (s *State) Earthworks(ctx context.Context, id uint64) (Earthworks, error) {
	i, ok := s.features.search(id)
	if !ok {
		return Earthworks{}, fmt.Errorf("there is no feature %d", id)
	}
	p, g := s.features.list[i], s.base.grid
	if p.Deck {
		return Earthworks{}, nil
	}
	beneath := &State{base: s.base, regions: s.regions, features: &featureSet{list: s.features.list[:i]}}
	legs := p.allLegs()
	var cut, fill int64
	for b := range blockIn(g, p.area).pieces(2 * pageSide) {
		if err := ctx.Err(); err != nil {
			return Earthworks{}, err
		}
		if _, touched := p.survey(b.area(g), legs, nil); !touched {
			continue
		}
		heights, err := beneath.heightsIn(ctx, Modified, b)
		if err != nil {
			return Earthworks{}, err
		}
		before := slices.Clone(heights.Values)
		p.shape(heights)
		for j, h := range heights.Values {
			rise := int64(h) - int64(before[j])
			cut, fill = cut+max(-rise, 0), fill+max(rise, 0)
		}
	}
	return Earthworks{litres(cut, g.Spacing), litres(fill, g.Spacing)}, nil
}

// litres is the volume of a cell that is so many millimetres high, or the most that 64 bits hold.
func litres(height int64, spacing fixed.Length) int64 {
	const cubicMillimetres = 1_000_000
	v, ok := fixed.Round(big.NewRat(height, cubicMillimetres), int64(spacing*spacing))
	if !ok {
		return math.MaxInt64
	}
	return v
}
