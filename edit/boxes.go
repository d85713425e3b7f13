package edit

import (
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxChangedBoxes bounds the boxes of a Change. Beyond it, neighbours are joined.
const MaxChangedBoxes = 64

func joinBoxes(a, b volume.Box) volume.Box {
	return volume.Box{
		Min: volume.Coord{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y), Z: min(a.Min.Z, b.Min.Z)},
		Max: volume.Coord{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y), Z: max(a.Max.Z, b.Max.Z)},
	}
}

func boxesMeet(a, b volume.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// areaUnder returns the ground over or under a box, which may be of any size.
func areaUnder(b volume.Box) Area {
	at := func(sample int64) fixed.Length { return fixed.Length(min(max(sample, -1<<50), 1<<50)) * volume.Spacing }
	return Area{at(b.Min.X), at(b.Min.Z), at(b.Max.X), at(b.Max.Z)}
}

// boxAround returns the samples at or before the points within a reach of one.
func boxAround(p world.Point, reach fixed.Length) volume.Box {
	corner := func(by fixed.Length) volume.Coord {
		return volume.Coord{X: sampleAt(p.X + by), Y: sampleAt(p.Y + by), Z: sampleAt(p.Z + by)}
	}
	return volume.Box{Min: corner(-reach), Max: corner(reach)}
}

func sampleAt(v fixed.Length) int64 { return int64(fixed.FloorDiv(v, volume.Spacing)) }

// boxOver returns the samples of an area, at every height that a dig can have.
func boxOver(a Area) volume.Box {
	const far = 1 << 32
	return volume.Box{Min: volume.Coord{X: sampleAt(a.West), Y: -far, Z: sampleAt(a.North)}, Max: volume.Coord{X: sampleAt(a.East) + 1, Y: far, Z: sampleAt(a.South) + 1}}
}

// boxesOf covers all that some changes bear on. They are in the order of their keys, so runs of them lie together.
func boxesOf(changes []digChange) (boxes []volume.Box) {
	for run := range slices.Chunk(changes, (len(changes)-1)/MaxChangedBoxes+1) {
		box := run[0].box
		for _, c := range run {
			box = joinBoxes(box, c.box)
		}
		if !slices.ContainsFunc(boxes, func(b volume.Box) bool { return joinBoxes(b, box) == b }) {
			boxes = append(slices.DeleteFunc(boxes, func(b volume.Box) bool { return joinBoxes(b, box) == box }), box)
		}
	}
	return boxes
}
