package macro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var remapV1 = stage.Define[remapStage](stage.Info{
	Name: "remap", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Passes heights through a smooth curve, to make plains, plateaus or shelves. Between two points the curve never overshoots, and beyond the ends it goes straight on.",
})

type remapStage struct {
	Ground       field.Height      `input:"height,main" doc:"The ground to reshape."`
	Protect      field.Mask        `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask        `input:"strength_mask,optional" doc:"Scales the strength."`
	Points       [][2]fixed.Length `param:"points" min:"-100000" max:"100000" doc:"Two or more pairs of [from, to] heights, in rising order of from."`
	Strength     fixed.Ratio       `param:"strength" default:"1" min:"0" max:"1" doc:"How far the ground moves toward the curve."`
	Height       field.Height      `output:"height" doc:"The reshaped ground."`
}

// curvePiece is a cubic in the fraction of the way from one point to the next.
type curvePiece struct {
	from, to, run, rise int64
	perRun              int64
	a, b, c             int64 // with pieceBits fraction bits
}

const pieceBits = 8

// monotoneCurve gives each point the harmonic mean of the slopes beside it, which keeps every piece monotone:
// Fritsch and Butland, "A method for constructing local monotone piecewise cubic interpolants" (1984).
func monotoneCurve(points [][2]fixed.Length) ([]curvePiece, error) {
	if len(points) < 2 {
		return nil, errors.New("points needs two pairs or more, such as [[0, 0], [100, 50]]")
	}
	pieces := make([]curvePiece, len(points)-1)
	for i := range pieces {
		p, q := points[i], points[i+1]
		if q[0] <= p[0] {
			return nil, fmt.Errorf("points has %v after %v; list the pairs in rising order of their first height, with no two the same", q[0], p[0])
		}
		pieces[i] = curvePiece{from: int64(p[0]), to: int64(p[1]), run: int64(q[0] - p[0]), rise: int64(q[1] - p[1])}
	}
	for i := range pieces {
		p := &pieces[i]
		tangent := func(q curvePiece) int64 {
			if p.rise*q.rise <= 0 {
				return 0
			}
			n := new(big.Int).Mul(big.NewInt(2*p.rise*q.rise), big.NewInt(p.run<<pieceBits))
			return n.Quo(n, big.NewInt(p.rise*q.run+q.rise*p.run)).Int64()
		}
		start, end, rise := tangent(pieces[max(i-1, 0)]), tangent(pieces[min(i+1, len(pieces)-1)]), p.rise<<pieceBits
		p.a, p.b, p.c, p.perRun = start, 3*rise-2*start-end, start+end-2*rise, fixed.CeilDiv(1<<56, p.run)
	}
	return pieces, nil
}

func (s *remapStage) Run(ctx context.Context, env *stage.Env) error {
	pieces, err := monotoneCurve(s.Points)
	if err != nil {
		return err
	}
	return edit{s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect}.run(ctx, env, func(_ int, out, ground []int32) {
		p := &pieces[0]
		for i, h := range ground {
			x := int64(h) - p.from
			if x < 0 || x >= p.run {
				after, _ := slices.BinarySearchFunc(pieces, int64(h)+1, func(p curvePiece, h int64) int { return cmp.Compare(p.from, h) })
				p = &pieces[max(after-1, 0)]
				if x = int64(h) - p.from; x < 0 || x >= p.run {
					out[i] = kernel.Height(p.to + fixed.RoundDiv(x*p.rise, p.run))
					continue
				}
			}
			t := x * p.perRun >> 32
			out[i] = int32(p.to + fixed.RoundShift(((p.c*t>>24+p.b)*t>>24+p.a)*t, 24+pieceBits))
		}
	})
}
