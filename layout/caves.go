package layout

import "github.com/pcgd/pcgd/fixed"

// The roles of a place in a cave system.
const (
	RoleEntrance = "entrance"
	RoleExit     = "exit"
	RoleRoom     = "room"      // on the route from the entrance to the exit
	RoleSideRoom = "side_room" // off it
)

// Place is a mouth or a room of a cave system.
type Place struct {
	ID     int64        `column:"id"` // unique within its system
	Role   string       `column:"role"`
	X      fixed.Length `column:"x_mm"` // the middle of its floor
	Y      fixed.Length `column:"y_mm"`
	Z      fixed.Length `column:"z_mm"`
	Yaw    fixed.Angle  `column:"yaw_mdeg"`  // a mouth faces out of the hill
	Length fixed.Length `column:"length_mm"` // along the yaw; 0 for a mouth
	Width  fixed.Length `column:"width_mm"`
	Height fixed.Length `column:"height_mm"`
}

// RecordType implements field.Record.
func (Place) RecordType() string { return "cave_places@1" }

// The kinds of passage.
const (
	Through = "route"  // from the entrance to the exit, and protected
	Branch  = "branch" // to a side room
	Loop    = "loop"   // a second way between two rooms
)

// Passage is the middle of the floor of a way through a cave system. The lists have one item for each point.
type Passage struct {
	ID   int64          `column:"id"`
	Kind string         `column:"kind"`
	From int64          `column:"from"` // the places in whose middles it starts and ends
	To   int64          `column:"to"`
	X    []fixed.Length `column:"x_mm"`
	Y    []fixed.Length `column:"y_mm"`
	Z    []fixed.Length `column:"z_mm"`
}

// RecordType implements field.Record.
func (Passage) RecordType() string { return "cave_passages@1" }

// Walk is what was measured along one protected route of a volume.
type Walk struct {
	Stage    int64        `column:"stage"` // of the route's operator
	Route    int64        `column:"route"` // its id
	Length   fixed.Length `column:"length_mm"`
	Steepest fixed.Angle  `column:"steepest_mdeg"`
}

// RecordType implements field.Record.
func (Walk) RecordType() string { return "cave_walks@1" }
