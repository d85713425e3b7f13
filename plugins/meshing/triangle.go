package meshing

import "github.com/pcgd/pcgd/field"

// point is a sample of a tile, by column and row.
type point struct{ x, z int }

// triangle runs counter-clockwise, seen from above.
type triangle [3]point

// twiceArea is in cells. It is negative for a clockwise triangle.
func (t *triangle) twiceArea() int {
	return (t[1].z-t[0].z)*(t[2].x-t[0].x) - (t[1].x-t[0].x)*(t[2].z-t[0].z)
}

// box returns the north-west and south-east corners of the triangle's bounds.
func (t *triangle) box() (low, high point) {
	return point{min(t[0].x, t[1].x, t[2].x), min(t[0].z, t[1].z, t[2].z)},
		point{max(t[0].x, t[1].x, t[2].x), max(t[0].z, t[1].z, t[2].z)}
}

// deviation returns the greatest vertical distance from the triangle to a sample on or
// within its edges, times twiceArea so that it is exact. It returns early once that
// passes enough. The area must be positive.
func (t *triangle) deviation(heights *field.Raster[int32], enough int64) int64 {
	a, b, c := t[0], t[1], t[2]
	at := func(p point) int64 { return int64(heights.Values[p.z*heights.Cols+p.x]) }
	area, base := t.twiceArea(), at(a)
	riseB, riseC := at(b)-base, at(c)-base
	// u and v weigh b and c. They and the plane all change by a constant from sample to sample.
	uEast, uSouth, vEast, vSouth := a.z-c.z, c.x-a.x, b.z-a.z, a.x-b.x
	planeEast := int64(uEast)*riseB + int64(vEast)*riseC
	low, high := t.box()
	var worst int64
	for z := low.z; z <= high.z && worst <= enough; z++ {
		u, v := (low.x-a.x)*uEast+(z-a.z)*uSouth, (low.x-a.x)*vEast+(z-a.z)*vSouth
		plane := base*int64(area) + int64(u)*riseB + int64(v)*riseC
		for _, h := range heights.Values[z*heights.Cols+low.x : z*heights.Cols+high.x+1] {
			off, outside := plane-int64(h)*int64(area), int64(u|v|(area-u-v))>>63
			worst = max(worst, max(off, -off)&^outside)
			u, v, plane = u+uEast, v+vEast, plane+planeEast
		}
	}
	return worst
}
