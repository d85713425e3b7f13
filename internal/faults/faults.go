// Package faults makes a client go wrong on purpose, for pcgd join --fault, the gate and tests.
//
// The packages that it reaches into import it, and set its hooks. So they export nothing for this.
package faults

import "github.com/pcgd/pcgd/world"

// Set is what goes wrong in one session.
type Set struct {
	// Tamper changes one inner sample of each of these tiles before the world is acknowledged.
	Tamper []world.TileCoord
	// Drift puts one sample of each of these tiles a millimetre off in the replica: once on joining, and
	// again with the first records after that, when the game sees it too. A checkpoint finds it at once.
	Drift []world.TileCoord
	// Volume makes one region evaluate wrongly: on joining, and again after the first edit that touches the volume.
	Volume Depth
	// Version claims a numeric generation that no server has.
	Version bool
}

// Depth says how deep a drift of the volume goes. Each includes those before it.
type Depth int

// The depths, in the order in which a client suspects them.
const (
	Bricks    Depth = iota + 1 // cured by evaluating again
	Kernel                     // cured by the plain reference
	Reference                  // ends in a refusal
)

// The hooks.
var (
	// Of returns the faults of a *client.Options or a *client.FollowOptions, which has only Drift.
	Of func(options any) *Set
	// Spoil is Spoiled, without its types.
	Spoil func(state any, c world.TileCoord) any
)

// With returns a client.Options or a client.FollowOptions with some faults.
func With[Options any](options Options, s Set) Options {
	*Of(&options) = s
	return options
}

// Spoiled returns an *edit.State with one sample of a tile a millimetre off, as a drifting machine would
// have it. A tile beyond the world stands for the nearest.
func Spoiled[State any](s State, c world.TileCoord) State { return Spoil(s, c).(State) }
