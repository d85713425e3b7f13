// Package erosion is the built-in plugin that wears land down, and lays down what it carries off.
package erosion

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "erosion", Version: "1", Stages: []stage.Definition{
		gulliesV1,
		hydraulicV1,
		streamPowerV1,
		thermalV1,
		upliftV1,
	}}
}
