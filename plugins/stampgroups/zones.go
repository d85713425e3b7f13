package stampgroups

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var zonesV1 = stage.Define[zonesStage](stage.Info{
	Name: "zones", Version: 1,
	Doc: "Clusters of natural forms. Each zone tries one cluster in every cell of its own world-wide lattice; the cluster draws a group by weight, " +
		"and each of its members a stamp. Conditions are judged on the incoming ground. " +
		"Stamps fold by zone id, then by cell from north to south and west to east, then by member.",
})

type zonesStage struct {
	Ground       field.Height    `input:"height,main" doc:"The ground to stamp."`
	Subregion    field.Label     `input:"subregion,optional,native" doc:"The ids that a zone's subregions name."`
	Protect      field.Mask      `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask      `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio     `param:"strength" default:"1" min:"0" max:"1" doc:"How much of the change is made."`
	Zones        []zone          `param:"zone" doc:"Where clusters may lie, and the groups that they draw from."`
	Height       field.Height    `output:"height" doc:"The stamped ground."`
	Stamps       []records.Stamp `output:"stamps" doc:"Every stamp, in the order of folding."`
	Mask         field.Mask      `output:"mask,optional" doc:"The stamps' footprints, fading at their rims."`
}

type zone struct {
	ID          uint32
	DensityMask field.Mask      `input:"density_mask,optional,native" doc:"Scales the density. No member stands where it is 0."`
	Density     fixed.Ratio     `param:"density" default:"1" min:"0" max:"1" doc:"The chance that a cell has a cluster."`
	Spacing     fixed.Length    `param:"spacing" default:"256" min:"1" max:"100000" doc:"Size of the lattice's cells."`
	Jitter      fixed.Ratio     `param:"jitter" default:"0.8" min:"0" max:"1" doc:"How much of its cell a cluster may lie in."`
	Subregions  []int           `param:"subregions" default:"[]" doc:"The subregions where stamps may stand. Left out, they may stand in any."`
	Slope       [2]fixed.Angle  `param:"slope" default:"[0, 90]" min:"0" max:"90" doc:"The slopes on which stamps may stand, measured over 8 m."`
	Elevation   [2]fixed.Length `param:"elevation" default:"[-1000000, 1000000]" min:"-1000000" max:"1000000" doc:"The heights at which stamps may stand."`
	Groups      []group         `param:"group" doc:"The kinds of cluster."`
}

type group struct {
	ID       uint32
	Weight   fixed.Ratio    `param:"weight" default:"1" min:"0" max:"1000" doc:"How often it is drawn, against the zone's other groups."`
	Members  [2]int         `param:"members" default:"[3, 7]" min:"1" max:"256" doc:"The fewest and the most members to try. The first stands at the cluster's centre."`
	Spread   fixed.Length   `param:"spread" default:"60" min:"0" max:"10000" doc:"The farthest that a member stands from the centre."`
	Aspect   fixed.Ratio    `param:"aspect" default:"1" min:"0" max:"1" doc:"The cluster's width over its length. At 0 it is a chain."`
	Rotation [2]fixed.Angle `param:"rotation" default:"[0, 360]" min:"-360" max:"360" doc:"The range of the cluster's direction, from east toward south."`
	Gap      fixed.Ratio    `param:"gap" default:"0.5" min:"0" max:"4" doc:"The least distance between two members, as a share of their radii's sum. The earlier one stays."`
	Stamps   []choice       `param:"stamp" doc:"The kinds of member."`
}

type choice struct {
	ID        uint32
	Weight    fixed.Ratio    `param:"weight" default:"1" min:"0" max:"1000" doc:"How often it is drawn, against the group's other stamps."`
	Kind      string         `param:"kind" default:"mound" choices:"mound ridge outcrop crater dune file" doc:"The profile."`
	Radius    fixed.Length   `param:"radius" default:"24" min:"0.1" max:"10000" doc:"Half of the footprint's length."`
	Height    fixed.Length   `param:"height" default:"5" min:"-10000" max:"10000" doc:"How far it rises. Below 0 it is a hollow."`
	Scale     [2]fixed.Ratio `param:"scale" default:"[0.6, 1.3]" min:"0.01" max:"10" doc:"The range of a factor on both radius and height."`
	Rotation  [2]fixed.Angle `param:"rotation" default:"[-20, 20]" min:"-360" max:"360" doc:"The range of its turn from the cluster's direction. A ridge runs that way, and a dune's horns point there."`
	Aspect    fixed.Ratio    `param:"aspect" default:"0" min:"0" max:"10" doc:"Width over length. Left out, it is 0.4 for a ridge, 0.75 for an outcrop, a file's own, and otherwise 1."`
	Roughness fixed.Ratio    `param:"roughness" default:"0.6" min:"0" max:"1" doc:"How far it departs from perfect geometry. A file is never distorted."`
	Rim       fixed.Ratio    `param:"rim" default:"0.45" min:"0.05" max:"0.9" doc:"Radius of a crater's rim, as a share of the footprint's."`
	Bowl      fixed.Ratio    `param:"bowl" default:"1.6" min:"0" max:"20" doc:"Depth of a crater below its rim, as a multiple of its height. About 0.4 makes a cinder cone."`
	Level     fixed.Ratio    `param:"level" default:"0" min:"0" max:"1" doc:"How far the ground beneath is first levelled to the height at the centre."`
	File      stage.Asset    `param:"path,optional" doc:"The heightmap, for the kind file. Its lowest sample adds nothing and its highest the height; it fades over the outer 40% of the radius."`
	Format    string         `param:"format" default:"auto" choices:"auto hgt asc png r16" infer:"path \\.(r16|raw)$=r16 \\.png$=png" doc:"The heightmap's format. One with no header must be square."`

	profile *profile
}

func (s *zonesStage) Run(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 10)
	p := population{zonesStage: s, env: env}
	for i := range s.Zones {
		z := &s.Zones[i]
		err := z.prepare(ctx, env, s.Subregion.Values != nil)
		if err == nil {
			err = p.populate(ctx, z)
		}
		if err != nil {
			return fmt.Errorf("zone %d: %w", z.ID, err)
		}
	}
	noise, err := loadSheets()
	if err != nil {
		return err
	}
	env.Phase(10, 100)
	held := restraint{s.Strength, s.StrengthMask, s.Protect}
	return kernel.Bands(ctx, env, s.Height.Rows, func(first, end int) {
		for row := first; row < end; row++ {
			copy(s.Height.Row(row), s.Ground.Row(row))
			clear(kernel.Row(s.Mask.Raster, row))
		}
		for i := range p.placed {
			stamp := &p.placed[i]
			for row := max(first, stamp.first); row < min(end, stamp.end) && ctx.Err() == nil; row++ {
				stamp.draw(noise, row, s.Height.Row(row), kernel.Row(s.Mask.Raster, row))
			}
		}
		for row := first; row < end; row++ {
			held.apply(row, s.Height.Row(row), s.Ground.Row(row), kernel.Row(s.Mask.Raster, row))
		}
	})
}

func ordered[T ~int | ~int64](name string, r [2]T) error {
	if r[0] > r[1] {
		return fmt.Errorf("%s is [%v, %v]; put the lesser first", name, r[0], r[1])
	}
	return nil
}

// prepare checks the zone, and loads its profiles.
func (z *zone) prepare(ctx context.Context, env *stage.Env, labelled bool) error {
	if len(z.Subregions) > 0 && !labelled {
		return errors.New("it lists subregions, so the stage needs the input subregion")
	}
	if err := cmp.Or(ordered("slope", z.Slope), ordered("elevation", z.Elevation)); err != nil {
		return err
	}
	for _, g := range z.Groups {
		if err := cmp.Or(ordered("members", g.Members), ordered("rotation", g.Rotation)); err != nil {
			return fmt.Errorf("group %d: %w", g.ID, err)
		}
		for i, c := range g.Stamps {
			var err error
			g.Stamps[i].profile, err = newProfile(ctx, env, shape{c.Kind, c.Aspect, c.Roughness, c.Rim, c.Bowl, c.Level, c.File, c.Format})
			if err = cmp.Or(err, ordered("scale", c.Scale), ordered("rotation", c.Rotation)); err != nil {
				return fmt.Errorf("group %d: stamp %d: %w", g.ID, c.ID, err)
			}
		}
	}
	return nil
}
