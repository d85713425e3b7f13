package server

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/regions"
)

// checkVolume holds this program to the region root that a frozen recipe's lock pins, before the
// recipe's first match. No digest of a world can, since a world stores only the operators.
func (s *Server) checkVolume(ctx context.Context, m *match) error {
	pin := m.Source.Volume
	if pin == nil {
		return nil
	}
	key := [...]digest.Digest{m.sourceDigest, pin.World, pin.Regions}
	if _, held := s.heldVolumes.Load(key); held {
		return nil
	}
	recipe, err := s.store.recipe(m.Source, pin.Seed)
	if err != nil {
		return err
	}
	options, release, err := s.options.Engine(ctx, recipe.Plan)
	if err != nil {
		return err
	}
	defer release()
	if err := checkPlugins(m.Source, options.Plugins); err != nil {
		return err
	}
	result, err := engine.Build(ctx, recipe, options)
	if err != nil {
		return fmt.Errorf("cannot build seed %d, whose volume the lock pins: %w", pin.Seed, err)
	}
	const remedy = "run the release that froze it, or raise recipe.version and freeze again"
	if result.World.Digests.World != pin.World {
		return fmt.Errorf("%s contradicts its lock: seed %d gives another world, and pcgd freeze --check names the stage; %s", m.Source.Name, pin.Seed, remedy)
	}
	survey, err := regions.Take(ctx, regions.Unedited(result.World))
	if err != nil {
		return err
	} else if survey.Root != pin.Regions {
		return fmt.Errorf("%s contradicts its lock: %s; %s", m.Source.Name, pin.RegionsDrift(survey.Root), remedy)
	}
	s.heldVolumes.Store(key, nil)
	return nil
}
