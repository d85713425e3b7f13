# A wooded limestone hill with a cave system and a natural arch.

recipe "caves" {
  version = 1
  seed    = 1
  owners  = ["land", "caves", "surface"]
}

variable "relief" {
  description = "Height of the hill, in metres"
  default     = 130
  min         = 60
  max         = 250
}

variable "rooms" {
  description = "Rooms between the entrance and the exit"
  default     = 4
  min         = 2
  max         = 8
}

variable "branches" {
  description = "Side rooms"
  default     = 4
  min         = 0
  max         = 16
}

variable "side" {
  description = "Samples along each edge; the world stays 512 m wide"
  default     = 1025
  min         = 129
}

domain {
  samples = [var.side, var.side]
  spacing = 512 / (var.side - 1)
}

stage "massif" {
  uses       = "macro/mask_shape@1"
  id         = 10
  owner      = "land"
  resolution = 4

  band {
    id     = 1
    points = [[200, 520], [350, 360], [520, 220]]
    width  = 260
  }
  feather      = 220
  irregularity = 110
  wavelength   = 170
  range        = [0.08, 1]
}

# Water leaves by the north and the west, so the hill runs on past the other edges.
stage "outlets" {
  uses       = "drainage/outlets@1"
  id         = 15
  owner      = "land"
  resolution = 2

  edges = ["north", "west"]
}

stage "hill" {
  uses       = "erosion/uplift@1"
  id         = 20
  owner      = "land"
  resolution = 2

  uplift   = stage.massif.mask
  outlets  = stage.outlets.mask
  relief   = var.relief
  hillside = 25
}

stage "dip" {
  uses       = "macro/noise@1"
  id         = 30
  owner      = "land"
  resolution = 2

  amplitude  = 10
  wavelength = 110
  octaves    = 5
}

stage "outcrops" {
  uses       = "macro/mask_noise@1"
  id         = 40
  owner      = "land"
  resolution = 2

  wavelength = 120
  coverage   = 0.5
  softness   = 0.6
}

# Hard beds stand out as cliffs, at whose feet caves open.
stage "scars" {
  uses  = "macro/terrace@1"
  id    = 50
  owner = "land"

  height       = stage.hill.height
  offset       = stage.dip.height
  step         = 26
  sharpness    = 0.8
  irregularity = 0.3
  strength     = 0.7 * stage.outcrops.mask
}

stage "weathered" {
  uses  = "macro/warp@1"
  id    = 55
  owner = "land"

  height     = stage.scars.height
  amplitude  = 7
  wavelength = 26
  octaves    = 4
  gain       = 0.55
}

stage "ground" {
  uses  = "erosion/gullies@1"
  id    = 60
  owner = "land"

  height     = stage.weathered.height
  wavelength = 16
  amplitude  = 1
  slope      = [14, 48]
}

stage "network" {
  uses  = "volume/network@1"
  id    = 100
  owner = "caves"

  height         = stage.ground.height
  rooms          = var.rooms
  span           = 32 * var.rooms
  branches       = var.branches
  wall_material  = 3
  floor_material = 4
  drip_material  = 5
}

# From here on, positions are [forward, up, right] from the entrance.
stage "crags" {
  uses  = "volume/displace@1"
  id    = 110
  owner = "caves"

  density    = stage.network.density
  anchor     = stage.network.entrance
  at         = [-5, 12, 0]
  size       = [22, 20, 56]
  amplitude  = 3.5
  wavelength = 12
  octaves    = 4
  squash     = 0.5
}

# What is left of the cave's old roof.
stage "arch" {
  uses  = "volume/shapes@1"
  id    = 120
  owner = "caves"

  density = stage.crags.density
  anchor  = stage.network.entrance
  height  = stage.ground.height
  shape {
    id              = 1
    kind            = "arch"
    points          = [[12, -2, -9], [15, -2, 10]]
    rise            = 12
    radius          = [3.6, 2]
    smooth          = 2
    amplitude       = 1.4
    wavelength      = 7
    octaves         = 4
    squash          = 0.45
    warp            = 2
    warp_wavelength = 12
    material        = 3
  }
}

stage "cube" {
  uses  = "volume/window@1"
  id    = 130
  owner = "caves"

  density = stage.arch.density
  anchor  = stage.network.entrance
  size    = [64, 64, 64]
}

stage "check" {
  uses  = "volume/check@1"
  id    = 140
  owner = "caves"

  density = stage.cube.density
  height  = stage.ground.height
}

stage "breaks" {
  uses       = "volume/footprints@1"
  id         = 200
  owner      = "surface"
  resolution = 2

  density = stage.cube.density
  height  = stage.ground.height
}

stage "clearings" {
  uses       = "macro/mask_distance@1"
  id         = 210
  owner      = "surface"
  resolution = 2

  mask  = stage.breaks.mask
  near  = 5
  far   = 14
  range = [1, 0]
}

stage "cover" {
  uses  = "surface/materials@1"
  id    = 220
  owner = "surface"

  height = stage.ground.height
  material {
    id     = 1
    name   = "turf"
    colour = "#687c42"
  }
  material {
    id     = 2
    name   = "scree"
    colour = "#8a8768"
    slope  = [38, 90]
    cover  = 0.6
  }
  material {
    id     = 3
    name   = "limestone"
    colour = "#959083"
    slope  = [48, 90]
  }
  # Clay and calcite lie only underground.
  material {
    id       = 4
    name     = "clay"
    colour   = "#847864"
    strength = 0
  }
  material {
    id       = 5
    name     = "calcite"
    colour   = "#b8aa8e"
    strength = 0
  }
}

stage "woods" {
  uses  = "surface/scatter@1"
  id    = 230
  owner = "surface"

  height  = stage.ground.height
  exclude = stage.clearings.mask
  species {
    id         = 1
    asset      = "ash"
    colour     = "#46662e"
    size       = [6, 13]
    spacing    = 5
    density    = 0.5
    slope      = [6, 38]
    wavelength = 110
  }
  species {
    id      = 2
    asset   = "juniper"
    shape   = "bush"
    colour  = "#35502e"
    size    = [0.8, 2.2]
    spacing = 4
    density = 0.15
    slope   = [10, 50]
  }
}

output {
  height    = stage.ground.height
  density   = stage.cube.density
  materials = stage.cover.materials
  turf      = stage.cover.turf
  scree     = stage.cover.scree
  limestone = stage.cover.limestone
  scatter   = stage.woods.instances
}

gate {
  min_relief         = 50
  min_first_try_rate = 0.9
  max_volume_seconds = 10

  owner "land" { min_share = 0.8 }
}
