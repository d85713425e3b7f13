# The layout, with rules for editing it.

include "layout.hcl" {}

stage "edits" {
  uses  = "poi/edit_rules@1"
  id    = 80
  owner = "layout"

  spawns       = stage.layout.spawns
  extractions  = stage.layout.extractions
  rules        = stage.layout.rules
  spawn_radius = 20
  zone {
    id     = 1
    name   = "shrine"
    at     = [120, 500]
    radius = 15
  }
}
