package measure

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// The floats in this file are the same on every machine: IEEE 754 rounds +, -, ×, ÷ and √
// exactly, sums are taken in one order, and each product is converted so that it is not fused.

// QuietSlope is the steepness below which ground counts as quiet.
const QuietSlope = 10 * fixed.Degree

// slopeUnit is how many bins there are from level to 45°. The last bin starts at 89.1°.
const slopeUnit = 1024

// slopeCounts counts samples by rise over run.
type slopeCounts struct {
	bins  [64 * slopeUnit]int32
	quiet int64
}

var quietTangent = float64(fixed.Tan(QuietSlope)) / (1 << fixed.SlopeBits)

func gradient(from, to int32, cells int, spacing fixed.Length) float64 {
	return float64(int64(to)-int64(from)) / float64(max(int64(cells)*int64(spacing), 1))
}

func norm(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

func (c *slopeCounts) add(east, south float64) {
	slope := norm(east, south)
	if slope < quietTangent {
		c.quiet++
	}
	c.bins[int(min(float64(slope*slopeUnit)+0.5, float64(len(c.bins)-1)))]++
}

func (c *slopeCounts) summarise(land *Land, total int64) {
	percentile := func(percent int64) fixed.Angle {
		bin := 0
		for seen := int64(c.bins[0]); seen*100 < total*percent; seen += int64(c.bins[bin]) {
			bin++
		}
		return fixed.Atan2(int64(bin), slopeUnit)
	}
	land.SlopeP10, land.SlopeP50, land.SlopeP90, land.SlopeP99 = percentile(10), percentile(50), percentile(90), percentile(99)
	land.Quiet = share(c.quiet, total)
}

// gridBias is the stronger of the fourth and eighth circular moments of aspect, weighted by
// slope. Gradients are Scharr's, whose own error hardly depends on direction.
func gridBias(heights field.Raster[int32]) fixed.Ratio {
	double := func(cos, sin float64) (float64, float64) {
		return float64(cos*cos) - float64(sin*sin), float64(2 * cos * sin)
	}
	var weight, cos4, sin4, cos8, sin8 float64
	for row := 1; row < heights.Rows-1; row++ {
		north, here, south := heights.Row(row-1), heights.Row(row), heights.Row(row+1)
		for i := 1; i < len(here)-1; i++ {
			falling, rising := int64(south[i+1])-int64(north[i-1]), int64(north[i+1])-int64(south[i-1])
			x := float64(10*(int64(here[i+1])-int64(here[i-1])) + 3*(falling+rising))
			z := float64(10*(int64(south[i])-int64(north[i])) + 3*(falling-rising))
			slope := norm(x, z)
			if slope == 0 {
				continue
			}
			cos, sin := double(double(x/slope, z/slope))
			weight, cos4, sin4 = weight+slope, cos4+float64(slope*cos), sin4+float64(slope*sin)
			cos, sin = double(cos, sin)
			cos8, sin8 = cos8+float64(slope*cos), sin8+float64(slope*sin)
		}
	}
	if weight == 0 {
		return 0
	}
	return fixed.Ratio(math.Round(max(norm(cos4, sin4), norm(cos8, sin8)) / weight * float64(fixed.One)))
}
