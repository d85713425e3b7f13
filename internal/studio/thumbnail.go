package studio

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/stagegraph"
)

// Limits on thumbnails.
const (
	ThumbnailSide        = 129 // in pixels, and about as many samples
	MaxWaitingThumbnails = 64
	MaxKeptThumbnails    = 256
)

type thumbnails struct {
	waiting chan struct{}
	next    chan struct{} // only one at a time queues for the turn, so a stage's picture never waits behind many
	kept    []thumbnail   // oldest first; guarded by next
}

type thumbnail struct {
	revision string
	seed     uint64
	png      []byte
}

func (s *studio) getThumbnail(w http.ResponseWriter, r *http.Request) error {
	seed, err := parseSeed(strings.TrimSuffix(r.PathValue("picture"), ".png"))
	if err != nil {
		return err
	}
	select {
	case s.thumbs.waiting <- struct{}{}:
		defer func() { <-s.thumbs.waiting }()
	default:
		return refuse(http.StatusTooManyRequests, "%d thumbnails are waiting already; ask again when some have come", MaxWaitingThumbnails)
	}
	png, err := s.thumbnail(r.Context(), seed)
	if err != nil {
		return err
	}
	return writeBytes(w, "image/png", png)
}

func (s *studio) thumbnail(ctx context.Context, seed uint64) (png []byte, err error) {
	t := &s.thumbs
	if err := take(ctx, t.next); err != nil {
		return nil, err
	}
	defer func() { <-t.next }()
	err = s.aside(ctx, func(ctx context.Context) error {
		s.mu.Lock()
		loaded, revision := s.loaded, s.state.Revision
		s.mu.Unlock()
		if loaded == nil {
			return refuse(http.StatusConflict, "the recipe has an error; mend it first")
		}
		if i := slices.IndexFunc(t.kept, func(k thumbnail) bool { return k.revision == revision && k.seed == seed }); i >= 0 {
			png = t.kept[i].png
			return nil
		}
		if png, err = drawThumbnail(ctx, loaded, seed); err != nil {
			return err
		}
		if t.kept = append(t.kept, thumbnail{revision, seed, png}); len(t.kept) > MaxKeptThumbnails {
			t.kept = slices.Delete(t.kept, 0, 1)
		}
		return nil
	})
	return png, err
}

func drawThumbnail(ctx context.Context, loaded *Loaded, seed uint64) ([]byte, error) {
	j, err := sketch(loaded, scaleFor(loaded.Recipe.Plan, ThumbnailSide), stagegraph.Seeds{Initial: seed, Resolved: seed})
	if err != nil {
		return nil, err
	}
	j.options.Cache, j.options.Workers = nil, 1
	result, err := j.build(ctx)
	if err != nil {
		return nil, err
	}
	result.World.Plan.Domain.Preview = 0 // the plan is the sketch's own, and its label would hide half the picture
	picture, err := preview.Draw(ctx, result.World, preview.Options{Size: ThumbnailSide, NoLayout: true})
	if err != nil {
		return nil, err
	}
	return encodePNG(ctx, picture, 1)
}
