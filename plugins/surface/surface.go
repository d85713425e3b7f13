// Package surface is the built-in plugin that says what covers the land: soil, materials, holes and scatter.
package surface

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "surface", Version: "1", Stages: []stage.Definition{
		curvatureV1,
		holesV1,
		materialsV1,
		moistureV1,
		scatterV1,
		slopeV1,
		soilV1,
	}}
}
