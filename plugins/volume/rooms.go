package volume

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

// The bounds of the search.
const (
	maxEntrances = 60
	maxExits     = 12 // for each entrance
	maxTries     = 24 // for one room or passage
)

// partition is the least rock that is planned between hollows that do not meet.
const partition = 4 * metre

// room is placed by the middle of its floor.
type room struct {
	point
	yaw                   fixed.Angle
	length, width, height fixed.Length
}

// findRoute settles the mouths, and the rooms and ways between them.
func (p *planner) findRoute(ctx context.Context, mouths []mouth) error {
	if len(mouths) < 2 {
		return stage.Reject("no hillside has room for two cave mouths: each needs gentle ground before it, and ground %v higher %v behind it; raise the relief, or lower passage_width",
			p.passageHeight()+min(p.Cover, 3*metre), throat)
	}
	pairs := 0
	for _, in := range mouths[:min(len(mouths), maxEntrances)] {
		tried := 0
		for _, out := range mouths {
			run := in.run(out.point)
			if run < p.Span*3/4 || run > p.Span*5/4 || abs(out.y-in.y) > rise(p.Grade, run/3) {
				continue
			}
			if pairs++; p.chain(in, out) || ctx.Err() != nil {
				return ctx.Err()
			}
			if tried++; tried == maxExits {
				break
			}
		}
	}
	if pairs == 0 {
		return stage.Reject("of %d places for a cave mouth, no two are about %v apart and near enough in height; change span, or raise grade", len(mouths), p.Span)
	}
	return stage.Reject("%d rooms do not fit under %v of rock between any of %d pairs of cave mouths; lower cover, rooms or room_size, or raise span", p.RoomCount, p.Cover, pairs)
}

// chain tries to join two mouths by rooms. The first and the last lie close behind them, and the rest on a bow that bends into the hill.
func (p *planner) chain(in, out mouth) bool {
	p.mouths, p.rooms, p.ways = [2]mouth{in, out}, nil, nil
	if !p.try(func() bool { return p.addPorch(in, -1) }) {
		return false
	}
	start, end := p.rooms[0].point, out.ahead(out.out, -throat-p.RoomSize[0]/2, 0)
	yaw, middle := start.bearing(end), start.toward(end, 1, 2)
	bow := p.share(start.run(end), 15, 45)
	if p.height(middle.ahead(yaw, 0, bow)) < p.height(middle.ahead(yaw, 0, -bow)) {
		bow = -bow
	}
	last := fixed.Length(p.RoomCount - 1)
	for n := fixed.Length(1); n < last; n++ {
		ideal, stray := start.toward(end, n, last).ahead(yaw, 0, bow*4*n*(last-n)/(last*last)), start.run(end)/last/3
		if !p.try(func() bool {
			before := p.rooms[len(p.rooms)-1]
			at := ideal.ahead(yaw, p.length(-stray, stray)/2, p.length(-stray, stray))
			at.y = before.y + (end.y-before.y)/(last-n+1) + p.share(rise(p.Grade, before.run(at)), -45, 25)
			return p.addRoom(p.roomAt(at, p.length(p.RoomSize[0], p.RoomSize[1])), len(p.rooms)-1, layout.Through)
		}) {
			return false
		}
	}
	return p.try(func() bool { return p.addPorch(out, len(p.rooms)-1) })
}

// try repeats an addition until it fits, and takes back what each failure left.
func (p *planner) try(add func() bool) bool {
	for range maxTries {
		rooms, ways := len(p.rooms), len(p.ways)
		if add() {
			return true
		}
		p.rooms, p.ways = p.rooms[:rooms], p.ways[:ways]
	}
	return false
}

// addPorch adds the room behind a mouth, and its ways to the mouth and from the room before it, if any.
func (p *planner) addPorch(m mouth, before int) bool {
	size := p.length(p.RoomSize[0], (p.RoomSize[0]+p.RoomSize[1])/2)
	depth := throat*3/4 + size/2 + p.length(0, 6*metre)
	r := p.roomAt(m.ahead(m.out+p.turn(20), -depth, 0).up(-p.share(rise(p.Grade, depth-size/3), 20, 70)), size)
	if !p.addRoom(r, before, layout.Through) || !p.addWay(outside, len(p.rooms)-1, layout.Through, &m) {
		return false
	}
	if w := &p.ways[len(p.ways)-1]; before >= 0 {
		w.from, w.to = w.to, w.from
		slices.Reverse(w.floor)
	}
	return true
}

func (p *planner) roomAt(at point, length fixed.Length) room {
	return room{at, p.turn(180), length, p.share(length, 60, 85), max(p.share(length, 30, 45), p.passageHeight())}
}

// addRoom adds a room that has its cover and is clear of the rest, with a way to it from another, if any.
func (p *planner) addRoom(r room, from int, kind string) bool {
	if !p.covered(r.point, 0, r.height*5/4) || !p.covered(r.point, r.length/4, r.height*11/10) || !p.covered(r.point, r.length*3/5, r.height/2) || !p.clear(r.point, r.length/2, r.height, outside, outside) {
		return false
	}
	p.rooms = append(p.rooms, r)
	return from < 0 || p.addWay(from, len(p.rooms)-1, kind, nil)
}

// covered reports whether the ground keeps the cover over a ring at some height above a floor.
func (p *planner) covered(floor point, radius, height fixed.Length) bool {
	for yaw := fixed.Angle(0); yaw < 360*fixed.Degree; yaw += 45 * fixed.Degree {
		if p.height(floor.ahead(yaw, radius, 0)) < floor.y+height+p.Cover {
			return false
		}
	}
	return p.inside(floor, radius+2*partition)
}

// clear reports whether an upright cylinder keeps a partition from all rooms and ways. Within two rooms it may meet anything.
func (p *planner) clear(floor point, radius, height fixed.Length, a, b int) bool {
	meets := func(other point, reach, tall fixed.Length) bool {
		return floor.y < other.y+tall+partition && other.y < floor.y+height+partition && floor.run(other) < radius+reach+partition
	}
	for _, own := range [2]int{a, b} {
		if own != outside && floor.run(p.rooms[own].point) < p.rooms[own].length/2+partition {
			return true
		}
	}
	for i, r := range p.rooms {
		if i != a && i != b && meets(r.point, r.length/2, r.height) {
			return false
		}
	}
	for _, w := range p.ways {
		if slices.ContainsFunc(w.floor, func(at point) bool { return meets(at, w.width/2, p.passageHeight()) }) {
			return false
		}
	}
	return true
}

// addBranches hangs side rooms on the rooms in turn, from the entrance inward.
func (p *planner) addBranches() {
	for n := 0; n < 3*p.Branches && len(p.rooms) < p.RoomCount+p.Branches; n++ {
		from := n % len(p.rooms)
		p.try(func() bool {
			size := p.length(p.RoomSize[0]*2/3, (p.RoomSize[0]+p.RoomSize[1])/2)
			between := p.length(2*partition, 5*partition)
			at := p.rooms[from].ahead(p.turn(180), (p.rooms[from].length+size)/2+between, 0)
			return p.addRoom(p.roomAt(at.up(p.share(rise(p.Grade, between+size/4), -100, 60)), size), from, layout.Branch)
		})
	}
}

// addLoops joins side rooms to near rooms that they have no way to yet.
func (p *planner) addLoops() {
	const longest = 70 * metre
	loops := 0
	for a := p.RoomCount; a < len(p.rooms); a++ {
		for b := range a {
			joined := slices.ContainsFunc(p.ways, func(w way) bool { return w.from == b && w.to == a })
			if loops < p.Loops && !joined && p.rooms[a].run(p.rooms[b].point) < longest && p.try(func() bool { return p.addWay(b, a, layout.Loop, nil) }) {
				loops++
				break
			}
		}
	}
}
