// Package poi is the built-in plugin that makes land playable. It decides where spawns, extractions,
// points of interest and roads go, reshapes the ground for them, and checks the result.
//
// Inside the package, positions are measured from the window's north-west sample.
package poi

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "poi", Version: "1", Stages: []stage.Definition{
		bakeV1,
		checkV1,
		editRulesV1,
		footprintsV1,
		layoutV1,
	}}
}
