package export

import (
	"context"
	"io"
	"math"

	"github.com/pcgd/pcgd/field"
)

const (
	// Terrain3D has room for 16 regions east and south of its origin.
	godotRegions                                        = 16
	godotLeastRegion, godotUsualRegion, godotMostRegion = 64, 256, 1024
	godotLeastSpacing, godotMostSpacing                 = 250, 100_000 // millimetres
	// godotTextures is two short of its limit, since higher ids could spell a NaN in the control map.
	godotTextures = 30
)

// godotRegion returns the size of the regions that tile an image, nearest to the usual one, or 0 if none does.
func godotRegion(cols, rows int) (best int) {
	for size := godotLeastRegion; size <= godotMostRegion && best < godotUsualRegion; size *= 2 {
		if min(cols, rows) > 0 && cols%size == 0 && rows%size == 0 && max(cols, rows) <= godotRegions*size {
			best = size
		}
	}
	return best
}

var godot = engine{
	name: "godot", title: "Godot, with Terrain3D",
	axes:  "metres, with X east, Y up and Z south, and the yaw in degrees about Y.",
	sizes: "with each side 1 to 16 regions of 64, 128, 256, 512 or 1024",
	size: func(cols, rows int, fit string) (int, int) {
		region, longest := godotLeastRegion, max(cols, rows)
		if fit != Pad {
			longest-- // the last sample is not worth larger regions
		}
		for region < godotMostRegion && longest > godotRegions*region {
			region *= 2
		}
		sizes := multiples(region, godotRegions, 0)
		return pick(sizes, cols, fit), pick(sizes, rows, fit)
	},
	accepts:     func(cols, rows int) bool { return godotRegion(cols, rows) > 0 },
	squareCells: true,
	place: func(v view, x, y, z float64) [3]float64 {
		return [3]float64{(x - v.x.from) / 1000, y / 1000, (z - v.z.from) / 1000}
	},
	yawSign: -1,
	heights: func(k *Kit, stem string, c *coded) []Setting {
		name := k.Add(stem, ".exr", func(w io.Writer) error {
			metres := make([]uint32, 1<<16)
			for code := range metres {
				metres[code] = math.Float32bits(float32(c.decode(float64(code)) / 1000))
			}
			return writeEXR(w, c.Cols, c.Rows, "R", func(col, row int) uint32 { return metres[c.Values[row*c.Cols+col]] })
		})
		if step := k.view.x.step; step < godotLeastSpacing || step > godotMostSpacing {
			k.warn("Terrain3D may limit Vertex Spacing to between 0.25 m and 100 m, and this world's is %s m", number(step/1000))
		}
		return []Setting{
			{"Height File Name", name}, {"Region Size", godotRegion(c.Cols, c.Rows)}, {"Vertex Spacing", number(k.view.x.step / 1000)},
			{"Import Position X", 0}, {"Import Position Y", 0}, {"Import Scale", 1}, {"Height Offset", 0},
		}
	},
	cover: func(ctx context.Context, k *Kit, l *land) error {
		weights, err := l.weightsOn(ctx, k.view)
		var holes field.Raster[uint8]
		if err == nil && len(l.holes.Values) > 0 {
			holes, err = l.holesOn(ctx, k.view)
		}
		if err != nil {
			return err
		}
		k.addWeights(l, weights)
		if len(weights) > godotTextures {
			k.warn("the control map holds only the first %d of the %d materials", godotTextures, len(weights))
			weights = weights[:godotTextures]
		}
		if cols := k.view.x.samples; len(weights) > 0 || len(holes.Values) > 0 {
			k.Summary.Settings = append(k.Summary.Settings, Setting{"Control File Name", k.Add("control", ".exr", func(w io.Writer) error {
				return writeEXR(w, cols, k.view.z.samples, "R", func(col, row int) uint32 { return control(weights, holes.Values, row*cols+col) })
			})})
		}
		k.say("GROUND\n\nKeep this folder outside the project, where Godot would take each CSV file for a translation.\n" +
			"Open addons/terrain_3d/tools/importer.tscn, select the Importer, type these, and choose Run Import\n" +
			"and then Save to Disk. Give your own Terrain3D node the same Vertex Spacing. Heights are in metres.\n")
		k.list(k.Summary.Settings)
		k.listLayers("Add a texture for each, with these ids. The control map blends the two strongest at each sample;\nthe images have every weight, for your own shaders.")
		if len(holes.Values) == 0 {
			k.say(noHoles)
		} else {
			k.say("HOLES\n\nThe control map has the holes. They are also white in %s.\n", k.addGrey("holes", holes))
		}
		return nil
	},
}

// control packs one sample of a control map: the base texture, the overlay, the overlay's share and the hole.
func control(weights []field.Raster[uint8], holes []uint8, i int) (bits uint32) {
	var base, overlay, most, next uint32
	for id := range weights {
		if w := uint32(weights[id].Values[i]); w > most {
			base, most, overlay, next = uint32(id), w, base, most
		} else if w > next {
			overlay, next = uint32(id), w
		}
	}
	if bits = base<<27 | base<<22; next > 0 {
		bits = base<<27 | overlay<<22 | (255*next+(most+next)/2)/(most+next)<<14
	}
	if len(holes) > 0 && holes[i] != 0 {
		bits |= 1 << 2
	}
	return bits
}
