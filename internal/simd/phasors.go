package simd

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

// WavePair is the two waves on the western or the eastern side of a cell, as one row of it
// sees them. The northern one is in the high half of Phases and Turns, where a turn is 2³².
type WavePair struct {
	Phases uint64 // at the row's first sample
	Turns  uint64 // added for each sample
	Depth  int32  // with WeightBits fraction bits
}

// PhasorSlack is how many values past its end Phasors may overwrite in dst, and read in weights.
const PhasorSlack = 7

// Phasors writes one row of one cell of phasor noise. It blends four waves as vectors, by lower
// toward the south and by weights toward the east, and scales the sum's profile by the blended
// depth, rounding down. Both slices have PhasorSlack spare capacity.
func Phasors(dst []int32, weights []uint32, lower uint32, west, east *WavePair, t *PhasorTables) {
	dst = dst[:len(weights)]
	_, _ = dst[:len(dst)+PhasorSlack], weights[:len(dst)+PhasorSlack]
	if enabled && len(dst) > 0 {
		phasorsAVX2(dst, weights, lower, &west.Phases, &east.Phases, &t.Phasors)
		return
	}
	const shift = 2*WeightBits + PhasorBits - ProfileBits
	mix := func(a, b, weight uint64) uint64 { return a<<WeightBits + (b-a)*weight }
	// With the cosine and the sine far apart, one multiplication weighs both.
	apart := func(v uint32) uint64 { return (uint64(v)<<16 | uint64(v)) & 0xFFFF0000FFFF }
	phasor := func(phases uint64) uint64 {
		return mix(apart(t.Phasors[phases>>(64-TurnBits)]), apart(t.Phasors[uint32(phases)>>(32-TurnBits)]), uint64(lower))
	}
	a, b, depth, tilt := west.Phases, east.Phases, int64(west.Depth)<<WeightBits, int64(east.Depth)-int64(west.Depth)
	for i, w := range weights {
		sum := mix(phasor(a), phasor(b), uint64(w))
		profile := int64(t.Profiles[uint16(sum>>(32+shift)<<ProfileBits)|uint16(uint8(sum>>shift))])
		dst[i] = int32(profile * (depth + tilt*int64(w)) >> (profileScale + 2*WeightBits))
		a, b = a+west.Turns, b+east.Turns
	}
}
