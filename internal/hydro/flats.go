package hydro

import (
	"bytes"
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// A flat drains toward its exits and away from higher ground, so that flow gathers in its
// middle, after Barnes, Lehman and Mulla, "An efficient assignment of drainage direction
// over flat surfaces in raster digital elevation models" (2014). Only differences between
// neighbours are ever needed, and those are -1, 0 or 1, so each distance is kept modulo 4
// in one byte. Two flat samples that touch always have the same height.

// The states of a sample in a distance map. 0 is a sample that is not flat.
const (
	unreached = 8
	reached   = 4 // plus the distance modulo 4
)

// resolveFlats routes the samples that are marked unreached in flat, which it uses up.
func resolveFlats(ctx context.Context, env *stage.Env, dst field.Raster[uint8], heights field.Raster[int32], flat []uint8) (closed int, err error) {
	around := neighbours(dst.Cols)
	bands := (dst.Rows + bandRows - 1) / bandRows
	exits, walls := make([][]int32, bands), make([][]int32, bands)
	env.Phase(25, 35)
	err = interiorRows(ctx, env, dst.Rows, func(band, row int) {
		for i := row * dst.Cols; i < (row+1)*dst.Cols; i++ {
			if flat[i] == 0 || surrounded(flat, i, dst.Cols) {
				continue
			}
			wall := false
			for _, n := range around {
				if heights.Values[i+n.step] > heights.Values[i] {
					wall = true
				} else if flat[i+n.step] == 0 && dst.Values[i] == 0 {
					dst.Values[i] = n.direction
					exits[band] = append(exits[band], int32(i))
				}
			}
			if wall {
				walls[band] = append(walls[band], int32(i))
			}
		}
	})
	if err != nil {
		return 0, err
	}

	toExit, toWall := flat, bytes.Clone(flat)
	env.Phase(35, 60)
	err = env.Parallel(ctx, 2, func(_, job int) error {
		if job == 0 {
			return spread(ctx, toExit, dst.Cols, slices.Concat(exits...))
		}
		return spread(ctx, toWall, dst.Cols, slices.Concat(walls...))
	})
	if err != nil {
		return 0, err
	}

	closedIn := make([]int, bands)
	env.Phase(60, 70)
	err = interiorRows(ctx, env, dst.Rows, func(band, row int) {
		for i := row * dst.Cols; i < (row+1)*dst.Cols; i++ {
			if toExit[i] == unreached {
				closedIn[band]++
			} else if toExit[i] != 0 && dst.Values[i] == 0 {
				dst.Values[i] = acrossFlat(toExit, toWall, i, &around)
			}
		}
	})
	for _, n := range closedIn {
		closed += n
	}
	return closed, err
}

// three packs the sample at i with its western and eastern neighbours.
func three(states []uint8, i int) uint32 {
	s := states[i-1 : i+2]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16
}

const threeUnreached = unreached * 0x010101

func surrounded(flat []uint8, i, cols int) bool {
	return three(flat, i-cols)&three(flat, i)&three(flat, i+cols) == threeUnreached
}

// spread marks each flat sample with its distance, in steps, from the nearest of front.
func spread(ctx context.Context, states []uint8, cols int, front []int32) error {
	for _, i := range front {
		states[i] = reached
	}
	var next []int32
	for distance := uint8(1); len(front) > 0; distance++ {
		mark := reached + distance&3
		for k, i := range front {
			if k%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			for centre := int(i) - cols; centre <= int(i)+cols; centre += cols {
				if three(states, centre)&threeUnreached == 0 {
					continue
				}
				for j := centre - 1; j <= centre+1; j++ {
					if states[j] == unreached {
						states[j], next = mark, append(next, int32(j))
					}
				}
			}
		}
		front, next = next, front[:0]
	}
	return nil
}

// acrossFlat picks the steepest way down the surface 2 × toExit - toWall. A step toward an
// exit always lowers that by at least one, so there is a way down and no cycle.
func acrossFlat(toExit, toWall []uint8, i int, around *[8]neighbour) uint8 {
	change := func(states []uint8, j int) int { return int((states[j]-states[i]+1)&3) - 1 }
	best, direction := 0, uint8(0)
	for k, n := range around {
		j := i + n.step
		perDistance := 10 - 3*(k>>2) // 10 straight and 7 diagonally, which orders drops of 1 to 3 as √2 does
		if slope := (change(toWall, j) - 2*change(toExit, j)) * perDistance; toExit[j] != 0 && slope > best {
			best, direction = slope, n.direction
		}
	}
	return direction
}
