// Package drainage is the built-in plugin that works out where water goes.
package drainage

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "drainage", Version: "1", Stages: []stage.Definition{
		fillV1,
		routeV1,
	}}
}
