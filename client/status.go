package client

import (
	"fmt"
	"time"
)

// State is how far a session has come. It only moves forward, and may skip any state but Verified.
type State int

// The states. Their numbers leave room for more.
const (
	Joining     State = 0
	Generating  State = 10
	Downloading State = 20
	Repairing   State = 30
	// Verified means that the world is generated and is the server's, and no more: the game has no tile yet.
	Verified State = 40
	// Queryable means that the game has every tile, with the edits that it joined to, and that the server knows.
	Queryable State = 50
	// Ready means that the server has admitted the player.
	Ready State = 60
	// Ended means cancelled, refused, failed or over. Status.Err says which.
	Ended State = 70
)

var stateNames = map[State]string{
	Joining: "joining", Generating: "generating", Downloading: "downloading", Repairing: "repairing",
	Verified: "verified", Queryable: "queryable", Ready: "ready", Ended: "ended",
}

func (s State) String() string {
	if name, ok := stateNames[s]; ok {
		return name
	}
	return fmt.Sprintf("State(%d)", int(s))
}

// Status is a session at one moment.
type Status struct {
	State State
	// Percent is how much of that state's work is done.
	Percent int
	// Match and Player are as the server names them.
	Match, Player string
	// Timings say where the time has gone so far.
	Timings []Timing
	// Notes are what a person may want to know, such as why the world is being downloaded. The list only grows.
	Notes []string
	// Regions count the comparisons of the volume with the server's.
	Regions RegionCounters
	// Report is the path of the mismatch report, once one has been saved.
	Report string
	// Err is why it has Ended, such as a *Refusal, context.Canceled, or one that wraps ErrUnreachable, ErrOver or the game's own.
	Err error
}

// Timing is the time that one step took.
type Timing struct {
	Step string
	Time time.Duration
}
