package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var maskCombineV1 = stage.Define[maskCombineStage](stage.Info{
	Name: "mask_combine", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Mixes masks. It starts from one, and applies each term in id order, keeping the result within 0 to 1. With no terms it scales or inverts.",
})

type maskCombineStage struct {
	First  field.Mask     `input:"mask,main" doc:"The mask to start from."`
	Invert bool           `param:"invert" default:"false" doc:"Start from 1 minus the mask."`
	Weight fixed.Ratio    `param:"weight" default:"1" min:"0" max:"100" doc:"Scales the mask to start from."`
	Terms  []maskTerm     `param:"term" doc:"A further mask, and what to do with it."`
	Range  [2]fixed.Ratio `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"What 0 and 1 become in the end."`
	Mask   field.Mask     `output:"mask" doc:"The mixture."`
}

type maskTerm struct {
	ID     uint32
	Mask   field.Mask  `input:"mask" doc:"The term's mask."`
	Op     string      `param:"op" default:"multiply" choices:"multiply min max add subtract" doc:"How it joins the result so far."`
	Invert bool        `param:"invert" default:"false" doc:"Use 1 minus the mask."`
	Weight fixed.Ratio `param:"weight" default:"1" min:"0" max:"100" doc:"How much the term counts; at 0 it does nothing. It scales the mask, or for multiply and min how far the mask falls short of 1."`
}

func (s *maskCombineStage) Run(ctx context.Context, env *stage.Env) error {
	terms, to := append([]maskTerm{{Mask: s.First, Op: "add", Invert: s.Invert, Weight: s.Weight}}, s.Terms...), levelsOf(s.Range)
	return kernel.Bands(ctx, env, s.Mask.Rows, func(first, end int) {
		weighed := make([]uint16, s.Mask.Cols)
		for row := first; row < end; row++ {
			out := s.Mask.Row(row)
			clear(out)
			for i := range terms {
				terms[i].weigh(weighed, row)
				terms[i].join(out, weighed)
			}
			for i, m := range out {
				out[i] = to.of(m)
			}
		}
	})
}

func (t *maskTerm) weigh(dst []uint16, row int) {
	var neutral int64
	if t.Op == "multiply" || t.Op == "min" {
		neutral = kernel.One
	}
	weight, origin := t.Weight.Of(kernel.One), neutral
	if t.Invert {
		weight, origin = -weight, kernel.One-neutral
	}
	for i, m := range t.Mask.Row(row) {
		dst[i] = kernel.Mask(neutral + fixed.RoundShift((int64(m)-origin)*weight, kernel.MaskBits))
	}
}

func (t *maskTerm) join(out, term []uint16) {
	switch t.Op {
	case "multiply":
		for i, m := range term {
			out[i] = uint16(kernel.Scale(int64(out[i]), m))
		}
	case "min":
		for i, m := range term {
			out[i] = min(out[i], m)
		}
	case "max":
		for i, m := range term {
			out[i] = max(out[i], m)
		}
	case "add":
		for i, m := range term {
			out[i] += min(m, kernel.One-out[i])
		}
	case "subtract":
		for i, m := range term {
			out[i] -= min(m, out[i])
		}
	}
}
