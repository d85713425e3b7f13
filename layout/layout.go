// Package layout declares the records in which a world's gameplay is decided: sites, routes,
// crossings and the stamps that reshape the ground for them. The stages of plugin poi write
// and read them, and so can anyone's. A released type never changes; a change is a new version.
//
// x runs east, z south and y up. A yaw is the direction in which a thing faces, from east
// toward south, which is clockwise on a map.
package layout

import "github.com/pcgd/pcgd/fixed"

// The roles of a site.
const (
	RoleSpawn      = "spawn"
	RoleExtraction = "extraction"
	RolePOI        = "poi"
	RoleStronghold = "stronghold" // a POI that others may ring
)

// Site is a cell of the catalogue, placed on a level platform. So it has no pitch or roll.
type Site struct {
	ID        int64        `column:"id"` // unique among spawns, extractions and POIs; POIs count from 1
	Role      string       `column:"role"`
	Type      string       `column:"type"` // what its place was chosen for
	Cell      string       `column:"cell"`
	Asset     string       `column:"asset"`   // the recipe's own name for it
	Ecology   string       `column:"ecology"` // the cell's, or empty for a wildcard
	X         fixed.Length `column:"x_mm"`    // the middle of its footprint
	Y         fixed.Length `column:"y_mm"`
	Z         fixed.Length `column:"z_mm"`
	Yaw       fixed.Angle  `column:"yaw_mdeg"`
	Scale     fixed.Ratio  `column:"scale_ppm"`
	Length    fixed.Length `column:"length_mm"` // of its footprint, along the yaw
	Width     fixed.Length `column:"width_mm"`
	EntranceX fixed.Length `column:"entrance_x_mm"` // on the edge of its footprint
	EntranceZ fixed.Length `column:"entrance_z_mm"`
	Parent    int64        `column:"parent"` // the stronghold that it rings, or 0
}

// RecordType implements field.Record.
func (Site) RecordType() string { return "sites@1" }

// Start is where one player begins, facing the nearest extraction.
type Start struct {
	Spawn int64        `column:"spawn"` // a site's id
	X     fixed.Length `column:"x_mm"`
	Y     fixed.Length `column:"y_mm"`
	Z     fixed.Length `column:"z_mm"`
	Yaw   fixed.Angle  `column:"yaw_mdeg"`
}

// RecordType implements field.Record.
func (Start) RecordType() string { return "starts@1" }

// The kinds of route.
const (
	Primary   = "primary"   // from the first spawn to the first extraction
	Alternate = "alternate" // between the same two, another way
	Access    = "access"    // from an earlier route to one more site
)

// Route is the centre line of a road. The lists have one item for each point.
type Route struct {
	ID    int64          `column:"id"`
	Kind  string         `column:"kind"`
	From  int64          `column:"from"` // the site in whose middle it starts, or 0 on another route
	To    int64          `column:"to"`   // the site in whose middle it ends
	Width fixed.Length   `column:"width_mm"`
	X     []fixed.Length `column:"x_mm"`
	Y     []fixed.Length `column:"y_mm"` // as designed; at bends and junctions the ground can differ a little
	Z     []fixed.Length `column:"z_mm"`
}

// RecordType implements field.Record.
func (Route) RecordType() string { return "routes@1" }

// The kinds of crossing.
const (
	Ford   = "ford"
	Bridge = "bridge"
)

// Crossing is where a route meets water. A bridge's deck runs straight from one end to the other.
type Crossing struct {
	ID    int64        `column:"id"`
	Kind  string       `column:"kind"`
	Route int64        `column:"route"`
	Asset string       `column:"asset"` // the recipe's name for a bridge
	X0    fixed.Length `column:"x0_mm"`
	Y0    fixed.Length `column:"y0_mm"`
	Z0    fixed.Length `column:"z0_mm"`
	X1    fixed.Length `column:"x1_mm"`
	Y1    fixed.Length `column:"y1_mm"`
	Z1    fixed.Length `column:"z1_mm"`
	Width fixed.Length `column:"width_mm"`
	Level fixed.Length `column:"level_mm"` // of the water's surface, at its lowest on the way across
}

// RecordType implements field.Record.
func (Crossing) RecordType() string { return "crossings@1" }

// The kinds of stamp.
const (
	Platform   = "platform"   // levels its rectangle
	Entrance   = "entrance"   // levels its rectangle, as part of the road
	Transition = "transition" // eases the ground about its rectangle toward Y
)

// Stamp is one change to the ground. Stamps apply in their order, and none changes what an earlier one levelled.
type Stamp struct {
	Order  int64        `column:"order"`
	Kind   string       `column:"kind"`
	Site   int64        `column:"site"`
	X      fixed.Length `column:"x_mm"` // the middle of its rectangle
	Y      fixed.Length `column:"y_mm"`
	Z      fixed.Length `column:"z_mm"`
	Yaw    fixed.Angle  `column:"yaw_mdeg"`
	Length fixed.Length `column:"length_mm"` // along the yaw
	Width  fixed.Length `column:"width_mm"`
	Reach  fixed.Length `column:"reach_mm"` // how far beyond the rectangle a transition acts
}

// RecordType implements field.Record.
func (Stamp) RecordType() string { return "gameplay_stamps@1" }

// Rules are what a layout was made under, for the stages that build and check it.
type Rules struct {
	Ecology    string       `column:"ecology"` // the one that the seed picked, if any
	Cell       fixed.Length `column:"cell_mm"` // the side of a traversal cell
	MaxSlope   fixed.Angle  `column:"max_slope_mdeg"`
	Wade       fixed.Length `column:"wade_mm"`
	Corridor   fixed.Length `column:"corridor_mm"`
	MaxOverlap fixed.Ratio  `column:"max_overlap_ppm"`
	TrapRadius fixed.Length `column:"trap_radius_mm"`
	TrapArea   int64        `column:"trap_area_m2"`
}

// RecordType implements field.Record.
func (Rules) RecordType() string { return "layout_rules@1" }

// Check is what was measured on the final ground.
type Check struct {
	Steepest fixed.Angle  `column:"steepest_mdeg"` // on any route
	Deepest  fixed.Length `column:"deepest_mm"`    // water on any route, off its bridges
	Overlap  fixed.Ratio  `column:"overlap_ppm"`   // the share of the alternate route in the primary's corridor
	Uneven   fixed.Length `column:"uneven_mm"`     // the most relief of any platform
}

// RecordType implements field.Record.
func (Check) RecordType() string { return "layout_checks@1" }

// Zone is a circle in which players may not edit the ground.
type Zone struct {
	Name   string       `column:"name"`
	X      fixed.Length `column:"x_mm"`
	Z      fixed.Length `column:"z_mm"`
	Radius fixed.Length `column:"radius_mm"`
}

// RecordType implements field.Record.
func (Zone) RecordType() string { return "protected_zones@1" }

// Guard asks that no edit take from a spawn its last walkable route to an extraction.
type Guard struct {
	MaxSlope    fixed.Angle    `column:"max_slope_mdeg"`
	Wade        fixed.Length   `column:"wade_mm"`
	SpawnX      []fixed.Length `column:"spawn_x_mm"`
	SpawnZ      []fixed.Length `column:"spawn_z_mm"`
	ExtractionX []fixed.Length `column:"extraction_x_mm"`
	ExtractionZ []fixed.Length `column:"extraction_z_mm"`
}

// RecordType implements field.Record.
func (Guard) RecordType() string { return "route_guards@1" }

// Layout is all of a world's gameplay. Each field holds the output of the same name, in lower case.
type Layout struct {
	Spawns, Extractions, POIs []Site
	Starts                    []Start
	Routes                    []Route
	Crossings                 []Crossing
	Stamps                    []Stamp
	Rules                     []Rules // one for each stage that made a layout
	Checks                    []Check
	Zones                     []Zone
	Guards                    []Guard
	Entrance, Exit, Rooms     []Place // of each cave system
	Passages                  []Passage
	Walks                     []Walk
}
