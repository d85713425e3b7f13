package volume

import (
	"cmp"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

const (
	mouthPitch    = 3 * metre
	maxMouthsSide = 384        // places that are looked at along each edge of the world
	maxMouths     = 400        // the best of them, which are kept
	mouthsApart   = 10 * metre // no two that are kept are nearer
	// throat is how far into the hill a passage may run before it has its cover.
	throat = 14 * metre
	apron  = 5 * metre // of gentle ground before a mouth
)

// mouth is a place on the ground at which a passage can enter the hill.
type mouth struct {
	point
	out   fixed.Angle
	merit fixed.Length
}

func (p *planner) mouthWidth() fixed.Length { return p.Width * 8 / 5 }

// findMouths lists places where gentle ground meets a steep rise, the best first.
func (p *planner) findMouths(random fixed.Stream) (kept []mouth) {
	g := p.Ground.Grid
	width, depth := fixed.Length(g.Cols-1)*g.Spacing, fixed.Length(g.Rows-1)*g.Spacing
	pitch := max(mouthPitch, max(width, depth)/maxMouthsSide)
	var found []mouth
	for row := range int32(depth / pitch) {
		for col := range int32(width / pitch) {
			words := random.At(col, row, 0, drawMouths)
			at := point{x: g.X + fixed.Length(col)*pitch + fixed.Between(words[0], 0, pitch), z: g.Z + fixed.Length(row)*pitch + fixed.Between(words[1], 0, pitch)}
			if m, ok := p.mouthAt(p.onGround(at)); ok {
				m.merit += fixed.Between(words[2], 0, 4*metre)
				found = append(found, m)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b mouth) int { return cmp.Compare(b.merit, a.merit) })
	for _, m := range found {
		if len(kept) < maxMouths && !slices.ContainsFunc(kept, func(k mouth) bool { return k.run(m.point) < mouthsApart }) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (p *planner) mouthAt(at point) (m mouth, ok bool) {
	const reach, margin = 7 * metre, 36 * metre // the margin keeps the usual window within the world
	if !p.inside(at, margin) || p.Avoid.Values != nil && kernel.Bilinear(p.Avoid.Raster, at.x, at.z) > kernel.One/2 {
		return m, false
	}
	fall := func(step point) int64 {
		return int64(p.height(at.plus(point{-step.x, 0, -step.z})) - p.height(at.plus(step)))
	}
	m = mouth{point: at, out: fixed.Atan2(fall(point{z: reach}), fall(point{x: reach}))}
	above := func(forward, right fixed.Length) fixed.Length {
		return p.height(at.ahead(m.out, forward, right)) - at.y
	}
	if above(-throat, 0) < p.passageHeight()+min(p.Cover, 3*metre) {
		return m, false
	}
	// The ground before it is gentle, and that beside and behind it does not fall away from under the route.
	half := p.mouthWidth() / 2
	if abs(above(apron, 0)) > apron/2 || abs(above(apron/2, 0)) > apron/4 || max(abs(above(0, half/2)), abs(above(0, -half/2))) > half/4 || above(-2*metre, 0) < 0 {
		return m, false
	}
	face := min(above(-reach, 0), above(-reach, half), above(-reach, -half))
	m.merit = min(face, 12*metre) + min(above(-2*throat, 0), 24*metre)/4 - abs(above(apron, 0))
	for _, right := range [...]fixed.Length{-2 * apron, 0, 2 * apron} {
		m.merit -= abs(above(3*apron, right)+metre) / 2
	}
	// The threshold is sunk a little, so that the route's end makes no step up from the ground before it.
	m.y += min(above(p.RouteWidth, 0), 0) - metre/5
	return m, true
}
