# Every surface stage, across the origin.
recipe "surface" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [161, 129]
  spacing = 2
  origin  = [-200, -90]
}

stage "ground" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"

  amplitude  = 70
  wavelength = 160
  octaves    = 5
}

stage "slope" {
  uses  = "surface/slope@1"
  id    = 2
  owner = "land"

  height = stage.ground.height
}

stage "curvature" {
  uses  = "surface/curvature@1"
  id    = 3
  owner = "land"

  height = stage.ground.height
}

stage "moisture" {
  uses       = "surface/moisture@1"
  id         = 4
  owner      = "land"
  resolution = 4

  height = stage.ground.height
  water  = stage.ground.height
}

stage "soil" {
  uses  = "surface/soil@1"
  id    = 5
  owner = "land"

  height = stage.ground.height
}

stage "cover" {
  uses  = "surface/materials@1"
  id    = 6
  owner = "land"

  height = stage.ground.height

  material {
    id   = 1
    name = "earth"
  }
  material {
    id   = 2
    name = "grass"
    mask = stage.moisture.mask
  }
  material {
    id          = 3
    name        = "rock"
    slope       = [25, 90]
    height      = [0, 5]
    height_fade = 2
    repeat      = 12
  }
}

stage "holes" {
  uses  = "surface/holes@1"
  id    = 7
  owner = "land"

  mask      = stage.curvature.concave
  threshold = 0.9

  hole {
    id     = 1
    points = [[-30, -20], [25, -5], [0, 30]]
    closed = true
  }
}

stage "scatter" {
  uses  = "surface/scatter@1"
  id    = 8
  owner = "land"

  height  = stage.ground.height
  exclude = stage.holes.mask

  species {
    id      = 1
    asset   = "oak"
    density = 0.8 * stage.moisture.mask
  }
  species {
    id      = 2
    asset   = "boulder"
    shape   = "rock"
    size    = [0.5, 2]
    spacing = 3
  }
}

output {
  height    = stage.ground.height
  slope     = stage.slope.mask
  curvature = stage.curvature.mask
  moisture  = stage.moisture.mask
  soil      = stage.soil.depth
  materials = stage.cover.materials
  dominant  = stage.cover.dominant
  earth     = stage.cover.earth
  grass     = stage.cover.grass
  rock      = stage.cover.rock
  holes     = stage.holes.mask
  scatter   = stage.scatter.instances
}
