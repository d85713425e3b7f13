package meshing

import (
	"math"
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	postSide   = MaxPageStep // in cells, so that no cell of any step lies in two posts
	postLength = postSide * volume.Spacing
	pagePosts  = pageSide / postSide
	topsSide   = pageSide + 3 // a page's samples, and one more on each side
)

// plot addresses a post, a block or a column, each in its own units.
type plot [2]int64

// post is a square metre of the lattice, at every height.
type post struct {
	// low and high bound its band, in samples: the ground alone is all rock at low, and all air at
	// high. Both are multiples of postSide. They are equal if any of the ground is absent.
	low, high int32
	// reached says that the band holds anything but the ground's own surface.
	reached bool
}

func (p post) present() bool { return p.low < p.high }

// column is what the pages over one another share.
type column struct {
	once    sync.Once
	posts   [pagePosts][pagePosts]post        // by z, then x
	heights [pageSide + 1][pageSide + 1]int32 // of the ground, by z, then x
	absent  []bool                            // for each of tops; nil if none is
	holed   bool
}

// tops has the ground's height over each sample of a column.
type tops [topsSide * topsSide]world.Elevation

func topOf(x, z int) int { return (z+1)*topsSide + x + 1 }

// highestRock returns the last sample below a height.
func highestRock(height fixed.Length) int64 { return int64(fixed.FloorDiv(height-1, volume.Spacing)) }

type columnScratch struct {
	tops    tops
	samples samples
}

var columnScratches = sync.Pool{New: func() any { return new(columnScratch) }}

// load finds each post's band, and unless the volume stands alone, whether it is reached.
func (c *column) load(v *Volume, at plot) {
	scratch := columnScratches.Get().(*columnScratch)
	defer columnScratches.Put(scratch)
	t := &scratch.tops
	for i := range t {
		t[i].X = fixed.Length(at[0]*pageSide+int64(i%topsSide-1)) * volume.Spacing
		t[i].Z = fixed.Length(at[1]*pageSide+int64(i/topsSide-1)) * volume.Spacing
	}
	v.field.Ground().Heights(t[:])
	for i := range t {
		if c.holed = c.holed || t[i].Ground == world.GroundHole; t[i].Ground == world.GroundAbsent {
			if c.absent == nil {
				c.absent = make([]bool, len(t))
			}
			c.absent[i] = true
		}
	}
	for z := range c.heights {
		for x := range c.heights[z] {
			c.heights[z][x] = int32(t[topOf(x, z)].Height)
		}
	}
	bottom, top := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range pagePosts * pagePosts {
		p := t.band(i%pagePosts*postSide, i/pagePosts*postSide)
		if c.posts[i/pagePosts][i%pagePosts] = p; p.present() {
			bottom, top = min(bottom, int64(p.low)), max(top, int64(p.high))
		}
	}
	for y := bottom >> 6; !v.alone && y <= (top-1)>>6; y++ {
		if page := (volume.Coord{X: at[0], Y: y, Z: at[1]}); !v.field.Plain(boxOf(page)) {
			scratch.samples.reset(v.field, page)
			c.findReached(&scratch.samples)
		}
	}
	scratch.samples.reset(nil, volume.Coord{})
}

func (t *tops) band(x, z int) post {
	low, high := fixed.Length(math.MaxInt64), fixed.Length(math.MinInt64)
	for k := range postSide + 1 {
		for _, e := range t[topOf(x, z+k):][:postSide+1] {
			if e.Ground == world.GroundAbsent {
				return post{}
			}
			low, high = min(low, e.Height), max(high, e.Height)
		}
	}
	return post{low: int32(highestRock(low) &^ (postSide - 1)), high: int32(highestRock(high)&^(postSide-1) + postSide)}
}

// findReached compares the field with the ground, in the part of each band that a page holds.
func (c *column) findReached(s *samples) {
	base := s.page.Y * pageSide
	for i := range pagePosts * pagePosts {
		p, x, z := &c.posts[i/pagePosts][i%pagePosts], i%pagePosts*postSide, i/pagePosts*postSide
		if p.reached || !p.present() || int64(p.low) >= base+pageSide || int64(p.high) <= base {
			continue
		}
		low, high := int(max(int64(p.low)-base, 0)), int(min(int64(p.high)-base, pageSide))
		if s.field.Plain(volume.Box{Min: s.sample(node{x, low, z}), Max: s.sample(node{x + postSide, high, z + postSide})}) {
			continue
		}
		for k := 0; k < (postSide+1)*(postSide+1) && !p.reached; k++ {
			x, z := x+k%(postSide+1), z+k/(postSide+1)
			p.reached = s.differs(x, z, low, high, fixed.Length(c.heights[z][x])-fixed.Length(base)*volume.Spacing)
		}
	}
}

// differs reports whether the samples from low to high have another surface
// than a ground at some height over the page's floor.
func (s *samples) differs(x, z, low, high int, height fixed.Length) bool {
	top := highestRock(height)
	for y := low; y <= high; y++ {
		if s.rock(node{x, y, z}) != (int64(y) <= top) {
			return true
		}
		if over := int64(y) - top; (over == 0 || over == 1) && fixed.Length(s.density(x, y, z)) != height-fixed.Length(y)*volume.Spacing {
			return true
		}
	}
	return false
}
