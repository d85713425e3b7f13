# A sand sea: crescent dunes at three scales, clay pans between them, and sandstone buttes.

recipe "dunes" {
  seed   = 4
  owners = ["land", "layout", "surface"]
}

variable "height" {
  description = "Height of the tallest dunes, in metres"
  default     = 46
  min         = 5
  max         = 80
}

variable "wind" {
  description = "Where the wind blows to, in degrees clockwise from north"
  default     = 115
}

variable "sand" {
  description = "Share of the land that lies deep in sand"
  default     = 0.88
  min         = 0
  max         = 1
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 4097
  min         = 129
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

# A pan in the north and one in the south stay open on every seed.
stage "open" {
  uses         = "macro/mask_shape@1"
  id           = 10
  owner        = "land"
  resolution   = 2
  feather      = 260
  irregularity = 130
  wavelength   = 420
  octaves      = 3
  range        = [1, 0]
  band {
    id     = 1
    points = [[1000, 420], [1300, 340], [1600, 440]]
    width  = 150
  }
  band {
    id     = 2
    points = [[380, 1500], [700, 1660], [1050, 1660]]
    width  = 170
  }
}

stage "supply" {
  uses       = "macro/mask_noise@1"
  id         = 11
  owner      = "land"
  resolution = 2
  mask       = stage.open.mask
  wavelength = 700
  octaves    = 2
  gain       = 0.3
  coverage   = var.sand
  softness   = 1.2
}

# Buttes: rough domes, which a curve turns into aprons of scree, two cliffs and a cap.
stage "rock" {
  uses         = "macro/mask_shape@1"
  id           = 20
  owner        = "land"
  resolution   = 2
  feather      = 170
  irregularity = 70
  wavelength   = 130
  octaves      = 3
  band {
    id     = 1
    points = [[1560, 270], [1690, 350], [1720, 480]]
  }
  band {
    id     = 2
    points = [[340, 1590], [430, 1720]]
    value  = 0.85
  }
  circle {
    id     = 1
    at     = [1080, 1600]
    radius = 0
    value  = 0.7
  }
}

stage "rough" {
  uses       = "macro/noise@1"
  id         = 21
  owner      = "land"
  resolution = 1
  amplitude  = 22 * stage.rock.mask
  wavelength = 45
  octaves    = 5
  gain       = 0.45
}

stage "domes" {
  uses       = "macro/combine@1"
  id         = 22
  owner      = "land"
  resolution = 1
  height     = stage.rough.height
  offset     = 100
  strength   = stage.rock.mask
}

stage "buttes" {
  uses       = "macro/remap@1"
  id         = 23
  owner      = "land"
  resolution = 1
  height     = stage.domes.height
  points     = [[0, -3], [25, 6], [54, 24], [61, 44], [74, 50], [80, 68], [90, 71], [120, 74]]
}

stage "crags" {
  uses       = "erosion/gullies@1"
  id         = 24
  owner      = "land"
  height     = stage.buttes.height
  amplitude  = 1.6
  wavelength = 12
}

# The sand lies on a broad swell, where it is deep.
stage "swell" {
  uses       = "macro/billow@1"
  id         = 30
  owner      = "land"
  resolution = 2
  amplitude  = 45 * stage.supply.mask
  wavelength = 900
  octaves    = 1
  roundness  = 1
}

# The great dunes; lesser ones that climb their backs at an angle; and ripples on those.
stage "great" {
  uses       = "macro/dunes@1"
  id         = 31
  owner      = "land"
  height     = stage.swell.height
  amplitude  = var.height * stage.supply.mask
  wavelength = 4.4 * var.height
  wind       = var.wind
  sinuosity  = 0.7
  forks      = 0.9
  cover      = 1.5
}

stage "lesser" {
  uses       = "macro/dunes@1"
  id         = 32
  owner      = "land"
  height     = stage.great.height
  amplitude  = 6 * stage.great.windward
  wavelength = 52
  wind       = var.wind + 22
  sinuosity  = 0.5
  forks      = 0.8
  cover      = 1.5
}

stage "ripples" {
  uses       = "macro/dunes@1"
  id         = 33
  owner      = "land"
  height     = stage.lesser.height
  amplitude  = 0.32 * stage.great.windward
  protect    = stage.lesser.slip
  wavelength = 3.6
  wind       = var.wind + 10
  cover      = 2
}

# Sand banks up against the rock.
stage "land" {
  uses   = "macro/combine@1"
  id     = 34
  owner  = "land"
  height = stage.ripples.height
  other  = stage.crags.height
  op     = "max"
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height = stage.land.height
  }
}

# Materials go by how far the rock stands out of the sand, and by how deep the sand is.
stage "bare" {
  uses       = "macro/combine@1"
  id         = 35
  owner      = "land"
  resolution = 1
  height     = stage.crags.height
  other      = stage.ripples.height
  op         = "subtract"
}

stage "rocky" {
  uses       = "macro/mask_height@1"
  id         = 39
  owner      = "surface"
  resolution = 1
  height     = stage.bare.height
  above      = [0, 6]
}

stage "sandy" {
  uses       = "macro/mask_height@1"
  id         = 40
  owner      = "surface"
  resolution = 1
  height     = stage.great.depth
  above      = [0, 2]
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 41
  owner      = "surface"
  resolution = 1
  height     = stage.bake.height
  material {
    id     = 1
    name   = "gravel"
    colour = "#c69a68"
  }
  material {
    id         = 2
    name       = "clay"
    colour     = "#d6bc9c"
    mask       = stage.supply.mask
    mask_range = [0.15, 0]
    cover      = 0.7
    wavelength = 140
  }
  material {
    id     = 3
    name   = "scree"
    colour = "#b0865e"
    mask   = stage.rocky.mask
  }
  material {
    id     = 4
    name   = "cliff"
    colour = "#96603f"
    slope  = [42, 90]
    mask   = stage.rocky.mask
  }
  material {
    id      = 5
    name    = "sand"
    colour  = "#d8a066"
    mask    = stage.sandy.mask
    exclude = stage.rocky.mask
  }
  material {
    id     = 6
    name   = "track"
    colour = "#a88a64"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "scrub" {
  uses    = "surface/scatter@1"
  id      = 42
  owner   = "surface"
  height  = stage.bake.height
  exclude = stage.footprints.cleared
  species {
    id      = 1
    asset   = "saltbush"
    shape   = "bush"
    colour  = "#77784a"
    size    = [0.6, 1.8]
    spacing = 5
    density = 0.2
    exclude = stage.cover.sand
  }
  species {
    id      = 2
    asset   = "boulder"
    shape   = "rock"
    colour  = "#9c7050"
    size    = [0.6, 3]
    density = 0.12
    mask    = stage.cover.scree
  }
}

output {
  height    = stage.bake.height
  materials = stage.cover.materials
  gravel    = stage.cover.gravel
  clay      = stage.cover.clay
  scree     = stage.cover.scree
  cliff     = stage.cover.cliff
  sand      = stage.cover.sand
  track     = stage.cover.track
  scatter   = stage.scrub.instances
}

# Dunes close basins and face the wind, so the measures of eroded land do not apply.
gate {
  min_first_try_rate = 0.75

  owner "land" { min_share = 0.8 }
  owner "layout" { max_share = 0.1 }
}
