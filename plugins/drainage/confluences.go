package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/kernel"
)

// Limits on the work at a confluence.
const (
	confluencePoints = 24 // on each side of it
	maxTributaries   = 8
	maxGradings      = 8
)

// gradeConfluences deepens beds where they overlap. A bed that has dipped into another would
// otherwise climb out of it again.
func gradeConfluences(ctx context.Context, channels []*channel) error {
	ends := map[kernel.Point][]*channel{}
	for _, c := range channels {
		if end := c.Points[len(c.Points)-1]; len(ends[end]) < maxTributaries {
			ends[end] = append(ends[end], c)
		}
	}
	for pass, changed := 0, true; changed && pass < maxGradings; pass++ {
		changed = false
		for _, c := range channels {
			for k, p := range c.Points {
				for _, other := range ends[p] {
					if other == c {
						continue
					}
					if err := ctx.Err(); err != nil {
						return err
					}
					end := len(other.Points) - 1
					changed = other.deepen(end, c, k) || changed
					changed = c.deepen(k, other, end) || changed
				}
			}
		}
	}
	return nil
}

// deepen keeps c's bed, from near its point k on, as low as the other's bed has cut it near
// that one's point j. It reports whether that changed anything.
func (c *channel) deepen(k int, other *channel, j int) (changed bool) {
	first := max(j-confluencePoints, 0)
	path := kernel.NewPath(other.Points[first:min(j+confluencePoints+1, len(other.Points))])
	var near [1]kernel.Near
	start := max(k-confluencePoints, 0)
	lowest := c.level[start] - c.depth[start]
	for i := start; i < len(c.Points); i++ {
		if i <= k+confluencePoints {
			at := field.Grid{X: c.Points[i][0], Z: c.Points[i][1], Cols: 1, Rows: 1, Spacing: 1}
			if from, to := path.Row(at, 0, other.inner, near[:]); from < to && near[0].Distance >= 0 {
				near[0].Segment += int32(first)
				lowest = min(lowest, other.bed(near[0], c.level[i]))
			}
		} else if c.level[i]-c.depth[i] <= lowest {
			break
		}
		if c.level[i]-c.depth[i] > lowest {
			c.depth[i], changed = c.level[i]-lowest, true
		}
	}
	return changed
}
