package meshing

import "github.com/pcgd/pcgd/volume"

const (
	pageSide   = volume.RegionSide // in cells
	brickSide  = volume.BrickSide
	pageBricks = pageSide / brickSide
	heldSide   = pageBricks + 2
)

// node is a sample's x, y and z, from a page's lowest corner.
type node [3]int

// signs has a bit for each sample of a brick that is rock: by y, then a byte for each z, then x.
type signs [brickSide]uint64

// samples reads a page's bricks and those around it, each when first needed. A certified
// brick is evaluated only if a vertex or its normal needs one of its densities.
type samples struct {
	field  *volume.Field
	page   volume.Coord
	bricks [heldSide * heldSide * heldSide]*volume.Brick
	known  [heldSide * heldSide * heldSide]bool // whether signs is filled in
	signs  [heldSide * heldSide * heldSide]signs
}

func (s *samples) reset(f *volume.Field, page volume.Coord) {
	s.field, s.page = f, page
	clear(s.bricks[:])
	clear(s.known[:])
}

func slot(x, y, z int) int { return ((y>>3+1)*heldSide+z>>3+1)*heldSide + x>>3 + 1 }

// sample returns a node's address in the field.
func (s *samples) sample(n node) volume.Coord {
	return volume.Coord{X: s.page.X*pageSide + int64(n[0]), Y: s.page.Y*pageSide + int64(n[1]), Z: s.page.Z*pageSide + int64(n[2])}
}

func (s *samples) brickOf(x, y, z int) volume.Coord {
	c := s.sample(node{x, y, z})
	return volume.Coord{X: c.X >> 3, Y: c.Y >> 3, Z: c.Z >> 3}
}

func (s *samples) brick(x, y, z int) *volume.Brick {
	i := slot(x, y, z)
	if s.bricks[i] == nil {
		s.bricks[i] = s.field.Brick(s.brickOf(x, y, z))
	}
	return s.bricks[i]
}

func (s *samples) density(x, y, z int) int16 { return s.brick(x, y, z)[y&7<<6|z&7<<3|x&7] }

// signsAt returns those of the brick that holds a sample.
func (s *samples) signsAt(x, y, z int) *signs {
	i := slot(x, y, z)
	if s.known[i] {
		return &s.signs[i]
	}
	s.known[i] = true
	class := s.field.Class(s.brickOf(x, y, z))
	for layer := range brickSide {
		var bits uint64
		if class == volume.Solid {
			bits = ^bits
		} else if class != volume.Air {
			for k, d := range (*[64]int16)(s.brick(x, y, z)[layer*64:]) {
				bits |= uint64(-int64(d)) >> 63 << k
			}
		}
		s.signs[i][layer] = bits
	}
	return &s.signs[i]
}

func (s *samples) rock(n node) bool {
	return s.signsAt(n[0], n[1], n[2])[n[1]&7]>>(n[2]&7<<3|n[0]&7)&1 == 1
}

// rows returns the signs of a brick with those just beyond its far faces: by y, then z, then a bit for each x.
func (s *samples) rows(brick node) (rows [brickSide + 1][brickSide + 1]uint16) {
	for y := 0; y <= brickSide; y += brickSide {
		for z := 0; z <= brickSide; z += brickSide {
			own, next := s.signsAt(brick[0], brick[1]+y, brick[2]+z), s.signsAt(brick[0]+brickSide, brick[1]+y, brick[2]+z)
			for j := range min(brickSide, brickSide+1-y) {
				for k := range min(brickSide, brickSide+1-z) {
					rows[y+j][z+k] = uint16(own[j]>>(8*k)&255 | next[j]>>(8*k)&1<<8)
				}
			}
		}
	}
	return rows
}
