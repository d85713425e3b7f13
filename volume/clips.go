package volume

// Clips reports whether a route keeps some sample of a dig as rock, or some sample of a fill as air.
func (p *Plan) Clips(d Dig) bool {
	if d.Check() != nil {
		return false
	}
	bounds := d.Bounds()
	shape := appendDigs(nil, []Dig{d})
	return !p.routes.each(&bounds, func(c *piece) bool { return !c.clips(shape, bounds.clip(c.box), d.Fill) })
}

// clips looks at one leg of a route, within a box.
func (c *piece) clips(shape []*piece, box Box, fill bool) bool {
	s := c.leg
	for at := range (Box{box.Min, Coord{box.Max.X, box.Min.Y, box.Max.Z}}).all {
		column := s.section(at.times(spacing).sub(c.origin))
		if column.Inside+routeMargin < 0 {
			continue
		}
		for ; at.Y <= box.Max.Y; at.Y++ {
			rock, room := s.At(column, int32((at.Y-box.Min.Y)*spacing))
			if fill && room >= 0 && depthOf(shape, at, 0) > 0 || !fill && rock > 0 && room < 0 && depthOf(shape, at, 0) >= 0 {
				return true
			}
		}
	}
	return false
}
