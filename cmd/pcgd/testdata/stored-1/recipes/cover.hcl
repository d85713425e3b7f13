// Included by whole.hcl.

stage "cover" {
  uses  = "surface/materials@1"
  id    = 60
  owner = "cover"

  height = stage.bake.height
  material {
    id   = 1
    name = "grass"
  }
  material {
    id    = 2
    name  = "rock"
    slope = [12, 90]
  }
}

stage "scatter" {
  uses  = "surface/scatter@1"
  id    = 70
  owner = "cover"

  height = stage.bake.height
  species {
    id      = 1
    asset   = "oak"
    spacing = 60
    density = 0.8 * stage.cover.grass
  }
}

stage "ramp" {
  uses  = "volume/route@1"
  id    = 80
  owner = "cover"

  height = stage.bake.height
  points = [[10, 0, 10], [22, -4, 10]]
}
