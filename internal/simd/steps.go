package simd

//go:generate go -C ../../tools run ./simdgen/steps -out ../internal/simd/steps_amd64.s -stubs ../internal/simd/steps_amd64.go -pkg simd

const (
	// Pace is the length of a step across one cell, and the toll at which it costs as much.
	Pace = 16
	// RiseBits is the number of fraction bits of a step's perRise.
	RiseBits = 24
	// Start stands for a step's own start, among the cells that it brushes.
	Start = 8

	maxClimb = 63
)

// Steps are sixteen ways out of a cell of a grid. The first eight lead to its neighbours.
type Steps struct {
	offsets, lengths [16]int32
	perRise          [16]int32
	steepest         [16]int32 // a rise at which the climb is maxClimb
	brushed          [2][16]uint8
	reach            int32 // the farthest offset
}

// Set defines step i. perRise, which is 0 to 2²⁸, turns its rise or fall into a climb. It brushes two cells, each of which is
// Start or where one of the first eight steps leads.
func (s *Steps) Set(i int, offset, length, perRise int32, brushed [2]uint8) {
	s.offsets[i], s.lengths[i], s.perRise[i], s.steepest[i] = offset, length, perRise, maxClimb<<RiseBits/max(perRise, 1)+1
	s.brushed[0][i], s.brushed[1][i], s.reach = brushed[0], brushed[1], max(s.reach, offset, -offset)
}

// Offset returns what step i adds to a cell's index.
func (s *Steps) Offset(i int) int32 { return s.offsets[i] }

// Terrain is a grid that is being searched for cheap ways. Its slices are equally long.
type Terrain struct {
	Steps
	Heights []int32  // within ±2³⁰ - 1
	Costs   []uint32 // of the cheapest way yet; 0 is none, and dearer than any
	Marks   []uint16
	Tolls   []uint8
	Shut    uint16 // no step leads to or brushes a cell with one of these marks, as the grid's rim has
}

// Price returns a bit for each step from a cell that is the cheapest way yet to where it leads, and writes those costs to offers.
// A step adds its length in paces × times × a toll: the greater of its end's and of the first cell's that it brushes, plus
// a quarter of the square of its climb.
func (t *Terrain) Price(offers *[16]uint32, at int32, sofar, times uint32) (better uint32) {
	marks := t.Marks
	heights, costs, tolls := t.Heights[:len(marks)], t.Costs[:len(marks)], t.Tolls[:len(marks)]
	if enabled && at >= t.reach && int(at+t.reach) < len(marks) {
		return priceAVX2(offers, &t.offsets, &heights[at], &costs[at], &marks[at], &tolls[at], t.Shut, sofar, times)
	}
	near := [16]int32{Start: at}
	var shut uint32
	for i := range Start + 1 {
		if i < Start {
			near[i] = at + t.offsets[i]
		}
		shut |= -uint32(marks[near[i]]&t.Shut) >> 31 << i
	}
	for i := range t.offsets {
		first, second, to := t.brushed[0][i]&15, t.brushed[1][i]&15, at+t.offsets[i]
		// No cost is below sofar, which rules out most steps quickly.
		if (shut>>first|shut>>second)&1 != 0 || sofar > costs[to]-1 || marks[to]&t.Shut != 0 {
			continue
		}
		rise := int64(heights[to]) - int64(heights[at])
		climb := int32(min(max(rise, -rise)*int64(t.perRise[i])>>RiseBits, maxClimb))
		toll := max(int32(tolls[to]), int32(tolls[near[first]])) + climb*climb>>2
		if offers[i] = sofar + uint32(t.lengths[i]*toll)*times/Pace; offers[i] <= costs[to]-1 {
			better |= 1 << i
		}
	}
	return better
}
