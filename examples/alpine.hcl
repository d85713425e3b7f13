# Snowy peaks and crags above a wooded valley, with a river and a lake.

recipe "alpine" {
  version = 1
  seed    = 1
  owners  = ["structure", "erosion", "water", "detail", "layout", "surface"]
}

variable "relief" {
  description = "Height of the highest summit over the valley's mouth, in metres"
  default     = 380
  min         = 100
  max         = 900
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 4097
  min         = 129
}

locals {
  tree_line = 0.42 * var.relief
  snow_line = 0.57 * var.relief
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

# Two ranges rise, with a valley between them.
stage "ranges" {
  uses       = "macro/mask_shape@1"
  id         = 10
  owner      = "structure"
  resolution = 8

  band {
    id     = 1
    points = [[200, 350], [380, 900], [560, 1350], [450, 1800], [850, 1850]]
    width  = 330
  }
  band {
    id     = 2
    points = [[1200, 230], [1560, 480], [1700, 950], [1880, 1400]]
    width  = 330
  }
  feather      = 330
  irregularity = 240
  wavelength   = 500
  range        = [0.07, 1]
}

stage "hardness" {
  uses       = "macro/mask_noise@1"
  id         = 30
  owner      = "structure"
  resolution = 2

  wavelength = 260
  octaves    = 6
  gain       = 0.7
  softness   = 0.9
  range      = [0.1, 1]
}

# Water leaves at three places only, so the mountains run on past the map's edges.
stage "outlets" {
  uses       = "drainage/outlets@1"
  id         = 40
  owner      = "structure"
  resolution = 2

  edges = []
  outlet {
    id     = 1
    at     = [1470, 2048]
    radius = 40
  }
  outlet {
    id     = 2
    at     = [0, 1250]
    radius = 20
  }
  outlet {
    id     = 3
    at     = [2048, 500]
    radius = 20
  }
}

stage "mountains" {
  uses       = "erosion/uplift@1"
  id         = 50
  owner      = "erosion"
  resolution = 2

  uplift     = stage.ranges.mask
  hardness   = stage.hardness.mask
  outlets    = stage.outlets.mask
  relief     = var.relief
  steepness  = 0.8
  talus      = 48
  hillside   = 30
  creep      = 0.25
  floodplain = 90
}

# Bending the land takes the last of the grid out of its ridges.
stage "bent" {
  uses       = "macro/warp@1"
  id         = 70
  owner      = "erosion"
  resolution = 2

  height     = stage.mountains.height
  amplitude  = 60
  wavelength = 200
  octaves    = 5
  gain       = 0.48
}

# A hollow in the valley floor, for the lake.
stage "hollow" {
  uses       = "macro/landforms@1"
  id         = 80
  owner      = "erosion"
  resolution = 2

  height       = stage.bent.height
  irregularity = 0.7
  wavelength   = 130
  hill {
    id     = 1
    at     = [1090, 1100]
    radii  = [230, 120]
    angle  = 72
    height = -11
  }
}

stage "scree" {
  uses       = "erosion/thermal@1"
  id         = 85
  owner      = "erosion"
  resolution = 2

  height     = stage.hollow.height
  hardness   = stage.hardness.mask
  talus      = 38
  iterations = 6
}

stage "lakes" {
  uses       = "drainage/lakes@1"
  id         = 90
  owner      = "water"
  resolution = 2

  height    = stage.scree.height
  natural   = true
  min_area  = 0.5
  min_depth = 2
}

stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 100
  owner      = "water"
  resolution = 2

  height   = stage.scree.height
  water    = stage.lakes.water
  min_area = 6
  width    = 8
}

# From here on the ground is at full resolution.
stage "gullies" {
  uses  = "erosion/gullies@1"
  id    = 120
  owner = "detail"

  height     = stage.scree.height
  wavelength = 40
  amplitude  = 9
  octaves    = 4
  gain       = 0.48
  slope      = [14, 48]
}

stage "beds" {
  uses  = "drainage/carve@1"
  id    = 130
  owner = "detail"

  height     = stage.gullies.height
  rivers     = stage.rivers.rivers
  water      = stage.lakes.water
  floodplain = 0.7
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height           = stage.beds.height
    water            = stage.beds.water
    paint_resolution = 2
  }
}

stage "shape" {
  uses       = "surface/curvature@1"
  id         = 190
  owner      = "surface"
  resolution = 2

  height = stage.beds.height
}

stage "moisture" {
  uses       = "surface/moisture@1"
  id         = 200
  owner      = "surface"
  resolution = 4

  height = stage.beds.height
  water  = stage.beds.water
}

# Each material paints over those before it.
stage "cover" {
  uses       = "surface/materials@1"
  id         = 210
  owner      = "surface"
  resolution = 2

  height = stage.bake.height
  material {
    id     = 1
    name   = "turf"
    colour = "#78804a"
  }
  material {
    id          = 2
    name        = "meadow"
    colour      = "#5c7e3a"
    height      = [-100, 0.7 * local.tree_line]
    height_fade = 160
    mask        = stage.moisture.mask
    mask_range  = [0, 0.45]
  }
  material {
    id          = 3
    name        = "scree"
    colour      = "#99948a"
    height      = [local.tree_line + 20, 10000]
    height_fade = 110
    noise       = 0.8
  }
  material {
    id     = 4
    name   = "rock"
    colour = "#716d68"
    slope  = [47, 90]
  }
  material {
    id          = 5
    name        = "snow"
    colour      = "#f0f3f8"
    height      = [local.snow_line, 10000]
    height_fade = 90
    slope       = [0, 57]
    exclude     = stage.shape.convex
    noise       = 0.7
  }
  material {
    id         = 6
    name       = "gravel"
    colour     = "#a39c8a"
    mask       = stage.beds.bank
    mask_range = [0.45, 0.95]
  }
  material {
    id     = 7
    name   = "track"
    colour = "#a0937a"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "woods" {
  uses  = "surface/scatter@1"
  id    = 220
  owner = "surface"

  height  = stage.bake.height
  water   = stage.bake.water
  exclude = stage.footprints.cleared
  species {
    id          = 1
    asset       = "spruce"
    shape       = "conifer"
    colour      = "#27412a"
    size        = [8, 19]
    spacing     = 3.6
    density     = 0.75
    height      = [-100, 0.85 * local.tree_line]
    height_fade = 110
    slope       = [7, 44]
    wavelength  = 220
    exclude     = stage.cover.gravel
  }
  species {
    id         = 2
    asset      = "birch"
    colour     = "#5a7a34"
    size       = [6, 12]
    spacing    = 6
    density    = 0.2
    slope      = [0, 12]
    height     = [-100, 0.4 * local.tree_line]
    mask       = stage.moisture.mask
    mask_range = [0.3, 0.8]
    exclude    = stage.cover.gravel
    clumping   = 0.9
  }
  species {
    id      = 3
    asset   = "boulder"
    shape   = "rock"
    colour  = "#85817a"
    size    = [0.6, 3]
    spacing = 7
    density = 0.12
    slope   = [4, 38]
    exclude = stage.cover.snow
  }
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  rivers    = stage.rivers.rivers
  materials = stage.cover.materials
  turf      = stage.cover.turf
  meadow    = stage.cover.meadow
  scree     = stage.cover.scree
  rock      = stage.cover.rock
  snow      = stage.cover.snow
  gravel    = stage.cover.gravel
  track     = stage.cover.track
  scatter   = stage.woods.instances
}

gate {
  max_closed_basins  = 0.03
  min_concavity      = 0.18
  max_grid_bias      = 0.03
  min_first_try_rate = 0.75

  owner "erosion" { min_share = 0.8 }
  owner "detail" { max_share = 0.1 }
  owner "layout" { max_share = 0.1 }
}
