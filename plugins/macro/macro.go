// Package macro is the built-in plugin that gives land its large shapes.
package macro

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "macro", Version: "1", Stages: []stage.Definition{
		// Sources.
		importV1,
		noiseV1,

		// Operators and masks.

		// Structure.
	}}
}
