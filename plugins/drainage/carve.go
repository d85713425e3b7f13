package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var carveV1 = stage.Define[carveStage](stage.Info{
	Name: "carve", Version: 1, Scratch: 1,
	Doc: "Shapes a bed and banks for each river, and fills it with water. It cuts rises and makes up hollows, so that no bed climbs " +
		"or leaks. It touches only the ground near rivers, and is meant for full resolution.",
})

type carveStage struct {
	Ground         field.Height    `input:"height,main" doc:"The ground."`
	Rivers         []records.River `input:"rivers" doc:"From drainage/rivers@1."`
	Existing       field.Height    `input:"water,optional" doc:"Lakes and the sea. No bank is raised in them, and the deeper water is kept."`
	Protect        field.Mask      `input:"protect,optional" doc:"Ground that must not change. A river that it blocks is named in a warning."`
	FloodplainMask field.Mask      `input:"floodplain_mask,optional" doc:"Scales the floodplain, by its value on the river."`
	Floodplain     fixed.Ratio     `param:"floodplain" default:"0" min:"0" max:"20" doc:"Level ground on each side, in widths of the river. Steep reaches have none."`
	Bank           fixed.Length    `param:"bank" default:"4" min:"0" max:"1000" doc:"The least distance over which a bank eases into the ground. Wide rivers and deep cuts take more."`
	Freeboard      fixed.Ratio     `param:"freeboard" default:"0.5" min:"0" max:"10" doc:"Height of the banks and the floodplain above the water, as a share of its depth. Near standing water they are not made up above it."`
	Height         field.Height    `output:"height" doc:"The carved ground."`
	Water          field.Height    `output:"water,optional" doc:"The depth of water, 0 where dry."`
	Wet            field.Mask      `output:"bank,optional" doc:"1 in a river, fading to 0 across its banks."`
}

func (s *carveStage) Run(ctx context.Context, env *stage.Env) error {
	channels, err := s.channels(ctx)
	if err != nil {
		return err
	}
	g := s.Height.Grid
	scratch := make([]rowScratch, max(env.Workers, 1))
	err = env.Parallel(ctx, g.Rows, func(worker, row int) error {
		if scratch[worker].exact == nil {
			scratch[worker] = rowScratch{exact: make([]kernel.Near, g.Cols+2), sparse: make([]kernel.Near, g.Cols+2)}
		}
		s.carveRow(row, channels, &scratch[worker])
		return nil
	})
	if err != nil || s.Protect.Values == nil {
		return err
	}
	for _, r := range s.Rivers {
		points, _ := course(r)
		blocked := false
		walk(points, g.Spacing, func(p kernel.Point, at kernel.Near) {
			i, inside := nearest(g, p)
			if inside && !blocked && s.Protect.Values[i] > 0 && fixed.Length(s.Height.Values[i]) >= at.Between(r.Level) {
				blocked = true
				env.Warnf("protected ground blocks river %d at %s; move one of them", r.ID, spell(p))
			}
		})
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// share returns part / whole as a mask value.
func share(part, whole fixed.Length) uint16 {
	return kernel.Mask(int64(part << kernel.MaskBits / max(whole, 1)))
}

// madeUp returns how much of a hollow is made up, under a depth of standing water.
func madeUp(hollow, raise fixed.Length, standing int32) fixed.Length {
	const shallows = 200 // millimetres of standing water in which it fades out
	hollow = kernel.Scale(hollow, uint16(raise))
	return kernel.Scale(hollow, kernel.One-share(fixed.Length(standing), shallows))
}

// bed returns what is left of ground at height h once the bed and its lip are cut.
func (c *channel) bed(n kernel.Near, h fixed.Length) fixed.Length {
	level, half := n.Between(c.level), n.Between(c.half)
	if n.Distance < half {
		across := share(n.Distance-c.flat, half-c.flat)
		return min(h, level-kernel.Scale(n.Between(c.depth), kernel.One-uint16(kernel.Scale(int64(across), across))))
	}
	rest := kernel.One - share(n.Distance-half, n.Between(c.lip))
	return min(h, kernel.Mix(h, level, uint16(kernel.Scale(int64(rest), rest))))
}

// carveRow lays every channel's banks and then cuts every bed, so that no bank dams a confluence.
func (s *carveStage) carveRow(row int, channels []*channel, scratch *rowScratch) {
	g, out, ground := s.Height.Grid, s.Height.Row(row), s.Ground.Row(row)
	existing, protect := kernel.Row(s.Existing.Raster, row), kernel.Row(s.Protect.Raster, row)
	water, wet := kernel.Row(s.Water.Raster, row), kernel.Row(s.Wet.Raster, row)
	copy(out, ground)
	kernel.CopyDepths(water, existing)
	clear(wet)
	beds, standing := scratch.beds[:0], scratch.standing[:0]
	for _, c := range channels {
		c.across(g, row, scratch, func(col int, n kernel.Near) {
			if kernel.At(existing, col, 0) > 0 {
				standing = append(standing, col)
			}
			beyond, lip, ease := n.Distance-n.Between(c.half), n.Between(c.lip), n.Between(c.ease)
			if beyond < lip {
				beds = append(beds, bedSample{c, n, col})
			}
			past := beyond - lip - n.Between(c.plain)
			if past >= ease {
				return
			}
			h := fixed.Length(out[col])
			change := n.Between(c.top) - h
			if change > 0 {
				change = madeUp(max(n.Between(c.levee)-h, 0), n.Between(c.ashore), kernel.At(existing, col, 0))
			}
			if past > 0 {
				change = kernel.Scale(change, kernel.One-kernel.Smooth(share(past, ease)))
			}
			out[col] = kernel.Height(h + change)
			if wet != nil && beyond < lip+ease/2 {
				wet[col] = max(wet[col], kernel.One-kernel.Smooth(share(beyond, lip+ease/2)))
			}
		})
	}
	scratch.beds, scratch.standing = beds, standing
	// Another channel's floodplain may have taken the ground from under a bed.
	for _, b := range beds {
		if lack := b.Between(b.level) - fixed.Length(out[b.col]); lack > 0 {
			lack = kernel.Scale(lack, kernel.One-kernel.Smooth(share(b.Distance-b.Between(b.half), b.Between(b.lip))))
			out[b.col] += int32(madeUp(lack, b.Between(b.raise), kernel.At(existing, b.col, 0)))
		}
	}
	for _, b := range beds {
		out[b.col] = kernel.Height(b.bed(b.Near, fixed.Length(out[b.col])))
	}
	kernel.Protect(out, ground, protect)
	if water == nil {
		return
	}
	// Resampled water laps up a steep shore, so a cut there fills only to the river's level.
	for _, col := range standing {
		if out[col] > ground[col] {
			water[col] = max(existing[col]-(out[col]-ground[col]), 0)
		}
	}
	for _, b := range beds {
		if b.Distance < b.Between(b.half) || kernel.At(existing, b.col, 0) > 0 && out[b.col] < ground[b.col] {
			water[b.col] = max(water[b.col], kernel.Height(min(b.Between(b.level)-fixed.Length(out[b.col]), b.Between(b.depth))))
		}
	}
}
