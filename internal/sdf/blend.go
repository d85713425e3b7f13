package sdf

// Blend joins a shape to a field, by the quadratic maximum of Quilez, "Smooth minimum".
type Blend struct {
	width   int32
	inverse int32 // 2³⁰ / width
	sign    int32 // 1 adds rock, and -1 takes it
	reach   int32 // a shape that is farther than this has no effect
}

// NewBlend returns a union, or else a subtraction. Its width is below 2¹⁴.
func NewBlend(union bool, width, reach int32) Blend {
	b := Blend{width: width, inverse: 1 << 30 / max(width, 1), sign: -1, reach: reach}
	if union {
		b.sign = 1
	}
	return b
}

// At returns the field once a shape of some depth has joined it.
func (b *Blend) At(field, depth int32) int32 {
	if depth < -b.reach {
		return field
	}
	field *= b.sign
	h := max(b.width-abs(field-depth), 0)
	return b.sign * Saturate(max(field, depth)+(h*b.inverse>>16)*h>>16)
}

// Apply joins a shape to a field in every lane.
func (b *Blend) Apply(field, depth *Lanes) {
	if vector {
		blendAVX2(field.raw(), depth.raw(), &b.width)
		return
	}
	for i := range field {
		field[i] = b.At(field[i], depth[i])
	}
}

// Bound bounds At.
func (b *Blend) Bound(field, depth Span) Span {
	if b.sign < 0 {
		union := *b
		union.sign = 1
		return union.Bound(field.Negate(), depth).Negate()
	}
	// The rounding of a fillet is not quite monotonic.
	slack := min(b.width, 2)
	return Span{max(b.At(field.Low, depth.Low)-slack, field.Low, b.hard(depth.Low)), Saturate(b.At(field.High, depth.High) + slack)}
}

func (b *Blend) hard(depth int32) int32 {
	if depth < -b.reach {
		return -Limit
	}
	return Saturate(depth)
}

// Idle returns the depth up to which a shape leaves all of a field as it is.
func (b *Blend) Idle(field Span) int32 {
	if b.sign < 0 {
		field = field.Negate()
	}
	if field.Low == Limit {
		return Far
	}
	return max(field.Low-b.width, -b.reach-1)
}

// Hides reports whether a shape decides the result alone, and if so a field that gives the same.
func (b *Blend) Hides(field, depth Span) (int32, bool) {
	if b.sign < 0 {
		field = field.Negate()
	}
	return -b.sign * Limit, depth.Low >= max(field.High+b.width, -b.reach)
}

// Faded returns the field with noise added, fully where a shape is deeper than the blend's width.
func (b *Blend) Faded(field, depth, noise int32) int32 {
	share := clamp(depth, 0, max(b.width, 1)) * b.inverse >> 15
	return Saturate(field + scale(noise, share))
}

// Fade is Faded in every lane.
func (b *Blend) Fade(field, depth, noise *Lanes) {
	if vector {
		fadeAVX2(field.raw(), depth.raw(), noise.raw(), &b.width)
		return
	}
	for i := range field {
		field[i] = b.Faded(field[i], depth[i], noise[i])
	}
}

// Cap lowers each lane to another's.
func (l *Lanes) Cap(other *Lanes) {
	if vector {
		capAVX2(l.raw(), other.raw())
		return
	}
	for i := range l {
		l[i] = min(l[i], other[i])
	}
}
