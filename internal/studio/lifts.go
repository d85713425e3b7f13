package studio

import (
	"encoding/binary"
	"math"
	"net/http"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

func getLifts(w http.ResponseWriter, r *http.Request, v *view) error {
	g := v.Codes.Grid
	p, err := patchOf(r, g)
	if err != nil {
		return err
	}
	now, err := v.moment(r)
	if err != nil {
		return err
	}
	pristine, err := v.snapshot()
	if err != nil {
		return err
	}
	west, north := g.Position(p.sample(g, 0, 0))
	east, south := g.Position(p.sample(g, p.Cols-1, p.Rows-1))
	half := (g.Spacing + 1) / 2
	var data []byte
	for i := range v.instances {
		t := &v.instances[i]
		if t.X < west-half || t.X > east+half || t.Z < north-half || t.Z > south+half {
			continue
		}
		lift := math.Inf(1)
		if (now.state == nil || !now.state.OnFeature(t.X, t.Z)) && now.bears(t.X, t.Z) {
			before, _ := pristine.Height(t.X, t.Z)
			after, _ := now.ground.Height(t.X, t.Z)
			lift = float64(after-before) / 1000
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(i))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(lift)))
	}
	return writeBytes(w, "application/octet-stream", data)
}

// bears reports whether the volume has left the ground around a trunk as it was: rock below, and air above.
func (m *moment) bears(x, z fixed.Length) bool {
	const roots, headroom = 400, 600
	if _, ok := m.square(int64(fixed.FloorDiv(x, squareSide)), int64(fixed.FloorDiv(z, squareSide))); !ok {
		return true
	}
	for _, by := range [][2]fixed.Length{{}, {roots, 0}, {-roots, 0}, {0, roots}, {0, -roots}} {
		at := world.Point{X: x + by[0], Z: z + by[1]}
		height, ground := m.ground.Height(at.X, at.Z)
		buried := func(y fixed.Length) bool { return m.field.Buried(world.Point{X: at.X, Y: y, Z: at.Z}) }
		if ground == world.GroundSolid && (!buried(height-roots) || buried(height+headroom)) {
			return false
		}
	}
	return true
}
