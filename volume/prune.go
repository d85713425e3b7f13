package volume

import (
	"slices"

	"github.com/pcgd/pcgd/internal/sdf"
)

// program is all that can bear on the field within some box. Pruning it to a box within that one changes no value there.
type program struct {
	pieces []*piece // routes come last
	level  bool     // the ground is hidden, and the field starts as start
	start  int32
	bound  sdf.Span // of the result
	bare   sdf.Span // and of the field before routes
}

// pruner holds the scratch of prune.
type pruner struct {
	kept   []*piece
	depths []sdf.Span
}

// prune drops what cannot bear on a box, and bounds the rest, in one pass over intervals.
// The result's pieces last until the next call.
func (r *pruner) prune(p *program, box Box, ground relief) program {
	out := program{level: p.level, start: p.start, bound: sdf.Span{Low: p.start, High: p.start}}
	if !p.level {
		out.bound = sdf.Span{Low: above(int64(ground.low), box.Max.Y, MaxDensity), High: above(int64(ground.high), box.Min.Y, MaxDensity)}
	}
	r.kept = r.kept[:0]
	return r.fold(out, p.pieces, box)
}

// extend is prune for a program of the same box that gains some digs. It looks only at those, and
// at all the routes again, which follow them in more.
func (r *pruner) extend(p program, more []*piece, box Box) program {
	r.kept, p.bound = append(r.kept[:0], p.pieces...), p.bare
	for len(r.kept) > 0 && r.kept[len(r.kept)-1].action == protect {
		r.kept = r.kept[:len(r.kept)-1]
	}
	return r.fold(p, more, box)
}

func (r *pruner) fold(out program, rest []*piece, box Box) program {
	for {
		if out.bound.Low == out.bound.High {
			r.kept, out.level, out.start = r.kept[:0], true, out.bound.Low
		}
		if out.bare = out.bound; len(rest) == 0 {
			break
		}
		if rest[0].action == protect {
			r.routes(&out, rest, box)
			break
		}
		run := leading(rest)
		rest = rest[len(run):]
		r.step(&out, run, box)
	}
	out.pieces = r.kept
	return out
}

func (r *pruner) step(p *program, run []*piece, box Box) {
	op, before := run[0].operator, len(r.kept)
	if op.action == displace {
		if r.shape(run, box, 0, 0); len(r.kept) > before {
			p.bound = p.bound.Widen(op.amplitude)
			p.bound = sdf.Span{Low: sdf.Saturate(p.bound.Low), High: sdf.Saturate(p.bound.High)}
		}
		return
	}
	depth := r.shape(run, box, op.amplitude, op.blend.Idle(p.bound))
	if len(r.kept) == before {
		return
	}
	if start, hides := op.blend.Hides(p.bound, depth); hides {
		r.kept, p.level, p.start = slices.Delete(r.kept, 0, before), true, start
	}
	p.bound = op.blend.Bound(p.bound, depth)
}

// shape keeps those pieces of one operator that can be both its deepest and deeper than idle, and bounds their depth.
func (r *pruner) shape(run []*piece, box Box, amplitude, idle int32) sdf.Span {
	op, before := run[0].operator, len(r.kept)
	all := sdf.Span{Low: -sdf.Far, High: -sdf.Far}
	var ball sdf.Ball
	r.depths = r.depths[:0]
	for _, c := range run {
		if !c.box.meets(&box) {
			continue
		}
		var depth sdf.Span
		switch size := box.size(); {
		case max(size.X, size.Y, size.Z) > BrickSide*maxStep:
			depth = sdf.Span{Low: -sdf.Far, High: sdf.Far}
		case op.solid != nil:
			depth = op.boundSolid(box, amplitude)
		default:
			if len(r.depths) == 0 {
				far := size.plus(-1).times(spacing).narrow()
				ball = sdf.NewBall(sdf.Span{High: far[0]}.Widen(op.warp), sdf.Span{High: far[1]}, sdf.Span{High: far[2]}.Widen(op.warp))
			}
			depth = c.tube.Bound(&ball, c.offset(box.Min), amplitude)
		}
		all, r.kept, r.depths = all.Max(depth), append(r.kept, c), append(r.depths, depth)
	}
	kept := r.kept[:before]
	for i, c := range r.kept[before:] {
		if high := r.depths[i].High; high > idle && high >= all.Low {
			kept = append(kept, c)
		}
	}
	r.kept = kept
	return all
}

func (op *operator) boundSolid(box Box, amplitude int32) sdf.Span {
	s, far := op.solid, box.Max.sub(box.Min).narrow()
	var spans [3]sdf.Span
	for i, a := range s.frame(box.Min, 1) {
		x, y, z := a.X*far[0], a.Y*far[1], a.Z*far[2]
		spans[i] = sdf.Span{Low: (a.Base + min(x, 0) + min(y, 0) + min(z, 0)) >> frameBits, High: (a.Base + max(x, 0) + max(y, 0) + max(z, 0)) >> frameBits}
	}
	depth := s.Bound(spans[0].Widen(op.warp), spans[1], spans[2].Widen(op.warp)).Widen(amplitude)
	return depth.Min(sdf.Span{Low: s.aboveFloor(box.Min), High: s.aboveFloor(box.Max)})
}

func (r *pruner) routes(p *program, routes []*piece, box Box) {
	before := len(r.kept)
	r.depths = r.depths[:0]
	low := p.bound.Low
	for _, c := range routes {
		if c.box.meets(&box) {
			rock, room := c.boundRoute(box)
			p.bound = sdf.Span{Low: min(p.bound.Low, -room), High: max(p.bound.High, rock)}
			r.kept, r.depths = append(r.kept, c), append(r.depths, sdf.Span{Low: -room, High: rock})
		}
	}
	kept := r.kept[:before]
	for i, c := range r.kept[before:] {
		if r.depths[i].High > low || r.depths[i].Low < p.bound.High {
			kept = append(kept, c)
		}
	}
	r.kept = kept
}

func (p *program) class(ground relief) Class {
	switch {
	case ground.low > ground.high:
		return Absent
	case p.bound.High <= 0:
		return Air
	case p.bound.Low > 0 && !ground.gaps:
		return Solid
	}
	return Uncertain
}
