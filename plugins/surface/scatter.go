package surface

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// Limits on one stage.
const (
	maxSpecies   = 32
	maxInstances = 2_000_000
)

var scatterV1 = stage.Define[scatterStage](stage.Info{
	Name: "scatter", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Stencil, Samples: 3, Param: "clearance"},
	Doc: "Places trees and rocks, at most 2,000,000. Each species has evenly spaced sites that depend only on the seed, and the ground and masks choose among them. " +
		"So a local change moves nothing, and adds or removes nothing farther from it than the clearance. Inputs are read at their own resolution.",
})

type scatterStage struct {
	Ground    field.Height       `input:"height,native" doc:"The final ground, at full resolution so that everything stands exactly on it."`
	Water     field.Height       `input:"water,optional,native" doc:"Depth of water. Nothing stands in it."`
	Exclude   field.Mask         `input:"exclude,optional,native" doc:"Where nothing belongs, such as roads and holes."`
	Clearance fixed.Length       `param:"clearance" default:"2" min:"0" max:"100" doc:"The least distance between two species, unless either's spacing is less. The lower id stays."`
	Species   []species          `param:"species" doc:"What to place: up to 32 kinds, with ids up to 32,767."`
	Instances []records.Instance `output:"instances" doc:"Everything placed within the domain, by species and then in rows. That is the order of id, except where ids wrap round, every 16,777,216 spacings."`
}

type species struct {
	ID          uint32
	Asset       string          `param:"asset" doc:"The name by which a game knows it."`
	Shape       string          `param:"shape" default:"tree" choices:"conifer tree bush rock" doc:"How pictures show it."`
	Colour      string          `param:"colour" default:"#3f5a2e" doc:"Its colour in pictures, as #rrggbb."`
	Size        [2]fixed.Length `param:"size" default:"[6, 12]" min:"0.001" max:"1000" doc:"Its least and greatest height. Small ones are the more common."`
	Spacing     fixed.Length    `param:"spacing" default:"4" min:"0.1" max:"10000" doc:"The least distance between two of them. There is a site for about every 2.5 squares of this side."`
	Density     fixed.Ratio     `param:"density" default:"0.6" min:"0" max:"1" doc:"The share of its sites that are taken, where every condition holds."`
	DensityMask field.Mask      `input:"density_mask,optional,native" doc:"Scales the density."`
	Mask        field.Mask      `input:"mask,optional,native" doc:"Where it belongs, such as moisture or a material."`
	MaskRange   [2]fixed.Ratio  `param:"mask_range" default:"[0, 1]" min:"0" max:"1" doc:"The values of mask at which it is absent, and at its full density. The first may be the greater."`
	Exclude     field.Mask      `input:"exclude,optional,native" doc:"Where it does not belong."`
	Height      [2]fixed.Length `param:"height" default:"[-1000000, 1000000]" min:"-1000000" max:"1000000" doc:"The lowest and highest ground that it stands on."`
	HeightFade  fixed.Length    `param:"height_fade" default:"30" min:"0" max:"10000" doc:"Width of the border about each limit of height, across which it thins out."`
	Slope       [2]fixed.Angle  `param:"slope" default:"[0, 35]" min:"0" max:"90" doc:"The gentlest and steepest ground that it stands on."`
	SlopeFade   fixed.Angle     `param:"slope_fade" default:"10" min:"0" max:"90" doc:"Width of the border about each limit of slope."`
	Clumping    fixed.Ratio     `param:"clumping" default:"0.7" min:"0" max:"1" doc:"How strongly it gathers in clumps and leaves clearings, where its density is below 1."`
	Wavelength  fixed.Length    `param:"wavelength" default:"90" min:"0.1" max:"100000" doc:"Size of the largest clumps and clearings."`

	colour          int64
	heights, slopes band
	wanted          kernel.Ramp
	density, amount uint16
	clumps          field.Raster[int32]
	lattice         lattice
	taken           [][]site // for each row of the lattice, from west to east
}

func (s *scatterStage) Run(ctx context.Context, env *stage.Env) error {
	if len(s.Species) > maxSpecies {
		return fmt.Errorf("it has %d species blocks; give it at most %d", len(s.Species), maxSpecies)
	}
	for i := range s.Species {
		p := &s.Species[i]
		if err := p.prepare(env); err != nil {
			return fmt.Errorf("species %d (%q): %w", p.ID, p.Asset, err)
		}
	}
	var count atomic.Int64
	for i := range s.Species {
		env.Phase(80*i/len(s.Species), 80*(i+1)/len(s.Species))
		if err := s.choose(ctx, env, &s.Species[i], &count); err != nil {
			return err
		}
	}
	env.Phase(80, 100)
	s.Instances = make([]records.Instance, 0, count.Load())
	d := env.Domain
	east, south := d.Position(field.Sample{Col: d.Cols - 1, Row: d.Rows - 1})
	for i := range s.Species {
		p := &s.Species[i]
		for _, sites := range p.taken {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, at := range sites {
				if at.x >= d.X && at.x <= east && at.z >= d.Z && at.z <= south && !s.crowded(i, at) {
					s.Instances = append(s.Instances, p.instance(at))
				}
			}
		}
		env.Progress(i+1, len(s.Species))
	}
	return nil
}

func (p *species) prepare(env *stage.Env) error {
	var errs [5]error
	p.colour, errs[0] = checkRow(p.ID, p.Colour)
	p.heights, errs[1] = heightBand(p.Height, p.HeightFade)
	p.slopes, errs[2] = slopeBand(p.Slope, p.SlopeFade)
	p.lattice, errs[3] = newLattice(env.Random, p.ID, p.Spacing, env.Window.Grid)
	if p.Size[0] > p.Size[1] {
		errs[4] = errors.New("size must be [least, greatest]; swap them")
	}
	p.wanted, p.density, p.amount = maskRamp(p.MaskRange), kernel.MaskOf(p.Density), kernel.MaskOf(p.Clumping)
	return errors.Join(errs[:]...)
}

// choose finds the sites that a species takes, before other species are considered.
func (s *scatterStage) choose(ctx context.Context, env *stage.Env, p *species, count *atomic.Int64) error {
	p.clumps = kernel.New[int32](p.lattice.corners.Coarsen(int(max(p.Wavelength/16/p.Spacing, 2))))
	defer func() { p.clumps.Values = nil }()
	if err := patchNoise(ctx, &stage.Env{Random: env.Random, Workers: env.Workers}, p.clumps, p.ID, p.Wavelength, 3); err != nil {
		return err
	}
	p.taken = make([][]site, p.lattice.rows())
	const jobRows = 16
	return env.Parallel(ctx, (len(p.taken)+jobRows-1)/jobRows, func(_, job int) error {
		var n int64
		var hopes []hope
		p.lattice.sites(job*jobRows, min((job+1)*jobRows, len(p.taken)), func(row int, sites []site) {
			hopes = s.hopes(hopes[:0], p, sites)
			// Each height is a miss in the cache. In a loop of their own, several are fetched at once.
			for i := range hopes {
				hopes[i].y = fixed.Length(kernel.Bilinear(s.Ground.Raster, hopes[i].x, hopes[i].z))
			}
			sites = sites[:0]
			for i := range hopes {
				if s.takes(p, &hopes[i]) {
					sites = append(sites, hopes[i].site)
				}
			}
			p.taken[row], n = slices.Clone(sites), n+int64(len(sites))
		})
		if count.Add(n) > maxInstances {
			return fmt.Errorf("it would place more than %d instances; widen a spacing or lower a density", maxInstances)
		}
		return nil
	})
}

// hope is a site that a species takes if the ground allows, which can only lower its share.
type hope struct {
	site
	share uint16
	patch int64
}

// hopes appends those among sites.
func (s *scatterStage) hopes(hopes []hope, p *species, sites []site) []hope {
	g := s.Ground.Grid
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	for i := range sites {
		at := &sites[i]
		if at.x < g.X || at.x > east || at.z < g.Z || at.z > south {
			continue
		}
		share := simd.Times(p.density, at.read(&p.DensityMask, kernel.One))
		if p.Mask.Values != nil {
			share = simd.Times(share, p.wanted.Linear(int64(at.read(&p.Mask, 0))))
		}
		if share == 0 {
			continue
		}
		if patch := kernel.Bilinear(p.clumps, at.x, at.z); at.luck < simd.Ragged(share, patch, p.amount) {
			hopes = append(hopes, hope{*at, share, patch})
		}
	}
	return hopes
}

// read returns an optional mask's value at the site.
func (at *site) read(m *field.Mask, otherwise uint16) uint16 {
	if m.Values == nil {
		return otherwise
	}
	return uint16(kernel.Bilinear(m.Raster, at.x, at.z))
}

// takes reports whether the ground at a site suits a species.
func (s *scatterStage) takes(p *species, at *hope) bool {
	g, share := s.Ground.Raster, at.share
	if !p.heights.open {
		share = simd.Times(share, p.heights.at(int64(at.y)))
	}
	if share > 0 && !p.slopes.open {
		col, row := fixed.RoundDiv(at.x-g.X, g.Spacing), fixed.RoundDiv(at.z-g.Z, g.Spacing)
		share = simd.Times(share, p.slopes.at(kernel.Slope(g, int(col), int(row))))
	}
	chance := simd.Ragged(share, at.patch, p.amount)
	if at.luck >= chance || at.luck >= simd.Times(simd.Times(chance, kernel.One-at.read(&p.Exclude, 0)), kernel.One-at.read(&s.Exclude, 0)) {
		return false
	}
	return s.Water.Values == nil || kernel.Bilinear(s.Water.Raster, at.x, at.z) <= 0
}

// crowded reports whether an earlier species took a site too near. It does not ask whether
// that one was crowded out in turn, since such chains would carry a change any distance.
func (s *scatterStage) crowded(i int, at site) bool {
	for j := range i {
		other := &s.Species[j]
		if other.lattice.near(other.taken, at, min(s.Clearance, other.Spacing, s.Species[i].Spacing)) {
			return true
		}
	}
	return false
}

func (p *species) instance(at site) records.Instance {
	// Halfway between an even spread and its square.
	grown := uint16((int32(at.growth) + int32(simd.Times(at.growth, at.growth))) / 2)
	return records.Instance{
		ID: p.lattice.id(at), Asset: p.Asset, Shape: p.Shape, Colour: p.colour,
		X: at.x, Y: at.y, Z: at.z,
		Yaw: kernel.Scale(360*fixed.Degree, at.turn), Size: kernel.Mix(p.Size[0], p.Size[1], grown),
	}
}
