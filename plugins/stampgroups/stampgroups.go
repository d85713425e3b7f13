// Package stampgroups is the built-in plugin that places local forms on the land: drawn from the seed, or where the author says.
package stampgroups

import "github.com/pcgd/pcgd/stage"

// Plugin returns the plugin's stages.
func Plugin() *stage.Plugin {
	return &stage.Plugin{Name: "stampgroups", Version: "1", Stages: []stage.Definition{
		authoredV1,
		corridorV1,
		zonesV1,
	}}
}
