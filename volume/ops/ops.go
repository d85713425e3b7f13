// Package ops declares the operators in which a volume is described. The stages of plugin volume
// write them, and so can anyone's. docs/volume-numerics.md specifies what each does. A released
// type never changes; a change is a new version.
package ops

import "github.com/pcgd/pcgd/fixed"

// What an operator does with its shape.
const (
	Union    = "union"    // adds rock
	Subtract = "subtract" // takes rock away
	Displace = "displace" // adds its noise to the field within the shape, fading over Smooth
	Paint    = "paint"    // gives the rock within the shape its material
	// Route keeps a way open along a Passage whose points are on the floor. It applies after every
	// other operator, and after digs and fills.
	Route = "route"
	// Window changes nothing. Its Box is the part of the field that is exported unless another is asked for.
	Window = "window"
)

// The shapes.
const (
	Ellipsoid = "ellipsoid"
	Box       = "box"
	Cylinder  = "cylinder" // upright
	Torus     = "torus"    // stands in the plane of its x and y, as an arch does; Radius is its tube's
	Passage   = "passage"  // a tube along the points, with a Radius at each
	Strata    = "strata"   // layers of a Box: one of Thickness in each Period, along its y
)

// Operator is one step of a volume. The field starts as the world's ground, and takes them in order.
type Operator struct {
	Stage int64  `column:"stage"` // the id of the stage that wrote it
	ID    int64  `column:"id"`    // within that stage
	Op    string `column:"op"`
	Shape string `column:"shape"`

	// The shape's centre, or a passage's points.
	X      []fixed.Length `column:"x_mm"`
	Y      []fixed.Length `column:"y_mm"`
	Z      []fixed.Length `column:"z_mm"`
	Radius []fixed.Length `column:"radius_mm"`
	// Half of its size along its own axes.
	HalfX fixed.Length `column:"half_x_mm"`
	HalfY fixed.Length `column:"half_y_mm"`
	HalfZ fixed.Length `column:"half_z_mm"`
	Yaw   fixed.Angle  `column:"yaw_mdeg"`   // turns its x from east toward south
	Pitch fixed.Angle  `column:"pitch_mdeg"` // then raises its x

	Floor     fixed.Length `column:"floor_mm"`  // if above 0, it is cut off level this far below its centre or its points
	Smooth    fixed.Length `column:"smooth_mm"` // how wide a blend joins it; 0 is hard
	Period    fixed.Length `column:"period_mm"`
	Thickness fixed.Length `column:"thickness_mm"` // of a layer, or of the rock that is kept under a route
	Headroom  fixed.Length `column:"headroom_mm"`  // over a route, whose Radius is half its clear width

	// Noise roughens the shape's surface by up to Amplitude.
	Seed       int64        `column:"seed"`
	Amplitude  fixed.Length `column:"amplitude_mm"`
	Wavelength fixed.Length `column:"wavelength_mm"`
	Octaves    int64        `column:"octaves"`
	Gain       fixed.Ratio  `column:"gain_ppm"`
	Ridged     int64        `column:"ridged"`     // 1 for ridges
	Squash     fixed.Ratio  `column:"squash_ppm"` // its vertical wavelength over its level one; 0 stands for 1
	// Warp pushes the shape sideways by up to this, by noise of its own.
	Warp           fixed.Length `column:"warp_mm"`
	WarpWavelength fixed.Length `column:"warp_wavelength_mm"`

	// Material is that of the rock which it adds or paints, or of the walls that it cuts; 0 leaves it as it is.
	Material int64 `column:"material"`
}

// RecordType implements field.Record.
func (Operator) RecordType() string { return "operators@1" }
