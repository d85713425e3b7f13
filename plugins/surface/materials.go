package surface

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// maxMaterials bounds the rules of one stage, each of which is a whole raster.
const maxMaterials = 32

var materialsV1 = stage.Define[materialsStage](stage.Info{
	Name: "materials", Version: 1, Scratch: 6, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1},
	Doc: "Material weights from named rules. The lowest id is the base, and each later one paints over those before it, " +
		"where all of its conditions hold. The weights sum to exactly 1 at every sample.",
})

type materialsStage struct {
	Ground    field.Height       `input:"height" doc:"The final ground."`
	Rules     []material         `param:"material" doc:"The materials, 1 to 32 of them, with ids up to 32,767. The first takes what the others leave, whatever its conditions."`
	Materials []records.Material `output:"materials" doc:"Each material's id, name and colour. Keep it, and each weight under its own name, for pictures to show them."`
	Dominant  field.Label        `output:"dominant,optional" doc:"The id of the heaviest material. The lowest id wins a tie."`
}

type material struct {
	ID           uint32
	Name         string          `param:"name" doc:"Names the output that holds its weight."`
	Colour       string          `param:"colour" default:"#808080" doc:"How pictures show it, as #rrggbb."`
	Height       [2]fixed.Length `param:"height" default:"[-1000000, 1000000]" min:"-1000000" max:"1000000" doc:"The lowest and highest ground that it covers."`
	HeightFade   fixed.Length    `param:"height_fade" default:"20" min:"0" max:"10000" doc:"Width of the border about each limit of height."`
	Repeat       fixed.Length    `param:"repeat" default:"0" min:"0" max:"10000" doc:"If set, the band of height comes again at this interval, above and below, as strata do."`
	Slope        [2]fixed.Angle  `param:"slope" default:"[0, 90]" min:"0" max:"90" doc:"The gentlest and steepest ground that it covers."`
	SlopeFade    fixed.Angle     `param:"slope_fade" default:"12" min:"0" max:"90" doc:"Width of the border about each limit of slope."`
	Mask         field.Mask      `input:"mask,optional" doc:"Where it belongs, such as moisture."`
	MaskRange    [2]fixed.Ratio  `param:"mask_range" default:"[0, 1]" min:"0" max:"1" doc:"The values of mask at which it is absent, and whole. The first may be the greater."`
	Exclude      field.Mask      `input:"exclude,optional" doc:"Where it does not belong."`
	Cover        fixed.Ratio     `param:"cover" default:"1" min:"0" max:"1" doc:"Below 1, noise breaks it into patches that cover about this share."`
	Strength     fixed.Ratio     `param:"strength" default:"1" min:"0" max:"1" doc:"Below 1, what lies beneath shows through evenly."`
	StrengthMask field.Mask      `input:"strength_mask,optional" doc:"Scales the strength."`
	Noise        fixed.Ratio     `param:"noise" default:"0.5" min:"0" max:"1" doc:"How ragged its borders and patches are."`
	Wavelength   fixed.Length    `param:"wavelength" default:"30" min:"0.1" max:"100000" doc:"Size of the largest patches."`
	Weight       field.Mask      `output:"weight" doc:"The material's weight."`

	heights, slopes band
	bySlope         []uint16                // nil if any slope will do
	byMask          *[kernel.One + 1]uint16 // its cover at each value of its mask, if it has one
}

func (s *materialsStage) Run(ctx context.Context, env *stage.Env) error {
	if len(s.Rules) == 0 || len(s.Rules) > maxMaterials {
		return fmt.Errorf("it has %d material blocks; give it 1 to %d", len(s.Rules), maxMaterials)
	}
	sloped := false
	for i := range s.Rules {
		m := &s.Rules[i]
		colour, err := m.prepare()
		if err != nil {
			return fmt.Errorf("material %d (%q): %w", m.ID, m.Name, err)
		}
		s.Materials = append(s.Materials, records.Material{ID: int64(m.ID), Name: m.Name, Colour: colour})
		sloped = sloped || i > 0 && !m.slopes.open
	}
	// Painting runs from the top down, each material taking a share of what is left, so the sum is exact.
	left, patches := s.Rules[0].Weight.Raster, kernel.New[int32](s.Ground.Grid)
	var slopes field.Raster[uint16]
	if sloped {
		slopes = kernel.New[uint16](s.Ground.Grid)
	}
	env.Phase(0, 15)
	err := kernel.Rows(ctx, env, left.Rows, func(row int) {
		if fill(left.Row(row), kernel.One); sloped {
			classify(slopes.Row(row), s.Ground.Raster, row)
		}
	})
	for i := len(s.Rules) - 1; i > 0 && err == nil; i-- {
		m, done := &s.Rules[i], 95-80*i/(len(s.Rules)-1)
		if env.Phase(done, done); m.Noise > 0 {
			if err := patchNoise(ctx, env, patches, m.ID, m.Wavelength, 4); err != nil {
				return err
			}
		}
		if !m.slopes.open {
			m.bySlope = m.slopes.byClass(left.Spacing)
		}
		err = kernel.Rows(ctx, env, left.Rows, func(row int) {
			m.suit(row, s.Ground.Row(row), kernel.Row(slopes, row))
			m.paint(row, left.Row(row), patches.Row(row))
		})
	}
	if err != nil || s.Dominant.Values == nil {
		return err
	}
	env.Phase(95, 100)
	return kernel.Rows(ctx, env, left.Rows, s.dominate)
}

func (m *material) prepare() (colour int64, err error) {
	var errHeight, errSlope error
	colour, err = checkRow(m.ID, m.Colour)
	m.heights, errHeight = heightBand(m.Height, m.HeightFade)
	m.slopes, errSlope = slopeBand(m.Slope, m.SlopeFade)
	if m.Mask.Values != nil {
		m.byMask = new([kernel.One + 1]uint16)
		cover, wanted := kernel.MaskOf(m.Cover), maskRamp(m.MaskRange)
		for v := range m.byMask {
			m.byMask[v] = simd.Times(cover, wanted.Linear(int64(v)))
		}
	}
	if m.Repeat > 0 && m.Height[1]-m.Height[0] >= m.Repeat {
		err = errors.Join(err, errors.New("repeat needs a band of height that is thinner than it, such as height = [0, 4] with repeat = 15"))
	}
	return colour, errors.Join(err, errHeight, errSlope)
}

// suit writes, in place of a row of weights, how well the material's conditions hold.
func (m *material) suit(row int, ground []int32, slopes []uint16) {
	out, byMask := m.Weight.Row(row), m.byMask
	fill(out, kernel.MaskOf(m.Cover))
	for i, v := range kernel.Row(m.Mask.Raster, row) {
		out[i] = byMask[min(v, kernel.One)]
	}
	for i, v := range kernel.Row(m.Exclude.Raster, row) {
		out[i] = simd.Times(out[i], kernel.One-v)
	}
	if table := m.bySlope; table != nil {
		for i, class := range slopes {
			out[i] = simd.Times(out[i], table[class])
		}
	}
	if m.heights.open {
		return
	}
	// Neighbours mostly lie in the same repeat of the band, which saves dividing.
	period, shift := int64(m.Repeat), int64(0)
	low, high, half := int64(m.Height[0]), int64(m.Height[1]), int64(m.HeightFade/2)
	bottom := int64(m.Height[0]+m.Height[1]-m.Repeat) >> 1
	for i, h := range ground {
		if out[i] == 0 {
			continue
		}
		if above := int64(h) - bottom; period > 0 && (above < shift || above >= shift+period) {
			shift = fixed.FloorDiv(above, period) * period
		}
		if v := int64(h) - shift; v < low-half || v > high+half {
			out[i] = 0
		} else if v < low+half || v > high-half {
			out[i] = simd.Times(out[i], m.heights.at(v))
		}
	}
}

// paint turns what suit wrote into weights, which it takes from left.
func (m *material) paint(row int, left []uint16, patches []int32) {
	out := m.Weight.Row(row)
	simd.Roughen(out, patches, kernel.MaskOf(m.Noise), kernel.MaskOf(m.Strength))
	for i, v := range kernel.Row(m.StrengthMask.Raster, row) {
		out[i] = simd.Times(out[i], v)
	}
	simd.Take(out, left)
}

func fill(row []uint16, v uint16) {
	row[0] = v
	for n := 1; n < len(row); n *= 2 {
		copy(row[n:], row[:n])
	}
}

func (s *materialsStage) dominate(row int) {
	out, heaviest := s.Dominant.Row(row), make([]uint16, s.Dominant.Cols)
	for i := range s.Rules {
		for col, weight := range s.Rules[i].Weight.Row(row) {
			if weight > heaviest[col] {
				heaviest[col], out[col] = weight, int32(s.Rules[i].ID)
			}
		}
	}
}
