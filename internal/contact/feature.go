package contact

// fineBits is the number of fraction bits of a millimetre in a contact's normal and depth.
const fineBits = 24

// feature is a vertex, an edge or a face of the prism that a triangle fills as it slides
// back along the capsule's axis. The capsule touches the triangle when its position is one
// radius from that prism. See Ericson, "Real-Time Collision Detection" (2005), chapter 5.
type feature struct {
	vertex   Vector    // of the triangle
	offset   Vector    // from the feature's own first vertex to the capsule's position
	spans    [2]Vector // from that vertex
	n        int       // how many spans it has
	onGround int       // how many of those are edges of the triangle; any other is the axis
}

const maxFeatures = 6 + 9 + 5

// features lists those of the prism, but for those of an end of the axis that stays far from the triangle.
func (t *Triangle) features(into []feature, axis Vector, near [2]bool) []feature {
	second, third := t.Spans[0], t.Spans[1]
	vertices := [3]Vector{t.Corner, t.Corner.Plus(second), t.Corner.Plus(third)}
	edges := [3]Vector{second, third.Minus(second), Vector{}.Minus(third)}
	sphere := axis == Vector{}
	for k, end := range [2]Vector{{}, axis} {
		if !near[k] || k == 1 && sphere {
			continue
		}
		into = append(into, feature{t.Corner, end.Minus(t.Corner), [2]Vector{second, third}, 2, 2})
		for i, v := range vertices {
			into = append(into, feature{v, end.Minus(v), [2]Vector{edges[i]}, 1, 1}, feature{vertex: v, offset: end.Minus(v)})
		}
	}
	if back := (Vector{}).Minus(axis); !sphere {
		for i, v := range vertices {
			offset := Vector{}.Minus(v)
			into = append(into, feature{v, offset, [2]Vector{edges[i], back}, 2, 1}, feature{v, offset, [2]Vector{back}, 1, 0})
		}
	}
	return into
}

// approach is the squared distance from a feature's point, line or plane, times scale. At
// the fraction t of the move it is start + 2 × slope × t + speed² × t².
type approach struct {
	scale, start, slope wide
	speed               wide // signed for a face, and squared for the others
}

func (f *feature) approach(move Vector) approach {
	offset, scale := f.offset, widen(1)
	switch f.n {
	case 2:
		normal := f.spans[0].Cross(f.spans[1])
		gap, speed := offset.wideDot(normal), move.wideDot(normal)
		return approach{normal.wideDot(normal), gap.times(gap), gap.times(speed), speed}
	case 1:
		edge := f.spans[0]
		offset, move, scale = offset.Cross(edge), move.Cross(edge), edge.wideDot(edge)
	}
	return approach{scale, offset.wideDot(offset), offset.wideDot(move), move.wideDot(move)}
}

// slack is more than the error of a computed moment. A contact that near a feature's border belongs to both sides.
const slack = 32

// entry returns the first moment at which the distance falls to the radius. Excess is start
// less the radius squared, scaled alike; it is not negative, and the slope is. The root is
// taken in the form that subtracts nothing, so it keeps 59 good bits.
func (f *feature) entry(a *approach, excess wide) (moment int64, ok bool) {
	b, factor, discriminant := a.slope.abs(), widen(1), a.start.Minus(excess)
	if f.n == 2 {
		// Speed is a common factor, which would not fit when squared.
		b, factor = f.offset.wideDot(f.spans[0].Cross(f.spans[1])).abs(), a.speed.abs()
	} else if discriminant = b.times(b).Minus(a.speed.times(excess)); discriminant.negative() || discriminant.zero() {
		return 0, false
	}
	shift := 62 - b.bitLen()
	_, top := b.shifted(shift)
	return quotient(excess, widen(int64(top)+discriminant.root(shift)).times(factor), MomentBits+shift), true
}

// foot returns how far along each span the nearest point of a feature's line or plane is
// at a moment, and whether that is within the feature at any moment within margin of it.
func (f *feature) foot(scale wide, move Vector, moment, margin int64) (along [2]int64, ok bool) {
	var start, rate [2]wide
	switch f.n {
	case 0:
		return along, true
	case 1:
		start[0], rate[0] = f.offset.wideDot(f.spans[0]), move.wideDot(f.spans[0])
	default:
		normal := f.spans[0].Cross(f.spans[1])
		start = [2]wide{f.offset.Cross(f.spans[1]).wideDot(normal), f.spans[0].Cross(f.offset).wideDot(normal)}
		rate = [2]wide{move.Cross(f.spans[1]).wideDot(normal), f.spans[0].Cross(move).wideDot(normal)}
	}
	whole := scale.times(widen(Finish))
	var at, leeway [2]wide
	for i := range f.n {
		at[i], leeway[i] = start[i].times(widen(Finish)).Plus(rate[i].times(widen(moment))), rate[i].abs().times(widen(margin))
		if at[i].Plus(leeway[i]).negative() || whole.Plus(leeway[i]).Minus(at[i]).negative() {
			return along, false
		}
	}
	if f.onGround == 2 && whole.Plus(rate[0].Plus(rate[1]).abs().times(widen(margin))).Minus(at[0]).Minus(at[1]).negative() {
		return along, false
	}
	for i := range f.n {
		if !at[i].negative() {
			along[i] = min(quotient(at[i], scale, 0), Finish)
		}
	}
	return along, true
}

// contact returns the point of the triangle, and the way from it to the axis with fineBits.
func (f *feature) contact(along [2]int64, move Vector, moment int64) (point, away Vector) {
	point, away = f.vertex.Part(Finish, fineBits), f.offset.Part(Finish, fineBits).Plus(move.Part(moment, fineBits))
	for i := range f.n {
		step := f.spans[i].Part(along[i], fineBits)
		if away = away.Minus(step); i < f.onGround {
			point = point.Plus(step)
		}
	}
	return point.Part(Finish>>fineBits, 0), away
}
