# A small cave system in a mesa, with every authored form, its check and its mask.

recipe "volume" {
  seed   = 2
  owners = ["land"]
}

domain {
  samples = [81, 81]
  spacing = 2
  origin  = [-80, -80]
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"

  amplitude  = 2
  wavelength = 80
  octaves    = 2
}

stage "mesa" {
  uses  = "stampgroups/authored@1"
  id    = 20
  owner = "land"

  height = stage.hills.height
  stamp {
    id      = 1
    kind    = "raise"
    at      = [0, 0]
    radius  = 28
    falloff = 12
    height  = 20
  }
}

stage "network" {
  uses  = "volume/network@1"
  id    = 30
  owner = "land"

  height         = stage.mesa.height
  span           = 60
  rooms          = 2
  branches       = 1
  room_size      = [9, 12]
  passage_width  = 3
  decoration     = 0.4
  wall_material  = 1
  floor_material = 2
}

stage "shapes" {
  uses  = "volume/shapes@1"
  id    = 40
  owner = "land"

  density = stage.network.density
  anchor  = stage.network.entrance
  height  = stage.mesa.height
  shape {
    id        = 1
    kind      = "arch"
    points    = [[6, 0, -4], [6, 0, 4]]
    rise      = 5
    radius    = [1.5, 1]
    amplitude = 0.5
    ridged    = true
    warp      = 1
  }
  shape {
    id     = 2
    kind   = "ring"
    points = [[14, 0, 0]]
    size   = [5, 5, 1]
    smooth = 1
  }
}

stage "beds" {
  uses  = "volume/strata@1"
  id    = 50
  owner = "land"

  density  = stage.shapes.density
  anchor   = stage.network.entrance
  size     = [12, 12, 12]
  pitch    = 8
  material = 3
}

stage "crags" {
  uses  = "volume/displace@1"
  id    = 60
  owner = "land"

  density = stage.beds.density
  anchor  = stage.network.exit
  size    = [12, 12, 12]
}

stage "ramp" {
  uses  = "volume/route@1"
  id    = 70
  owner = "land"

  density = stage.crags.density
  height  = stage.mesa.height
  points  = [[60, 0, 60], [66, -2, 62]]
}

stage "window" {
  uses  = "volume/window@1"
  id    = 80
  owner = "land"

  density = stage.ramp.density
  anchor  = stage.network.entrance
  size    = [16, 16, 16]
}

stage "check" {
  uses  = "volume/check@1"
  id    = 90
  owner = "land"

  density = stage.window.density
  height  = stage.mesa.height
}

stage "breaks" {
  uses  = "volume/footprints@1"
  id    = 100
  owner = "land"

  density = stage.window.density
  height  = stage.mesa.height
}

output {
  height  = stage.mesa.height
  density = stage.window.density
  breaks  = stage.breaks.mask
}
