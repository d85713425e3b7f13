// Package macro is the built-in plugin that gives land its large shapes.
package macro

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "macro", Version: "1", Stages: []stage.Definition{
		// Sources.
		billowV1,
		cellularV1,
		dampedV1,
		dunesV1,
		importV1,
		importMaskV1,
		noiseV1,
		ridgedV1,

		// Operators and masks.
		blendV1,
		blurV1,
		combineV1,
		offsetsV1,
		remapV1,
		resampleV1,
		terraceV1,
		warpV1,
		maskBlurV1,
		maskCombineV1,
		maskDistanceV1,
		maskHeightV1,
		maskNoiseV1,
		maskShapeV1,
		maskSlopeV1,

		// Structure.
		regionsV1,
		subregionsV1,
		heightGroupsV1,
		cornerHeightsV1,
		supportV1,
		morphologyV1,
		residualV1,
		maskSubregionV1,
		landformsV1,
	}}
}
