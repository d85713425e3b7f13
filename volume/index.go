package volume

// index finds the pieces that reach a box, in their order. It is a tree of boxes over runs of
// them, since pieces that follow each other tend to lie together.
type index struct {
	pieces []*piece
	levels [][]Box // each box holds indexFan of the level below
}

const indexFan = 8

func newIndex(all []*piece, keep func(*piece) bool) (x index) {
	var level []Box
	for _, c := range all {
		if keep(c) {
			x.pieces, level = append(x.pieces, c), append(level, c.box)
		}
	}
	for x.levels = append(x.levels, level); len(level) > 1; x.levels = append(x.levels, level) {
		below := level
		level = nil
		for i, b := range below {
			if i%indexFan == 0 {
				level = append(level, b)
			}
			level[i/indexFan] = level[i/indexFan].join(b)
		}
	}
	return x
}

// bounds needs at least one piece.
func (x index) bounds() Box { return x.levels[len(x.levels)-1][0] }

// each visits the pieces that reach a box until visit returns false, and reports whether it never did.
func (x *index) each(box *Box, visit func(*piece) bool) bool {
	return len(x.pieces) == 0 || x.descend(len(x.levels)-1, 0, box, visit)
}

func (x *index) descend(level, first int, box *Box, visit func(*piece) bool) bool {
	boxes := x.levels[level]
	for i := first; i < min(first+indexFan, len(boxes)); i++ {
		if boxes[i].meets(box) && (level == 0 && !visit(x.pieces[i]) || level > 0 && !x.descend(level-1, i*indexFan, box, visit)) {
			return false
		}
	}
	return true
}

func (x *index) within(into []*piece, box Box) []*piece {
	x.each(&box, func(c *piece) bool {
		into = append(into, c)
		return true
	})
	return into
}
