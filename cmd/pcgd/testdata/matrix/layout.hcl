# A layout across a river, with its bake, its check and its masks.

recipe "layout" {
  seed   = 2
  owners = ["land", "layout"]
}

domain {
  samples = [257, 321]
  spacing = 2
  origin  = [-100, 300]
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"

  amplitude  = 14
  wavelength = 260
  octaves    = 4
}

stage "rivers" {
  uses  = "drainage/rivers@1"
  id    = 20
  owner = "land"

  height   = stage.hills.height
  min_area = 2
  width    = 14
}

stage "beds" {
  uses  = "drainage/carve@1"
  id    = 30
  owner = "land"

  height = stage.hills.height
  rivers = stage.rivers.rivers
}

stage "layout" {
  uses  = "poi/layout@1"
  id    = 40
  owner = "layout"

  height = stage.beds.height
  water  = stage.beds.water
  spawns = 2
  pois   = 6
  cell {
    id   = 1
    name = "tower"
    type = "tower"
  }
  cell {
    id      = 2
    name    = "bunker"
    type    = "bunker"
    ecology = "dry"
  }
  cell {
    id        = 3
    name      = "strip"
    type      = "airfield"
    footprint = [60, 12]
    entrance  = "left"
  }
}

stage "bake" {
  uses  = "poi/bake@1"
  id    = 50
  owner = "layout"

  height = stage.beds.height
  water  = stage.beds.water
  stamps = stage.layout.stamps
  routes = stage.layout.routes
  rules  = stage.layout.rules
}

stage "check" {
  uses  = "poi/check@1"
  id    = 60
  owner = "layout"

  height      = stage.bake.height
  water       = stage.bake.water
  spawns      = stage.layout.spawns
  extractions = stage.layout.extractions
  pois        = stage.layout.pois
  routes      = stage.layout.routes
  crossings   = stage.layout.crossings
  rules       = stage.layout.rules
}

stage "masks" {
  uses  = "poi/footprints@1"
  id    = 70
  owner = "layout"

  stamps = stage.layout.stamps
  routes = stage.layout.routes
}

output {
  height  = stage.bake.height
  water   = stage.bake.water
  cleared = stage.masks.cleared
  paved   = stage.masks.paved
}
