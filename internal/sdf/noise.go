package sdf

import "github.com/pcgd/pcgd/fixed"

// Noise is a sum of octaves of gradient noise, after Perlin, "Improving noise" (2002). It works in
// 16 bits, so a vector holds 16 samples. Sample addresses wrap at 32 bits, and it wraps with them.
type Noise []octave

type octave struct {
	phases    [3]Plane // along each axis of its lattice, with 16 fraction bits, by sample
	amplitude int32
	ridged    int32 // all ones for ridges
}

// NoiseSpec describes a Noise. Its amplitude is below 2¹⁵ mm.
type NoiseSpec struct {
	Seed                           uint64
	Channel                        uint8 // noises that differ in this alone are unrelated
	Amplitude, Wavelength, Spacing fixed.Length
	Octaves                        int
	Gain, Squash                   fixed.Ratio
	Ridged                         bool
}

// turns are rotations that leave no axis of a lattice near one of the world's. Octaves take them in turn.
var turns = [...]struct {
	rows [3][3]int64
	over int64
}{
	{[3][3]int64{{2, 6, 9}, {6, 7, -6}, {9, -6, 2}}, 11},
	{[3][3]int64{{2, -1, 2}, {2, 2, -1}, {-1, 2, 2}}, 3},
	{[3][3]int64{{2, 10, 11}, {5, 10, -10}, {14, -5, 2}}, 15},
}

// NewNoise shares the amplitude among the octaves, so that their sum never exceeds it.
func NewNoise(s NoiseSpec) (n Noise) {
	if s.Amplitude == 0 {
		return nil
	}
	weights, total := make([]int64, s.Octaves), int64(0)
	for i, w := 0, int64(fixed.One); i < s.Octaves; i, w = i+1, s.Gain.Of(w) {
		weights[i], total = w, total+w
	}
	for i, w := range weights {
		o := octave{amplitude: int32(int64(s.Amplitude) * w / total)}
		if s.Ridged {
			o.ridged = -1
		}
		turn, offsets := turns[i%len(turns)], fixed.Stream{Seed: s.Seed}.At(0, 0, uint32(i), s.Channel)
		rate := func(part int64, stretch fixed.Ratio) int32 {
			return int32(fixed.RoundDiv(part*int64(s.Spacing)*int64(fixed.One)<<(16+i), turn.over*int64(s.Wavelength)*int64(stretch)))
		}
		for axis, row := range turn.rows {
			o.phases[axis] = Plane{int32(offsets[axis]), rate(row[0], fixed.One), rate(row[1], s.Squash), rate(row[2], fixed.One)}
		}
		if o.amplitude > 0 {
			n = append(n, o)
		}
	}
	return n
}

// At returns the noise at a sample.
func (n Noise) At(x, y, z int32) (sum int32) {
	for i := range n {
		var phase [3]int32
		for axis, p := range &n[i].phases {
			phase[axis] = p.Base + p.X*x + p.Y*y + p.Z*z
		}
		sum += n[i].at(phase)
	}
	return sum
}

// Add adds the noise at every step-th sample from (x, y, z).
func (n Noise) Add(l *Lanes, x, y, z, step int32) {
	for _, o := range n {
		for axis, p := range &o.phases {
			o.phases[axis] = Plane{p.Base + p.X*x + p.Y*y + p.Z*z, p.X * step, p.Y * step, p.Z * step}
		}
		if vector {
			octaveAVX2(l.raw(), &o.phases[0].Base)
			continue
		}
		for i := range l {
			l[i] += o.at([3]int32{o.phases[0].at(i), o.phases[1].at(i), o.phases[2].at(i)})
		}
	}
}

// scale multiplies by a number with 15 fraction bits, rounding halves upward.
func scale(a, b int32) int32 { return (a*b + 1<<14) >> 15 }

// fade is 6t⁵ - 15t⁴ + 10t³, in a form whose every term fits 16 bits.
func fade(fraction int32) int32 {
	t := fraction >> 1
	q := scale(t, 1<<15-1-t)
	return min(t+scale(fraction-1<<15, q+3*scale(q, q)), 1<<15-1)
}

// slope is the rise of a corner's gradient over an offset.
func slope(key uint16, x, y, z int32) int32 {
	product := uint32(key) * 0xD35B
	h := uint16(product ^ product>>16)
	return scale(int32(int16(h)), x) + scale(int32(int16(h<<5)), y) + scale(int32(int16(h<<10)), z)
}

func (o *octave) at(phase [3]int32) int32 {
	const px, py, pz, cell, peak = 0x9E37, 0x6A6D, 0xB5C5, 1 << 12, 1<<11 - 1
	i, j, k := uint16(phase[0]>>16)*px, uint16(phase[1]>>16)*py, uint16(phase[2]>>16)*pz
	x, y, z := phase[0]&0xFFFF, phase[1]&0xFFFF, phase[2]&0xFFFF
	u, v, w := fade(x), fade(y), fade(z)
	x, y, z = x>>4, y>>4, z>>4
	mix := func(a, b, t int32) int32 { return a + scale(b-a, t) }
	edge := func(key uint16, y, z int32) int32 {
		return mix(slope(i^key, x, y, z), slope((i+px)^key, x-cell, y, z), u)
	}
	near := mix(edge(j^k, y, z), edge((j+py)^k, y-cell, z), v)
	far := mix(edge(j^(k+pz), y, z-cell), edge((j+py)^(k+pz), y-cell, z-cell), v)
	n := clamp(mix(near, far, w), -peak, peak)
	if o.ridged != 0 {
		n = peak - 2*abs(n)
	}
	return scale(n<<4, o.amplitude)
}
