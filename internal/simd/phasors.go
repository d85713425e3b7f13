package simd

import "slices"

//go:generate go -C ../../tools run ./simdgen/phasors -out ../internal/simd/phasors_amd64.s -stubs ../internal/simd/phasors_amd64.go -pkg simd

// The precisions of Phasors.
const (
	TurnBits     = 10 // of a turn, in the table of phasors
	PhasorBits   = 12 // of a cosine or a sine there
	ProfileBits  = 8  // of a cosine or a sine, in the table of profiles
	WeightBits   = 8  // fraction bits of a weight, which is 0 to 1
	profileScale = 15 // fraction bits of a profile
)

// PhasorTables turn phases into a height.
type PhasorTables struct {
	// Phasors holds the cosine in the high half and the sine in the low, each offset to be positive.
	Phasors [1 << TurnBits]uint32
	// Profiles holds a share of the depth, by the cosine and then the sine of a sum.
	Profiles [1 << (2 * ProfileBits)]int16
	_        int16 // the vector code reads profiles in pairs
}

// Wave is what one point of a lattice emits. A turn is 2³².
type Wave struct {
	Phase       uint32
	East, South uint32 // turn for each sample
	Amplitude   int32  // within ±2²²
}

// phasorCell is the four waves at a cell's corners. Each side's pair of phases is one number,
// with the northern wave in its high half.
type phasorCell struct {
	// The four phases at a row's first sample, and then each side's depth with WeightBits fraction bits:
	// in the cell's first row, and what each row adds to a phase and each unit of weight to a depth.
	starts, steps [6]uint32
	turns         [2]uint64 // added to a side's phases for each sample
}

// phasorRun is about how many samples the vector code takes at once, which keeps its lists in the nearest cache.
const phasorRun = 512

// Phasors adds phasor noise to rows. In each square cell of a lattice it blends the corners' four waves
// as vectors, and scales the sum's profile by the blended depth, rounding down. It serves one goroutine.
type Phasors struct {
	tables     *PhasorTables
	side       int
	weights    []uint32 // toward the east or the south, for cell after cell
	cols, lead int
	cells      []phasorCell
	runs       [][2]int // the first and the end of the columns that may change, in eights
	turns      [2][][2]uint32
	depths     [2][]int32
	sums       []uint32
}

// NewPhasors takes a weight for each sample of a cell's side. Rows have cols samples, and start lead samples into the first cell.
func NewPhasors(t *PhasorTables, weights []uint32, cols, lead int) *Phasors {
	p := &Phasors{tables: t, side: len(weights), cols: cols, lead: lead}
	n := phasorRun + 2*p.side + 8
	p.weights, p.sums = slices.Repeat(weights, n/p.side+1), make([]uint32, phasorRun)
	for k := range 2 {
		p.turns[k], p.depths[k] = make([][2]uint32, n), make([]int32, n)
	}
	p.cells = make([]phasorCell, (lead+cols+p.side-1)/p.side)
	return p
}

// Between sets the waves along the northern and the southern side of a row of cells. Past their end the last one repeats.
func (p *Phasors) Between(north, south []Wave) {
	p.runs = p.runs[:0]
	for i := range p.cells {
		c, amplitudes := &p.cells[i], int32(0)
		for k := range 2 {
			n, s, back := &north[min(i+k, len(north)-1)], &south[min(i+k, len(south)-1)], uint32(k*p.side)
			c.starts[2*k], c.steps[2*k] = s.Phase-s.East*back-s.South*uint32(p.side), s.South
			c.starts[2*k+1], c.steps[2*k+1] = n.Phase-n.East*back, n.South
			c.starts[4+k], c.steps[4+k] = uint32(n.Amplitude<<WeightBits), uint32(s.Amplitude-n.Amplitude)
			c.turns[k] = uint64(n.East)<<32 | uint64(s.East)
			amplitudes |= n.Amplitude | s.Amplitude
		}
		if amplitudes == 0 {
			continue
		}
		first, end := max(i*p.side-p.lead, 0)&^7, min(((i+1)*p.side-p.lead+7)&^7, p.cols)
		if last := len(p.runs) - 1; last >= 0 && p.runs[last][1] >= first {
			p.runs[last][1] = end
		} else {
			p.runs = append(p.runs, [2]int{first, end})
		}
	}
}

// Add writes src plus the noise of row v of those cells. Both rows are within ±limit, which is at most 2³⁰. dst may be src.
func (p *Phasors) Add(dst, src []int32, v int, limit int32) {
	dst, src = dst[:p.cols], src[:p.cols]
	lower, done := p.weights[v], 0
	times := [8]uint32{uint32(v), uint32(v), uint32(v), uint32(v), lower, lower}
	for _, run := range p.runs {
		copy(dst[done:run[0]], src[done:]) // which costs nothing in place
		for done = run[0]; enabled && run[1]-done >= 8; {
			n := min((run[1]-done)&^7, phasorRun)
			cell, skip := (p.lead+done)/p.side, (p.lead+done)%p.side
			spreadWavesAVX2(p.turns[0], p.turns[1], p.depths[0], p.depths[1], &p.cells[cell].starts, (skip+n+p.side-1)/p.side, p.side, &times)
			blendWavesAVX2(p.sums[:n], p.turns[0][skip:], p.turns[1][skip:], p.weights[skip:], lower, &p.tables.Phasors, src[done:])
			addProfilesAVX2(dst[done:done+n], src[done:], p.sums, p.weights[skip:], p.depths[0][skip:], p.depths[1][skip:], &p.tables.Profiles, limit)
			done += n
		}
		for cell, skip := (p.lead+done)/p.side, (p.lead+done)%p.side; done < run[1]; cell, skip = cell+1, 0 {
			n := min(p.side-skip, run[1]-done)
			p.cells[cell].add(dst[done:], src[done:], p.weights[skip:][:n], skip, &times, p.tables, limit)
			done += n
		}
	}
	copy(dst[done:], src[done:])
}

// add is the reference, for the samples of one row of a cell from skip on.
func (c *phasorCell) add(dst, src []int32, weights []uint32, skip int, times *[8]uint32, t *PhasorTables, limit int32) {
	const shift = 2*WeightBits + PhasorBits - ProfileBits
	row, lower := func(k int) uint32 { return c.starts[k] + c.steps[k]*times[k] }, uint64(times[4])
	mix := func(a, b, weight uint64) uint64 { return a<<WeightBits + (b-a)*weight }
	// With the cosine and the sine far apart, one multiplication weighs both.
	apart := func(v uint32) uint64 { return (uint64(v)<<16 | uint64(v)) & 0xFFFF0000FFFF }
	phasor := func(phases uint64) uint64 {
		return mix(apart(t.Phasors[phases>>(64-TurnBits)]), apart(t.Phasors[uint32(phases)>>(32-TurnBits)]), lower)
	}
	west := uint64(row(1))<<32 + uint64(row(0)) + c.turns[0]*uint64(skip)
	east := uint64(row(3))<<32 + uint64(row(2)) + c.turns[1]*uint64(skip)
	depth, tilt := int64(int32(row(4)))<<WeightBits, int64(int32(row(5)))-int64(int32(row(4)))
	dst, src = dst[:len(weights)], src[:len(weights)]
	for i, w := range weights {
		sum := mix(phasor(west), phasor(east), uint64(w))
		profile := int64(t.Profiles[uint16(sum>>(32+shift)<<ProfileBits)|uint16(uint8(sum>>shift))])
		dst[i] = min(max(src[i]+int32(profile*(depth+tilt*int64(w))>>(profileScale+2*WeightBits)), -limit), limit)
		west, east = west+c.turns[0], east+c.turns[1]
	}
}
