package erosion

//go:generate go -C ../../tools run ./simdgen/erosion -out ../plugins/erosion/thermal_amd64.s -stubs ../plugins/erosion/thermal_amd64.go -pkg erosion

import (
	"context"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// It reaches only two samples an iteration, but is declared global: with a halo, its border
// would not be the domain's, and scree would cross a closed one.
var thermalV1 = stage.Define[thermalStage](stage.Info{
	Name: "thermal", Version: 1, Scratch: 12,
	Doc: "Thermal relaxation: ground steeper than the talus angle sheds its loose depth, which slides down and comes to rest as scree. " +
		"Every iteration reads only the one before, and moves material one sample, by at most a fifth of each drop. " +
		"No millimetre is made or lost.",
})

type thermalStage struct {
	Ground       field.Height `input:"height,main" doc:"The ground to relax."`
	Hardness     field.Mask   `input:"hardness,optional" doc:"Hard rock has less to shed: all of the depth at 0, and none at 1. Scree still slides over it."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change. Scree stops against it."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"0" max:"1" doc:"How fast material slides."`
	Talus        fixed.Angle  `param:"talus" default:"34" min:"1" max:"80" doc:"The slope at which loose material rests."`
	Depth        fixed.Length `param:"depth" default:"3" min:"0" max:"10000" doc:"The most that the ground is lowered. A little keeps cliffs standing above their scree; a lot wears them down to the talus angle."`
	Iterations   int          `param:"iterations" default:"20" min:"0" max:"2000" doc:"How long it goes on. A finer resolution needs more to carry scree as far."`
	Border       string       `param:"border" default:"closed" choices:"closed open" doc:"Nothing crosses a closed border. Beyond an open one the slope goes on, and what slides over it is counted in the balance."`
	Height       field.Height `output:"height" doc:"The relaxed ground."`
	Flow         field.Mask   `output:"flow,optional" doc:"How much slid over a sample: half at 1 m of material."`
	Wear         field.Height `output:"wear,optional" doc:"How far the ground was lowered."`
	Deposit      field.Height `output:"deposit,optional" doc:"Depth of the scree."`
	Balance      []balance    `output:"balance" doc:"One record: the material at the start, what left and what remains, as sums of millimetres."`
}

func (s *thermalStage) Run(ctx context.Context, env *stage.Env) error {
	g := s.Height.Grid
	r := relaxation{thermalStage: s, strength: int64(kernel.MaskOf(s.Strength)), open: s.Border == "open", lost: make([]int64, g.Rows)}
	r.rest = min(max(fixed.RoundShift(fixed.Tan(s.Talus)*int64(g.Spacing), fixed.SlopeBits), 1), 2*field.MaxHeight)
	r.shift = uint(max(bits.Len64(uint64(r.rest))-18, 0))
	if s.Flow.Values != nil {
		r.passed = make([]int64, g.Len())
	}
	if simd.Path() == "avx2" && s.Protect.Values == nil && r.passed == nil && r.shift == 0 {
		r.none, r.full = make([]uint16, g.Cols), slices.Repeat([]uint16{kernel.One}, g.Cols)
	}
	// The buffers alternate, so that the last iteration writes the output.
	buffers := [2][]int32{s.Height.Values, make([]int32, g.Len())}
	from := s.Ground.Values
	for i := range s.Iterations {
		env.Phase(95*i/s.Iterations, 95*(i+1)/s.Iterations)
		to := buffers[(s.Iterations-1-i)%2]
		if err := kernel.Bands(ctx, env, g.Rows, func(first, end int) { r.band(to, from, first, end) }); err != nil {
			return err
		}
		from = to
	}
	if s.Iterations == 0 {
		copy(s.Height.Values, from)
	}
	s.Balance = []balance{{
		Spacing: g.Spacing, Steps: int64(s.Iterations),
		MaterialIn: total(s.Ground.Values), MaterialOut: total(r.lost), MaterialLeft: total(s.Height.Values),
	}}
	env.Phase(95, 100)
	return kernel.Rows(ctx, env, g.Rows, func(row int) {
		account(s.Height.Row(row), s.Ground.Row(row), kernel.Row(s.Wear.Raster, row), kernel.Row(s.Deposit.Raster, row))
		flow := kernel.Row(s.Flow.Raster, row)
		for col := range flow {
			passed := r.passed[row*g.Cols+col]
			flow[col] = uint16(passed * kernel.One / (passed + int64(fixed.Metre)))
		}
	})
}

// relaxation is after Musgrave, Kolb and Mace, "The synthesis and rendering of eroded fractal
// terrains" (1989). Testing each neighbour against the talus would leave square heaps, so it
// tests the length of the downhill gradient, which leaves round ones.
type relaxation struct {
	*thermalStage
	rest     int64 // the drop over one spacing at the talus angle
	shift    uint  // bits dropped before squaring
	strength int64
	open     bool
	passed   []int64 // what has left each sample, if flow is wanted
	lost     []int64 // what has left the window from each row

	none, full []uint16 // rows of masks that were left out; nil if the vector code does not apply
}

// band writes some rows of one iteration. It works out again what the rows on either side
// shed, so that it writes nothing outside its own.
func (r *relaxation) band(to, from []int32, first, end int) {
	cols, rows := r.Height.Cols, r.Height.Rows
	copy(to[first*cols:end*cols], from[first*cols:end*cols])
	var spare []int32
	if r.full != nil {
		spare = make([]int32, cols)
	}
	for row := max(first-1, 0); row < min(end+1, rows); row++ {
		done := 0
		if r.full != nil && row > 0 && row < rows-1 {
			r.span(to, from, first, end, row, 0, 1)
			done = 1 + r.shed(to, from, spare, row, first, end)
		}
		r.span(to, from, first, end, row, done, cols)
	}
}

// span moves what a row's samples from west up to east shed, within the band.
func (r *relaxation) span(to, from []int32, first, end, row, west, east int) {
	cols, rows := r.Height.Cols, r.Height.Rows
	low, high := first*cols, end*cols
	steps, resting := [4]int{-1, 1, -cols, cols}, r.rest*r.rest
	here := from[row*cols:][:cols]
	north, south := from[max(row-1, 0)*cols:][:cols], from[min(row+1, rows-1)*cols:][:cols]
	inside := row > first && row < end-1 && r.Protect.Values == nil && r.passed == nil // nothing needs checking or counting
	for col := max(west, 0); col < min(east, len(here)); col++ {
		h := here[col]
		w, e, n, s := int64(h-here[max(col-1, 0)]), int64(h-here[min(col+1, cols-1)]), int64(h-north[col]), int64(h-south[col])
		var beyond uint8 // a bit for each direction that leaves the window
		if r.open && (col == 0 || col == cols-1 || row == 0 || row == rows-1) {
			switch col {
			case 0:
				w, beyond = -e, 1
			case cols - 1:
				e, beyond = -w, 2
			}
			switch row {
			case 0:
				n, beyond = -s, beyond|4
			case rows - 1:
				s, beyond = -n, beyond|8
			}
		}
		x, z := max(w, e, 0), max(n, s, 0)
		if x*x+z*z <= resting {
			continue
		}
		i := row*cols + col
		drops := [4]int64{max(w, 0), max(e, 0), max(n, 0), max(s, 0)}
		share := r.share(i, int64(h), x, z, drops[0]+drops[1]+drops[2]+drops[3])
		if inside && col > 0 && col < cols-1 {
			w, e, n, s := int32(drops[0]*share>>shareBits), int32(drops[1]*share>>shareBits), int32(drops[2]*share>>shareBits), int32(drops[3]*share>>shareBits)
			to[i-1] += w
			to[i+1] += e
			to[i-cols] += n
			to[i+cols] += s
			to[i] -= w + e + n + s
			continue
		}
		var shed, lost int64
		for d := range drops {
			moved, j := drops[d]*share>>shareBits, i+steps[d]
			if moved == 0 {
				continue
			}
			if beyond>>d&1 != 0 {
				lost += moved
				continue
			}
			moved = moved * int64(kernel.One-kernel.At(r.Protect.Values, j, 0)) >> kernel.MaskBits
			if shed += moved; low <= j && j < high {
				to[j] += int32(moved)
			}
		}
		if low <= i && i < high {
			to[i] -= int32(shed + lost)
			if lost != 0 {
				r.lost[row] += lost
			}
			if r.passed != nil {
				r.passed[i] += shed + lost
			}
		}
	}
}

// shed does for the samples of a row from the second on what span would, eight at a time, and returns
// how many it did. What would go beyond the band goes to spare.
func (r *relaxation) shed(to, from, spare []int32, row, first, end int) int {
	cols := len(spare)
	var tos, froms [3][]int32
	for k := range tos {
		at := row - 1 + k
		if tos[k], froms[k] = spare, from[at*cols:][:cols]; first <= at && at < end {
			tos[k] = to[at*cols:][:cols]
		}
	}
	hardness, mask := r.none, r.full
	if r.Hardness.Values != nil {
		hardness = r.Hardness.Row(row)
	}
	if r.StrengthMask.Values != nil {
		mask = r.StrengthMask.Row(row)
	}
	return shedAVX2(tos[0], tos[1], tos[2], froms[0], froms[1], froms[2], r.Ground.Row(row), hardness, mask, cols-2, int32(r.rest), int32(r.Depth), int32(r.strength))
}

const shareBits = 16

// share is the part of each of its drops that a sample sheds. It rises from 0 at the talus angle
// toward a fifth, at which a sample and its four neighbours could just come level.
func (r *relaxation) share(i int, h, x, z, drops int64) int64 {
	loose := h - int64(r.Ground.Values[i]) + kernel.Scale(int64(r.Depth), kernel.One-kernel.At(r.Hardness.Values, i, 0))
	// Over an open border nothing else would stop the ground at the lowest height.
	loose = min(loose, h+field.MaxHeight)
	x, z = min(x>>(r.shift&63), 1<<22), min(z>>(r.shift&63), 1<<22)
	steep, rest := x*x+z*z, (r.rest>>r.shift)*(r.rest>>r.shift)
	share := max(steep-rest, 0) << shareBits / (5 * (steep + rest))
	share = share * r.strength * int64(kernel.At(r.StrengthMask.Values, i, kernel.One)) * int64(kernel.One-kernel.At(r.Protect.Values, i, 0)) >> (3 * kernel.MaskBits)
	if drops*share > loose<<shareBits {
		return loose << shareBits / drops
	}
	return share
}
