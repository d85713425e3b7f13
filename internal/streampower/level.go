package streampower

import (
	"context"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

const (
	dimensionLuck = 2
	hectare       = 10_000 * int64(fixed.Metre*fixed.Metre)
	// floorSlope is that of a floodplain toward its river, and sedimentSlope that of a filled hollow.
	floorSlope    = 1 << fixed.SlopeBits / 40
	sedimentSlope = 1 << fixed.SlopeBits / 400
	diagonal      = 92682 // √2, with 16 fraction bits
)

// level is the land at one resolution. Its slices include the network's ring.
type level struct {
	*network
	*Problem
	env     *stage.Env
	heights []int32
	ground  []int32
	uplift  []uint16 // nil when eroding
	rock    []uint16 // nil if it is the same everywhere

	target []int32 // first each sample's rise over the next one down, then its graded height
	floor  []int32 // how much farther the floodplain reaches, in millimetres
	laws   []law
}

// law is what follows from a drained area.
type law struct{ slope, floor int64 }

// areaClass is a logarithm, in steps of 1/16 from 16 on.
func areaClass(area int32) int {
	shift := max(bits.Len32(uint32(area))-5, 0)
	return shift<<4 + int(area>>shift)
}

// setLaws tabulates slope = steepness × hectares^-concavity, and a floodplain that widens as the area's root.
func (l *level) setLaws() {
	perSample := 2*fixed.Log2(int64(l.Spacing)) - fixed.Log2(hectare)
	l.laws = make([]law, areaClass(int32(l.Len()))+1)
	for class := 1; class < len(l.laws); class++ {
		shift := max(class>>4-1, 0)
		hectares := fixed.Log2(int64(class-shift<<4)<<shift) + perSample
		// Adding a hillside's area stops the slope from rising without end toward the ridges.
		padded := fixed.Log2(fixed.Exp2(min(hectares, 36<<fixed.LogBits)+24<<fixed.LogBits)+int64(l.Hillside*l.Hillside)<<14/(hectare>>10)+1) - 24<<fixed.LogBits
		steepness := l.Steepness.Of(1 << fixed.SlopeBits)
		l.laws[class].slope = min(steepness*fixed.Exp2(min(-l.Concavity.Of(padded), 20<<fixed.LogBits)+16<<fixed.LogBits)>>16, 1<<30)
		// It is Floodplain wide for a square kilometre, and absent for a brook of a hectare.
		root := fixed.Exp2(min(hectares/2, 16<<fixed.LogBits) + 8<<fixed.LogBits)
		l.laws[class].floor = min(int64(l.Floodplain)*max(root-1<<8, 0)/(2*9<<8), field.MaxHeight)
	}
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

// setRing gives the ring the nearest heights within it, or with walled the wall's.
func (l *level) setRing(values []int32, walled bool) {
	r := field.Raster[int32]{Grid: l.Grid, Values: values}
	for row := range l.Rows {
		line, from := r.Row(row), r.Row(min(max(row, 1), l.Rows-2))
		for col := 0; col < l.Cols; col++ {
			if line[col] = from[min(max(col, 1), l.Cols-2)]; walled {
				line[col] = wall
			}
			if col == 0 && row > 0 && row < l.Rows-1 {
				col = l.Cols - 2
			}
		}
	}
}

// step routes the flow, moves the land part of the way to its graded profile, and lets the slopes creep.
func (l *level) step(ctx context.Context, share uint16) error {
	l.setRing(l.heights, true)
	if err := l.innerRows(ctx, func(row int) { l.choose(l.heights, row) }); err != nil {
		return err
	}
	l.sort()
	if err := ctx.Err(); err != nil {
		return err
	}
	l.connect(l.heights)
	l.setRing(l.heights, false)
	if err := l.innerRows(ctx, l.rises); err != nil {
		return err
	}
	l.grade()
	l.setRing(l.target, true)
	l.collapse()
	err := l.innerRows(ctx, func(row int) {
		for i := row*l.Cols + 1; i < (row+1)*l.Cols-1; i++ {
			l.target[i] = int32(kernel.Mix(int64(l.heights[i]), int64(l.target[i]), share))
		}
	})
	if err != nil {
		return err
	}
	l.setRing(l.target, false)
	return l.innerRows(ctx, l.creep)
}

// run is the distance to the neighbour in a direction.
func (l *level) run(way uint8) int64 {
	if way&1 != 0 {
		return int64(l.Spacing) * diagonal >> 16
	}
	return int64(l.Spacing)
}

// rises works out how far each sample of a row would stand over the next one down, were it in balance.
func (l *level) rises(row int) {
	talus, c := fixed.Tan(l.Talus), int32(l.Cols)
	channel := max(int64(l.Hillside/l.Spacing*l.Hillside/l.Spacing)/4, 12)
	for i := int32(row)*c + 1; i < int32(row+1)*c-1; i++ {
		way := l.way[i]
		// Half-hard rock has the stated steepness; the softest has a quarter of it, and the hardest 7/4.
		hardness := kernel.One/4 + 3*int64(kernel.At(l.rock, int(i), kernel.One/2))/2
		slope := kernel.Scale(l.laws[areaClass(l.area[i])].slope, kernel.At(l.uplift, int(i), kernel.One)) * hardness >> kernel.MaskBits
		limit := talus * (kernel.One + hardness) >> (kernel.MaskBits + 1)
		slope = slope * limit / max(fixed.Hypot(slope, limit), 1)
		rise := slope * l.run(way) >> fixed.SlopeBits
		// A way that crosses the slope at an angle climbs less. Without this, slopes would
		// turn to face along the grid. A channel runs across its banks' slope by nature.
		if h := l.heights; int64(l.area[i]) < channel {
			east, south := int64(h[i+1])-int64(h[i-1]), int64(h[i+c])-int64(h[i-c])
			drop := 2 * (int64(h[i]) - int64(h[i+l.steps[way]])) * int64(l.Spacing) / l.run(way)
			if gradient := fixed.Hypot(east>>1, south>>1) << 1; drop < gradient {
				rise = rise * max(drop, gradient/3) / max(gradient, 1)
			}
		}
		l.target[i] = kernel.Height(max(rise, 1))
	}
}

// grade walks up from the outlets, turning rises into heights.
func (l *level) grade() {
	for _, i := range slices.Backward(l.order) {
		way := l.way[i]
		floor := l.laws[areaClass(l.area[i])].floor
		if way == none {
			l.target[i], l.floor[i] = l.ground[i], int32(floor)
			continue
		}
		next, run, rise := i+l.steps[way], l.run(way), int64(l.target[i])
		if left := int64(l.floor[next]); left > floor {
			rise = min(rise, kernel.Mix(rise, run*floorSlope>>fixed.SlopeBits, uint16(min(left-floor, run)<<kernel.MaskBits/run)))
			floor = max(floor, left-run)
		}
		l.floor[i] = int32(floor)
		below, ground := int64(l.target[next]), int64(l.ground[i])
		if l.uplift != nil {
			l.target[i] = kernel.Height(below + rise + max(ground-int64(l.ground[next]), 0))
			continue
		}
		filled := below + min(rise, run*sedimentSlope>>fixed.SlopeBits+1)
		l.target[i] = kernel.Height(min(below+rise, kernel.Mix(ground, max(ground, filled), l.Sediment)))
	}
}

// collapse lowers whatever stands too steeply over a neighbour. Two samples that drain
// far apart can be graded to very different heights, which would leave a wall between them.
func (l *level) collapse() {
	steepest := fixed.Tan(l.Talus) * 3 / 2
	straight, slanted := l.run(0)*steepest>>fixed.SlopeBits, l.run(1)*steepest>>fixed.SlopeBits
	t, c := l.target, l.Cols
	lower := func(i, back int) {
		limit := min(int64(min(t[i-back], t[i-back*c]))+straight, int64(min(t[i-back*c-1], t[i-back*c+1]))+slanted)
		if limit < int64(t[i]) && !l.outlet[i] && t[i] != wall {
			t[i] = int32(limit)
		}
	}
	for i := c + 1; i < len(t)-c-1; i++ {
		lower(i, 1)
	}
	for i := len(t) - c - 2; i > c; i-- {
		lower(i, -1)
	}
}

// creep rounds the hillsides a little. It leaves channels alone, which it would dam.
func (l *level) creep(row int) {
	t, c := l.target, l.Cols
	crest := int64(l.Spacing) / 10 // a ridge sharper than this would show the grid as a saw's teeth
	for i := row*c + 1; i < (row+1)*c-1; i++ {
		h := int64(t[i])
		straight := int64(t[i-1]) + int64(t[i+1]) + int64(t[i-c]) + int64(t[i+c])
		corners := int64(t[i-c-1]) + int64(t[i-c+1]) + int64(t[i+c-1]) + int64(t[i+c+1])
		bulge := h - (4*straight+corners)/20
		change := -kernel.Scale(bulge, l.Creep)
		switch {
		case l.outlet[i]:
			change = 0
		case change > 0:
			change = change * 8 / int64(l.area[i]+7)
		case bulge > crest:
			change = min(change, crest-bulge)
		}
		l.heights[i] = int32(h + change)
	}
}
