package preview

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func square(side int, spacing fixed.Length) field.Grid {
	return field.Grid{X: -100_000, Z: -100_000, Cols: side, Rows: side, Spacing: spacing}
}

func raster[T field.Element](kind field.Kind, g field.Grid, of func(x, z float64) T) field.Field {
	values := make([]T, g.Len())
	for i := range values {
		x, z := g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols})
		values[i] = of(float64(x)/1000, float64(z)/1000)
	}
	return field.Field{Kind: kind, Grid: g, Data: field.Bytes(values)}
}

func table(rows any) field.Field {
	t, _ := field.Pack(rows)
	return field.Field{Kind: field.KindRecords, Data: t.Encode()}
}

func keep(w *world.World, name string, f field.Field) {
	w.Outputs, w.Fields = append(w.Outputs, world.Output{Name: name, Kind: f.Kind, Grid: f.Grid}), append(w.Fields, f)
}

// land is a world of heights from 0 to 65.535 m.
func land(g field.Grid, height func(x, z float64) float64) *world.World {
	w := &world.World{Codes: field.View[uint16](raster(field.KindMask, g, func(x, z float64) uint16 { return uint16(1000 * height(x, z)) }))}
	w.Range = stagegraph.Range{Max: 65535}
	return w
}

func level(_, _ float64) float64 { return 0 }

func when[T field.Element](condition bool, v T) T {
	if condition {
		return v
	}
	return 0
}

// furnished is red in the west and grey in the east, with a stream along z = 40, a hole and a tree.
func furnished(g field.Grid) *world.World {
	w, coarse := land(g, level), g.Coarsen(2)
	keep(w, "materials", table([]records.Material{{ID: 1, Name: "clay", Colour: 0xB04030}, {ID: 2, Name: "rock", Colour: 0x909090}, {ID: 3, Name: "absent"}}))
	keep(w, "clay", raster(field.KindMask, coarse, func(x, _ float64) uint16 { return when[uint16](x < 0, field.MaskOne) }))
	keep(w, "rock", raster(field.KindMask, coarse, func(x, _ float64) uint16 { return when[uint16](x >= 0, field.MaskOne) }))
	keep(w, "water", raster(field.KindHeight, coarse, func(_, z float64) int32 { return when[int32](z == 40, 500) }))
	keep(w, "holes", raster(field.KindMask, g, func(x, z float64) uint16 { return when[uint16](math.Hypot(x+50, z+50) < 8, field.MaskOne) }))
	things := []records.Instance{{ID: 1, Shape: "tree", Colour: 0x208020, X: 50_000, Z: -50_000, Size: 20_000}}
	for i, name := range shapeNames {
		things = append(things, records.Instance{ID: int64(2 + i), Shape: name, X: -100_000, Z: -100_000, Size: 3000})
	}
	keep(w, "scatter", table(things))
	return w
}

func mustDraw(t *testing.T, w *world.World, o Options) *image.RGBA {
	t.Helper()
	picture, err := Draw(t.Context(), w, o)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestEverythingKeptIsWhereItBelongs(t *testing.T) {
	w := furnished(square(401, 500))
	for _, size := range []int{51, 201, 801} { // the stream is a quarter of a pixel wide at the least
		picture := mustDraw(t, w, Options{Size: size})
		at := func(x, z int) color.RGBA { return picture.RGBAAt((x+100)*(size-1)/200, (z+100)*(size-1)/200) }
		clay, rock, stream, hole, crown, shadow := at(-50, 0), at(50, 0), at(-50, 40), at(-50, -50), at(50, -50), at(64, -36)
		if clay.R < 2*clay.G || rock.G < 120 || stream.B <= stream.R || hole.R > 30 || crown.G < 2*crown.R || shadow.G > rock.G-25 {
			t.Errorf("at %d pixels: clay %v, rock %v, stream %v, hole %v, crown %v, shadow %v", size, clay, rock, stream, hole, crown, shadow)
		}
	}
}

func TestAShadowHasItsLengthAndEntersACrop(t *testing.T) {
	const tall = 40
	s := newScene(land(square(201, 1000), func(x, z float64) float64 { return float64(when[int32](x+z <= -100, tall)) }), 1)
	tip := -50 + tall/sunSlope/math.Sqrt2
	crop, _ := s.ground.part(Crop{tip, tip, 30}, 100)
	for _, f := range []frame{s.ground.frame, crop} {
		r, err := s.relief(t.Context(), f)
		if err != nil {
			t.Fatal(err)
		}
		if before, middle, after := r.sun.at(tip-6, tip-6), r.sun.at(tip, tip), r.sun.at(tip+6, tip+6); before != 0 || middle < 0.3 || middle > 0.8 || after != 1 {
			t.Errorf("about the shadow's tip the sun is %v, %v and %v", before, middle, after)
		}
	}
}

func TestTheEyeSeesATreeAtItsBearing(t *testing.T) {
	w := furnished(square(201, 1000))
	// From here the tree is due north-east.
	for heading, want := range map[float64]float64{45: 0, 25: math.Tan(20 * math.Pi / 180), 225: math.NaN()} {
		picture := mustDraw(t, w, Options{Size: 160, Eye: &Eye{X: -10, Z: 10, Heading: heading, Height: 1.8}})
		var sum, count float64
		for i := range 160 * 90 {
			if c := picture.RGBAAt(i%160, i/160); int(c.G) > 3*int(max(c.R, c.B))/2 {
				sum, count = sum+(float64(i%160)-79.5)/80*halfView, count+1
			}
		}
		if got := sum / count; math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 0.03 {
			t.Errorf("heading %v: the tree is %.2f to the right, want %.2f", heading, got, want)
		}
	}
}

func TestTheHorizonIsAllSeaOrAllSky(t *testing.T) {
	// The view takes in 130 m of the north edge, which cuts a bay.
	for bay, wantSea := range map[float64]bool{10: false, 40: true} {
		g, wet := square(201, 1000), func(x, z float64) bool { return math.Abs(x) <= bay && z < -60 }
		w := land(g, func(x, z float64) float64 { return float64(when[int32](!wet(x, z), 11)) })
		keep(w, "water", raster(field.KindHeight, g, func(x, z float64) int32 { return when[int32](wet(x, z), 10_000) }))
		picture, row := mustDraw(t, w, Options{Size: 160, Eye: &Eye{Height: 40}}), 0
		for c := picture.RGBAAt(0, 0); row < 89 && c.B > c.G; c = picture.RGBAAt(0, row) {
			row++
		}
		if row -= 8; row < 0 || row > 60 {
			t.Fatalf("with a bay of %v m, the land begins at row %d", bay, row+8)
		}
		for col := range 160 {
			if c := picture.RGBAAt(col, row); (c.R < 130) != wantSea {
				t.Fatalf("with a bay of %v m, column %d is %v beyond the edge", bay, col, c)
			}
		}
	}
}

func TestAnyViewOfAnyWorldIsTheSameForAnyWorkers(t *testing.T) {
	views := []Options{
		{}, {Crop: &Crop{-100, -100, 0.01}}, {Crop: &Crop{0, 0, 1e8}},
		{Eye: &Eye{X: -100, Z: -100, Heading: 135, Height: 1e-9}}, {Eye: &Eye{X: -100, Z: -100, Height: 1.8}},
		{Eye: &Eye{X: 1e8, Z: 1e8, Heading: 315, Height: 1e8}}, {Eye: &Eye{X: -110, Z: -95, Heading: 90, Height: 2}},
	}
	for _, g := range []field.Grid{square(2, 1), square(2, 10_000_000), {X: -100_000, Z: -100_000, Cols: 2, Rows: 300, Spacing: 1000}} {
		w := furnished(g)
		for _, o := range views {
			o.Size = 70
			one := mustDraw(t, w, o)
			if o.Workers = 3; !bytes.Equal(one.Pix, mustDraw(t, w, o).Pix) {
				t.Errorf("%v, %+v: the pictures differ", g, o)
			}
		}
	}
}

func TestEveryKindOfFieldShows(t *testing.T) {
	g := square(101, 2000)
	spot := func(x, z float64) bool { return math.Hypot(x-50, z+50) < 9 }
	numbers := func(kind field.Kind) field.Field {
		return raster(kind, g.Coarsen(2), func(x, z float64) int32 { return when[int32](spot(x, z), 700) })
	}
	for i, f := range []field.Field{
		numbers(field.KindHeight), numbers(field.KindLabel), numbers(field.KindCount),
		raster(field.KindMask, g, func(x, z float64) uint16 { return when[uint16](spot(x, z), field.MaskOne) }),
		raster(field.KindDirection, g, func(x, z float64) uint8 { return when(spot(x, z), field.NorthEast) }),
		table([]records.Stamp{{X: 50_000, Z: -50_000, Radius: 9000}}),
		table([]records.River{{X: []fixed.Length{0, 90_000}, Z: []fixed.Length{0, -90_000}}, {X: []fixed.Length{1}}}),
	} {
		picture, legend, err := DrawField(t.Context(), land(g, level), "f", f, Options{Size: 201})
		if err != nil {
			t.Fatal(err)
		}
		if there, mirrored, flipped := picture.At(150, 50), picture.At(50, 50), picture.At(150, 150); there == mirrored || mirrored != flipped || legend == "" {
			t.Errorf("field %d (%s) is %v, and %v and %v elsewhere", i, legend, there, mirrored, flipped)
		}
	}
}

func TestOnlyAPreviewIsLabelled(t *testing.T) {
	w, seen := land(square(9, 1000), level), map[string]bool{}
	for _, scale := range []int{0, 2, 4, 8, 16, 32, 64} {
		w.Plan = &stagegraph.Plan{Domain: stagegraph.Domain{Preview: scale}}
		picture := mustDraw(t, w, Options{Size: 100})
		if (picture.RGBAAt(0, 0) == labelColour) != (scale > 0) || seen[string(picture.Pix)] {
			t.Errorf("the label at scale %d is wrong, or another's", scale)
		}
		seen[string(picture.Pix)] = true
	}
}

func TestDrawingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, o := range []Options{{}, {Eye: &Eye{Height: 2}}} {
		if _, err := Draw(ctx, land(square(9, 1000), level), o); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
