package gate

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
)

// maxFullRegions bounds the regions that are evaluated in full. They have 17 million samples.
const maxFullRegions = 64

type brickTally struct {
	certified, all int
	wrong          string
}

// checkBricks holds the certificates to the plain reference, which bounds nothing and skips nothing.
func (j *judge) checkBricks(ctx context.Context, c *Check) error {
	v, err := j.needCave(ctx, c)
	if v == nil {
		return err
	}
	f, err := v.field(ctx)
	if err != nil {
		return err
	}
	list := regions.Spread(v.regions, maxFullRegions)
	tallies := make([]brickTally, len(list))
	if err := stage.Parallel(ctx, j.Workers, len(list), func(_, i int) (err error) {
		tallies[i], err = j.compareBricks(ctx, f, list[i])
		return err
	}); err != nil {
		return err
	}
	var sum brickTally
	for _, t := range tallies {
		if t.wrong != "" {
			j.fail(c, j.volumeStage(), v.seed, "%s, which is a fault in pcgd", t.wrong)
			return nil
		}
		sum.certified, sum.all = sum.certified+t.certified, sum.all+t.all
	}
	j.report.Volume.Bricks, j.report.Volume.Certified = sum.all, sum.certified
	c.Summary = fmt.Sprintf("%d of %s are certified, and each agrees with full evaluation", sum.certified, plural.Count(sum.all, "brick"))
	return nil
}

func (j *judge) compareBricks(ctx context.Context, f *volume.Field, region volume.Coord) (t brickTally, err error) {
	// A certificate covers the samples just beyond a brick's far faces too.
	const side, bricks, covered = volume.RegionSide + 1, volume.RegionSide / volume.BrickSide, volume.BrickSide + 1
	box := regions.Box(region)
	box.Max = volume.Coord{X: box.Max.X + 1, Y: box.Max.Y + 1, Z: box.Max.Z + 1}
	full := make([]int16, side*side*side)
	if err := f.Reference(ctx, full, box, 1); err != nil {
		return t, err
	}
	for b := range int64(bricks * bricks * bricks) {
		bx, by, bz := b%bricks, b/(bricks*bricks), b/bricks%bricks
		class := j.seams.certify(f, volume.Coord{X: region.X*bricks + bx, Y: region.Y*bricks + by, Z: region.Z*bricks + bz})
		if t.all++; class != volume.Solid && class != volume.Air {
			continue
		}
		t.certified++
		for s := range int64(covered * covered * covered) {
			x, y, z := bx*volume.BrickSide+s%covered, by*volume.BrickSide+s/(covered*covered), bz*volume.BrickSide+s/covered%covered
			if d := full[(y*side+z)*side+x]; (d > 0) != (class == volume.Solid) {
				t.wrong = fmt.Sprintf("a brick is certified as all %s, but sample (%d, %d, %d) has the density %d, in %s",
					map[volume.Class]string{volume.Solid: "rock", volume.Air: "air"}[class], box.Min.X+x, box.Min.Y+y, box.Min.Z+z, d, regions.Name(region))
				return t, nil
			}
		}
	}
	return t, nil
}
