// Package territory divides the world into irregular cells, gives each to a row of a
// weighted table, and blends what the rows own. The cells are those of Worley, "A cellular
// texture basis function" (1996), seen through a warp.
package territory

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

// Philox dimensions, after those of noise.
const (
	dimensionSite   = 2
	dimensionChoice = 3
)

// Cells says how the world is divided.
type Cells struct {
	Size         fixed.Length // at least a metre
	Jitter       fixed.Ratio  // 0 to 1
	Irregularity fixed.Ratio  // 0 to 1
}

type site struct {
	x, z fixed.Length
	id   int32
}

// Draw writes the id of each sample's cell, which is positive and follows from the cell's
// place. Of sites that are equally near, the first in row order wins.
func (c Cells) Draw(ctx context.Context, env *stage.Env, dst field.Raster[int32]) error {
	// The gain is above a half, so that a border wanders at every scale and not in one arc.
	const octaves, gain, lacunarity = 5, 560_000, 2_100_000
	amplitude := min(fixed.Length(c.Irregularity.Of(int64(c.Size)*3/2)), noise.MaxAmplitude)
	east, south := dst, kernel.New[int32](dst.Grid)
	for channel, shift := range []field.Raster[int32]{east, south} {
		if err := noise.Sum(ctx, env, shift, nil, noise.Channel(channel, noise.Octaves(amplitude, c.Size, octaves, gain, lacunarity))); err != nil {
			return err
		}
	}
	return kernel.Rows(ctx, env, dst.Rows, func(row int) {
		var (
			sites       [9]site
			west, north fixed.Length // of the lattice square that sites surround
		)
		left, top := dst.Position(field.Sample{Row: row})
		out, down := dst.Row(row), south.Row(row)
		for col, across := range out {
			x, z := left+fixed.Length(col)*dst.Spacing+fixed.Length(across), top+fixed.Length(down[col])
			if col == 0 || x < west || x >= west+c.Size || z < north || z >= north+c.Size {
				i, j := fixed.FloorDiv(x, c.Size), fixed.FloorDiv(z, c.Size)
				west, north = i*c.Size, j*c.Size
				for k := range sites {
					sites[k] = c.site(env.Random, i+fixed.Length(k%3-1), j+fixed.Length(k/3-1))
				}
			}
			nearest, id := fixed.Length(math.MaxInt64), int32(0)
			for k := range sites {
				dx, dz := sites[k].x-x, sites[k].z-z
				if d := dx*dx + dz*dz; d < nearest {
					nearest, id = d, sites[k].id
				}
			}
			out[col] = id
		}
	})
}

func (c Cells) site(random fixed.Stream, i, j fixed.Length) site {
	words, play := random.At(int32(i), int32(j), 0, dimensionSite), fixed.Length(c.Jitter.Of(int64(c.Size/2)))
	return site{
		x:  i*c.Size + c.Size/2 + fixed.Between(words[0], -play, play),
		z:  j*c.Size + c.Size/2 + fixed.Between(words[1], -play, play),
		id: max(int32(words[2]>>1), 1),
	}
}

// MaxRows bounds a table, since each row may cost a pass over the window.
const MaxRows = 64

// Claim is one row of a weighted table.
type Claim struct {
	ID     uint32
	Weight fixed.Ratio // at most 10,000
	Within []int       // the parents under which it may be drawn; none means any
}

// Table holds claims in id order.
type Table []Claim

// Check returns why the table cannot be used. block is what a recipe calls a row.
func (t Table) Check(block string) error {
	if len(t) > MaxRows {
		return fmt.Errorf("there are %d %s blocks; the limit, territory.MaxRows, is %d", len(t), block, MaxRows)
	}
	for _, c := range t {
		if c.ID == 0 || c.ID > math.MaxInt32 {
			return fmt.Errorf("%s %d: its id becomes a label, so use 1 to %d", block, c.ID, math.MaxInt32)
		}
	}
	return nil
}

// Choose returns the index of the claim that wins a cell, or -1 if none may. Each claim draws
// a waiting time of its own and the shortest wins, the lowest id on a tie. So a change to one
// claim moves cells only to or from it (Schindelhauer and Schomaker, "Weighted distributed hash
// tables", 2005).
func (t Table) Choose(random fixed.Stream, cell, parent int32) int {
	winner, shortest := -1, int64(0)
	for i, c := range t {
		if c.Weight == 0 || !Admits(c.Within, parent) {
			continue
		}
		wait := 32<<fixed.LogBits + 1 - fixed.Log2(int64(random.At(cell, int32(c.ID), 0, dimensionChoice)[0])+1)
		if winner < 0 || wait*int64(t[winner].Weight) < shortest*int64(c.Weight) {
			winner, shortest = i, wait
		}
	}
	return winner
}

// Admits reports whether label is one of ids. An empty list admits any.
func Admits(ids []int, label int32) bool { return len(ids) == 0 || slices.Contains(ids, int(label)) }

// Assign writes the id of the claim that wins each sample, or 0. parents may be empty, and dst may be cells.
func (t Table) Assign(ctx context.Context, env *stage.Env, dst, cells, parents field.Raster[int32]) error {
	return kernel.Rows(ctx, env, dst.Rows, func(row int) {
		var lastCell, lastParent, id int32
		out, above := dst.Row(row), kernel.Row(parents, row)
		for col, cell := range cells.Row(row) {
			if parent := kernel.At(above, col, 0); col == 0 || cell != lastCell || parent != lastParent {
				lastCell, lastParent, id = cell, parent, 0
				if i := t.Choose(env.Random, cell, parent); i >= 0 {
					id = int32(t[i].ID)
				}
			}
			out[col] = id
		}
	})
}

// Weight writes how much of the ground within blend of each sample has one of the labels in ids.
func Weight(ctx context.Context, env *stage.Env, dst field.Raster[uint16], labels field.Raster[int32], ids []int, blend fixed.Length) error {
	err := kernel.Rows(ctx, env, dst.Rows, func(row int) {
		var last int32
		var weight uint16
		out := dst.Row(row)
		for col, label := range labels.Row(row) {
			if col == 0 || label != last {
				if last, weight = label, 0; Admits(ids, label) {
					weight = kernel.One
				}
			}
			out[col] = weight
		}
	})
	if err != nil || blend < dst.Spacing {
		return err
	}
	return kernel.Blur(ctx, env, dst, dst, blend)
}

// Blend writes each claim's weight, and the border, where those rasters are not empty.
// The border is full where no claim has more than half, and zero where one has it all.
func (t Table) Blend(ctx context.Context, env *stage.Env, weights []field.Raster[uint16], border field.Raster[uint16], labels field.Raster[int32], blend fixed.Length) error {
	var spare field.Raster[uint16]
	for i := range border.Values {
		border.Values[i] = kernel.One
	}
	// Ground that nobody owns has an inside too, so label 0 takes a turn if there is any.
	turns := len(t)
	if border.Values != nil && slices.Contains(labels.Values, 0) {
		turns++
	}
	for i := range turns {
		env.Phase(40+60*i/turns, 40+60*(i+1)/turns)
		id, weight := 0, field.Raster[uint16]{}
		if i < len(t) {
			id, weight = int(t[i].ID), weights[i]
		}
		if weight.Values == nil {
			if border.Values == nil {
				continue
			}
			if spare.Values == nil {
				spare = kernel.New[uint16](labels.Grid)
			}
			weight = spare
		}
		if err := Weight(ctx, env, weight, labels, []int{id}, blend); err != nil {
			return err
		}
		for k, b := range border.Values {
			border.Values[k] = uint16(min(int32(b), 2*(kernel.One-int32(weight.Values[k]))))
		}
	}
	return nil
}
