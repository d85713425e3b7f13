package export

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// The largest terrain, in metres.
const unityMaxWidth, unityMaxHeight = 100_000, 10_000

var unitySizes = []int{33, 65, 129, 257, 513, 1025, 2049, 4097}

var unity = engine{
	name: "unity", title: "Unity",
	axes:  "metres, with X east, Y up and Z north, and the yaw in degrees about Y.",
	sizes: "33, 65, 129, 257, 513, 1025, 2049 or 4097",
	size: func(cols, rows int, fit string) (int, int) {
		side := pick(unitySizes, max(cols, rows), fit)
		if fit == Crop {
			side = pick(unitySizes, min(cols, rows), fit)
		}
		return side, side
	},
	accepts: func(cols, rows int) bool { return cols == rows && slices.Contains(unitySizes, cols) },
	place: func(v view, x, y, z float64) [3]float64 {
		return [3]float64{(x - v.x.from) / 1000, y / 1000, (v.z.from + v.z.length() - z) / 1000}
	},
	yawSign: 1,
	heights: func(k *Kit, stem string, c *coded) []Setting {
		name := k.Add(stem, ".raw", func(w io.Writer) (err error) {
			for row := c.Rows - 1; row >= 0 && err == nil; row-- { // the first row becomes the south edge
				_, err = w.Write(field.Bytes(c.Row(row)))
			}
			return err
		})
		// The importer divides codes by 65536.
		width, height, length := k.view.x.length()/1000, c.span()*65536/65535/1000, k.view.z.length()/1000
		if max(width, length) > unityMaxWidth || height > unityMaxHeight {
			k.warn("Unity may limit a terrain to %d m across and %d m high, and this one is larger", unityMaxWidth, unityMaxHeight)
		}
		return []Setting{
			{"File", name}, {"Depth", "Bit 16"}, {"Resolution", c.Cols}, {"Byte Order", "Windows"}, {"Flip Vertically", "off"},
			{"Terrain Size X", number(width)}, {"Terrain Size Y", number(height)}, {"Terrain Size Z", number(length)},
			{"Position X", 0}, {"Position Y", number(float64(c.Min) / 1000)}, {"Position Z", 0},
		}
	},
	cover: func(ctx context.Context, k *Kit, l *land) error {
		k.say("GROUND\n\nAdd a Terrain, and in its settings choose Import Raw. Type the Position in its Transform.\n")
		k.list(k.Summary.Settings)
		// A splat map's side is a power of two, and its outer pixels lie on the terrain's edges.
		side := k.view.x.samples - 1
		weights, err := l.weightsOn(ctx, k.view.stretched(side, side))
		if err != nil {
			return err
		}
		for first := 0; first < len(weights); first += 4 {
			four := weights[first:min(first+4, len(weights))]
			name := k.Add(fmt.Sprint("splat", first/4), ".png", func(w io.Writer) error {
				return streamPNG(w, side, side, rgba8, func(row int, out []byte) {
					for channel, layer := range four {
						for col, weight := range layer.Row(row) {
							out[4*col+channel] = weight
						}
					}
				})
			})
			for channel := range four {
				k.Summary.Layers = append(k.Summary.Layers, Layer{l.materials[first+channel].Name, name, "RGBA"[channel : channel+1]})
			}
		}
		k.listLayers(fmt.Sprintf("Add a terrain layer for each, in this order, and set Control Texture Resolution to %d. Import the\n"+
			"images with Read/Write on, sRGB and Alpha Is Transparency off, no compression and a Max Size of 4096.\n"+
			"Apply them with the Terrain Tools package's Toolbox, or with TerrainData.SetAlphamaps.", side))
		if len(l.holes.Values) == 0 {
			k.say(noHoles)
			return nil
		}
		solid, err := l.holesOn(ctx, k.view.centres())
		for i := range solid.Values {
			solid.Values[i] ^= 255
		}
		k.say("HOLES\n\n%s has a pixel for each cell, with north at the top; black is a hole. For\n"+
			"TerrainData.SetHoles, element [y, x] is GetPixel(x, y).r > 0.5.\n", k.addGrey("holes", solid))
		return err
	},
}
