// Package drainage is the built-in plugin that works out where water goes.
package drainage

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "drainage", Version: "1", Stages: []stage.Definition{
		outletsV1,
		fillV1,
		breachV1,
		routeV1,
		basinsV1,
		lakesV1,
		riversV1,
		carveV1,
		checkRiversV1,
	}}
}
