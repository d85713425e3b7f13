package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// A landscape is up to 32 components a side, and each of ours has 2 × 2 sections.
const unrealComponents = 32

// unrealSizes are the recommended ones. The last has sections of 127 quads, and the others of 63.
var unrealSizes = []int{127, 253, 505, 1009, 2017, 4033, 8129}

// unrealSection returns the quads of a section, or 0 if no landscape has this size.
func unrealSection(cols, rows int) int {
	for _, quads := range []int{63, 127} {
		if sizes := multiples(2*quads, unrealComponents, 1); slices.Contains(sizes, cols) && slices.Contains(sizes, rows) {
			return quads
		}
	}
	return 0
}

// unrealLargest returns the largest landscape within a size, recommended or not, or zeros if there is none.
func unrealLargest(cols, rows int) (across, down int) {
	for _, step := range []int{2 * 63, 2 * 127} {
		c, r := min((cols-1)/step, unrealComponents)*step+1, min((rows-1)/step, unrealComponents)*step+1
		if min(c, r) > 1 && c*r > across*down {
			across, down = c, r
		}
	}
	return across, down
}

var unreal = engine{
	name: "unreal", title: "Unreal Engine",
	axes:  "centimetres, with X east, Y south and Z up, and the yaw in degrees about Z.",
	sizes: "with both sides 126n + 1 or both 254n + 1, for n up to 32, such as 505, 1009, 2017, 4033 or 8129",
	size: func(cols, rows int, fit string) (int, int) {
		across, down := pick(unrealSizes, cols, fit), pick(unrealSizes, rows, fit)
		if unrealSection(across, down) == 0 { // only one side needs the larger sections
			sizes := multiples(2*127, unrealComponents, 1)
			return pick(sizes, cols, fit), pick(sizes, rows, fit)
		}
		return across, down
	},
	accepts: func(cols, rows int) bool { return unrealSection(cols, rows) > 0 },
	place: func(v view, x, y, z float64) [3]float64 {
		return [3]float64{(x - v.x.from) / 10, (z - v.z.from) / 10, y / 10}
	},
	yawSign: 1,
	heights: func(k *Kit, stem string, c *coded) []Setting {
		name := k.Add(stem, ".png", func(w io.Writer) error {
			return streamPNG(w, c.Cols, c.Rows, grey16, func(row int, out []byte) {
				for col, code := range c.Row(row) {
					binary.BigEndian.PutUint16(out[2*col:], code)
				}
			})
		})
		// A code is 1/128 of the Z scale, in centimetres, and 32768 is at the actor's height.
		quads, perCode := unrealSection(c.Cols, c.Rows), c.span()/65535/10
		return []Setting{
			{"Heightmap File", name}, {"Flip Y Axis", "off"},
			{"Section Size", fmt.Sprintf("%dx%[1]d Quads", quads)}, {"Sections Per Component", "2x2"},
			{"Number of Components", fmt.Sprintf("%d x %d", c.Cols/(2*quads), c.Rows/(2*quads))},
			{"Overall Resolution", fmt.Sprintf("%d x %d", c.Cols, c.Rows)},
			{"Scale X", number(k.view.x.step / 10)}, {"Scale Y", number(k.view.z.step / 10)}, {"Scale Z", number(128 * perCode)},
			{"Location X", 0}, {"Location Y", 0}, {"Location Z", number(float64(c.Min)/10 + 32768*perCode)},
		}
	},
	cover: func(ctx context.Context, k *Kit, l *land) error {
		k.say("GROUND\n\nIn Landscape mode choose Manage, New, Import from File. The dialog centres the landscape on its\n" +
			"Location, so after importing, select the Landscape actor and type the Location again in Details.\n")
		k.list(k.Summary.Settings)
		weights, err := l.weightsOn(ctx, k.view)
		if err != nil {
			return err
		}
		k.addWeights(l, weights)
		k.listLayers("Give the landscape's material a weight-blended layer for each, and choose its file under Layers.")
		if len(l.holes.Values) == 0 {
			k.say(noHoles)
			return nil
		}
		holes, err := l.holesOn(ctx, k.view)
		k.say("HOLES\n\nImport %s into the Visibility layer; white is a hole. The material needs a\nLandscape Visibility Mask.\n", k.addGrey("holes", holes))
		return err
	},
}
