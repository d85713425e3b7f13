package sweep

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/world"
)

// worldPath is where a seed's world is kept, from the sweep's folder.
func worldPath(seed uint64) string { return fmt.Sprintf("%s/%d.world", worldsName, seed) }

// findWorlds notes the worlds that earlier runs kept. One that a kill cut short does not open.
func (s *Sweep) findWorlds(ctx context.Context) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, worldsName))
	for _, e := range entries {
		if ctx.Err() != nil {
			return
		}
		r, err := world.Open(filepath.Join(s.dir, worldsName, e.Name()))
		if err != nil {
			continue
		}
		if worldsName+"/"+e.Name() == worldPath(r.Seeds.Initial) {
			s.worlds[r.Seeds.Initial] = r.Digests.World
		}
		_ = r.Close()
	}
}

// holds reports whether the folder has a row's world.
func (s *Sweep) holds(r *measure.Row) bool {
	kept, ok := s.worlds[r.Seeds.Initial]
	return ok && kept == r.Digests.World
}

func (s *Sweep) save(ctx context.Context, w *world.World, workers int) error {
	err := w.Save(ctx, filepath.Join(s.dir, worldPath(w.Seeds.Initial)), world.SaveOptions{
		Workers: workers,
		Preview: func(ctx context.Context, out io.Writer) error { return preview.Write(ctx, out, w, workers) },
	})
	if err == nil {
		s.worlds[w.Seeds.Initial] = w.Digests.World
	}
	return err
}

// rebuild keeps the world of a row that was measured elsewhere or earlier, if it comes out the same here.
func (s *Sweep) rebuild(ctx context.Context, o Options, want *measure.Row) error {
	seed := want.Seeds.Initial
	got, err := o.Local.Seed(ctx, measure.Job{Recipe: s.recipe, OnWorld: func(_ measure.Row, w *world.World) error {
		if layers := w.Digests.Differences(want.Digests); len(layers) > 0 {
			return fmt.Errorf("built here, its %s digest is not the one in its row; pcgd gate finds a stage that does not repeat", layers[0])
		}
		return s.save(ctx, w, o.Workers)
	}}, seed)
	if err == nil && got.Failure != nil {
		err = fmt.Errorf("built here, it fails in %v: %s", s.recipe.Plan.Stage(got.Failure.Stage), got.Failure.Reason)
	}
	if err != nil {
		return fmt.Errorf("cannot keep seed %d: %w", seed, err)
	}
	return nil
}
