package preview

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func decide(w *world.World, name string, rows any) {
	w.Layout = append(w.Layout, stagegraph.Decision{Link: stage.Link{Output: name}, Records: table(rows).Data})
}

func eastward(kind string, z fixed.Length) layout.Route {
	return layout.Route{Kind: kind, X: []fixed.Length{-90_000, 90_000}, Y: []fixed.Length{0, 0}, Z: []fixed.Length{z, z}}
}

// laidOut is level from -100 to 100 m, with a spawn that faces 30° south of east, three routes and a bridge.
func laidOut() *world.World {
	w := land(square(201, 1000), level)
	decide(w, "spawns", []layout.Site{{ID: 9, X: 20_000, Z: -50_000, Yaw: 30_000, Length: 10_000, Width: 10_000, EntranceX: 24_330, EntranceZ: -47_500}})
	decide(w, "stamps", []layout.Stamp{{Kind: layout.Platform, Site: 9, X: 20_000, Z: -50_000, Yaw: 30_000, Length: 40_000, Width: 20_000}})
	decide(w, "routes", []layout.Route{eastward(layout.Primary, 0), eastward(layout.Alternate, 20_000), eastward(layout.Access, 40_000)})
	decide(w, "crossings", []layout.Crossing{{Kind: layout.Bridge, X0: 50_000, X1: 70_000, Y0: 2000, Y1: 2000, Width: 4000}})
	return w
}

func drawn(t testing.TB, w *world.World, o Options) *image.RGBA {
	t.Helper()
	picture, err := Draw(t.Context(), w, o)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func resembles(c color.RGBA, want ink) bool {
	w := want.rgba()
	return math.Abs(float64(c.R)-float64(w.R))+math.Abs(float64(c.G)-float64(w.G))+math.Abs(float64(c.B)-float64(w.B)) < 100
}

func TestTheLayoutIsWhereItsRecordsSay(t *testing.T) {
	for _, c := range []struct {
		Crop
		pixels int
	}{{Crop{0, 0, 200}, 1001}, {Crop{10, -10, 140}, 1401}} {
		picture := drawn(t, laidOut(), Options{Size: c.pixels, Crop: &c.Crop})
		at := func(x, z float64) color.RGBA {
			pixel := func(offset float64) int { return int(math.Round((offset/c.Size + 0.5) * float64(c.pixels-1))) }
			return picture.RGBAAt(pixel(x-c.X), pixel(z-c.Z))
		}
		sin, cos := math.Sincos(math.Pi / 6)
		for _, edge := range [][2]float64{{20, 8}, {-20, -8}, {15, 10}, {-15, -10}} {
			x, z := edge[0]*cos-edge[1]*sin, edge[0]*sin+edge[1]*cos
			if !resembles(at(20+x, -50+z), spawnInk) || resembles(at(20+x, -50-z), spawnInk) {
				t.Errorf("%v: the platform's edge at %v is %v, and its mirror image %v", c, edge, at(20+x, -50+z), at(20+x, -50-z))
			}
		}
		var primary, alternate, access int
		for x := -50.0; x < 50; x += 0.1 {
			primary += int(when[int32](resembles(at(x, 0), 0xFF3C28), 1))
			alternate += int(when[int32](resembles(at(x, 20), 0xFFE030), 1))
			access += int(when[int32](resembles(at(x, 40), whiteInk), 1))
		}
		if primary < 980 || access < 980 || alternate < 400 || alternate > 800 {
			t.Errorf("%v: of 1000 points, %d are primary, %d alternate and %d access", c, primary, alternate, access)
		}
		if !resembles(at(68, 1.5), bridgeInk) || resembles(at(68, 3), bridgeInk) {
			t.Errorf("%v: the deck is %v, and beside it is %v", c, at(68, 1.5), at(68, 3))
		}
	}
}

func TestTheLayoutCanBeLeftOut(t *testing.T) {
	for _, eye := range []*Eye{nil, {X: 30, Z: 20, Heading: 20, Height: 5}} {
		bare := drawn(t, land(square(201, 1000), level), Options{Size: 160, Eye: eye}).Pix
		without, with := drawn(t, laidOut(), Options{Size: 160, Eye: eye, NoLayout: true}).Pix, drawn(t, laidOut(), Options{Size: 160, Eye: eye}).Pix
		if !bytes.Equal(without, bare) || bytes.Equal(with, bare) {
			t.Errorf("from %v, the layout shows when it should not, or does not when it should", eye)
		}
	}
}

func TestAHillHidesADeckAndAFlag(t *testing.T) {
	for _, hill := range []float64{0, 30} {
		w := laidOut()
		w.Codes = land(w.Codes.Grid, func(_, z float64) float64 { return max(hill-3*math.Abs(z-30), 0) }).Codes
		o := Options{Size: 320, Eye: &Eye{X: 40, Z: 90, Height: 4}}
		with := drawn(t, w, o)
		o.NoLayout = true
		without := drawn(t, w, o)
		var flag, deck int // the flag is 20 m to the left at 140 m, and the deck 10 to 30 m to the right at 90 m
		for i := 0; i < len(with.Pix); i += 4 {
			switch aside := (float64(i/4%320) - 160) / 160 * halfView; {
			case bytes.Equal(with.Pix[i:i+4], without.Pix[i:i+4]):
			case aside > -0.155 && aside < -0.115:
				flag++
			case aside > 0.1 && aside < 0.35:
				deck++
			default:
				t.Fatalf("pixel %d has changed", i/4)
			}
		}
		if (flag > 0) != (hill == 0) || (deck > 0) != (hill == 0) {
			t.Errorf("behind a hill of %g m, the flag has %d pixels and the deck %d", hill, flag, deck)
		}
	}
}

func TestWildRecordsAndViewsAreDrawn(t *testing.T) {
	w := laidOut()
	for _, far := range []fixed.Length{0, math.MaxInt64, math.MinInt64} {
		line := []fixed.Length{far, 0, 0, -far, far}
		decide(w, "pois", []layout.Site{{ID: int64(far), Length: far, Width: -far}, {X: far, Y: far, Length: far, Width: far}})
		decide(w, "routes", []layout.Route{{}, {Kind: layout.Alternate, X: line, Y: line, Z: line}})
		decide(w, "crossings", []layout.Crossing{{Kind: layout.Bridge, X1: far, Y0: far, Width: far}, {Kind: "ferry", Z0: far}})
	}
	for _, o := range []Options{{Size: MinSize}, {Size: 330}, {Size: 330, Crop: &Crop{0, 20, 0.01}}, {Size: 64, Eye: &Eye{Height: 2}}} {
		if got := drawn(t, w, o).Rect.Dx(); got != o.Size {
			t.Errorf("%+v gives %d pixels", o, got)
		}
	}
}

func TestEachAttemptHasItsPanel(t *testing.T) {
	const west, east = 0x204080, 0x80A060
	g := field.Grid{Cols: 8, Rows: 4, Spacing: 1000}
	flat := &stage.Sketch{Grid: g, Legend: []stage.SketchClass{{Name: "water", Colour: west}, {Name: strings.Repeat("open ", 999), Colour: east}}}
	ridge := *flat
	for i := range g.Len() {
		flat.Classes, ridge.Classes = append(flat.Classes, uint8(i%8/4)), append(ridge.Classes, 1)
		ridge.Heights = append(ridge.Heights, int32(1000*min(i%8, 7-i%8)))
	}
	attempts := make([]Attempt, 3*MaxAttempts)
	attempts[0].Sketch, attempts[5].Sketch, attempts[1].Reason = flat, &ridge, strings.Repeat("\xff\u0301 long", 9999)
	picture := DrawAttempts(attempts)
	if a, b := picture.RGBAAt(100, 100), picture.RGBAAt(400, 100); a != ink(west).rgba() || b != ink(east).rgba() {
		t.Errorf("the first panel has %v in the west and %v in the east", a, b)
	}
	if lit, shaded := picture.RGBAAt(panelSide+130, 520), picture.RGBAAt(panelSide+430, 520); lit.G <= 0xA0 || shaded.G >= 0xA0 || shaded.G < 0x50 {
		t.Errorf("the sixth panel's ridge is %v in the west and %v in the east", lit, shaded)
	}
	if want := DrawAttempts(attempts[:MaxAttempts]).Rect; picture.Rect != want {
		t.Errorf("the picture is %v, want %v", picture.Rect, want)
	}
}

// BenchmarkLayout draws 16 sites and 16 winding routes of 800 m over a standard preview.
func BenchmarkLayout(b *testing.B) {
	var l layout.Layout
	for i := range fixed.Length(16) {
		l.POIs = append(l.POIs, layout.Site{ID: int64(i), X: 100_000 * i, Z: 100_000 * i, Yaw: 30_000, Length: 30_000, Width: 20_000})
		r := layout.Route{Kind: routeStyles[i%3].kind}
		for step := range fixed.Length(400) {
			r.X, r.Z = append(r.X, 2000*step), append(r.Z, 100_000*i+fixed.Length(20_000*math.Sin(float64(step)/20)))
		}
		l.Routes = append(l.Routes, r)
	}
	picture := image.NewRGBA(image.Rect(0, 0, maxPixels, maxPixels))
	for b.Loop() {
		new(scene).drawLayout(picture, frame{0, 0, 2, maxPixels, maxPixels}, &l, nil)
	}
}
