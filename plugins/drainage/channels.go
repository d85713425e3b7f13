package drainage

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
)

// maxBankSamples bounds how far from a river's edge the ground is changed, and so the work.
const maxBankSamples = 256

// channel is a chain of reaches, with a cross-section at each point. Carving it as one
// leaves no seam at its confluences.
type channel struct {
	kernel.Path
	level, depth []fixed.Length
	top, levee   []fixed.Length // the heights to which banks are cut down, and made up
	half, lip    []fixed.Length // from the middle to the water's edge, and on to the top of the bank
	plain, ease  []fixed.Length // then level ground, and the way back to the ground as it was
	raise        []fixed.Length // how far hollows are made up, as a mask value
	ashore       []fixed.Length // the same for the banks, which a channel in standing water lacks
	outer        []fixed.Length // the farthest that ground is changed, within softPoints of each point
	radius, step fixed.Length   // the farthest of all, and the longest segment
	inner        fixed.Length   // the farthest that the bed and its lip reach
	flat         fixed.Length   // half the width of the level middle of the bed, which samples cannot then miss
	north, south fixed.Length
}

// channels chains each reach to the widest that ends at its start, or the first of equals.
// It lists the widest chains first, so that a tributary's banks are laid over a floodplain.
func (s *carveStage) channels(ctx context.Context) ([]*channel, error) {
	byID, courses := map[int64]int{}, make([][]kernel.Point, len(s.Rivers))
	for i, r := range s.Rivers {
		var err error
		if courses[i], err = course(r); err != nil {
			return nil, err
		}
		byID[r.ID] = i
	}
	mouthWidth := func(i int) fixed.Length { return s.Rivers[i].Width[len(courses[i])-1] }
	above := map[int]int{}
	for i, r := range s.Rivers {
		if into, ok := byID[r.Into]; ok && courses[into][0] == courses[i][len(courses[i])-1] {
			if other, ok := above[into]; !ok || mouthWidth(i) > mouthWidth(other) {
				above[into] = i
			}
		}
	}
	var channels []*channel
	for i, r := range s.Rivers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if into, ok := byID[r.Into]; ok {
			if up, ok := above[into]; ok && up == i {
				continue
			}
		}
		chain := []int{i}
		for up, ok := above[i]; ok; up, ok = above[up] {
			chain = append(chain, up)
		}
		c := &channel{}
		for _, k := range slices.Backward(chain) {
			// The point that two reaches share is taken from the upper, so that the river widens gradually.
			reach, from := s.Rivers[k], min(len(c.Points), 1)
			c.Points, c.level = append(c.Points, courses[k][from:]...), append(c.level, reach.Level[from:]...)
			c.half, c.depth = append(c.half, reach.Width[from:]...), append(c.depth, reach.Depth[from:]...)
		}
		s.section(c, r.Into == 0)
		channels = append(channels, c)
	}
	if err := gradeConfluences(ctx, channels); err != nil {
		return nil, err
	}
	slices.SortStableFunc(channels, func(a, b *channel) int { return cmp.Compare(b.half[len(b.half)-1], a.half[len(a.half)-1]) })
	return channels, nil
}

// section works out the cross-sections. half holds the whole widths until then.
func (s *carveStage) section(c *channel, mouth bool) {
	g, last := s.Ground.Grid, len(c.Points)-1
	c.Path, c.flat = kernel.NewPath(c.Points), g.Spacing/2
	steep, limit := kernel.NewRamp(fixed.Tan(6*fixed.Degree), fixed.Tan(fixed.Degree)), min(maxBankSamples*g.Spacing, kernel.MaxReach/2)/2
	sides := make([]kernel.Point, len(c.Points))
	c.north, c.south = c.Points[0][1], c.Points[0][1]
	for k, p := range c.Points {
		width, a, b := c.half[k], max(k-3, 0), min(k+3, last)
		plain := kernel.Scale(fixed.Length(s.Floodplain.Of(int64(width))), steep.Smooth(int64((c.level[a]-c.level[b])<<fixed.SlopeBits/max(c.Along[b]-c.Along[a], 1))))
		if s.FloodplainMask.Values != nil {
			plain = kernel.Scale(plain, uint16(kernel.Bilinear(s.FloodplainMask.Raster, p[0], p[1])))
		}
		cut := fixed.Length(kernel.Bilinear(s.Ground.Raster, p[0], p[1])) - c.level[k]
		sides[k] = kernel.Point{min(plain, limit), min(max(s.Bank+width/2+plain/2+2*max(cut, -cut), g.Spacing), limit)}
		// A bed narrower than this would fall between the samples.
		c.half[k] = max(width/2, g.Spacing*3/2)
		c.lip = append(c.lip, min(max(width/3, 2*g.Spacing), limit))
		// At a mouth the banks must not run out into the sea.
		raise := uint16(kernel.One)
		if mouth {
			raise = kernel.NewRamp(0, 2*c.half[k]).Smooth(int64(c.Length() - c.Along[k]))
		}
		c.raise = append(c.raise, fixed.Length(raise))
		c.north, c.south = min(c.north, p[1]), max(c.south, p[1])
	}
	smooth(sides, 8)
	reach := make([]fixed.Length, len(sides))
	for k, side := range sides {
		c.plain, c.ease = append(c.plain, side[0]), append(c.ease, side[1])
		reach[k] = c.half[k] + c.lip[k] + side[0] + side[1]
		c.inner = max(c.inner, c.half[k]+c.lip[k])
		c.step = max(c.step, c.Along[k]-c.Along[max(k-1, 0)])
	}
	for k := range reach {
		c.outer = append(c.outer, slices.Max(reach[max(k-softPoints, 0):min(k+softPoints+2, last+1)]))
	}
	c.radius = slices.Max(reach)
	fromWater := s.inland(c, make([]fixed.Length, len(reach)))
	for k, inland := range s.inland(c, reach) {
		c.ashore = append(c.ashore, kernel.Scale(c.raise[k], kernel.NewRamp(0, reach[k]).Smooth(int64(fromWater[k]))))
		freeboard := fixed.Length(s.Freeboard.Of(int64(c.depth[k])))
		c.top = append(c.top, c.level[k]+freeboard)
		c.levee = append(c.levee, c.level[k]+kernel.Scale(freeboard, kernel.NewRamp(0, 2*reach[k]).Smooth(int64(inland))))
	}
}

// inland returns how far along the channel each point is from one with standing water within
// its reach. Banks that were made up above the water there would end in a step at the shore.
func (s *carveStage) inland(c *channel, reach []fixed.Length) []fixed.Length {
	const far = 1 << 40
	distances := slices.Repeat([]fixed.Length{far}, len(c.Points))
	if s.Existing.Values == nil {
		return distances
	}
	for k, p := range c.Points {
		for probe := range fixed.Length(9) {
			if (probe == 0 || reach[k] > 0) && kernel.Bilinear(s.Existing.Raster, p[0]+(probe%3-1)*reach[k]*3/4, p[1]+(probe/3-1)*reach[k]*3/4) > 0 {
				distances[k] = 0
			}
		}
		if k > 0 {
			distances[k] = min(distances[k], distances[k-1]+c.Along[k]-c.Along[k-1])
		}
	}
	for k := len(distances) - 2; k >= 0; k-- {
		distances[k] = min(distances[k], distances[k+1]+c.Along[k+1]-c.Along[k])
	}
	return distances
}

// softPoints is how far soften looks along a channel, each way.
const softPoints = 16

// soften returns a weighted mean of the progress of the points that are almost nearest to a
// sample. The nearest one jumps on the inside of a bend, which would crease the bank.
func (c *channel) soften(n kernel.Near, p kernel.Point) int64 {
	spread := min(c.step*3/2+n.Distance/2, kernel.MaxReach)
	limit, reach := int64(n.Distance*n.Distance+spread*spread), int64(n.Distance+spread)
	shift, first := max(bits.Len64(uint64(spread*spread))-12, 0), max(int(n.Segment)-softPoints, 0)
	sum, weights := simd.Closeness(c.Points[first:min(int(n.Segment)+softPoints+2, len(c.Points))], p, reach, limit, uint(shift))
	if weights == 0 {
		return progress(n)
	}
	return int64(first)<<kernel.MaskBits + sum<<kernel.MaskBits/weights
}

// progress counts points along a channel, with kernel.MaskBits fraction bits.
func progress(n kernel.Near) int64 { return int64(n.Segment)<<kernel.MaskBits + int64(n.Fraction) }

// rowScratch is one worker's. Its slices of Near have room for a row and two more samples.
type rowScratch struct {
	exact, sparse []kernel.Near
	beds          []bedSample
	standing      []int // the columns with standing water that a channel may change
}

type bedSample struct {
	*channel
	kernel.Near
	col int
}

// across visits the samples of a row that the channel may change. Banks are wide and smooth,
// so beyond the bed it measures only every 2 m or so, and interpolates.
func (c *channel) across(g field.Grid, row int, scratch *rowScratch, visit func(col int, n kernel.Near)) {
	_, z := g.Position(field.Sample{Row: row})
	if z < c.north-c.radius || z > c.south+c.radius {
		return
	}
	shift := bits.Len(uint(min(fixed.Metre/g.Spacing, 4)))
	sparse := field.Grid{X: g.X, Z: z, Cols: (g.Cols-1)>>shift + 2, Rows: 1, Spacing: g.Spacing << shift}
	from, to := c.Row(g, row, c.inner, scratch.exact)
	before, was := fixed.Length(-1), int64(0)
	for k, end := c.Row(sparse, 0, c.radius+sparse.Spacing, scratch.sparse); k < end; k++ {
		n := scratch.sparse[k]
		if n.Distance < 0 || n.Distance > c.outer[n.Segment]+sparse.Spacing {
			before = -1
			continue
		}
		now := c.soften(n, kernel.Point{g.X + fixed.Length(k)*sparse.Spacing, z})
		for col := (k - 1) << shift; before >= 0 && col < min(k<<shift, g.Cols); col++ {
			part := uint16((col - (k-1)<<shift) << (kernel.MaskBits - shift))
			distance, along := kernel.Mix(before, n.Distance, part), kernel.Mix(was, now, part)
			if exact := scratch.exact[col]; col >= from && col < to && exact.Distance >= 0 {
				// The middle of the bed keeps exactly to the records.
				if distance = exact.Distance; distance < c.half[exact.Segment] {
					along = kernel.Mix(progress(exact), along, share(distance, c.half[exact.Segment]))
				}
			}
			segment := min(along>>kernel.MaskBits, int64(len(c.Points)-2))
			visit(col, kernel.Near{Distance: distance, Segment: int32(segment), Fraction: uint16(along - segment<<kernel.MaskBits)})
		}
		before, was = n.Distance, now
	}
}
