// Package records declares the record types that pass between built-in plugins, or from
// them to the pictures. A released type never changes; a change is a new version.
package records

import "github.com/pcgd/pcgd/fixed"

// River is one reach, from a source or a confluence down to the next confluence or an outlet.
// The lists have one item for each point, from upstream to downstream.
type River struct {
	ID    int64          `column:"id"`
	Into  int64          `column:"into"`  // the id of the reach that it joins, or 0
	Order int64          `column:"order"` // Strahler's
	X     []fixed.Length `column:"x_mm"`
	Z     []fixed.Length `column:"z_mm"`
	Level []fixed.Length `column:"level_mm"` // of the water's surface; it never rises
	Width []fixed.Length `column:"width_mm"`
	Depth []fixed.Length `column:"depth_mm"`
}

// RecordType implements field.Record.
func (River) RecordType() string { return "rivers@1" }

// Stamp says where a stamp changed the ground.
type Stamp struct {
	ID     int64        `column:"id"`    // an authored stamp's own, or one that follows from where it was drawn
	Stage  int64        `column:"stage"` // the id of the stage that placed it
	Kind   string       `column:"kind"`  // its profile or operation
	X      fixed.Length `column:"x_mm"`
	Z      fixed.Length `column:"z_mm"`
	Radius fixed.Length `column:"radius_mm"` // nothing farther away was changed; a corridor has one record for each stretch
	Yaw    fixed.Angle  `column:"yaw_mdeg"`
	Parent int64        `column:"parent"` // its cluster, or 0
}

// RecordType implements field.Record.
func (Stamp) RecordType() string { return "stamps@1" }

// Material names a mask of weights, and says how pictures show it.
type Material struct {
	ID     int64  `column:"id"`
	Name   string `column:"name"`
	Colour int64  `column:"colour"` // 0xRRGGBB
}

// RecordType implements field.Record.
func (Material) RecordType() string { return "materials@1" }

// Instance is one scattered tree or rock.
type Instance struct {
	ID     int64        `column:"id"` // stable: it follows from the species and the place
	Asset  string       `column:"asset"`
	Shape  string       `column:"shape"`  // how pictures show it: conifer, tree, bush or rock
	Colour int64        `column:"colour"` // 0xRRGGBB
	X      fixed.Length `column:"x_mm"`
	Y      fixed.Length `column:"y_mm"`
	Z      fixed.Length `column:"z_mm"`
	Yaw    fixed.Angle  `column:"yaw_mdeg"`
	Size   fixed.Length `column:"size_mm"` // its height
}

// RecordType implements field.Record.
func (Instance) RecordType() string { return "scatter@1" }
