package erosion

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// The solver counts in micrometres and microseconds.
const (
	micro     = 1000 // micrometres in a millimetre
	second    = 1_000_000
	gravity   = 9_810_000
	bedDrag   = 50_000 // the drag is 1 a second, plus this speed over the water's depth
	steepest  = 64     // a steeper surface pulls no harder, which bounds speeds at 628 m/s
	maxColumn = 500 * fixed.Metre
	partBits  = 24 // fraction bits of the part of a sample's content that a substep moves
)

// pipes is after Mei, Decaudin and Hu, "Fast hydraulic erosion simulation and visualization
// on GPU" (2007), with two changes that make it exact. Sediment moves with the same parts as
// the water, so what one sample gives another gets. And where the paper scales down outflows
// that would overdraw a sample, the substep is shortened until none does.
//
// Every array has a ring of samples beyond the window, which stay dry.
type pipes struct {
	*hydraulicStage
	stride      int
	now, next   columns
	east, south []int32 // speeds toward those neighbours
	passed      []int64 // the water that has left each sample
	tallies     []tally // one for each row
	elapsed     int64
	last        int64 // the length of the last substep
	substeps    int64
	inverse     int64 // 2⁵⁰ over the spacing
}

type columns struct {
	bed             []int64
	water, sediment []int32
}

type tally struct {
	rain, dried, waterOut, sedimentOut int64
	fastest, deepest                   int64
	fault                              error
}

func (p *pipes) index(col, row int) int { return (row+1)*p.stride + col + 1 }

func newPipes(s *hydraulicStage) *pipes {
	g := s.Ground.Grid
	n := g.Grow(1).Len()
	p := &pipes{
		hydraulicStage: s, stride: g.Cols + 2, inverse: 1 << 50 / (int64(g.Spacing) * micro),
		east: make([]int32, n), south: make([]int32, n), passed: make([]int64, n), tallies: make([]tally, g.Rows),
	}
	bed := make([]int64, n)
	beyond := func(edge, outward int) { bed[edge+outward] = bed[edge] - max(bed[edge-outward]-bed[edge], 0) }
	for row := range g.Rows {
		for col, h := range s.Ground.Row(row) {
			bed[p.index(col, row)] = int64(h) * micro
		}
		beyond(p.index(0, row), -1)
		beyond(p.index(g.Cols-1, row), 1)
	}
	for col := range g.Cols {
		beyond(p.index(col, 0), -p.stride)
		beyond(p.index(col, g.Rows-1), p.stride)
	}
	p.now = columns{bed, make([]int32, n), make([]int32, n)}
	p.next = columns{slices.Clone(bed), make([]int32, n), make([]int32, n)}
	return p
}

// step advances by one timestep. Speeds and depths leapfrog, so each substep's length is
// chosen knowing the speeds that it will use.
func (p *pipes) step(ctx context.Context, env *stage.Env) error {
	rows := p.Ground.Rows
	for left, taken := int64(p.Timestep), int64(0); left > 0; taken++ {
		if err := kernel.Rows(ctx, env, rows+1, func(row int) { p.accelerate(row - 1) }); err != nil {
			return err
		}
		if err := kernel.Rows(ctx, env, rows, p.measure); err != nil {
			return err
		}
		var fastest, deepest int64
		for _, t := range p.tallies {
			fastest, deepest = max(fastest, t.fastest), max(deepest, t.deepest)
		}
		// A sample may not be overdrawn, and a wave may cross only half of one.
		speed := max(fastest+fastest/8, 2*fixed.Sqrt(gravity*deepest), 1)
		longest := min(int64(p.Ground.Spacing), 1<<30) * micro * second / speed
		needed := fixed.CeilDiv(left, max(longest, 1))
		if longest == 0 || taken+needed > int64(p.MaxSubsteps) {
			return fmt.Errorf("water and waves at %v a second need %d substeps to stay stable, and max_substeps is %d; raise it, or use a shorter timestep, less rain or a coarser resolution",
				fixed.Length(speed/micro), taken+needed, p.MaxSubsteps)
		}
		p.last = left / needed
		if err := kernel.Rows(ctx, env, rows, p.carry); err != nil {
			return err
		}
		for _, t := range p.tallies {
			if t.fault != nil {
				return t.fault
			}
		}
		p.now, p.next = p.next, p.now
		left, p.elapsed, p.substeps = left-p.last, p.elapsed+p.last, p.substeps+1
	}
	return nil
}

// slope turns a drop into rise over run, with 20 fraction bits.
func (p *pipes) slope(drop int64) int64 {
	most := steepest * micro * int64(p.Ground.Spacing)
	return min(max(drop, -most), most) * p.inverse / (1 << 30)
}

// accelerate updates the pipes east and south of one row, from -1 on. Drag is implicit, so it cannot overshoot.
func (p *pipes) accelerate(row int) {
	bed, water := p.now.bed, p.now.water
	pull, drag, film := gravity*p.last/second, p.last<<16/second, bedDrag*p.last/second
	pipe := func(speeds []int32, from, to, step int) {
		for i := from; i < to; i++ {
			a, b := bed[i]+int64(water[i]), bed[i+step]+int64(water[i+step])
			depth := max(a, b) - max(bed[i], bed[i+step])
			speed := int64(speeds[i]) + p.slope(a-b)*pull/(1<<20)
			speeds[i] = int32(speed * depth / (depth + depth*drag>>16 + film + 1))
		}
	}
	open, first, cols := p.Border == "open", p.index(0, row), p.Ground.Cols
	if row >= 0 && open {
		pipe(p.east, first-1, first+cols, 1)
	} else if row >= 0 {
		pipe(p.east, first, first+cols-1, 1)
	}
	if open || row >= 0 && row < p.Ground.Rows-1 {
		pipe(p.south, first, first+cols, p.stride)
	}
}

// outward returns a sample's speeds toward the west, east, north and south.
func (p *pipes) outward(i int) (w, e, n, s int64) {
	return -int64(p.east[i-1]), int64(p.east[i]), -int64(p.south[i-p.stride]), int64(p.south[i])
}

func (p *pipes) measure(row int) {
	var fastest, deepest int64
	for i := p.index(0, row); i < p.index(p.Ground.Cols, row); i++ {
		w, e, n, s := p.outward(i)
		fastest, deepest = max(fastest, max(w, 0)+max(e, 0)+max(n, 0)+max(s, 0)), max(deepest, int64(p.now.water[i]))
	}
	p.tallies[row].fastest, p.tallies[row].deepest = fastest, deepest
}

// carry moves one row's water and sediment, trades with the bed, and adds rain.
func (p *pipes) carry(row int) {
	g, t, now := p.Ground.Grid, p.tallies[row], p.now
	high, low := bits.Mul64(uint64(p.last), 1<<(partBits+30)/(micro*second))
	quotient, _ := bits.Div64(high, low, uint64(g.Spacing))
	perSpeed := int64(quotient)
	part := func(rate fixed.Ratio) int64 { return rate.Of(p.last) << partBits / second }
	erosion, deposition, drying := p.Strength.Of(part(p.Erosion)), part(p.Deposition), part(p.Evaporation)
	capacity := p.Capacity.Of(1 << 16)
	// Taking the difference of two totals keeps short substeps from rounding the rain away.
	rain := p.Rain.Of((p.elapsed+p.last)/micro) - p.Rain.Of(p.elapsed/micro)
	steps, inner := [4]int{-1, 1, -p.stride, p.stride}, [4]int{-1, 1, -g.Cols, g.Cols}
	for col := range g.Cols {
		i, k := p.index(col, row), row*g.Cols+col
		beyond := [4]bool{col == 0, col == g.Cols-1, row == 0, row == g.Rows-1}
		free := int64(kernel.One - kernel.At(p.Protect.Values, k, 0))
		water, sediment := int64(now.water[i]), int64(now.sediment[i])
		var descent, drop, passed int64
		w, e, n, s := p.outward(i)
		for d, speed := range [4]int64{w, e, n, s} {
			j := i + steps[d]
			if speed <= 0 {
				if !beyond[d] {
					moved := -speed * perSpeed >> 30
					water += int64(now.water[j]) * moved >> partBits
					sediment += int64(now.sediment[j]) * moved >> partBits * free >> kernel.MaskBits
				}
				continue
			}
			moved := speed * perSpeed >> 30
			flow, load := int64(now.water[i])*moved>>partBits, int64(now.sediment[i])*moved>>partBits
			if beyond[d] {
				t.waterOut, t.sedimentOut = t.waterOut+flow, t.sedimentOut+load
			} else {
				load = load * int64(kernel.One-kernel.At(p.Protect.Values, k+inner[d], 0)) >> kernel.MaskBits
			}
			fall := max(now.bed[i]-now.bed[j], 0)
			passed, sediment, descent, drop = passed+flow, sediment-load, descent+speed*p.slope(fall)>>20, max(drop, fall)
		}
		water -= passed
		p.passed[i] += passed

		var cut int64
		if spare := min(water*(descent>>4)/(second>>4), 1<<36)*capacity>>16 - sediment; spare > 0 {
			soil := kernel.Scale(int64(p.Depth), kernel.One-kernel.At(p.Hardness.Values, k, 0))
			cut = kernel.Scale(kernel.Scale(min(spare, 1<<38)*erosion>>partBits, uint16(free)), kernel.At(p.StrengthMask.Values, k, kernel.One))
			cut = min(cut, now.bed[i]-(int64(p.Ground.Values[k])-soil)*micro)
		} else {
			cut = -(-spare * deposition >> partBits)
		}
		dried, fallen := water*drying>>partBits, kernel.Scale(rain, kernel.At(p.RainMask.Values, k, kernel.One))
		water, sediment, t.dried, t.rain = water-dried+fallen, sediment+cut, t.dried+dried, t.rain+fallen
		if overshot := cut > drop+int64(g.Spacing)*micro/100; t.fault == nil && (overshot || max(water, sediment) > int64(maxColumn)*micro) {
			t.fault = unstable(g, field.Sample{Col: col, Row: row}, overshot)
		}
		p.next.bed[i], p.next.water[i], p.next.sediment[i] = now.bed[i]-cut, int32(water), int32(sediment)
	}
	p.tallies[row] = t
}

func unstable(g field.Grid, at field.Sample, overshot bool) error {
	x, z := g.Position(at)
	if overshot {
		return fmt.Errorf("the solver is unstable at (%v, %v), where one substep cut the bed below the ground downstream; use a shorter timestep, or less capacity or erosion", x, z)
	}
	return fmt.Errorf("water or sediment at (%v, %v) is deeper than the limit of %v; use less rain, fewer steps or an open border", x, z, maxColumn)
}

// settle drops the sediment where it is, and writes the heights and the balance. Each sample
// hands its fraction of a millimetre to the next that changed, so that the sum stays exact.
func (p *pipes) settle() error {
	var carried int64
	b := balance{Spacing: p.Ground.Spacing, Steps: p.substeps, MaterialIn: total(p.Ground.Values), WaterLeft: total(p.now.water)}
	for row, t := range p.tallies {
		out := p.Height.Row(row)
		for col, h := range p.Ground.Row(row) {
			i := p.index(col, row)
			if change := p.now.bed[i] + int64(p.now.sediment[i]) - int64(h)*micro; change != 0 {
				whole := fixed.FloorDiv(change+carried, micro)
				if int64(h)+whole != int64(kernel.Height(int64(h)+whole)) {
					return errors.New("the ground would pass the limit of 1,000 km on heights; bring it nearer to 0")
				}
				h, carried = h+int32(whole), change+carried-whole*micro
			}
			out[col] = h
		}
		b.MaterialOut, b.WaterIn, b.WaterOut, b.WaterEvaporated = b.MaterialOut+t.sedimentOut, b.WaterIn+t.rain, b.WaterOut+t.waterOut, b.WaterEvaporated+t.dried
	}
	// With a closed border no fraction is left over. With an open one, it goes with what left.
	b.MaterialOut, b.MaterialLeft = (b.MaterialOut+carried)/micro, total(p.Height.Values)
	p.Balance = []balance{b}
	return nil
}
