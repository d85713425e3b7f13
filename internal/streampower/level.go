package streampower

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
)

const (
	dimensionLuck = 2
	// floorSlope is that of a floodplain toward its river, and sedimentSlope that of a filled hollow.
	floorSlope    = 1 << fixed.SlopeBits / 40
	sedimentSlope = 1 << fixed.SlopeBits / 400
)

// level is the land at one resolution. Its slices include the network's ring.
type level struct {
	*network
	*Problem
	heights []int32
	ground  []int32  // nil if it is level at 0
	uplift  []uint16 // nil when eroding
	rock    []uint16 // nil if it is the same everywhere

	// These two take the place of basin and source, which each round is done with by then.
	target []int32 // first each sample's rise over the next one down, then its graded height
	floor  []int32 // how much farther the floodplain reaches, in millimetres
	laws

	full, half []uint16 // a row of uplift and of rock, for where there is none
}

func (l *level) draw(ctx context.Context) error {
	event := uint32(bits.Len64(uint64(l.Spacing)))
	return kernel.Rows(ctx, l.env, l.Rows, func(row int) {
		luck := l.luck[row*l.Cols:][:l.Cols]
		for col := 0; col < l.Cols; col += 8 {
			words := l.env.Random.At(int32(col/8), int32(row), event, dimensionLuck)
			for k := range luck[col:min(col+8, l.Cols)] {
				luck[col+k] = uint16(words[k/2] >> (k % 2 * 16))
			}
		}
	})
}

func (l *level) innerRows(ctx context.Context, do func(row int)) error {
	return kernel.Rows(ctx, l.env, l.Rows-2, func(row int) { do(row + 1) })
}

// extend gives the ring the nearest values within it.
func (l *level) extend(values []int32) {
	for start := l.Cols; start < len(values)-l.Cols; start += l.Cols {
		values[start], values[start+l.Cols-1] = values[start+1], values[start+l.Cols-2]
	}
	copy(values[:l.Cols], values[l.Cols:])
	copy(values[len(values)-l.Cols:], values[len(values)-2*l.Cols:])
}

// step routes the flow, moves the land part of the way to its graded profile, and lets the slopes creep.
func (l *level) step(ctx context.Context) error {
	l.setRing(l.heights, wall)
	if err := l.innerRows(ctx, func(row int) { l.choose(l.heights, row) }); err != nil {
		return err
	}
	if err := l.sort(ctx); err != nil {
		return err
	}
	if err := l.connect(ctx, l.heights); err != nil {
		return err
	}
	l.extend(l.heights)
	if err := l.innerRows(ctx, l.rises); err != nil {
		return err
	}
	if err := l.upstream(ctx, l.grade, l.target, l.floor); err != nil {
		return err
	}
	l.setRing(l.target, wall)
	l.collapse()
	err := l.each(ctx, l.bands, func(b *band) {
		heights, target := l.heights[b.first*l.Cols:b.end*l.Cols], l.target[b.first*l.Cols:b.end*l.Cols]
		simd.WeightedSum(target, [][]int32{heights, target}, []int32{kernel.One - stepShare, stepShare}, kernel.MaskBits, math.MinInt32, math.MaxInt32)
	})
	if err != nil {
		return err
	}
	l.extend(l.target)
	return l.innerRows(ctx, l.creep)
}

// rises works out how far each sample of a row would stand over the next one down, were it
// in balance, and how wide a floodplain it would have of its own.
func (l *level) rises(row int) {
	start := row * l.Cols
	out := l.target[start:][:l.Cols]
	ways, areas, floor := l.way[start:][:len(out)], l.area[start:][:len(out)], l.floor[start:][:len(out)]
	uplift, rock := rowOr(l.uplift, start, l.full)[:len(out)], rowOr(l.rock, start, l.half)[:len(out)]
	h := l.heights
	above, middle, below := h[start-l.Cols:][:len(out)], h[start:][:len(out)], h[start+l.Cols:][:len(out)]
	first := 1
	if l.vectorised() {
		first += risesAVX2(out, floor, above, middle, below, areas, ways, uplift, rock,
			l.byArea, l.byRock[:], ease[:], len(out)-2, int32(l.runs[0]), int32(l.runs[1]), l.channel)
	}
	for i := first; i < len(out)-1; i++ {
		law, hard := l.byArea[areaClass(areas[i])], l.byRock[min(rock[i]>>(kernel.MaskBits-rockBits), 1<<rockBits)]
		out[i], floor[i] = int32(eased(kernel.Scale(int64(law[0]), uplift[i]), int64(hard[0]), int64(hard[1]))), law[1]
	}
	for i := first; i < len(out)-1; i++ {
		// A way that crosses the slope at an angle climbs less. Without this, slopes would
		// turn to face along the grid. A channel runs across its banks' slope by nature.
		way, east, south := ways[i], int64(middle[i+1])-int64(middle[i-1]), int64(below[i])-int64(above[i])
		gradient := roughHypot(max(east, -east), max(south, -south)) + 1
		drop := (int64(middle[i]) - int64(h[start+i+int(l.steps[way])])) * (512 - 150*int64(way&1)) >> 8 // over two samples' run
		shift := bits.Len64(uint64(gradient)>>16) & 63
		share := max(uint32(min(max(drop, 0), gradient)>>shift<<12)/uint32(gradient>>shift), 1<<12/3)
		if areas[i] >= l.channel {
			share = 1 << 12
		}
		out[i] = kernel.Height(max(int64(out[i])*l.runs[way&1]>>fixed.SlopeBits*int64(share)>>12, 1))
	}
}

func rowOr(values []uint16, start int, otherwise []uint16) []uint16 {
	if values == nil {
		return otherwise
	}
	return values[start:]
}

// roughHypot is within 1% of the length of (x, z), neither of which is negative.
func roughHypot(x, z int64) int64 {
	long, short := max(x, z), min(x, z)
	return max(long*253+short*50, long*215+short*144) >> 8
}

// grade walks up from the outlets, turning rises into heights.
func (l *level) grade(order []int32) {
	target, grounds, steps := l.target, l.ground, l.steps
	ways, floors := l.way[:len(target)], l.floor[:len(target)]
	for _, i := range slices.Backward(order) {
		way := ways[i]
		if way >= none {
			target[i] = kernel.At(grounds, int(i), 0)
			continue
		}
		next, rise := i+steps[way], int64(target[i])
		if left, floor := int64(floors[next]), int64(floors[i]); left > floor {
			run := l.runs[way&1]
			if level := min(rise, run*floorSlope>>fixed.SlopeBits); left-floor >= run {
				rise = level
			} else {
				rise = kernel.Mix(rise, level, uint16((left-floor)<<kernel.MaskBits/run))
			}
			floors[i] = int32(max(floor, left-run))
		}
		below := int64(target[next])
		switch {
		case grounds == nil:
			target[i] = int32(min(below+rise, field.MaxHeight))
		case l.uplift == nil:
			ground, filled := int64(grounds[i]), below+min(rise, l.runs[way&1]*sedimentSlope>>fixed.SlopeBits+1)
			target[i] = kernel.Height(min(below+rise, kernel.Mix(ground, max(ground, filled), l.Sediment)))
		default:
			target[i] = kernel.Height(below + rise + max(int64(grounds[i])-int64(grounds[next]), 0))
		}
	}
}

// collapse lowers whatever stands too steeply over a neighbour. Two samples that drain
// far apart can be graded to very different heights, which would leave a wall between them.
func (l *level) collapse() {
	steepest := fixed.Tan(l.Talus) * 3 / 2
	straight, slanted := l.runs[0]*steepest>>fixed.SlopeBits, l.runs[1]*steepest>>fixed.SlopeBits
	line := func(row int) []int32 { return l.target[row*l.Cols:][:l.Cols] }
	for row := 1; row < l.Rows-1; row++ {
		l.lower(line(row), line(row-1), l.outlet[row*l.Cols:], 1, 1, straight, slanted)
	}
	for row := l.Rows - 2; row > 0; row-- {
		l.lower(line(row), line(row+1), l.outlet[row*l.Cols:], l.Cols-2, -1, straight, slanted)
	}
}

// lower sweeps a row from sample i, keeping each within a rise of the one before it and of three in the row behind.
func (l *level) lower(row, behind []int32, outlet []bool, i, step int, straight, slanted int64) {
	left := len(row) - 2
	if l.vectorised() {
		done := lowerAVX2(row, behind, outlet, left, min(i, i+7*step), int32(8*step), int32(straight), int32(slanted))
		i, left = i+done*step, left-done
	}
	before, corner, beside := int64(row[i-step]), int64(behind[i-step]), int64(behind[i])
	for range left {
		ahead, h := int64(behind[i+step]), int64(row[i])
		if limit := min(min(before, beside)+straight, min(corner, ahead)+slanted); limit < h && !outlet[i] {
			row[i], h = int32(limit), limit
		}
		i, before, corner, beside = i+step, h, beside, ahead
	}
}

// damping is how much of a rise by creep a sample keeps, by the samples that it drains.
var damping = func() (table [256]uint16) {
	for area := 1; area < len(table)-1; area++ {
		table[area] = uint16(8 * kernel.One / (area + 7))
	}
	return table
}()

// creep rounds the hillsides a little. It leaves channels alone, which it would dam.
func (l *level) creep(row int) {
	start := row * l.Cols
	out := l.heights[start:][:l.Cols]
	above, middle, below := l.target[start-l.Cols:][:len(out)], l.target[start:][:len(out)], l.target[start+l.Cols:][:len(out)]
	area, outlet, share := l.area[start:][:len(out)], l.outlet[start:][:len(out)], l.Creep
	crest := int64(l.Spacing) / 10 // a ridge sharper than this would show the grid as a saw's teeth
	first := 1
	if l.vectorised() {
		first += creepAVX2(out, above, middle, below, area, outlet, len(out)-2, int32(share), int32(crest))
	}
	west, here := int64(above[first-1])+int64(below[first-1]), int64(above[first])+int64(below[first])
	for i := first; i < len(out)-1; i++ {
		h, east := int64(middle[i]), int64(above[i+1])+int64(below[i+1])
		bulge := fixed.RoundShift((20*h-4*(int64(middle[i-1])+int64(middle[i+1])+here)-west-east)*3277, 16)
		change := -kernel.Scale(bulge, share)
		change = min(kernel.Scale(max(change, 0), damping[uint8(min(area[i], 255))])+min(change, 0), crest-bulge)
		if west, here = here, east; outlet[i] {
			change = 0
		}
		out[i] = int32(h + change)
	}
}
