package stampgroups

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

// Limits on a zones stage.
const (
	maxCandidates = 4_000_000 // cells times the most members, in one zone
	maxStamps     = 100_000
)

// Philox dimensions. A cluster's event is 0, and a member's is its number.
const (
	dimensionZone = iota
	dimensionCluster
	dimensionGroup
	dimensionMember
	dimensionForm
	dimensionPatches
)

// slopeReach is half of the distance over which a zone measures slopes, so that grain does not decide.
const slopeReach = 4 * fixed.Metre

// population collects a stage's stamps, in the order of folding.
type population struct {
	*zonesStage
	env    *stage.Env
	placed []placed
	cover  int64
}

// populate tries every cell from which a stamp could reach the window.
func (p *population) populate(ctx context.Context, z *zone) error {
	reach, members := fixed.Length(0), 1
	for _, g := range z.Groups {
		for _, c := range g.Stamps {
			reach, members = max(reach, g.Spread+fixed.Length(c.Scale[1].Of(int64(c.Radius)))), max(members, g.Members[1])
		}
	}
	g := p.Ground.Grid
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	x0, x1 := fixed.FloorDiv(g.X-reach, z.Spacing), fixed.FloorDiv(east+reach, z.Spacing)
	z0, z1 := fixed.FloorDiv(g.Z-reach, z.Spacing), fixed.FloorDiv(south+reach, z.Spacing)
	if max(-x0, x1, -z0, z1) >= math.MaxInt32 {
		return fmt.Errorf("a spacing of %v has no lattice this far from the world's origin; use a wider one", z.Spacing)
	}
	if x1-x0+1 > maxCandidates/fixed.Length(members)/(z1-z0+1) {
		return fmt.Errorf("it would try more than %d stamps, which is the limit; use a wider spacing or fewer members", maxCandidates)
	}
	// An event is too short for a zone's id, so each zone draws a key of its own.
	key := p.env.Random.At(int32(z.ID), 0, 0, dimensionZone)
	random := fixed.Stream{Seed: uint64(key[0])<<32 | uint64(key[1]), Stage: p.env.Random.Stage}
	for row := z0; row <= z1; row++ {
		for col := x0; col <= x1; col++ {
			p.cluster(z, random, int32(col), int32(row))
			if len(p.placed) > maxStamps {
				return fmt.Errorf("there are more than %d stamps, which is the limit; use a wider spacing, less density or fewer members", maxStamps)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return checkCover(g, p.cover)
}

func (p *population) cluster(z *zone, random fixed.Stream, col, row int32) {
	words, slack := random.At(col, row, 0, dimensionCluster), fixed.Length(z.Jitter.Of(int64(z.Spacing-1)))
	jittered := func(cell int32, word uint32) fixed.Length {
		return fixed.Length(cell)*z.Spacing + (z.Spacing-slack)/2 + fixed.Between(word, 0, slack)
	}
	centre := kernel.Point{jittered(col, words[0]), jittered(row, words[1])}
	g := pick(z.Groups, words[2], func(g *group) fixed.Ratio { return g.Weight })
	if g == nil || fixed.Between[int64](words[3], 0, one-1) >= z.Density.Of(z.mask(centre)) || !p.allows(z, centre) {
		return
	}
	words = random.At(col, row, 0, dimensionGroup)
	count, direction := fixed.Between(words[0], int64(g.Members[0]), int64(g.Members[1])), fixed.Between(words[1], g.Rotation[0], g.Rotation[1])
	parent := identity(words[2], words[3])
	var siblings []records.Stamp
	for member := range uint32(count) {
		where, form := random.At(col, row, member, dimensionMember), random.At(col, row, member, dimensionForm)
		c := pick(g.Stamps, form[0], func(c *choice) fixed.Ratio { return c.Weight })
		if c == nil {
			return
		}
		at, scale := centre, fixed.Between(form[1], c.Scale[0], c.Scale[1])
		if member > 0 {
			dx, dz := g.offset(direction, where)
			at = kernel.Point{at[0] + dx, at[1] + dz}
		}
		r := records.Stamp{
			ID: identity(where[2], where[3]), Stage: int64(random.Stage), Kind: c.Kind, X: at[0], Z: at[1], Parent: parent,
			Radius: fixed.Length(scale.Of(int64(c.Radius))), Yaw: (direction + fixed.Between(form[2], c.Rotation[0], c.Rotation[1]) + 720*fixed.Degree) % (360 * fixed.Degree),
		}
		crowded := slices.ContainsFunc(siblings, func(o records.Stamp) bool {
			return int64(fixed.Hypot(o.X-r.X, o.Z-r.Z)) < g.Gap.Of(int64(o.Radius+r.Radius))
		})
		if crowded || z.mask(at) == 0 || !p.allows(z, at) {
			continue
		}
		siblings = append(siblings, r)
		stamp := c.profile.place(at, r.Yaw, r.Radius, fixed.Length(scale.Of(int64(c.Height))), p.Ground.Raster, random.At(col, row, member, dimensionPatches))
		if stamp.touches() {
			p.placed, p.Stamps, p.cover = append(p.placed, stamp), append(p.Stamps, r), p.cover+stamp.area()
		}
	}
}

// offset is evenly spread over the group's ellipse.
func (g *group) offset(direction fixed.Angle, words [4]uint32) (dx, dz fixed.Length) {
	distance := int64(g.Spread) * fixed.Sqrt(int64(words[0])) >> 16
	sin, cos := fixed.SinCos(fixed.Between(words[1], 0, 360*fixed.Degree-1))
	along, across := distance*cos>>fixed.TrigBits, g.Aspect.Of(distance*sin>>fixed.TrigBits)
	sin, cos = fixed.SinCos(direction)
	return fixed.Length((along*cos - across*sin) >> fixed.TrigBits), fixed.Length((along*sin + across*cos) >> fixed.TrigBits)
}

// identity is above every authored id, and within the 53 bits that any reader of JSON keeps.
func identity(high, low uint32) int64 { return 1<<52 | int64(high>>12)<<32 | int64(low) }

// pick draws a row by weight, or nil if none has any.
func pick[T any](rows []T, word uint32, weight func(*T) fixed.Ratio) *T {
	var sum fixed.Ratio
	for i := range rows {
		sum += weight(&rows[i])
	}
	mark := sum * fixed.Ratio(word>>16) >> 16
	for i := range rows {
		if mark -= weight(&rows[i]); mark < 0 {
			return &rows[i]
		}
	}
	return nil
}

func (z *zone) mask(at kernel.Point) int64 {
	if z.DensityMask.Values == nil {
		return one
	}
	return kernel.Bilinear(z.DensityMask.Raster, at[0], at[1])
}

// nearest returns the sample closest to a point, which may lie beyond the grid. The later wins a tie.
func nearest(g field.Grid, at kernel.Point) (col, row int) {
	index := func(offset fixed.Length, n int) int {
		return int(min(max(fixed.RoundDiv(offset, g.Spacing), 0), fixed.Length(n-1)))
	}
	return index(at[0]-g.X, g.Cols), index(at[1]-g.Z, g.Rows)
}

func (p *population) allows(z *zone, at kernel.Point) bool {
	if len(z.Subregions) > 0 {
		col, row := nearest(p.Subregion.Grid, at)
		if !slices.Contains(z.Subregions, int(p.Subregion.Row(row)[col])) {
			return false
		}
	}
	if h := fixed.Length(kernel.Bilinear(p.Ground.Raster, at[0], at[1])); h < z.Elevation[0] || h > z.Elevation[1] {
		return false
	}
	col, row := nearest(p.Ground.Grid, at)
	slope := fixed.Hypot(kernel.Gradient(p.Ground.Raster, col, row, int(max(slopeReach/p.Ground.Spacing, 1))))
	return slope >= fixed.Tan(z.Slope[0]) && slope <= fixed.Tan(z.Slope[1])
}
