package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/doubt"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// RegionCounters say what a session has found of its volume.
type RegionCounters struct {
	Checked int64 `json:"checked"` // regions that agreed with the server's, each time that they did
	Repairs int64 `json:"repairs"` // times that it dropped its bricks, and then agreed
	// Reference says that the fast evaluation drifted, so that the slow reference has taken its place.
	Reference bool `json:"reference"`
}

// compare returns nil once some regions agree with the server's. Their own digests travel only if their root does not.
func (a *auditor) compare(ctx context.Context, list []volume.Coord, call caller) error {
	s, answer, err := a.ask(ctx, list, false, call)
	if err != nil {
		return err
	}
	here, err := a.evaluate(ctx, s, list, faults.Bricks)
	if err == nil && regions.Root(list, here).String() != answer.GetRoot() {
		err = a.repair(ctx, list, call)
	}
	if err == nil {
		a.update(func(s *Status) { s.Regions.Checked += int64(len(list)) })
	}
	return err
}

func (a *auditor) repair(ctx context.Context, list []volume.Coord, call caller) error {
	s, answer, err := a.ask(ctx, list, true, call)
	if err != nil {
		return err
	}
	server, sound := make([]digest.Digest, len(list)), len(answer.GetDigests()) == len(list)
	for i := 0; i < len(list) && sound; i++ {
		sound = server[i].UnmarshalText([]byte(answer.GetDigests()[i])) == nil
	}
	if !sound || regions.Root(list, server).String() != answer.GetRoot() {
		return refuse(checkVolume, "the server's digests of regions do not add up to their root")
	}
	plan, err := s.Base().Plan(ctx)
	if err != nil {
		return err
	}
	var evidence []mismatch.Region
	for _, way := range []faults.Depth{faults.Bricks, faults.Kernel, faults.Reference} {
		here, err := a.evaluate(ctx, s, list, way)
		if err != nil {
			return err
		}
		var wrong []volume.Coord
		var wanted []digest.Digest
		for i, c := range list {
			if way == faults.Bricks && here[i] != server[i] {
				evidence = append(evidence, mismatch.Region{X: c.X, Y: c.Y, Z: c.Z, Revision: s.Revision(), State: s.Digest(), Server: server[i]})
			}
			if at := slices.IndexFunc(evidence, func(r mismatch.Region) bool { return r.Coord() == c }); at >= 0 {
				evidence[at].Here = append(evidence[at].Here, here[i])
			}
			if here[i] != server[i] {
				wrong, wanted = append(wrong, c), append(wanted, server[i])
			}
		}
		if len(wrong) == 0 {
			a.cured(plan, way, evidence)
			return nil
		}
		if list, server = wrong, wanted; way == faults.Bricks {
			doubt.DropBricks(plan)
		}
	}
	refusal := refuse(checkVolume, "at revision %d, %s, is not the server's, even by the plain reference; run the same release of pcgd on both", s.Revision(), regions.Name(list[0]))
	a.saveRegions(evidence, refusal.Error())
	return refusal
}

// cured keeps to the way that gave the server's digests.
func (a *auditor) cured(plan *volume.Plan, way faults.Depth, evidence []mismatch.Region) {
	if len(evidence) == 0 {
		return // an edit has replaced what was wrong
	}
	cure := "it agrees now that the bricks are evaluated again"
	if way == faults.Reference {
		doubt.UseReference(plan)
		cure = "only the plain reference agrees, so that is used from now on, which is slower"
	}
	a.fault = 0
	a.note(fmt.Sprintf("%s, differed from the server's; %s", regions.Name(evidence[0].Coord()), cure))
	a.saveRegions(evidence, "")
	a.update(func(s *Status) {
		s.Regions.Repairs++
		s.Regions.Reference = s.Regions.Reference || way == faults.Reference
	})
}

func (a *auditor) saveRegions(evidence []mismatch.Region, refusal string) {
	if a.report == nil {
		a.report = a.newReport()
	}
	a.report.AddRegions(evidence)
	a.report.Refusal = refusal
	a.saveReport()
}

// evaluate digests regions in the way that a fault of that depth spoils: as the game's queries see them, afresh, or by the reference.
func (a *auditor) evaluate(ctx context.Context, s *edit.State, list []volume.Coord, way faults.Depth) ([]digest.Digest, error) {
	f := a.inUse(s, list)
	if f == nil || way != faults.Bricks {
		var err error
		if f, err = regions.FieldAt(ctx, s, list...); err != nil {
			return nil, err
		}
	}
	if a.fault >= way {
		f = f.Plan().Over(f.Ground(), stray{s.Digs(), list[0]})
	}
	if way == faults.Reference {
		return regions.Digests(ctx, func(c volume.Coord) digest.Digest { return doubt.ReferenceDigest(f, c) }, list)
	}
	return regions.Digests(ctx, f.Digest, list)
}

// inUse returns the field of the session's ground, if that is at a state and has the tiles under some regions.
func (a *auditor) inUse(s *edit.State, list []volume.Coord) *volume.Field {
	g := a.Ground()
	if g == nil {
		return nil
	}
	view := g.View()
	if view.State() != s || !view.HasVolume() {
		return nil
	}
	for tile := range regions.Under(s.Base().Manifest(), regions.Boxes(list)...) {
		if view.Field().Ground().Tile(tile) == nil {
			return nil
		}
	}
	return view.Field()
}

// stray adds to some digs a hollow ball that nobody dug, in the middle of a region.
type stray struct {
	volume.Digs
	region volume.Coord
}

func (s stray) Within(into []volume.Dig, box volume.Box) []volume.Dig {
	if s.Digs != nil {
		into = s.Digs.Within(into, box)
	}
	middle := func(i int64) fixed.Length { return fixed.Length(i)*regions.Edge + regions.Edge/2 }
	at := world.Point{X: middle(s.region.X), Y: middle(s.region.Y), Z: middle(s.region.Z)}
	return append(into, volume.Dig{From: at, To: at, Radius: 3500, Fill: true}, volume.Dig{From: at, To: at, Radius: 2500})
}
