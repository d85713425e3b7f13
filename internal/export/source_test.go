package export

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

// coated paints a hillside: material 4 whole where four tiles meet, and half of material 2 beside it.
func coated(t *testing.T) (*world.Reader, *edit.State, *world.Snapshot) {
	r, _ := hillside(t, 140, 135, 1)
	a, err := edit.NewAuthority(t.Context(), edit.Unedited(edit.NewBase(&r.Manifest, r)), edit.Options{})
	check(t, err)
	for _, b := range []edit.Brush{
		{Tool: edit.Paint, X: 120_000, Z: 148_000, Radius: 30_000, Hardness: fixed.One / 2, Strength: fixed.One, Material: 4},
		{Tool: edit.Paint, X: 150_000, Z: 148_000, Radius: 20_000, Strength: fixed.One / 2, Material: 2},
	} {
		_, err := a.Submit(t.Context(), edit.Request{Author: "ann", Op: b})
		check(t, err)
	}
	s, err := a.State().Snapshot(t.Context(), edit.Modified, nil)
	check(t, err)
	return r, a.State(), s
}

func TestEnginesGetThePaintThatQueriesSee(t *testing.T) {
	t.Parallel()
	r, state, snapshot := coated(t)
	source, err := Edited(t.Context(), r, state, edit.Modified)
	check(t, err)
	for _, name := range Engines {
		k, err := PrepareEngine(t.Context(), source, name, Crop, [2]int{})
		check(t, err)
		s, dir, whole := k.Summary, t.TempDir(), 0
		check(t, k.Write(t.Context(), dir))
		for id, layer := range s.Layers {
			p := readOutside(t, filepath.Join(dir, layer.File))
			stretch := float64(s.Samples[0]-1) / float64(p.cols-1)
			for i := range p.cols * p.rows {
				col, row := i%p.cols, i/p.cols
				shares, _ := snapshot.Materials(nil, fixed.Length(s.Origin[0]+float64(col)*stretch*s.Spacing[0]), fixed.Length(s.Origin[1]+float64(row)*stretch*s.Spacing[1]))
				var all float64
				for _, share := range shares {
					all += float64(share.Weight)
				}
				got := p.at(strings.Index("RGBA", layer.Channel), col, row)
				if math.Abs(got-255*float64(shares[id].Weight)/all) > 1.1 {
					t.Fatalf("%s: %v has %v at %d, %d of %v", name, layer, got, col, row, shares)
				}
				if id == 4 && got == 255 {
					whole++
				}
			}
		}
		if whole < 100 {
			t.Errorf("%s: the whole coat is on %d samples", name, whole)
		}
	}
}

func TestMeshesTakeTheColourOfPaint(t *testing.T) {
	t.Parallel()
	r, state, after := coated(t)
	before, err := state.Snapshot(t.Context(), edit.Pristine, nil)
	check(t, err)
	paint, err := ReadPaint(t.Context(), r)
	check(t, err)
	for i, id := range paint.ids {
		if id == 4 {
			paint.colours[i] = colour{1, 0, 0} // the others are black
		}
	}
	var mesh meshing.Mesh
	for _, c := range after.Coords() {
		check(t, new(meshing.Mesher).Build(&mesh, after, c, meshing.Options{}))
		for v, sample := range mesh.Samples {
			x, z := mesh.Grid.Position(field.Sample{Col: int(sample) % mesh.Grid.Cols, Row: int(sample) / mesh.Grid.Cols})
			got, was := paint.vertex(after, c, &mesh, v), paint.vertex(before, c, &mesh, v)
			if away := fixed.Hypot(x-120_000, z-148_000); away < 10_000 && got != [4]byte{255, 0, 0, 255} || away > 50_000 && got != was {
				t.Fatalf("at (%v, %v) in tile %v the colour is %v, and was %v", x, z, c, got, was)
			}
		}
	}
}
