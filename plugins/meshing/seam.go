package meshing

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// The seam is the strip of triangles in the gutter, from the outline on a post's wall to the rim of
// the cells that the tiles leave out. Tiles have a vertex at every sample of that rim whatever their
// detail, so a page needs to know nothing of them, nor they of its step.

// wall is a side of a post whose ground the volume draws, towards one whose ground it does not.
type wall struct {
	along       int          // the axis that it runs along: x (0) or z (1)
	line        int64        // the ground's row or column that is the rim
	first, last int64        // the samples of the rim that it may be joined to
	ends        [2]place     // its own; only along counts
	turns       [2]bool      // whether the rim turns round each of those ends
	origin      fixed.Length // of the page, along it
}

// sew adds the page's part of the seam.
func (p *pager) sew() {
	for i := range pagePosts * pagePosts {
		x, z := i%pagePosts, i/pagePosts
		for _, out := range outwards {
			if own := p.column.posts[z][x]; p.draws[z+1][x+1] && !p.draws[z+1+out.z][x+1+out.x] && own.present() {
				p.sewWall(x, z, out, own)
			}
		}
	}
}

func (p *pager) sewWall(x, z int, out point, own post) {
	// The post beyond is not reached, so within its band the outline is the ground's.
	beyond, base := p.volume.post(p.postAt(x+out.x, z+out.z)), p.page.Y*pageSide
	low, high := max(int64(max(own.low, beyond.low))-base, 0), min(int64(min(own.high, beyond.high))-base, pageSide)
	if low >= high {
		return
	}
	w := p.wall(x, z, out)
	p.segments = p.segments[:0]
	for y := int(low); y < int(high); y += postSide {
		p.outline(node{x * postSide, y, z * postSide}, postSide, 2-2*w.along, max(out.x, out.z))
	}
	for _, s := range p.segments {
		a, b := p.vertex(s.from), p.vertex(s.to)
		from, to := p.facing(&w, a), p.facing(&w, b)
		stride, middle := int64(1), from+(to-from)/2
		if to < from {
			stride = -1
		}
		p.sewTo(&w, b, a, middle)
		for i := from; i != to; i += stride {
			hub := a
			if (i-middle)*stride >= 0 {
				hub = b
			}
			if v, ok := p.rimVertex(&w, i); ok {
				p.sewTo(&w, hub, v, i+stride)
			}
		}
	}
}

// sewTo adds the triangle from two vertices to a sample of the rim.
func (p *pager) sewTo(w *wall, a, b uint32, sample int64) {
	if c, ok := p.rimVertex(w, sample); ok {
		p.out.Indices = append(p.out.Indices, a, b, c)
	}
}

func (p *pager) wall(x, z int, out point) wall {
	w, sideways, sign := wall{along: 0, origin: p.out.X}, point{1, 0}, out.z
	if out.x != 0 {
		w, sideways, sign = wall{along: 1, origin: p.out.Z}, point{0, 1}, out.x
	}
	b, across, at := p.volume.blocks, 1-w.along, p.postAt(x+out.x, z+out.z)
	// The post beyond touches two rows of blocks, and the rim runs between them.
	var outer plot
	before, after := b.touching(across, at[across], at[across])
	if w.line, outer[across] = b.start(after), after; sign < 0 {
		outer[across] = before
	}
	first, last := b.touching(w.along, at[w.along], at[w.along])
	if outer[w.along] = first; p.volume.taken(outer) {
		first++
	} else if outer[w.along] = last; p.volume.taken(outer) {
		last--
	}
	w.first, w.last = b.start(first), b.start(last+1)
	w.ends = [2]place{node{x * postSide, 0, z * postSide}.place(), node{(x + 1) * postSide, 0, (z + 1) * postSide}.place()}
	for i, way := range [2]int{-1, 1} {
		nextX, nextZ := x+way*sideways.x, z+way*sideways.z
		w.turns[i] = !p.draws[nextZ+1][nextX+1] && p.volume.post(p.postAt(nextX, nextZ)).present()
	}
	return w
}

// facing returns the sample of the rim that a vertex of a wall is joined to: the nearest, or at a corner the rim's own.
func (p *pager) facing(w *wall, vertex uint32) int64 {
	b, at := p.volume.blocks, p.places[vertex][2*w.along]
	switch {
	case w.turns[0] && at == w.ends[0][2*w.along]:
		return w.first
	case w.turns[1] && at == w.ends[1][2*w.along]:
		return w.last
	}
	return min(max(int64(fixed.RoundDiv(w.origin+at-b.origin[w.along], b.spacing)), w.first), w.last)
}

// rimVertex returns the vertex on a sample of the rim, as its tile has it, unless no tile does.
func (p *pager) rimVertex(w *wall, sample int64) (uint32, bool) {
	at := plot{w.line, w.line}
	at[w.along] = sample
	if v, ok := p.rim[at]; ok {
		return v, true
	}
	ground, b := p.field.Ground(), p.volume.blocks
	height := func(east, south int) (int32, bool) {
		return ground.Sample(field.Sample{Col: int(at[0]) + east, Row: int(at[1]) + south})
	}
	own, ok := height(0, 0)
	if !ok {
		return 0, false
	}
	rise := func(east, south int) int64 {
		before, hasBefore := height(-east, -south)
		after, hasAfter := height(east, south)
		if !hasBefore {
			before = absent
		}
		if !hasAfter {
			after = absent
		}
		return difference(before, own, after)
	}
	p.rim[at] = p.add(place{b.position(0, at[0]) - p.out.X, fixed.Length(own) - p.floor(), b.position(1, at[1]) - p.out.Z},
		[3]int64{-rise(1, 0), 2 * int64(b.spacing), -rise(0, 1)}, 0)
	return p.rim[at], true
}

// openHoles drops the triangles of the ground whose middles are in its holes.
func (p *pager) openHoles() {
	kept := p.out.Indices[:0]
	for t := range slices.Chunk(p.out.Indices, 3) {
		var middle place
		for i := range middle {
			middle[i] = (p.places[t[0]][i] + p.places[t[1]][i] + p.places[t[2]][i]) / 3
		}
		x, y, z := p.out.X+middle[0], p.floor()+middle[1], p.out.Z+middle[2]
		if height, ground := p.field.Ground().Height(x, z); ground == world.GroundHole {
			post := p.volume.post(plot{int64(fixed.FloorDiv(x, postLength)), int64(fixed.FloorDiv(z, postLength))})
			inBand := fixed.Length(post.low)*volume.Spacing <= y && y <= fixed.Length(post.high)*volume.Spacing
			if inBand && !post.reached || max(y-height, height-y) <= fixed.Length(p.steps[1][1])*volume.Spacing {
				continue
			}
		}
		kept = append(kept, t...)
	}
	p.out.Indices = kept
}
