package world

import (
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/stagegraph"
)

// walk visits the cells that a ray or a capsule may touch, nearly in order. It only ever
// rules cells out; exact tests decide the rest, so nothing slips between two of them.
type walk struct {
	*Snapshot
	contact.Mover
	low, high vector // the moving box, around From
	leg       int64
	neared    int // how many cells a capsule has come near
}

// legs walks the legs from first up to end, until one has a contact.
func (w *walk) legs(p *contact.Path, first, end int64) {
	a, b := p.Joint(first), p.Joint(end)
	var low, high vector
	for i := range low {
		low[i], high[i] = min(a[i], b[i])+w.low[i], max(a[i], b[i])+w.high[i]
	}
	area := tileArea{w.tileAt(low[0]-1, low[2]-1), w.tileAt(high[0], high[2])}
	switch {
	case low[1] > field.MaxHeight || high[1] < -field.MaxHeight:
	case end-first == 1:
		w.leg, w.Underway = first, first > 0
		w.Begin(a, b, w.low, w.high)
		w.tiles(area)
	case w.mayHave(area):
		if w.legs(p, first, (first+end)/2); !w.Hit {
			w.legs(p, (first+end)/2, end)
		}
	}
}

// tileArea is a rectangle of tiles, along x and z. It includes both corners.
type tileArea struct{ first, last [2]int64 }

func (s *Snapshot) tileAt(x, z int64) (tile [2]int64) {
	tile[0], _ = s.width.divide(x - int64(s.lattice.X))
	tile[1], _ = s.width.divide(z - int64(s.lattice.Z))
	return tile
}

func (s *Snapshot) tileFar(at [2]int64) *Tile {
	if max(at[0], -at[0], at[1], -at[1]) > stagegraph.MaxAddress+1 {
		return nil
	}
	return s.Tile(TileCoord{int(at[0]), int(at[1])})
}

// mayHave reports whether any block of tiles overlaps an area.
func (s *Snapshot) mayHave(a tileArea) bool {
	for _, b := range s.blocks {
		x, z := b.place()
		if x >= a.first[0]>>blockBits && x <= a.last[0]>>blockBits && z >= a.first[1]>>blockBits && z <= a.last[1]>>blockBits {
			return true
		}
	}
	return false
}

// tiles halves an area until it is one tile, nearer half first.
func (w *walk) tiles(a tileArea) {
	x, z, width := int64(w.lattice.X), int64(w.lattice.Z), w.width.by
	enterX, exitX := w.Slabs[0].During(x+a.first[0]*width, x+(a.last[0]+1)*width)
	enterZ, exitZ := w.Slabs[2].During(z+a.first[1]*width, z+(a.last[1]+1)*width)
	enter, exit := max(enterX, enterZ, 0), min(exitX, exitZ, w.Moment)
	if enter > exit {
		return
	}
	if a.first == a.last {
		if t := w.tileFar(a.first); t != nil {
			if enterY, exitY := w.Slabs[1].During(int64(t.Range().Min), int64(t.Range().Max)); max(enter, enterY) <= min(exit, exitY) {
				w.fetchPatches(t, max(enter, enterY), min(exit, exitY))
				w.square(t, t.bounds.top(), 0, 0, max(enter, enterY), min(exit, exitY))
			}
		}
		return
	}
	axis := 0
	if a.last[1]-a.first[1] > a.last[0]-a.first[0] {
		axis = 1
	}
	if a.last[axis]-a.first[axis] > blockSide && !w.mayHave(a) {
		return
	}
	near, far := a, a
	near.last[axis] = (a.first[axis] + a.last[axis]) >> 1
	far.first[axis] = near.last[axis] + 1
	if w.Slabs[2*axis].Backward == 1 {
		near, far = far, near
	}
	w.tiles(near)
	w.tiles(far)
}

// square visits the quarters of square (x, z) of a tile, which is 2^level cells wide, and
// which the box overlaps from enter to exit.
func (w *walk) square(t *Tile, level, x, z int, enter, exit int64) {
	if level == leafBits {
		prefetchLeaf(t.heights.Values[(z*t.heights.Cols+x)<<leafBits:], t.heights.Cols)
	}
	level--
	side := w.spacing.by << level
	leaveX, enterX, nearX := w.Slabs[0].Halves(int64(t.heights.X) + int64(2*x+1)*side)
	leaveZ, enterZ, nearZ := w.Slabs[2].Halves(int64(t.heights.Z) + int64(2*z+1)*side)
	entersX, exitsX := [2]int64{enter, max(enter, enterX)}, [2]int64{min(exit, leaveX), exit}
	entersZ, exitsZ := [2]int64{enter, max(enter, enterZ)}, [2]int64{min(exit, leaveZ), exit}
	// The quarters on the way are gathered without a branch, since none could be predicted.
	missed := func(i, j int) uint64 {
		return uint64(min(exitsX[i], exitsZ[j])-max(entersX[i], entersZ[j])) >> 63 << (2*j + i)
	}
	for left := 15 ^ (missed(0, 0) | missed(1, 0) | missed(0, 1) | missed(1, 1)); left != 0; left &= left - 1 {
		quarter := bits.TrailingZeros64(left)
		i, j := quarter&1, quarter>>1&1
		enter, exit := max(entersX[i], entersZ[j]), min(exitsX[i], exitsZ[j], w.Moment)
		x, z := 2*x+(i^nearX), 2*z+(j^nearZ)
		if enter > exit || !t.hasCell(x<<level, z<<level) {
			continue
		}
		if level > 0 && level < leafBits {
			w.square(t, level, x, z, enter, exit)
			continue
		}
		r := t.rangeOf(level, x, z)
		enterY, exitY := w.Slabs[1].During(int64(r.Min), int64(r.Max))
		if enter, exit = max(enter, enterY), min(exit, exitY); enter > exit {
			continue
		}
		if w.Radius > 0 {
			corner := vector{int64(t.heights.X) + int64(x)*side, int64(r.Min), int64(t.heights.Z) + int64(z)*side}
			if !w.MayReach(corner, corner.Plus(vector{side, int64(r.Max) - int64(r.Min), side}), enter, exit) {
				continue
			}
			if level == 0 {
				if w.neared++; w.exhausted() {
					w.Hit, w.Moment = true, -1 // before the start, so nothing more is looked at
					return
				}
			}
		}
		if level > 0 {
			w.square(t, level, x, z, enter, exit)
		} else if !t.Hole(x, z) {
			w.triangles(t, x, z)
		}
	}
}

// fetchPatches asks for the bounds of the patches along the way in a tight loop, so that the
// waits for them overlap, and the walk finds them in the cache.
func (w *walk) fetchPatches(t *Tile, enter, exit int64) {
	const fraction, most = 8, 24
	inPatches := func(axis int, origin fixed.Length, moment int64) int64 {
		n, _ := w.spacing.divide((w.From[axis] + contact.MulShift(w.Move[axis], moment, contact.MomentBits) - int64(origin)) << (fraction - patchBits))
		return n
	}
	x, z := inPatches(0, t.heights.X, enter), inPatches(2, t.heights.Z, enter)
	dx, dz := inPatches(0, t.heights.X, exit)-x, inPatches(2, t.heights.Z, exit)-z
	halvings := bits.Len64(uint64(max(dx, -dx, dz, -dz) >> fraction))
	dx, dz = dx>>halvings, dz>>halvings
	patches, leaves := t.bounds.levels[0], t.bounds.leaves
	for range min(1<<halvings+1, most) {
		if i := uint64(z>>fraction*int64(patches.across) + x>>fraction); i < uint64(len(patches.ranges)/2) {
			prefetchPatch(&patches.ranges[2*i], &leaves[i*patchBytes])
		}
		x, z = x+dx, z+dz
	}
}

// rangeOf returns the lowest and highest sample of a cell, or of a square in the pyramid.
func (t *Tile) rangeOf(level, x, z int) stagegraph.Range {
	if level > 0 {
		return t.bounds.at(level, x, z)
	}
	h, i, cols := t.heights.Values, z*t.heights.Cols+x, t.heights.Cols
	return stagegraph.Range{Min: min(h[i], h[i+1], h[i+cols], h[i+cols+1]), Max: max(h[i], h[i+1], h[i+cols], h[i+cols+1])}
}

func (w *walk) triangles(t *Tile, col, row int) {
	x, z := t.heights.Position(field.Sample{Col: col, Row: row})
	for half := range 2 {
		base, east, south := spot{t, row*t.heights.Cols + col, int64(half), 1}.plane()
		spacing, corner := w.spacing.by, vector{int64(x) - w.From[0], base - w.From[1], int64(z) - w.From[2]}
		if w.Radius == 0 {
			if w.pierces(&corner, east, south, half == 1) {
				w.Meet(corner, vector{-east, spacing, -south}, [3]int64{int64(t.coord.Z*w.lattice.Tile + row), int64(t.coord.X*w.lattice.Tile + col), int64(half)})
			}
			continue
		}
		second := vector{0, south, spacing}
		if half == 1 {
			second = vector{spacing, east, 0}
		}
		w.Mover.Sweep(&contact.Triangle{Corner: corner, Spans: [2]vector{second, {spacing, east + south, spacing}}, Normal: vector{-east, spacing, -south}})
	}
}

// wholeTiles reports whether an area is at most 2 × 2 tiles, none absent or cropped.
func (s *Snapshot) wholeTiles(a tileArea) bool {
	if a.last[0]-a.first[0] > 1 || a.last[1]-a.first[1] > 1 {
		return false
	}
	for z := a.first[1]; z <= a.last[1]; z++ {
		for x := a.first[0]; x <= a.last[0]; x++ {
			if t := s.tileFar([2]int64{x, z}); t == nil || min(t.heights.Cols, t.heights.Rows) <= s.lattice.Tile {
				return false
			}
		}
	}
	return true
}

// covers reports whether a movement stays over tiles, give or take a millimetre.
func (s *Snapshot) covers(from, move vector) bool {
	if s.wholeTiles(tileArea{s.tileAt(from[0]+min(move[0], 0), from[2]+min(move[2], 0)), s.tileAt(from[0]+max(move[0], 0), from[2]+max(move[2], 0))}) {
		return true
	}
	move[1] = 0
	p := contact.NewPath(from, move)
	for leg := range int64(1) << p.N {
		from := p.Joint(leg)
		move := p.Joint(leg + 1).Minus(from)
		alongX, alongZ := contact.NewSlab(from[0], from[0], move[0]), contact.NewSlab(from[2], from[2], move[2])
		for now, before := int64(0), int64(-1); now < contact.Finish; {
			if now == before {
				return false
			}
			before = now
			at := from.Plus(move.Part(now, 0))
			for _, nudge := range [...][2]int64{{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				t := s.tileFar(s.tileAt(at[0]+nudge[0], at[2]+nudge[1]))
				if t == nil {
					continue
				}
				g := &t.heights.Grid
				enterX, exitX := alongX.During(int64(g.X), int64(g.X+fixed.Length(g.Cols-1)*g.Spacing))
				enterZ, exitZ := alongZ.During(int64(g.Z), int64(g.Z+fixed.Length(g.Rows-1)*g.Spacing))
				if exit := min(exitX, exitZ); max(enterX, enterZ) <= now && exit > now {
					now = exit
					break
				}
			}
		}
	}
	return true
}
