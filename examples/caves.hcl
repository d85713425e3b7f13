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

stage "ground" {
  uses  = "erosion/gullies@1"
  id    = 40
  owner = "land"

  height     = stage.hill.height
  wavelength = 24
  amplitude  = 2
  slope      = [14, 48]
}

stage "caves" {
  uses  = "volume/shapes@1"
  id    = 100
  owner = "caves"

  height = stage.ground.height
  shape {
    id        = 1
    kind      = "passage"
    points    = [[256, 1.5, 310], [252, -5, 298], [258, -12, 286]]
    radius    = [3]
    floor     = 1.5
    smooth    = 1
    amplitude = 0.8
    material  = 3
  }
  shape {
    id        = 2
    kind      = "room"
    points    = [[258, -11, 286]]
    size      = [22, 11, 14]
    floor     = 2.5
    smooth    = 1.5
    amplitude = 1.2
    warp      = 1.5
    material  = 3
  }
  shape {
    id        = 3
    kind      = "arch"
    points    = [[276, 0, 326]]
    size      = [18, 18, 5]
    smooth    = 2
    amplitude = 0.8
    material  = 2
  }
}

stage "window" {
  uses  = "volume/window@1"
  id    = 150
  owner = "caves"

  density = stage.caves.density
  height  = stage.ground.height
  at      = [256, 0, 305]
}

stage "cover" {
  uses  = "surface/materials@1"
  id    = 200
  owner = "surface"

  height = stage.ground.height
  material {
    id     = 1
    name   = "turf"
    colour = "#6f8045"
  }
  material {
    id     = 2
    name   = "limestone"
    colour = "#9b968a"
    slope  = [42, 90]
  }
  material {
    id     = 3
    name   = "flowstone"
    colour = "#b59a72"
    slope  = [80, 90]
  }
}

output {
  height    = stage.ground.height
  density   = stage.window.density
  materials = stage.cover.materials
  turf      = stage.cover.turf
  limestone = stage.cover.limestone
  flowstone = stage.cover.flowstone
}
