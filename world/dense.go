package world

import (
	"math/bits"
	"unsafe"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// Limits within which a dense index is quick to make, and its divisions are exact.
const (
	maxDenseBlocks  = 25 // the largest domain's 64 tiles a side, wherever they lie
	maxDenseSpacing = 1 << 15
	denseBits       = 48 // fraction bits of its reciprocals
)

// dense is a shortcut to the heights of a snapshot whose tiles lie close together. A height
// query is one wait for memory, and the fewer its instructions, the more of them a
// processor waits for at once.
type dense struct {
	x, z         fixed.Length // its north-west corner
	width, depth uint64       // in millimetres; 0 if there is no index
	spacing      uint64
	perTile      uint64 // rounded down, so a point on a border may find the wrong tile, and go the long way
	perCell      uint64 // rounded up
	perSpacing   uint64 // ⌈2⁶⁴ / (2 × spacing)⌉
	bias         uint64 // rounds a sum of weighted heights, and keeps it from being negative
	across       uint64
	tiles        []denseTile
}

// denseTile is zero for a tile that is absent or has holes.
type denseTile struct {
	heights      unsafe.Pointer
	rowBytes     uint64
	x, z         uint32 // in millimetres from the index's corner
	width, depth uint32
}

// index is the last step in making a snapshot.
func (s *Snapshot) index() *Snapshot {
	s.dense = dense{}
	if len(s.blocks) == 0 || len(s.blocks) > maxDenseBlocks || s.spacing.by > maxDenseSpacing {
		return s
	}
	west, north := s.blocks[0].place()
	east, south := west, north
	for _, b := range s.blocks {
		x, z := b.place()
		west, east, south = min(west, x), max(east, x), z
	}
	const maxExtent = 1 << 31
	across, down, side := east-west+1, south-north+1, blockSide*s.width.by
	x, z := s.lattice.X+fixed.Length(west*side), s.lattice.Z+fixed.Length(north*side)
	if across*down > maxDenseBlocks || max(across, down)*side > maxExtent || max(x, -x, z, -z) > MaxPosition-maxExtent {
		return s
	}
	spacing := uint64(s.spacing.by)
	s.dense = dense{
		x: x, z: z, width: uint64(across * side), depth: uint64(down * side), spacing: spacing,
		perTile: 1 << denseBits / uint64(s.width.by), perCell: (1<<denseBits-1)/spacing + 1, perSpacing: (1<<63-1)/spacing + 1,
		bias: field.MaxHeight*spacing + spacing/2, across: uint64(across * blockSide), tiles: make([]denseTile, across*down*blockSide*blockSide),
	}
	for _, b := range s.blocks {
		for _, t := range b.tiles {
			if t == nil || t.HasHoles() {
				continue
			}
			h := &t.heights
			s.dense.tiles[(int64(t.coord.Z)-north*blockSide)*across*blockSide+int64(t.coord.X)-west*blockSide] = denseTile{
				unsafe.Pointer(&h.Values[0]), 4 * uint64(h.Cols), uint32(h.X - x), uint32(h.Z - z), uint32(h.Cols-1) * uint32(spacing), uint32(h.Rows-1) * uint32(spacing),
			}
		}
	}
	return s
}

// Height returns the height of the triangle at a point, rounded to nearest with halves upward.
func (s *Snapshot) Height(x, z fixed.Length) (fixed.Length, Ground) {
	d := &s.dense
	u, v := uint64(x-d.x), uint64(z-d.z)
	if u >= d.width || v >= d.depth {
		return s.heightAnywhere(x, z)
	}
	t := &d.tiles[v*d.perTile>>denseBits*d.across+u*d.perTile>>denseBits]
	u, v = uint64(uint32(u)-t.x), uint64(uint32(v)-t.z)
	if uint32(u) >= t.width || uint32(v) >= t.depth {
		return s.heightAnywhere(x, z)
	}
	// That comparison stands in for three bounds checks.
	col, row := u*d.perCell>>denseBits, v*d.perCell>>denseBits
	u, v = u-col*d.spacing, v-row*d.spacing
	corner := unsafe.Add(t.heights, row*t.rowBytes+4*col)
	below := unsafe.Add(corner, t.rowBytes)
	third := unsafe.Add(corner, 4+(t.rowBytes-4)&uint64(int64(u-v)>>63))
	u, v = max(u, v), min(u, v)
	sum := d.bias + uint64(*(*int32)(corner))*(d.spacing-u) + uint64(*(*int32)(third))*(u-v) + uint64(*(*int32)(unsafe.Add(below, 4)))*v
	height, _ := bits.Mul64(2*sum, d.perSpacing)
	return fixed.Length(height) - field.MaxHeight, GroundSolid
}

// Elevation is a question for Heights, and its answer.
type Elevation struct {
	X, Z   fixed.Length
	Height fixed.Length
	Ground Ground
}

// Heights fills in what Height gives at each point. For points far apart it is about twice
// as fast, since it waits for the samples of many at once.
func (s *Snapshot) Heights(points []Elevation) {
	const batch = 128
	var wanted [2 * batch]*int32
	for d := &s.dense; len(points) > 0; points = points[min(batch, len(points)):] {
		some, n := points[:min(batch, len(points))], 0
		for i := range some {
			u, v := uint64(some[i].X-d.x), uint64(some[i].Z-d.z)
			if u >= d.width || v >= d.depth {
				continue
			}
			t := &d.tiles[v*d.perTile>>denseBits*d.across+u*d.perTile>>denseBits]
			if u, v := uint32(u)-t.x, uint32(v)-t.z; u < t.width && v < t.depth {
				corner := unsafe.Add(t.heights, uint64(v)*d.perCell>>denseBits*t.rowBytes+4*(uint64(u)*d.perCell>>denseBits))
				wanted[n], wanted[n+1], n = (*int32)(corner), (*int32)(unsafe.Add(corner, t.rowBytes+4)), n+2
			}
		}
		var sum int32
		for _, sample := range wanted[:n] {
			sum += *sample
		}
		some[0].Height = fixed.Length(sum) // only keeps that loop from being optimised away
		for i := range some {
			some[i].Height, some[i].Ground = s.Height(some[i].X, some[i].Z)
		}
	}
}
