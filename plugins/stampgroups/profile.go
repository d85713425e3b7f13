package stampgroups

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

// A profile's coordinates and heights have a mask's fraction bits: its footprint is the unit disc.
const (
	one  = kernel.One
	bits = kernel.MaskBits
)

// shape is what a recipe says of a profile, apart from its place and size.
type shape struct {
	kind                                string
	aspect, roughness, rim, bowl, level fixed.Ratio
	file                                stage.Asset
	format                              string
}

// profile is a shape, ready to draw.
type profile struct {
	kind                        string
	rise                        func(p *profile, u, v, grain int64) int64
	aspect                      fixed.Ratio
	roughness, rim, bowl, level int64
	warp                        int64               // how far its outline is bent, with roughness
	inside, outside             kernel.Ramp         // a crater's two slopes
	heights                     field.Raster[int32] // a file's, from 0 to one << fileBits
}

const fileBits = 8

func newProfile(ctx context.Context, env *stage.Env, s shape) (*profile, error) {
	p := &profile{kind: s.kind, aspect: fixed.One, roughness: s.roughness.Of(one), rim: s.rim.Of(one), bowl: s.bowl.Of(one), level: s.level.Of(one)}
	if (s.kind == "file") != (s.file != nil) {
		return nil, errors.New(`path and the kind "file" go together; give both or neither`)
	}
	switch s.kind {
	case "mound":
		p.rise = (*profile).mound
	case "ridge":
		p.rise, p.aspect = (*profile).ridge, fixed.One*2/5
	case "outcrop":
		p.rise, p.aspect = (*profile).outcrop, fixed.One*3/4
	case "crater":
		p.rise, p.inside, p.outside = (*profile).crater, kernel.NewRamp(p.rim/4, 2*p.rim-p.rim/4), kernel.NewRamp(one, 2*p.rim-one)
	case "dune":
		p.rise = (*profile).dune
	case "file":
		// Only the shape counts, so any range will do for a format that needs one.
		options := dem.Options{Format: s.format}
		if s.format == "png" || s.format == "r16" {
			options.Range[1] = 65535
		}
		heights, err := dem.Decode(ctx, env, s.file, options)
		if err != nil {
			return nil, err
		}
		low, high := int64(slices.Min(heights.Values)), int64(slices.Max(heights.Values))
		for i, h := range heights.Values {
			heights.Values[i] = int32((int64(h) - low) << (bits + fileBits) / max(high-low, 1))
		}
		p.rise, p.heights, p.roughness = (*profile).file, heights, 0
		p.aspect = fixed.One * fixed.Ratio(heights.Rows-1) / fixed.Ratio(heights.Cols-1)
	}
	// Blasts and wind leave more regular outlines than weathering does.
	if p.warp = p.roughness; s.kind == "crater" || s.kind == "dune" {
		p.warp = p.roughness * 2 / 5
	}
	if s.aspect != 0 {
		p.aspect = s.aspect
	}
	return p, nil
}

func square(x int64) int64 { return x * x >> bits }

// bell is 1 at the centre, and meets 0 level at the rim.
func bell(u, v int64) int64 { return square(max(one-(u*u+v*v)>>bits, 0)) }

// softMin is the lesser of a and b, with the crease rounded where they are within width.
func softMin(a, b, width int64) int64 {
	overlap := max(width-max(a-b, b-a), 0)
	return min(a, b) - overlap*overlap/(4*width)
}

func (*profile) mound(u, v, grain int64) int64 { return bell(u, v) * (one + grain/10) >> bits }

func (*profile) ridge(u, v, grain int64) int64 {
	across := softMin(one-v, one+v, one/8)
	return bell(u, v/2) * square(max(across, 0)) >> bits * (one + one/16 + grain/4) >> bits
}

var ledges = [3]kernel.Ramp{kernel.NewRamp[int64](one*70/100, one*58/100), kernel.NewRamp[int64](one*50/100, one*41/100), kernel.NewRamp[int64](one*31/100, one*23/100)}

// outcrop is three broken ledges on a skirt of debris. They crowd together at one end, like dipping beds.
func (*profile) outcrop(u, v, grain int64) int64 {
	skirt := bell(u, v)
	h := skirt * (one + grain) >> bits / 4
	for i, ledge := range ledges {
		h += int64(ledge.Smooth(fixed.Hypot(u-int64(i)*one/8, v)+grain*int64(3-i%2*5)/10)) / 4
	}
	return h * (one + u/4) >> bits
}

// crater is a level floor and a wall within the rim, and a concave flank beyond it.
func (p *profile) crater(u, v, grain int64) int64 {
	r := fixed.Hypot(u, v)
	r += r * grain >> bits / 24
	wall := one - p.bowl + p.bowl*square(2*int64(p.inside.Linear(r)))>>bits
	t := 2 * int64(p.outside.Linear(r))
	flank := square(t) * (5*one - min(t, one)) >> bits / 4
	h := softMin(wall, flank, one/6)
	return h + max(h, 0)*grain>>bits/12
}

// dune is a barchan, in a wind that blows along u: a heap, less the slip face between its horns.
func (*profile) dune(u, v, grain int64) int64 {
	heap := bell(u, v) * (one + grain/16) >> bits
	face := max(fixed.Hypot(u-one*3/4, v)-one*2/5, 0)
	return max(softMin(heap, min(face*3, face*face>>(bits-5)), max(heap/8, 1)), 0)
}

var fileRim = kernel.NewRamp[int64](one, one*6/10)

func (p *profile) file(u, v, _ int64) int64 {
	x, z := min(max(u+one, 0), 2*one-1)*int64(p.heights.Cols-1)/2, min(max(v+one, 0), 2*one-1)*int64(p.heights.Rows-1)/2
	h := blend(p.heights.Values[int(z>>bits)*p.heights.Cols+int(x>>bits):], p.heights.Cols, x&(one-1), z&(one-1))
	return kernel.Scale(h, fileRim.Smooth(fixed.Hypot(u, v))) >> fileBits
}

// blend interpolates in the cell whose north-west corner is values[0].
func blend(values []int32, stride int, x, z int64) int64 {
	north, south := int64(values[0])*(one-x)+int64(values[1])*x, int64(values[stride])*(one-x)+int64(values[stride+1])*x
	return (north*(one-z) + south*z) >> (2 * bits)
}

// Stamps take their irregularity from patches of two fixed sheets of noise, which costs far
// less than noise of their own and owes nothing to the seed.
const (
	sheetSide = 512
	patchBits = 7 // a patch's radius, in samples
	patchRoom = sheetSide - 2<<patchBits - 1
)

type sheets struct{ broad, fine []int32 }

var loadSheets = sync.OnceValues(func() (sheets, error) {
	g := field.Grid{Cols: sheetSide, Rows: sheetSide, Spacing: fixed.Metre}
	broad, fine, env := kernel.New[int32](g), kernel.New[int32](g), &stage.Env{Domain: g, Window: stage.Window{Grid: g}, Workers: 1}
	err := errors.Join(
		noise.Sum(context.Background(), env, broad, nil, noise.Octaves(one, 110*fixed.Metre, 3, fixed.One*35/100, 2*fixed.One)),
		noise.Sum(context.Background(), env, fine, nil, noise.Channel(1, noise.Octaves(3*one, 44*fixed.Metre, 4, fixed.One*45/100, 2*fixed.One))),
	)
	return sheets{broad.Values, fine.Values}, err
})

// placed is a profile at a place.
type placed struct {
	*profile
	frame
	length, width fixed.Length // half of each
	height        fixed.Length
	base          int64 // the ground at its centre
	patches       [3]int
}

// place takes three words that choose the stamp's irregularities. The longer axis has the radius.
func (p *profile) place(at kernel.Point, yaw fixed.Angle, radius, height fixed.Length, ground field.Raster[int32], words [4]uint32) placed {
	s := placed{profile: p, length: radius, width: radius, height: height, base: kernel.Bilinear(ground, at[0], at[1])}
	if p.aspect <= fixed.One {
		s.width = max(fixed.Length(p.aspect.Of(int64(radius))), 1)
	} else {
		s.length = max(radius*fixed.Length(fixed.One)/fixed.Length(p.aspect), 1)
	}
	s.frame = newFrame(ground.Grid, at, yaw, radius)
	for i := range s.patches {
		s.patches[i] = int(words[i]>>16%patchRoom*sheetSide + words[i]&0xFFFF%patchRoom)
	}
	return s
}

var (
	// outerFade ends a distorted profile within its footprint. It takes the squared radius.
	outerFade = kernel.NewRamp[int64](one, one*3/5)
	footprint = kernel.NewRamp[int64](one, one/2)
)

// draw adds the stamp to one row of heights, and of an optional footprint mask.
func (s *placed) draw(noise sheets, row int, heights []int32, mask []uint16) {
	from, to := s.span(row)
	toU, toV := 1<<(bits+32)/int64(s.length), 1<<(bits+32)/int64(s.width)
	swell := one + s.warp/6
	for col := from; col < to; col++ {
		along, across := s.local(col, row)
		if max(along, -along) >= int64(s.length)<<localBits || max(across, -across) >= int64(s.width)<<localBits {
			continue
		}
		u, v := along*toU>>(32+localBits), across*toV>>(32+localBits)
		out := (u*u + v*v) >> bits
		if out >= one {
			continue
		}
		var grain int64
		fade := uint16(one)
		if s.roughness != 0 {
			x, z := (u+one)<<patchBits, (v+one)<<patchBits
			cell := int(z>>bits)*sheetSide + int(x>>bits)
			x, z = x&(one-1), z&(one-1)
			u = (u*swell + blend(noise.broad[s.patches[0]+cell:], sheetSide, x, z)*s.warp) >> bits
			v = (v*swell + blend(noise.broad[s.patches[1]+cell:], sheetSide, x, z)*s.warp) >> bits
			grain, fade = blend(noise.fine[s.patches[2]+cell:], sheetSide, x, z)*s.roughness>>bits, outerFade.Smooth(out)
		}
		h := int64(heights[col])
		if s.level != 0 {
			h = kernel.Mix(h, s.base, uint16(int64(kernel.Smooth(uint16(one-out)))*s.level>>bits))
		}
		heights[col] = kernel.Height(h + kernel.Scale(s.rise(s.profile, u, v, grain)*int64(s.height), fade)>>bits)
		if mask != nil {
			mask[col] = max(mask[col], uint16(kernel.Scale(int64(footprint.Smooth((u*u+v*v)>>bits)), fade)))
		}
	}
}
