package edit

import (
	"cmp"
	"time"

	"github.com/pcgd/pcgd/world"
)

// visitorWindow is how many names that have made no edit keep their position and rate. As many more can be placed by trusted callers.
const visitorWindow = 16384

// visitor is what the rules of rate and reach know of a name. It is not saved.
type visitor struct {
	at               world.Point
	located, vouched bool      // vouched for by a trusted caller
	paidUntil        time.Time // each edit costs 1/Rate seconds, and an author may owe one second
}

// visitor returns a name's, which it makes if need be. An author's is never forgotten.
func (a *Authority) visitor(name string) *visitor {
	c := a.account(name)
	for _, v := range []*visitor{c.visitor, a.placed.values[name], a.visitors.values[name]} {
		if v != nil {
			c.visitor = v
			return v
		}
	}
	c.visitor = &visitor{}
	a.visitors.put(name, c.visitor, visitorWindow)
	return c.visitor
}

// Locate says where an author is, for the rule of reach. Once a trusted caller has, the author's own word is ignored.
func (a *Authority) Locate(author string, at world.Point, trusted bool) error {
	if err := checkAuthorName(author); err != nil {
		return err
	}
	if err := cmp.Or(checkPlace(at.X, at.Z), inRange("y", at.Y, -world.MaxPosition, world.MaxPosition)); err != nil {
		return refuse(ReasonMalformed, "the position is beyond any world: %v", err)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	v := a.visitor(author)
	if trusted {
		a.placed.put(author, v, visitorWindow)
	}
	if trusted || !v.vouched {
		v.at, v.located, v.vouched = at, true, trusted
	}
	return nil
}

// spend charges a request to its author's rate, whatever then becomes of it.
func (a *Authority) spend(r Request) error {
	rate := a.options.Rules.EditsPerSecond
	if r.Trusted || rate == 0 {
		return nil
	}
	v, now := a.visitor(r.Author), a.options.Now()
	if v.paidUntil.Before(now) {
		v.paidUntil = now
	}
	until := v.paidUntil.Add(time.Second / time.Duration(rate))
	if wait := until.Sub(now) - time.Second; wait > 0 {
		return refuse(ReasonRate, "%s is making more than %d edits a second; send this one again in %d ms", r.Author, rate, wait.Milliseconds()+1)
	}
	v.paidUntil = until
	return nil
}

// reacher returns nil if reach does not bind a request, or with an error.
func (a *Authority) reacher(r Request) (*visitor, error) {
	reach := a.options.Rules.Reach
	if r.Trusted || reach == 0 {
		return nil, nil
	}
	if v := a.visitor(r.Author); v.located {
		return v, nil
	}
	return nil, refuse(ReasonReach, "the match limits reach to %v, and does not know where %s is; send a position first", reach, r.Author)
}

// checkReachInSpace requires each point to be within the author's reach, with height counted.
func (a *Authority) checkReachInSpace(r Request, points ...world.Point) error {
	reach := a.options.Rules.Reach
	v, err := a.reacher(r)
	if v == nil {
		return err
	}
	for _, p := range points {
		if !pointsNear(v.at, p, reach) {
			return refuse(ReasonReach, "the edit at (%v, %v, %v) is more than %v from %s, who is at (%v, %v, %v); move closer", p.X, p.Y, p.Z, reach, r.Author, v.at.X, v.at.Y, v.at.Z)
		}
	}
	return nil
}

// checkReach requires some of each area to be within the author's reach, measured on the map.
func (a *Authority) checkReach(r Request, targets []Area) error {
	if len(targets) == 0 {
		return nil
	}
	reach := a.options.Rules.Reach
	v, err := a.reacher(r)
	if v == nil {
		return err
	}
	for _, target := range targets {
		if !target.nearTo(v.at.X, v.at.Z, reach) {
			return refuse(ReasonReach, "the edit at %s is more than %v from %s, who is at (%v, %v); move closer", target.spellMiddle(), reach, r.Author, v.at.X, v.at.Z)
		}
	}
	return nil
}
