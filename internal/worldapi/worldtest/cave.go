package worldtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// CaveText is 256 m a side, in 4 × 4 tiles from (-64, -64). A passage goes down to a room under (0, 0), where four tiles meet.
const CaveText = `
recipe "cave" {
  version = 1
  seed    = 3
  owners  = ["land", "caves"]
}
variable "radius" { default = 2 }
domain {
  samples = [257, 257]
  spacing = 1
  tile    = 64
  origin  = [-64, -64]
}
stage "hills" {
  uses       = "macro/noise@1"
  id         = 1
  owner      = "land"
  wavelength = 90
  octaves    = 3
  amplitude  = 8
}
stage "rooms" {
  uses   = "volume/shapes@1"
  id     = 2
  owner  = "caves"
  height = stage.hills.height
  shape {
    id        = 1
    kind      = "passage"
    points    = [[8, 1, 6], [0, -6, 0]]
    radius    = [var.radius]
    amplitude = 0.4
  }
  shape {
    id     = 2
    kind   = "room"
    points = [[0, -7, 0]]
    size   = [8, 5, 6]
  }
}
output {
  height  = stage.hills.height
  density = stage.rooms.density
}
`

// Recipe loads the text of one.
func Recipe(t testing.TB, text string, catalog stagegraph.Catalog) *stagegraph.Recipe {
	t.Helper()
	path := filepath.Join(t.TempDir(), "recipe.hcl")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	recipe, diags := dsl.Load(path, catalog, nil)
	if recipe == nil {
		t.Fatal(diags)
	}
	return recipe
}

// Cave builds CaveText.
func Cave(t testing.TB) *world.World {
	t.Helper()
	w, err := pcgd.Build(t.Context(), Recipe(t, CaveText, pcgd.Catalog()))
	if err != nil {
		t.Fatal(err)
	}
	return w
}
