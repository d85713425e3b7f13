package studio

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"net/http"
	"regexp"
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
)

const (
	// coarsestLevel has cells of 1 m, and each finer one halves them.
	coarsestLevel = 2
	// plainRock is the colour of rock that has no material.
	plainRock = 0x8a8174
	// skirtMetres is how far below its square a skirt reaches.
	skirtMetres = 16
)

var levelsSyntax = regexp.MustCompile(`^[-0-2]{4}[0-2][-0-2]{4}$`)

// column is the mesh of one square, in the world's metres.
type column struct {
	positions [][3]float64
	normals   [][3]float32
	materials []int64
	indices   []uint32
}

func getColumn(w http.ResponseWriter, r *http.Request, v *view) error {
	now, err := v.moment(r)
	if err != nil {
		return err
	}
	x, err := whole(r, "x", 0, math.MinInt32, math.MaxInt32)
	if err != nil {
		return err
	}
	z, err := whole(r, "z", 0, math.MinInt32, math.MaxInt32)
	if err != nil {
		return err
	}
	levels := r.URL.Query().Get("levels")
	if !levelsSyntax.MatchString(levels) {
		return refuse(http.StatusBadRequest, `levels is %.40q; write nine of 0 to %d or "-", with a digit in the middle`, levels, coarsestLevel)
	}
	square, ok := now.square(int64(x), int64(z))
	if !ok {
		return refuse(http.StatusGone, "the volume has no square (%d, %d); the route squares lists them", x, z)
	}
	c, err := meshColumn(r.Context(), now.pages, square, levels)
	if err != nil {
		return err
	}
	corners := len(c.indices)
	c.hangSkirts(square, levels)
	data := make([]byte, 0, 16+20*len(c.positions)+4*len(c.indices))
	for _, n := range []int{len(c.positions), corners, len(c.indices) - corners, int(square.Low)} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	if data, err = v.appendRocks(r.Context(), v.appendColumn(data, now, c, levels[4]-'0'), now, square); err != nil {
		return err
	}
	return writeBytes(w, "application/octet-stream", data)
}

var meshers = sync.Pool{New: func() any { return new(meshing.Mesher) }}

func meshColumn(ctx context.Context, v *meshing.Volume, s Square, levels string) (*column, error) {
	mesher := meshers.Get().(*meshing.Mesher)
	defer meshers.Put(mesher)
	o := meshing.Options{Volume: v, Step: func(x, z int64) int {
		level := levels[3*(z-s.Z+1)+x-s.X+1]
		if level == '-' {
			level = levels[4]
		}
		return 1 << (level - '0')
	}}
	c, page := new(column), new(meshing.Page)
	for y := s.Low / squareMetres; y < s.High/squareMetres; y++ {
		if err := cmp.Or(ctx.Err(), mesher.BuildPage(page, volume.Coord{X: s.X, Y: y, Z: s.Z}, o)); err != nil {
			return nil, err
		}
		for _, i := range page.Indices {
			c.indices = append(c.indices, uint32(len(c.positions))+i)
		}
		for i := 0; i < len(page.Positions); i += 3 {
			p, n := page.Positions[i:], page.Normals[i:]
			c.positions = append(c.positions, [3]float64{float64(p[0]) + float64(page.X)/1000, float64(p[1]), float64(p[2]) + float64(page.Z)/1000})
			c.normals = append(c.normals, [3]float32(n))
		}
		c.materials = append(c.materials, page.Materials...)
	}
	return c, nil
}

// hangSkirts closes the crack on each side where the terrain takes over, and may be drawn lower.
func (c *column) hangSkirts(s Square, levels string) {
	triangles := c.indices
	for _, side := range []struct {
		level, axis int
		square      int64
	}{{3, 0, s.X}, {5, 0, s.X + 1}, {1, 2, s.Z}, {7, 2, s.Z + 1}} {
		if levels[side.level] != '-' {
			continue
		}
		on := func(i uint32) bool {
			return math.Abs(c.positions[i][side.axis]-float64(side.square*squareMetres)) < 0.0005
		}
		foot := func(i uint32) uint32 {
			c.positions = append(c.positions, [3]float64{c.positions[i][0], float64(s.Low - skirtMetres), c.positions[i][2]})
			c.normals, c.materials = append(c.normals, c.normals[i]), append(c.materials, skirted)
			return uint32(len(c.positions) - 1)
		}
		for i, a := range triangles {
			if b := triangles[i-i%3+(i+1)%3]; on(a) && on(b) {
				under, beside := foot(a), foot(b)
				c.indices = append(c.indices, b, a, under, b, under, beside)
			}
		}
	}
}

// skirted stands for the material of a skirt's foot, which looks like the ground over it.
const skirted = math.MinInt64

func (v *view) appendColumn(data []byte, now *moment, c *column, level byte) []byte {
	g := v.Codes.Grid
	for _, p := range c.positions {
		for axis, origin := range [3]fixed.Length{g.X, 0, g.Z} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(p[axis]-float64(origin)/1000)))
		}
	}
	// A coarse mesh strays farther from the ground that it stands for.
	stray := 0.02 * float64(int(1)<<(2*level))
	for i, p := range c.positions {
		var risen float64
		n := c.normals[i]
		if c.materials[i] != skirted {
			off := p[1] - float64(heightNear(now.ground, g, fixed.Length(math.Round(1000*p[0])), fixed.Length(math.Round(1000*p[2]))))/1000
			risen = math.Copysign(min(max(math.Abs(off)-stray, 0)/0.3, 1), off)
		}
		data = append(data, byte(int8(127*n[0])), byte(int8(127*n[1])), byte(int8(127*n[2])), byte(int8(127*risen)))
	}
	for _, id := range c.materials {
		colour, own := int64(plainRock), byte(0)
		if m, ok := v.materials[id]; ok {
			colour, own = m.Colour, 255
		}
		data = append(data, byte(colour>>16), byte(colour>>8), byte(colour), own)
	}
	for _, i := range c.indices {
		data = binary.LittleEndian.AppendUint32(data, i)
	}
	return data
}

// appendRocks says what is at each whole metre of a square, from which the page works out daylight.
func (v *view) appendRocks(ctx context.Context, data []byte, now *moment, s Square) ([]byte, error) {
	const step, layer = int64(fixed.Metre / volume.Spacing), squareMetres * squareMetres
	box := regionBox(s.X, 0, s.Z)
	box.Min.Y, box.Max.Y = s.Low*step, s.High*step-1
	densities := make([]int16, layer*(s.High-s.Low))
	if err := now.field.Read(ctx, densities, box, int(step)); err != nil {
		return nil, err
	}
	var heights [layer]fixed.Length
	for i := range layer {
		heights[i] = heightNear(now.ground, v.Codes.Grid, fixed.Length(s.X*squareMetres+i%squareMetres)*fixed.Metre, fixed.Length(s.Z*squareMetres+i/squareMetres)*fixed.Metre)
	}
	for i, density := range densities {
		var bits byte
		if density > 0 {
			bits |= 1
		}
		if fixed.Length(s.Low+int64(i)/layer)*fixed.Metre < heights[int64(i)%layer] {
			bits |= 2
		}
		data = append(data, bits)
	}
	return data, nil
}
