package edit

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

const (
	// shapeSide is the side of the blocks that shape splits no further.
	shapeSide = 8
	// legSlack covers the rounding of two measures, in millimetres.
	legSlack = 8
	// blendBits is the number of fraction bits of a leg's nearness.
	blendBits = 10
)

// shape changes a window of heights to what the feature makes of them. Each sample's result
// depends on that sample alone. A deck only raises them to itself.
func (p *placed) shape(heights field.Raster[int32]) {
	if b := blockIn(heights.Grid, p.area); !b.empty() {
		s := shaper{placed: p, heights: heights}
		s.split(b, p.allLegs())
	}
}

func (p *placed) allLegs() []*leg {
	legs := make([]*leg, len(p.legs))
	for i := range legs {
		legs[i] = &p.legs[i]
	}
	return legs
}

// survey is what holds for every point of an area.
type survey struct {
	legs            []*leg // all that can count
	gap             int64  // no point is nearer to a leg than this
	lowest, highest int64  // no level is beyond these
	inside          bool   // if the gap is above 0: the area is within a plate
}

// survey keeps the legs that count in an area, in room. It returns false if the feature leaves the area alone.
func (p *placed) survey(a Area, legs, room []*leg) (survey, bool) {
	x, z := (a.West+a.East)/2, (a.North+a.South)/2
	radius := int64(fixed.Hypot(a.East-a.West, a.South-a.North)/2) + legSlack
	nearest := int64(math.MaxInt64)
	for _, l := range legs {
		distance, _ := l.measure(x, z)
		nearest = min(nearest, distance)
	}
	v := survey{legs: room, gap: nearest - radius, lowest: p.highest, highest: p.lowest}
	v.inside = p.Shape == Plate && v.gap > 0 && p.encloses(x, z)
	if v.inside || v.gap > p.half+p.reach {
		return v, v.inside
	}
	farthest := min(nearest+radius, p.half+p.reach)
	if p.lowest != p.highest {
		farthest += blendBand(farthest)
	}
	for _, l := range legs {
		if distance, level := l.measure(x, z); distance-radius <= farthest {
			swing := radius*max(l.grade, -l.grade)>>fixed.TrigBits + legSlack
			v.legs, v.lowest, v.highest = append(v.legs, l), min(v.lowest, p.held(level-swing)), max(v.highest, p.held(level+swing))
		}
	}
	return v, len(v.legs) > 0
}

// blendBand is how much farther than the nearest leg another may be, and still sway the level.
func blendBand(nearest int64) int64 { return nearest/2 + 1 }

// shaper is the working memory of one call of shape.
type shaper struct {
	*placed
	heights  field.Raster[int32]
	stack    []*leg
	measures [][2]int64
}

// split halves a block until it is small, and drops the legs that cannot count on the way.
func (s *shaper) split(b block, legs []*leg) {
	mark := len(s.stack)
	v, ok := s.survey(b.area(s.heights.Grid), legs, s.stack)
	if !ok {
		return
	}
	s.stack, v.legs = v.legs, v.legs[mark:]
	first, second := b, b
	switch {
	case v.inside || max(b.cols(), b.rows()) <= shapeSide:
		s.fillIn(b, &v)
	case b.cols() > b.rows():
		first.east, second.west = b.west+b.cols()/2, b.west+b.cols()/2
	default:
		first.south, second.north = b.north+b.rows()/2, b.north+b.rows()/2
	}
	if first != b {
		s.split(first, v.legs)
		s.split(second, v.legs)
	}
	s.stack = s.stack[:mark]
}

func (s *shaper) fillIn(b block, v *survey) {
	// Most ground within reach lies between the banks of any level that the block can have.
	low, high := int64(1), int64(0)
	if gap := v.gap - s.half; gap > 0 && !v.inside {
		low, high = v.highest-gap*s.fill>>fixed.SlopeBits, v.lowest+gap*s.cut>>fixed.SlopeBits
	}
	for row := b.north; row < b.south; row++ {
		values := s.heights.Row(row)
		x, z := s.heights.Position(field.Sample{Col: b.west, Row: row})
		for col := b.west; col < b.east; col, x = col+1, x+s.heights.Spacing {
			h := int64(values[col])
			if low <= h && h <= high {
				continue
			}
			out, level := int64(0), s.lowest
			if !v.inside && (s.Shape != Plate || v.gap > 0 || !s.encloses(x, z)) {
				out, level = s.locate(x, z, v.legs)
			}
			values[col] = int32(s.bank(h, out, level))
		}
	}
}

// locate returns how far a point is beyond the feature's edge, and the feature's level there. Legs
// that are nearly as near as the nearest share in the level, so that a bend has no step on its inside.
func (s *shaper) locate(x, z fixed.Length, legs []*leg) (out, level int64) {
	nearest := int64(math.MaxInt64)
	s.measures = s.measures[:0]
	for _, l := range legs {
		distance, level := l.measure(x, z)
		s.measures, nearest = append(s.measures, [2]int64{distance, level}), min(nearest, distance)
	}
	if s.lowest == s.highest {
		return nearest - s.half, s.lowest
	}
	var sum, total int64
	band := blendBand(nearest)
	for _, m := range s.measures {
		if spare := nearest + band - m[0]; spare > 0 {
			k := spare << blendBits / band
			sum, total = sum+k*k*s.held(m[1]), total+k*k
		}
	}
	return nearest - s.half, fixed.RoundDiv(sum, total)
}

// held keeps a level within the heights of the feature's points.
func (p *placed) held(level int64) int64 { return min(max(level, p.lowest), p.highest) }

// bank returns what becomes of a height that is out beyond the edge. A bank that would not meet
// the ground within reach is made as much steeper as it takes, so that it ends in no cliff.
func (p *placed) bank(h, out, level int64) int64 {
	switch {
	case out <= 0 && p.Deck:
		return max(h, level)
	case out <= 0:
		return level
	case out >= p.reach:
		return h
	case h > level:
		return min(h, level+max(out*p.cut>>fixed.SlopeBits, (h-level)*out/p.reach))
	}
	return max(h, level-max(out*p.fill>>fixed.SlopeBits, (level-h)*out/p.reach))
}
