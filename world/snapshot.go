package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// Snapshot is a set of tiles on a lattice, which queries and meshes read. Any tile can be
// absent. Nobody changes a snapshot, so any goroutine may use it.
//
// Neighbours should agree on their shared border. That is not checked, so that tiles can
// be replaced a few at a time; until they agree, the ground has a crack there.
type Snapshot struct {
	lattice Lattice
	blocks  []block // by key; none is empty
	dense   dense

	spacing, cells, width divisor // a cell in millimetres, and a tile in cells and in millimetres
}

// Tiles are kept in square blocks, so that a change copies only the blocks that it touches.
const (
	blockBits = 4
	blockSide = 1 << blockBits
)

type block struct {
	key   int64
	tiles *[blockSide * blockSide]*Tile
}

// slot returns the key of a tile's block, and its index there.
func slot(c TileCoord) (key int64, index int) {
	return int64(c.Z>>blockBits)<<32 + int64(c.X>>blockBits), c.Z&(blockSide-1)<<blockBits | c.X&(blockSide-1)
}

// place undoes slot, giving a block's column and row.
func (b block) place() (x, z int64) {
	x = int64(int32(b.key))
	return x, (b.key - x) >> 32
}

// NewSnapshot returns a snapshot with no tiles.
func NewSnapshot(l Lattice) (*Snapshot, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	spacing, cells := int64(l.Spacing), int64(l.Tile)
	return &Snapshot{lattice: l, spacing: newDivisor(spacing), cells: newDivisor(cells), width: newDivisor(spacing * cells)}, nil
}

// Lattice returns the lattice that the tiles lie on.
func (s *Snapshot) Lattice() Lattice { return s.lattice }

// search returns where a block is, or would go.
func (s *Snapshot) search(key int64) (int, bool) {
	low, high := 0, len(s.blocks)
	for low < high {
		mid := (low + high) >> 1
		switch k := s.blocks[mid].key; {
		case k == key:
			return mid, true
		case k < key:
			low = mid + 1
		default:
			high = mid
		}
	}
	return low, false
}

// Tile returns a tile, or nil if it is absent.
func (s *Snapshot) Tile(c TileCoord) *Tile {
	key, index := slot(c)
	if i, ok := s.search(key); ok {
		// Keys repeat far beyond the lattice's limits.
		if t := s.blocks[i].tiles[index]; t != nil && t.coord == c {
			return t
		}
	}
	return nil
}

// Coords lists the tiles that are present, in row order.
func (s *Snapshot) Coords() []TileCoord {
	var all []TileCoord
	for _, b := range s.blocks {
		for _, t := range b.tiles {
			if t != nil {
				all = append(all, t.coord)
			}
		}
	}
	slices.SortFunc(all, func(a, b TileCoord) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) })
	return all
}

// With returns a snapshot in which some tiles are added or replaced. Of two at one address
// the later wins. It copies no heights.
func (s *Snapshot) With(tiles ...*Tile) (*Snapshot, error) {
	next := s.clone()
	for _, t := range tiles {
		if t == nil {
			return nil, errors.New("a tile is nil; use Without to remove one")
		}
		if t.lattice != s.lattice {
			return nil, fmt.Errorf("tile (%d, %d) is on the lattice %+v, and the snapshot on %+v", t.coord.X, t.coord.Z, t.lattice, s.lattice)
		}
		next.set(s, t.coord, t)
	}
	return next.index(), nil
}

// Without returns a snapshot in which some tiles are absent.
func (s *Snapshot) Without(coords ...TileCoord) *Snapshot {
	next := s.clone()
	for _, c := range coords {
		if next.Tile(c) != nil {
			next.set(s, c, nil)
		}
	}
	next.blocks = slices.DeleteFunc(next.blocks, func(b block) bool { return *b.tiles == [blockSide * blockSide]*Tile{} })
	return next.index()
}

func (s *Snapshot) clone() *Snapshot {
	next := *s
	next.blocks = slices.Clone(s.blocks)
	return &next
}

// set changes a snapshot that nobody has seen yet, and that still shares blocks with its parent.
func (s *Snapshot) set(parent *Snapshot, c TileCoord, t *Tile) {
	key, index := slot(c)
	i, ok := s.search(key)
	if !ok {
		s.blocks = slices.Insert(s.blocks, i, block{key, new([blockSide * blockSide]*Tile)})
	} else if j, ok := parent.search(key); ok && parent.blocks[j].tiles == s.blocks[i].tiles {
		s.blocks[i].tiles = new(*s.blocks[i].tiles)
	}
	s.blocks[i].tiles[index] = t
}

// cell returns the tile that has a cell, or nil, and the cell's place in it.
func (s *Snapshot) cell(at field.Sample) (t *Tile, col, row int) {
	x, east := s.cells.divide(int64(at.Col))
	z, south := s.cells.divide(int64(at.Row))
	if t = s.Tile(TileCoord{int(x), int(z)}); t == nil || !t.hasCell(int(east), int(south)) {
		return nil, 0, 0
	}
	return t, int(east), int(south)
}

// Sample returns the height of a sample, and false if no tile has it.
func (s *Snapshot) Sample(at field.Sample) (int32, bool) {
	for corner := range 4 {
		east, south := corner&1, corner>>1
		if t, col, row := s.cell(field.Sample{Col: at.Col - east, Row: at.Row - south}); t != nil {
			return t.heights.Values[(row+south)*t.heights.Cols+col+east], true
		}
	}
	return 0, false
}

// Hole reports whether a cell is a hole. One that no tile has is not.
func (s *Snapshot) Hole(cell field.Sample) bool {
	t, col, row := s.cell(cell)
	return t != nil && t.Hole(col, row)
}
