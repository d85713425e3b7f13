package macro

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// extremeArgs sets each parameter to one of its bounds or leaves it out, and gives inputs their wildest values.
func extremeArgs(random *rand.Rand, params []stage.Param, g field.Grid) stagetest.Args {
	args := stagetest.Args{}
	for _, p := range params {
		bound := func() int64 { return []int64{p.Min, p.Max}[random.IntN(2)] }
		point := func() kernel.Point { return kernel.Point{fixed.Length(bound()), fixed.Length(bound())} }
		switch {
		case !p.Required && random.IntN(3) == 0:
		case p.Fields != nil:
			args[p.Name] = []stagetest.Row{{ID: 1, Args: extremeArgs(random, p.Fields, g)}}
		case p.Type == stage.TypeInput && p.Port.Kind == field.KindHeight:
			args[p.Name] = stagetest.Heights(g, func(int, int) int32 { return int32(random.IntN(3)-1) * field.MaxHeight })
		case p.Type == stage.TypeInput:
			args[p.Name] = stagetest.Mask(g, func(int, int) uint16 { return uint16(random.IntN(3) * kernel.One / 2) })
		case p.Choices != nil:
			args[p.Name] = p.Choices[random.IntN(len(p.Choices))]
		case len(p.Dims) == 2:
			args[p.Name] = []kernel.Point{{fixed.Length(p.Min), fixed.Length(bound())}, {fixed.Length(p.Min + 1), fixed.Length(bound())}, point()}
		case len(p.Dims) == 1 && p.Type == stage.TypeLength:
			args[p.Name] = point()
		case len(p.Dims) == 1 && p.Type == stage.TypeAngle:
			args[p.Name] = [2]fixed.Angle{fixed.Angle(bound()), fixed.Angle(bound())}
		case p.Dims != nil:
		case p.Type == stage.TypeLength:
			args[p.Name] = fixed.Length(bound())
		case p.Type == stage.TypeRatio:
			args[p.Name] = fixed.Ratio(bound())
		case p.Type == stage.TypeAngle:
			args[p.Name] = fixed.Angle(bound())
		case p.Type == stage.TypeInteger:
			args[p.Name] = int(bound())
		}
	}
	return args
}

func TestNoiseOperatorsAndMasksSurviveTheirBounds(t *testing.T) {
	for _, def := range append(slices.Clone(noiseSources), blendV1, blurV1, combineV1, remapV1, resampleV1, terraceV1, warpV1,
		maskBlurV1, maskCombineV1, maskDistanceV1, maskHeightV1, maskNoiseV1, maskShapeV1, maskSlopeV1) {
		random := rand.New(rand.NewPCG(5, 6))
		for i := range 60 {
			g := field.Grid{Cols: 2 + i%2*9, Rows: 2 + i%2*5, Spacing: []fixed.Length{1, 500, 10_000_000}[i%3]}
			g.X = -3 * g.Spacing
			out, err := stagetest.Run(t, def, stagetest.Case{Grid: g, Seed: uint64(i), Args: extremeArgs(random, def.Schema.Params, g)})
			if err != nil {
				if strings.Contains(err.Error(), "panic") {
					t.Fatalf("%s, case %d: %v", def.Schema.Name, i, err)
				}
				continue
			}
			for name, f := range out.Outputs {
				if f.Kind == field.KindMask && slices.Max(field.Samples[uint16](f.Data)) > kernel.One ||
					f.Kind == field.KindHeight && slices.ContainsFunc(field.Samples[int32](f.Data), func(h int32) bool { return max(h, -h) > field.MaxHeight }) {
					t.Fatalf("%s, case %d: %s is out of range", def.Schema.Name, i, name)
				}
			}
		}
	}
}
