package poi

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

var layoutV1 = stage.Define[layoutStage](stage.Info{
	Name: "layout", Version: 1, Decides: true, Scratch: 6,
	Doc: "Decides spawns, extractions, points of interest and the roads between them, from the natural ground, or rejects the seed. " +
		"It changes no ground: give its records to poi/bake@1, and then to poi/check@1.",
})

type layoutStage struct {
	Ground field.Height `input:"height" doc:"The natural ground."`
	Water  field.Height `input:"water,optional" doc:"Depth of water."`
	Avoid  field.Mask   `input:"avoid,optional" doc:"No site or centre line goes where this is a half or more."`

	Cell     fixed.Length `param:"cell_size" default:"2" min:"0.1" max:"1000" doc:"The side of a traversal cell, across which slope is measured. It is rounded to whole samples, at least one, and raised if there would be more than 4,096 along an edge."`
	MaxSlope fixed.Angle  `param:"max_slope" default:"35" min:"5" max:"70" doc:"Steeper cells are blocked."`
	Wade     fixed.Length `param:"wade" default:"0.6" min:"0" max:"100" doc:"Cells under deeper water are blocked."`
	Dilation fixed.Length `param:"dilation" default:"2" min:"0" max:"50" doc:"How far blocked cells spread, rounded to whole cells with halves down."`
	Margin   fixed.Length `param:"margin" default:"32" min:"0" max:"100000" doc:"The least distance from a platform to the map's edge."`

	SpawnCount      int            `param:"spawns" default:"1" min:"1" max:"32" doc:"How many spawns."`
	ExtractionCount int            `param:"extractions" default:"1" min:"1" max:"32" doc:"How many extractions."`
	SpawnBand       [2]fixed.Ratio `param:"spawn_band" default:"[0.75, 1]" min:"0" max:"1" doc:"Where spawns go, from the northern edge at 0 to the southern at 1."`
	ExtractionBand  [2]fixed.Ratio `param:"extraction_band" default:"[0, 0.25]" min:"0" max:"1" doc:"Where extractions go."`
	FlatWindow      fixed.Length   `param:"flat_window" default:"8" min:"0.1" max:"200" doc:"The side of the small window about a spawn or an extraction. Both windows are rounded to an even number of cells."`
	FlatSlope       fixed.Angle    `param:"flat_slope" default:"3" min:"0" max:"70" doc:"A cell no steeper than this is flat."`
	FlatShare       fixed.Ratio    `param:"flat_share" default:"0.75" min:"0" max:"1" doc:"The share of the small window's cells that must be flat."`
	FlatRelief      fixed.Length   `param:"flat_relief" default:"1" min:"0" max:"1000" doc:"The most relief in the small window."`
	BroadWindow     fixed.Length   `param:"broad_window" default:"64" min:"0.1" max:"1000" doc:"The side of the broad window, which rules out ledges on a mountainside."`
	BroadRelief     fixed.Length   `param:"broad_relief" default:"10" min:"0" max:"10000" doc:"The most relief in the broad window."`
	Players         int            `param:"players" default:"8" min:"1" max:"256" doc:"Starts at each spawn, on a golden-angle spiral. The spawn's footprint grows to hold them."`
	PlayerSpacing   fixed.Length   `param:"player_spacing" default:"2.5" min:"0.1" max:"25" doc:"The least distance between two starts."`

	POICount    int          `param:"pois" default:"14" min:"0" max:"256" doc:"How many points of interest."`
	Mode        string       `param:"mode" default:"voronoi" choices:"voronoi greedy stronghold" doc:"One POI in each of as many territories; each as far as can be from those before; or rings about strongholds."`
	LloydPasses int          `param:"lloyd_passes" default:"6" min:"0" max:"64" doc:"How often territories are evened out."`
	Strongholds int          `param:"strongholds" default:"3" min:"1" max:"256" doc:"In that mode, how many of the POIs the others ring."`
	Ring        fixed.Length `param:"ring" default:"130" min:"1" max:"100000" doc:"The radius of those rings."`
	Apart       fixed.Length `param:"apart" default:"60" min:"0" max:"100000" doc:"The least distance between the middles of two sites."`
	TypeWeight  fixed.Ratio  `param:"type_weight" default:"1" min:"0" max:"100" doc:"How much a cell's type counts against where the mode wants it."`
	Ecologies   []string     `param:"ecologies" default:"[]" doc:"Those that the seed picks from. Left out, all that the cells name."`
	Cells       []cell       `param:"cell" doc:"The catalogue, of up to 1,024 cells. A role that has none gets a plain 16 m square."`
	Pins        []pin        `param:"pin" doc:"Fixes the cell of a POI. POIs count from 1."`

	RoadWidth      fixed.Length `param:"road_width" default:"6" min:"0.5" max:"100" doc:"Width of a road's bed."`
	Grade          fixed.Ratio  `param:"grade" default:"0.22" min:"0.01" max:"1" doc:"The most rise over run along a road. It is lowered to 55% of max_slope's, which leaves room for bends."`
	Wander         fixed.Ratio  `param:"wander" default:"0.3" min:"0" max:"1" doc:"How much roads wind where the land gives them no reason to."`
	Corridor       fixed.Length `param:"corridor" default:"25" min:"0" max:"1000" doc:"The distance from the primary route that the alternate tries to keep."`
	MaxOverlap     fixed.Ratio  `param:"max_overlap" default:"0.6" min:"0.01" max:"1" doc:"The share of the alternate's length within that distance must be less than this."`
	Span           fixed.Length `param:"span" default:"40" min:"0" max:"500" doc:"The longest crossing of blocked cells that hold water, banks included. With 0 there are no bridges."`
	BankHeight     fixed.Length `param:"bank_height" default:"4" min:"0" max:"100" doc:"The highest that the ends of such a crossing stand over the water."`
	BridgeAsset    string       `param:"bridge_asset" default:"bridge" doc:"The name by which a game knows a bridge."`
	EntranceLength fixed.Length `param:"entrance_length" default:"4" min:"0.1" max:"100" doc:"How far a road stays level outside an entrance."`
	Transition     fixed.Length `param:"transition" default:"8" min:"0" max:"500" doc:"The least distance over which a platform eases into the ground. It takes four times its deepest cut or fill, if that is more."`
	TrapRadius     fixed.Length `param:"trap_radius" default:"12" min:"0" max:"200" doc:"How far beyond the circle about a footprint there may be no trap: ground that a player can drop onto and not climb back from."`
	TrapArea       int          `param:"trap_area" default:"16" min:"1" max:"1000000" doc:"The least such ground that counts, in square metres."`

	Spawns      []layout.Site     `output:"spawns" doc:"The spawns. Both routes start at the first."`
	Extractions []layout.Site     `output:"extractions" doc:"The extractions. Both routes end at the first."`
	POIs        []layout.Site     `output:"pois" doc:"The points of interest."`
	Starts      []layout.Start    `output:"starts" doc:"Where players begin."`
	Routes      []layout.Route    `output:"routes" doc:"The primary route, the alternate, and an access road for each other site."`
	Crossings   []layout.Crossing `output:"crossings" doc:"Fords and bridges."`
	Stamps      []layout.Stamp    `output:"stamps" doc:"A platform, an entrance and a transition for each site, in the order to apply them."`
	Rules       []layout.Rules    `output:"rules" doc:"The ecology, and the limits that later stages need."`
}

// What random words are drawn for.
const (
	drawEcology = iota
	drawCells
	drawEnds
	drawCandidates
	drawWander
)

// planner is the state of a layout stage.
type planner struct {
	*layoutStage
	*survey
	searcher
	env        *stage.Env
	random     fixed.Stream
	grade      fixed.Ratio
	catalogue  *catalogue
	region     []int32 // of each open cell
	home       int32   // the region that the layout is in
	candidates []place
	sites      []*site
	routes     []*route
	junctions  []station
	trouble    []int32 // the cells that a rejection points at
}

func errTooSmall(f frame, cell fixed.Length) error {
	return fmt.Errorf("the world, %v by %v, is less than three traversal cells of %v across; enlarge it, or lower cell_size", f.size.x, f.size.z, cell)
}

// Check implements stage.Checker.
func (s *layoutStage) Check() error {
	if s.SpawnBand[0] > s.SpawnBand[1] || s.ExtractionBand[0] > s.ExtractionBand[1] {
		return errors.New("spawn_band and extraction_band must be [northern limit, southern limit]; swap them")
	}
	if len(s.BridgeAsset) > maxNameBytes {
		return fmt.Errorf("bridge_asset has more than %d bytes; shorten it", maxNameBytes)
	}
	return s.checkCatalogue()
}

func (s *layoutStage) Run(ctx context.Context, env *stage.Env) error {
	p := &planner{layoutStage: s, env: env, random: env.Random, catalogue: s.newCatalogue(env.Random)}
	p.grade = min(s.Grade, fixed.Ratio(fixed.Tan(s.MaxSlope)*550_000>>fixed.SlopeBits))
	f, err := newFrame(env.Window.Grid)
	if err != nil {
		return err
	}
	s.warnOfIdleCells(env)
	env.Phase(0, 20)
	if p.survey, err = newSurvey(ctx, env, f, s.Ground, s.Water, limits{s.Cell, s.Wade, s.MaxSlope, s.FlatSlope, s.Avoid.Values}, nil); err != nil {
		return err
	}
	// A search that was cut short rejects the seed, which must not be believed.
	if err := p.plan(ctx); err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	p.recordSites()
	p.recordRoutes()
	s.Rules = []layout.Rules{{
		Ecology: p.catalogue.ecology, Cell: p.cells.Spacing, MaxSlope: s.MaxSlope, Wade: s.Wade,
		Corridor: s.Corridor, MaxOverlap: s.MaxOverlap, TrapRadius: s.TrapRadius, TrapArea: int64(s.TrapArea),
	}}
	return nil
}

func (p *planner) plan(ctx context.Context) error {
	p.env.Phase(20, 30)
	if err := errors.Join(p.dilate(ctx, p.env, p.Dilation), p.prepareSearch(ctx)); err != nil {
		return err
	}
	p.env.Phase(30, 40)
	if err := p.findBanks(ctx); err != nil {
		return err
	}
	p.env.Phase(40, 60)
	south, north, err := p.placeEnds(ctx)
	if err != nil {
		return err
	}
	if err := p.placeMoreEnds(ctx, south, p.SpawnCount); err != nil {
		return err
	}
	if err := p.placeMoreEnds(ctx, north, p.ExtractionCount); err != nil {
		return err
	}
	p.env.Phase(60, 100)
	return p.placePOIs(ctx)
}
