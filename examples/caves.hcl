# A wooded limestone hill with a cave system and a natural arch.

recipe "caves" {
  version = 1
  seed    = 1
  owners  = ["land", "caves", "surface"]
}

variable "relief" {
  description = "Height of the hill, in metres"
  default     = 110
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
    points = [[90, 170], [260, 230], [430, 200]]
    width  = 170
  }
  feather      = 130
  irregularity = 70
  wavelength   = 170
  range        = [0.06, 1]
}

stage "hill" {
  uses       = "erosion/uplift@1"
  id         = 20
  owner      = "land"
  resolution = 2

  uplift   = stage.massif.mask
  relief   = var.relief
  talus    = 42
  hillside = 40
}

stage "dip" {
  uses       = "macro/noise@1"
  id         = 30
  owner      = "land"
  resolution = 2

  amplitude  = 7
  wavelength = 110
  octaves    = 5
}

stage "outcrops" {
  uses       = "macro/mask_noise@1"
  id         = 40
  owner      = "land"
  resolution = 2

  wavelength = 120
  coverage   = 0.65
  softness   = 0.6
}

# Hard beds stand out as cliffs, at whose feet caves open.
stage "scars" {
  uses  = "macro/terrace@1"
  id    = 50
  owner = "land"

  height       = stage.hill.height
  offset       = stage.dip.height
  step         = 22
  sharpness    = 0.7
  irregularity = 0.3
  strength     = 0.75 * stage.outcrops.mask
}

stage "ground" {
  uses  = "erosion/gullies@1"
  id    = 60
  owner = "land"

  height     = stage.scars.height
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

  density = stage.network.density
  anchor  = stage.network.entrance
  at      = [-4, 8, 0]
  size    = [16, 16, 44]
  squash  = 0.5
  amplitude = 1.5
}

stage "arch" {
  uses  = "volume/shapes@1"
  id    = 120
  owner = "caves"

  density = stage.crags.density
  anchor  = stage.network.entrance
  height  = stage.ground.height
  shape {
    id         = 1
    kind       = "arch"
    points     = [[-5, -2, 16], [13, -2, 20]]
    rise       = 10
    radius     = [4, 2]
    smooth     = 2
    amplitude  = 1.2
    wavelength = 7
    octaves    = 4
    squash     = 0.4
    warp       = 1.5
    material   = 3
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
    colour = "#a09a8c"
    slope  = [48, 90]
  }
  # These two lie only underground.
  material {
    id       = 4
    name     = "clay"
    colour   = "#80705a"
    strength = 0
  }
  material {
    id       = 5
    name     = "calcite"
    colour   = "#c4b08c"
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
