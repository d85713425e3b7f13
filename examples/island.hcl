# An island with a forested mountain core, rivers, coastal plains, beaches and sea cliffs.

recipe "island" {
  seed   = 1
  owners = ["land", "water", "layout", "surface"]
}

variable "relief" {
  description = "Height of the summit, in metres"
  default     = 190
  min         = 50
  max         = 400
}

variable "cliffs" {
  description = "Share of the coast that is cliff"
  default     = 0.4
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

# 1 in the heart of the island, falling to 0 in the open sea.
stage "outline" {
  uses       = "macro/mask_shape@1"
  id         = 10
  owner      = "land"
  resolution = 4

  feather      = 760
  irregularity = 400
  wavelength   = 480
  octaves      = 4
  circle {
    id     = 1
    at     = [1024, 1024]
    radius = 330
  }
}

stage "rim" {
  uses       = "macro/mask_distance@1"
  id         = 20
  owner      = "land"
  resolution = 4

  far = 220
}

stage "extent" {
  uses       = "macro/mask_combine@1"
  id         = 30
  owner      = "land"
  resolution = 4

  mask = stage.outline.mask
  term {
    id   = 1
    mask = stage.rim.mask
  }
}

stage "floor" {
  uses       = "macro/noise@1"
  id         = 40
  owner      = "land"
  resolution = 4

  amplitude  = 26
  wavelength = 300
  octaves    = 6
  gain       = 0.52
}

stage "base" {
  uses       = "macro/blend@1"
  id         = 50
  owner      = "land"
  resolution = 4

  height = stage.floor.height
  mask   = stage.extent.mask
  offset = 60
}

# Deep water, a shallow shelf, and a low platform for the mountains to grow on.
stage "shelf" {
  uses       = "macro/remap@1"
  id         = 60
  owner      = "land"
  resolution = 4

  height = stage.base.height
  points = [[-15, -34], [2, -20], [8, -6], [19, -1.5], [34, 2], [60, 6]]
}

# Valleys are cut to a sea 3 m lower than today's, which then drowns their mouths as bays.
stage "shore" {
  uses       = "drainage/outlets@1"
  id         = 70
  owner      = "land"
  resolution = 2

  height    = stage.shelf.height
  sea       = true
  sea_level = -3
}

# Uplift is strong inland and almost absent by the sea, which leaves coastal plains.
stage "core" {
  uses       = "macro/mask_height@1"
  id         = 80
  owner      = "land"
  resolution = 4

  height = stage.base.height
  above  = [22, 72]
  range  = [0.015, 1]
}

stage "ranges" {
  uses       = "macro/mask_noise@1"
  id         = 90
  owner      = "land"
  resolution = 4

  mask       = stage.core.mask
  wavelength = 520
  octaves    = 2
  softness   = 0.8
  range      = [0.25, 1]
}

stage "mountains" {
  uses       = "erosion/uplift@1"
  id         = 100
  owner      = "land"
  resolution = 2

  height     = stage.shelf.height
  uplift     = stage.ranges.mask
  outlets    = stage.shore.mask
  relief     = var.relief
  steepness  = 0.3
  talus      = 55
  hillside   = 22
  floodplain = 50
}

# Bends the straight runs that erosion on a grid leaves.
stage "bent" {
  uses       = "macro/warp@1"
  id         = 105
  owner      = "land"
  resolution = 2

  height     = stage.mountains.height
  amplitude  = 14
  wavelength = 60
  octaves    = 3
}

# On exposed coasts the first few metres of land are stretched into a cliff.
stage "exposed" {
  uses       = "macro/mask_noise@1"
  id         = 110
  owner      = "land"
  resolution = 4

  wavelength = 380
  octaves    = 2
  coverage   = var.cliffs
  softness   = 0.3
}

stage "rough" {
  uses       = "macro/noise@1"
  id         = 120
  owner      = "land"
  resolution = 1

  height     = stage.bent.height
  amplitude  = 1.2 * stage.exposed.mask
  wavelength = 40
  octaves    = 5
  gain       = 0.52
}

stage "cliffs" {
  uses       = "macro/remap@1"
  id         = 130
  owner      = "land"
  resolution = 1

  height   = stage.rough.height
  strength = stage.exposed.mask
  points   = [[-40, -40], [-6, -7], [0.4, -1], [0.7, 6], [0.95, 8], [1.3, 14], [2.5, 17], [30, 38], [90, 90], [500, 500]]
}

stage "gullies" {
  uses  = "erosion/gullies@1"
  id    = 140
  owner = "land"

  height     = stage.cliffs.height
  amplitude  = 2
  wavelength = 18
  slope      = [14, 40]
}

# The shore is found at full resolution. Rivers are traced more coarsely, down to its surface.
stage "sea" {
  uses  = "drainage/lakes@1"
  id    = 150
  owner = "water"

  height = stage.gullies.height
  sea    = true
}

stage "mouths" {
  uses       = "drainage/outlets@1"
  id         = 160
  owner      = "water"
  resolution = 2

  height    = stage.cliffs.height
  sea       = true
  sea_level = -0.5
}

stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 170
  owner      = "water"
  resolution = 2

  height   = stage.cliffs.height
  outlets  = stage.mouths.mask
  water    = stage.sea.water
  min_area = 2
  width    = 22
  depth    = 1.4
}

stage "beds" {
  uses  = "drainage/carve@1"
  id    = 180
  owner = "water"

  height     = stage.gullies.height
  rivers     = stage.rivers.rivers
  water      = stage.sea.water
  floodplain = 0.3
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height = stage.beds.height
    water  = stage.beds.water

    # The sea takes the outer part of each band, and the coast is narrow.
    spawn_band      = [0.68, 1]
    extraction_band = [0, 0.32]
    flat_share      = 0.5
    broad_relief    = 16
  }
}

stage "damp" {
  uses       = "surface/moisture@1"
  id         = 190
  owner      = "surface"
  resolution = 2

  height = stage.beds.height
  flow   = stage.mountains.flow
}

# Each material paints over those before it.
stage "ground" {
  uses       = "surface/materials@1"
  id         = 200
  owner      = "surface"
  resolution = 1

  height = stage.bake.height

  material "grass" {
    id     = 1
    name   = "grass"
    colour = "#7d9450"
  }
  material "scrub" {
    id         = 2
    name       = "scrub"
    colour     = "#948f5a"
    mask       = stage.damp.mask
    mask_range = [0.42, 0.15]
    cover      = 0.7
    wavelength = 80
  }
  material "forest" {
    id          = 3
    name        = "forest"
    colour      = "#44632f"
    height      = [9, 0.6 * var.relief]
    height_fade = 12
    cover       = 0.58
    wavelength  = 130
    mask        = stage.ranges.mask
    mask_range  = [0, 0.2]
  }
  material "shingle" {
    id         = 4
    name       = "shingle"
    colour     = "#9a9276"
    mask       = stage.beds.bank
    mask_range = [0.75, 1]
  }
  material "sand" {
    id          = 5
    name        = "sand"
    colour      = "#d9caa0"
    height      = [-100, 1.5]
    height_fade = 1
  }
  material "summit" {
    id          = 6
    name        = "summit"
    colour      = "#837d70"
    height      = [0.75 * var.relief, 1000]
    height_fade = 50
  }
  material "rock" {
    id     = 7
    name   = "rock"
    colour = "#77716a"
    slope  = [48, 90]
  }
  material {
    id     = 8
    name   = "track"
    colour = "#b59a70"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "plants" {
  uses  = "surface/scatter@1"
  id    = 210
  owner = "surface"

  height = stage.bake.height
  water  = stage.bake.water

  species "forest" {
    id      = 1
    asset   = "laurel"
    colour  = "#3b5c2c"
    size    = [7, 14]
    spacing = 4
    density = 0.9
    mask    = stage.ground.forest
    slope   = [0, 42]
  }
  species "scrub" {
    id          = 2
    asset       = "broom"
    shape       = "bush"
    colour      = "#5c7238"
    size        = [1, 3]
    density     = 0.15
    height      = [3, 1000]
    height_fade = 2
  }
  species "boulders" {
    id      = 3
    asset   = "boulder"
    shape   = "rock"
    colour  = "#7d776f"
    size    = [0.8, 3]
    density = 0.3
    mask    = stage.ground.rock
    slope   = [0, 50]
  }
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  rivers    = stage.rivers.rivers
  materials = stage.ground.materials
  grass     = stage.ground.grass
  scrub     = stage.ground.scrub
  forest    = stage.ground.forest
  shingle   = stage.ground.shingle
  sand      = stage.ground.sand
  summit    = stage.ground.summit
  rock      = stage.ground.rock
  track     = stage.ground.track
  plants    = stage.plants.instances
}

# The sea floor is measured with the land: it closes basins, and no river has shaped it.
gate {
  min_concavity      = 0.13
  max_grid_bias      = 0.03
  min_quiet          = 0.3
  min_first_try_rate = 0.75

  owner "land" { min_share = 0.8 }
  owner "water" { max_share = 0.1 }
  owner "layout" { max_share = 0.1 }
}
