package gatereport

import (
	"bytes"
	"image"
	"image/jpeg"
	_ "image/png" // a gate's picture may be either

	"golang.org/x/image/draw"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

// These keep a baseline to some tens of kilobytes, since it lives in a repository.
const (
	baselineSeeds    = 64
	baselinePictures = 4
	baselinePixels   = 192
	baselineQuality  = 70
)

// Baseline returns what later pages need to show a recipe that has passed its gate.
func Baseline(report *gate.Report, plan *stagegraph.Plan) *lock.Baseline {
	b := &lock.Baseline{Format: lock.Format, Version: plan.Version, Source: plan.SourceDigest(), Plan: plan.Encode()}
	pictures := 0
	for _, s := range report.Seeds[:min(len(report.Seeds), baselineSeeds)] {
		kept := lock.BaselineSeed{Seed: s.Seed, Measures: s.Measures}
		if pictures < baselinePictures {
			if kept.Picture = shrink(s.Thumbnail); kept.Picture != nil {
				pictures++
			}
		}
		b.Seeds = append(b.Seeds, kept)
	}
	return b
}

func shrink(picture gate.Picture) []byte {
	from, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil
	}
	size := from.Bounds().Size()
	longer := max(size.X, size.Y, baselinePixels)
	to := image.NewRGBA(image.Rect(0, 0, max(size.X*baselinePixels/longer, 1), max(size.Y*baselinePixels/longer, 1)))
	draw.CatmullRom.Scale(to, to.Bounds(), from, from.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	if jpeg.Encode(&encoded, to, &jpeg.Options{Quality: baselineQuality}) != nil {
		return nil
	}
	return encoded.Bytes()
}
