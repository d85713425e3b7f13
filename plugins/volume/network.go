package volume

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var networkV1 = stage.Define[networkStage](stage.Info{
	Name: "network", Version: 1, Decides: true, Scratch: 4,
	Doc: "Lays out a cave system from the seed: an entrance and an exit in a hillside, rooms under a cover of rock, winding passages, side rooms and loops, " +
		"and a protected route through it. It rejects a seed whose land has no room for one.",
})

type networkStage struct {
	Before        []ops.Operator   `input:"density,main,optional" doc:"The volume so far. The layout takes no account of it."`
	Ground        field.Height     `input:"height" doc:"The final ground."`
	Avoid         field.Mask       `input:"avoid,optional" doc:"No mouth opens where this is over a half, such as on water or roads."`
	Span          fixed.Length     `param:"span" default:"130" min:"50" max:"600" doc:"About how far the exit is from the entrance, in a straight line."`
	RoomCount     int              `param:"rooms" default:"4" min:"2" max:"16" doc:"Rooms on the route."`
	Branches      int              `param:"branches" default:"4" min:"0" max:"32" doc:"Side rooms, as far as they fit."`
	Loops         int              `param:"loops" default:"2" min:"0" max:"16" doc:"Passages that join rooms a second way, as far as they fit."`
	RoomSize      [2]fixed.Length  `param:"room_size" default:"[16, 30]" min:"8" max:"60" doc:"The least and the greatest length of a room."`
	Width         fixed.Length     `param:"passage_width" default:"5" min:"3" max:"12" doc:"The usual width of a passage on the route. Others are narrower."`
	Winding       fixed.Ratio      `param:"winding" default:"0.6" min:"0" max:"1" doc:"How far passages stray from a straight line."`
	Cover         fixed.Length     `param:"cover" default:"3" min:"1" max:"100" doc:"The least rock over rooms and passages, away from the mouths."`
	Roughness     fixed.Ratio      `param:"roughness" default:"1" min:"0" max:"1.5" doc:"Scales the noise on walls and roofs."`
	Decoration    fixed.Ratio      `param:"decoration" default:"1" min:"0" max:"3" doc:"Scales the number of pillars, stalactites, stalagmites and fallen blocks."`
	Grade         fixed.Angle      `param:"grade" default:"16" min:"2" max:"30" doc:"The steepest that a passage's floor is laid."`
	RouteWidth    fixed.Length     `param:"route_width" default:"1.8" min:"1" max:"8" doc:"The width that is kept clear along the route."`
	Headroom      fixed.Length     `param:"headroom" default:"2.5" min:"1" max:"8" doc:"The height that is kept clear over it."`
	Support       fixed.Length     `param:"support" default:"1" min:"0.5" max:"4" doc:"The depth of rock that is kept under it."`
	WallMaterial  int              `param:"wall_material" default:"0" min:"0" max:"32767" doc:"The id, in the world's materials, of walls and fallen blocks. With 0 they are the ground's own."`
	FloorMaterial int              `param:"floor_material" default:"0" min:"0" max:"32767" doc:"That of floors. With 0 they are as the walls."`
	DripMaterial  int              `param:"drip_material" default:"0" min:"0" max:"32767" doc:"That of pillars, stalactites and stalagmites. With 0 they are as the walls."`
	Density       []ops.Operator   `output:"density" doc:"The volume with the caves and their route."`
	Entrance      []layout.Place   `output:"entrance" doc:"One record: where the route begins. Other stages take it as their anchor."`
	Exit          []layout.Place   `output:"exit" doc:"One record: where it ends."`
	Rooms         []layout.Place   `output:"rooms" doc:"Those on the route in order, and then the side rooms."`
	Passages      []layout.Passage `output:"passages" doc:"The route, and then the branches and loops."`
}

func (s *networkStage) Check() error {
	switch {
	case s.RoomSize[0] > s.RoomSize[1]:
		return errors.New("room_size is [least, greatest]; swap its numbers")
	case s.RouteWidth > s.Width:
		return fmt.Errorf("a route %v wide does not fit in passages of %v; raise passage_width, or lower route_width", s.RouteWidth, s.Width)
	case fixed.Length(s.RoomCount)*s.RoomSize[0] > s.Span:
		return fmt.Errorf("%d rooms of %v do not fit in a span of %v; raise span, or lower rooms or room_size", s.RoomCount, s.RoomSize[0], s.Span)
	}
	return nil
}

// planner is the state of a network stage.
type planner struct {
	*networkStage
	dice
	mouths [2]mouth // the entrance and the exit
	rooms  []room
	ways   []way // those of the route come first, in order
}

func (s *networkStage) Run(ctx context.Context, env *stage.Env) error {
	p := &planner{networkStage: s, dice: dice{random: env.Random, purpose: drawLayout}}
	if err := p.findRoute(ctx, p.findMouths(env.Random)); err != nil {
		return err
	}
	p.addBranches()
	p.addLoops()
	p.record()
	c := &carver{planner: p, dice: dice{random: env.Random, purpose: drawCarving}}
	c.carve()
	hollow, err := extend(env, s.Before, c.operators...)
	if err == nil {
		err = c.decorate(ctx, env, hollow)
	}
	if err != nil {
		return err
	}
	c.add(routeAlong(p.route(), s.RouteWidth, s.Headroom, s.Support, s.FloorMaterial))
	s.Density, err = extend(env, s.Before, c.operators...)
	return err
}

func (p *planner) height(at point) fixed.Length {
	return fixed.Length(kernel.Bilinear(p.Ground.Raster, at.x, at.z))
}

func (p *planner) onGround(at point) point { return point{at.x, p.height(at), at.z} }

// inside reports whether a disc lies within the world.
func (p *planner) inside(at point, radius fixed.Length) bool {
	g := p.Ground.Grid
	x, z := at.x-g.X, at.z-g.Z
	return min(x, z, fixed.Length(g.Cols-1)*g.Spacing-x, fixed.Length(g.Rows-1)*g.Spacing-z) >= radius
}

// route returns the floor from the entrance to the exit.
func (p *planner) route() []point {
	floor := []point{p.ways[0].floor[0]}
	for _, w := range p.ways[:p.RoomCount+1] {
		floor = append(floor, w.floor[1:]...)
	}
	return floor
}

// The ids of the mouths. The rooms' follow.
const (
	entranceID = 1 + iota
	exitID
	firstRoomID
)

func (p *planner) record() {
	place := func(id int, role string, at point, yaw fixed.Angle, length, width, height fixed.Length) layout.Place {
		const turn = 360 * fixed.Degree
		return layout.Place{ID: int64(id), Role: role, X: at.x, Y: at.y, Z: at.z, Yaw: (yaw%turn + turn) % turn, Length: length, Width: width, Height: height}
	}
	p.Entrance = []layout.Place{place(entranceID, layout.RoleEntrance, p.mouths[0].point, p.mouths[0].out, 0, p.mouthWidth(), p.passageHeight())}
	p.Exit = []layout.Place{place(exitID, layout.RoleExit, p.mouths[1].point, p.mouths[1].out, 0, p.mouthWidth(), p.passageHeight())}
	for i, r := range p.rooms {
		role := layout.RoleRoom
		if i >= p.RoomCount {
			role = layout.RoleSideRoom
		}
		p.Rooms = append(p.Rooms, place(firstRoomID+i, role, r.point, r.yaw, r.length, r.width, r.height))
	}
	passage := func(kind string, from, to int, floor []point) {
		o := through(ops.Operator{}, floor...)
		p.Passages = append(p.Passages, layout.Passage{ID: int64(len(p.Passages) + 1), Kind: kind, From: int64(from), To: int64(to), X: o.X, Y: o.Y, Z: o.Z})
	}
	passage(layout.Through, entranceID, exitID, p.route())
	for _, w := range p.ways[p.RoomCount+1:] {
		passage(w.kind, firstRoomID+w.from, firstRoomID+w.to, w.floor)
	}
}
