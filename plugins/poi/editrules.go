package poi

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

var editRulesV1 = stage.Define[editRulesStage](stage.Info{
	Name: "edit_rules", Version: 1, Decides: true,
	Doc: "Says what edits during a match must leave alone: a walkable route from each spawn to an extraction, and protected zones. " +
		"Its records are part of the layout, so no output has to name them.",
})

const maxZones = 1024

type editRulesStage struct {
	Spawns      []layout.Site  `input:"spawns,optional" doc:"From poi/layout@1."`
	Extractions []layout.Site  `input:"extractions,optional" doc:"From poi/layout@1."`
	Rules       []layout.Rules `input:"rules,optional" doc:"From poi/layout@1. They give the steepest ground and the deepest water that can be walked."`

	KeepRoute        bool         `param:"keep_route" default:"true" doc:"Refuses an edit that would cut a spawn's last walkable route to an extraction. It needs all three inputs."`
	MaxSlope         fixed.Angle  `param:"max_slope" default:"0" min:"0" max:"80" doc:"The steepest ground on that route, or 0 for the layout's. It may not be less than the layout's."`
	SpawnRadius      fixed.Length `param:"spawn_radius" default:"0" min:"0" max:"100000" doc:"Protects the ground this near the middle of each spawn."`
	ExtractionRadius fixed.Length `param:"extraction_radius" default:"0" min:"0" max:"100000" doc:"And of each extraction."`
	Authored         []zone       `param:"zone" doc:"More ground to protect, in up to 1,024 circles."`

	Guards []layout.Guard `output:"guards" doc:"The route to keep, if any."`
	Zones  []layout.Zone  `output:"zones" doc:"The zones: those of the spawns, of the extractions, and then the recipe's own."`
}

type zone struct {
	ID     uint32
	Name   string          `param:"name" doc:"Names it in refusals."`
	At     [2]fixed.Length `param:"at" min:"-1000000000" max:"1000000000" doc:"Its centre, as x and z."`
	Radius fixed.Length    `param:"radius" min:"0.001" max:"100000" doc:"Its radius."`
}

func (s *editRulesStage) Check() error {
	if len(s.Authored) > maxZones {
		return fmt.Errorf("it has %d zones, and at most %d are allowed; join some", len(s.Authored), maxZones)
	}
	return nil
}

func (s *editRulesStage) Run(context.Context, *stage.Env) error {
	s.Guards, s.Zones = nil, nil
	err := cmp.Or(s.protect(layout.RoleSpawn, s.Spawns, s.SpawnRadius), s.protect(layout.RoleExtraction, s.Extractions, s.ExtractionRadius))
	for _, z := range s.Authored {
		s.Zones = append(s.Zones, layout.Zone{Name: z.Name, X: z.At[0], Z: z.At[1], Radius: z.Radius})
	}
	if err != nil || !s.KeepRoute {
		return err
	}
	if len(s.Spawns) == 0 || len(s.Extractions) == 0 || len(s.Rules) == 0 {
		return errors.New("keeping a route needs spawns, extractions and rules; give it those of poi/layout@1, or set keep_route = false")
	}
	rules, err := oneRule(s.Rules)
	if err != nil {
		return err
	}
	g := layout.Guard{MaxSlope: cmp.Or(s.MaxSlope, rules.MaxSlope), Wade: rules.Wade}
	if g.MaxSlope < rules.MaxSlope {
		return fmt.Errorf("max_slope is %v, and the layout's roads are made for %v, so there might be no route to keep; lower the layout's instead", g.MaxSlope, rules.MaxSlope)
	}
	for _, site := range s.Spawns {
		g.SpawnX, g.SpawnZ = append(g.SpawnX, site.X), append(g.SpawnZ, site.Z)
	}
	for _, site := range s.Extractions {
		g.ExtractionX, g.ExtractionZ = append(g.ExtractionX, site.X), append(g.ExtractionZ, site.Z)
	}
	s.Guards = []layout.Guard{g}
	return nil
}

func (s *editRulesStage) protect(role string, sites []layout.Site, radius fixed.Length) error {
	if radius == 0 {
		return nil
	}
	if len(sites) == 0 {
		return fmt.Errorf("%s_radius needs %[1]ss; give it those of poi/layout@1", role)
	}
	for _, site := range sites {
		s.Zones = append(s.Zones, layout.Zone{Name: fmt.Sprintf("%s %d", role, site.ID), X: site.X, Z: site.Z, Radius: radius})
	}
	return nil
}
