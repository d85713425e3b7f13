package surface

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
)

// Limits on a species' lattice.
const (
	maxLatticeSide = 8192 // cells across a window
	cellBits       = 24   // of each of a cell's coordinates, in an id
)

// dimensionSite is the Philox dimension of candidates. Noise has those below it.
const dimensionSite = 2

// lattice is a species' sites: a hard-core process of Matérn's second type ("Spatial
// variation", 1960) on a jittered grid that is fixed to the world's origin. Each cell has one
// candidate, which is a site unless one of higher priority lies within a cell's side of it.
type lattice struct {
	random  fixed.Stream
	species uint32
	corners field.Grid
}

// site is a candidate. Its luck, growth and turn are even draws below a mask's full strength.
type site struct {
	x, z               fixed.Length
	y                  fixed.Length // the ground's height, once it is wanted
	priority           uint16
	luck, growth, turn uint16
}

func newLattice(random fixed.Stream, species uint32, spacing fixed.Length, window field.Grid) (lattice, error) {
	east, south := window.Position(field.Sample{Col: window.Cols - 1, Row: window.Rows - 1})
	w, n := fixed.FloorDiv(window.X, spacing), fixed.FloorDiv(window.Z, spacing)
	e, s := fixed.FloorDiv(east, spacing)+1, fixed.FloorDiv(south, spacing)+1
	if max(e-w, s-n) > maxLatticeSide {
		return lattice{}, fmt.Errorf("a spacing of %v fits more than %d times across the world; widen it", spacing, maxLatticeSide)
	}
	return lattice{random, species, field.Grid{X: w * spacing, Z: n * spacing, Cols: int(e-w) + 1, Rows: int(s-n) + 1, Spacing: spacing}}, nil
}

func (l *lattice) rows() int { return l.corners.Rows - 1 }

// candidates fills a row of cells, starting one to the west of the window.
func (l *lattice) candidates(row int, out []site, words [][4]uint32) {
	side := l.corners.Spacing
	x, z := l.corners.X/side-1, l.corners.Z/side+fixed.Length(row)
	simd.Draw(words, l.random, int32(x), int32(z), l.species, dimensionSite)
	for i := range out {
		w, at := &words[i], &out[i]
		at.x, at.z = x*side+fixed.Between(w[0], 0, side-1), z*side+fixed.Between(w[1], 0, side-1)
		at.priority, at.luck, at.growth, at.turn = uint16(w[2]), uint16(w[2]>>17), uint16(w[3])>>1, uint16(w[3]>>17)
		x++
	}
}

// sites visits the sites of each of a range of rows, in a slice that visit may change and not keep.
// Two candidates of equal priority both lose.
func (l *lattice) sites(first, end int, visit func(row int, sites []site)) {
	n := l.corners.Cols + 1
	above, middle, below := make([]site, n), make([]site, n), make([]site, n)
	words, won := make([][4]uint32, n), make([]site, n)
	l.candidates(first-1, middle, words)
	l.candidates(first, below, words)
	limit := l.corners.Spacing * l.corners.Spacing
	for row := first; row < end; row++ {
		above, middle, below = middle, below, above
		l.candidates(row+1, below, words)
		count := 0
		for i := 1; i < n-1; i++ {
			at := &middle[i]
			// The result is negative if the other wins. Signs stand in for branches, which would be mispredicted.
			loses := func(other *site) fixed.Length {
				dx, dz := other.x-at.x, other.z-at.z
				return (dx*dx + dz*dz - limit) & (fixed.Length(at.priority) - fixed.Length(other.priority) - 1)
			}
			lost := loses(&above[i-1]) | loses(&above[i]) | loses(&above[i+1]) | loses(&middle[i-1]) |
				loses(&middle[i+1]) | loses(&below[i-1]) | loses(&below[i]) | loses(&below[i+1])
			won[count], count = *at, count+1+int(lost>>63)
		}
		visit(row, won[:count])
	}
}

// near reports whether any of some of the lattice's sites, listed by row, is less than distance from at.
func (l *lattice) near(rows [][]site, at site, distance fixed.Length) bool {
	rowOf := func(z fixed.Length) int { return int(fixed.FloorDiv(z-l.corners.Z, l.corners.Spacing)) }
	for row, last := max(rowOf(at.z-distance), 0), min(rowOf(at.z+distance), len(rows)-1); row <= last; row++ {
		sites := rows[row]
		i, _ := slices.BinarySearchFunc(sites, at.x-distance, func(s site, x fixed.Length) int { return cmp.Compare(s.x, x) })
		for ; i < len(sites) && sites[i].x < at.x+distance; i++ {
			if dx, dz := sites[i].x-at.x, sites[i].z-at.z; dx*dx+dz*dz < distance*distance {
				return true
			}
		}
	}
	return false
}

// id packs the species, and the row and column of a site's cell in the world. Those wrap round, at far more cells than a window has.
func (l *lattice) id(at site) int64 {
	cell := func(v fixed.Length) int64 {
		return (int64(fixed.FloorDiv(v, l.corners.Spacing)) + 1<<(cellBits-1)) & (1<<cellBits - 1)
	}
	return int64(l.species)<<(2*cellBits) | cell(at.z)<<cellBits | cell(at.x)
}
