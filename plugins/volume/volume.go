// Package volume is the built-in plugin that describes caves and overhangs. Each stage appends
// operators to the table that it is given, and the output named density keeps the last table.
package volume

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "volume", Version: "1", Stages: []stage.Definition{
		checkV1,
		displaceV1,
		footprintsV1,
		networkV1,
		routeV1,
		shapesV1,
		strataV1,
		windowV1,
	}}
}
