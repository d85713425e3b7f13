# Lowland farm country: a river vale between wooded downs, with hedged fields.
recipe "plain" {
  seed   = 1
  owners = ["structure", "stamps", "water", "layout", "surface"]
}

variable "relief" {
  description = "Scales the hills and the vale"
  default     = 1
  min         = 0.5
  max         = 2
}

variable "field_size" {
  description = "Mean width of a field, in metres"
  default     = 85
  min         = 40
  max         = 300
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 4097
  min         = 129
}

locals {
  source = [0, 820]
  mouth  = [2048, 950]
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

# Who owns the ground: two regions, and the subregions that each allows.
stage "regions" {
  uses       = "macro/regions@1"
  id         = 10
  owner      = "structure"
  resolution = 8

  size = 430
  region {
    id   = 1
    name = "lowland"
  }
  region {
    id   = 2
    name = "upland"
  }
}

stage "districts" {
  uses       = "macro/subregions@1"
  id         = 11
  owner      = "structure"
  resolution = 4

  region = stage.regions.region
  size   = 290
  subregion {
    id     = 1
    name   = "farms"
    weight = 3
  }
  subregion {
    id      = 2
    name    = "heath"
    weight  = 0.8
    regions = [1]
  }
  subregion {
    id      = 3
    name    = "downs"
    weight  = 5
    regions = [2]
  }
}

# How high it lies: a band for each cell, corners within the bands, and a surface through them.
stage "bands" {
  uses       = "macro/height_groups@1"
  id         = 12
  owner      = "structure"
  resolution = 4

  subregion = stage.districts.subregion
  cell      = stage.districts.cell
  group {
    id         = 1
    range      = [34, 52]
    subregions = [1, 2]
  }
  group {
    id         = 2
    range      = [66, 100]
    subregions = [3]
  }
}

stage "corners" {
  uses       = "macro/corner_heights@1"
  id         = 13
  owner      = "structure"
  resolution = 4

  low  = stage.bands.low
  high = stage.bands.high
  size = 210
}

stage "support" {
  uses       = "macro/support@1"
  id         = 14
  owner      = "structure"
  resolution = 4

  corners  = stage.corners.corners
  strength = var.relief
}

stage "forms" {
  uses       = "macro/morphology@1"
  id         = 15
  owner      = "structure"
  resolution = 4

  height    = stage.support.height
  subregion = stage.districts.subregion
  strength  = var.relief
  blend     = 120
  form {
    id         = 1
    amplitude  = 14
    wavelength = 300
  }
  form {
    id         = 2
    subregions = [2]
    shape      = "hummocks"
    amplitude  = 8
    wavelength = 70
  }
  form {
    id         = 3
    subregions = [3]
    shape      = "benches"
    amplitude  = 16
    wavelength = 320
  }
}

# The same on every seed: a vale winds east through a broad hollow. A scrap of coast pins the
# height of its mouth, to which all the valleys are graded.
stage "vale" {
  uses       = "macro/landforms@1"
  id         = 16
  owner      = "structure"
  resolution = 4

  height       = stage.forms.height
  irregularity = 0.5
  wavelength   = 380
  hill {
    id     = 1
    at     = [1024, 1024]
    radii  = [1700, 1700]
    height = -24 * var.relief
  }
  valley {
    id     = 1
    points = [local.source, [420, 1130], [950, 860], [1500, 1200], local.mouth]
    width  = 700
    depth  = 16 * var.relief
  }
  coast {
    id     = 1
    points = [[2030, 950], [2100, 890], [2100, 1010]]
    sea    = "inside"
    level  = -14 * var.relief
    depth  = 0
    shore  = 520
  }
}

# Streams cut valleys toward the mouth, leaving the downs steeper. Then the hills are rounded.
stage "mouth" {
  uses       = "drainage/outlets@1"
  id         = 17
  owner      = "structure"
  resolution = 2

  edges = []
  outlet {
    id     = 1
    at     = local.mouth
    radius = 4
  }
}

stage "hardness" {
  uses       = "macro/mask_combine@1"
  id         = 21
  owner      = "structure"
  resolution = 4

  mask  = stage.districts.downs
  range = [0.4, 0.8]
}

stage "eroded" {
  uses       = "erosion/stream_power@1"
  id         = 18
  owner      = "structure"
  resolution = 4

  height     = stage.vale.height
  outlets    = stage.mouth.mask
  hardness   = stage.hardness.mask
  steepness  = 0.1 * var.relief
  concavity  = 0.62
  talus      = 26
  hillside   = 30
  creep      = 0.4
  floodplain = 90
}

stage "rounded" {
  uses       = "macro/blur@1"
  id         = 19
  owner      = "structure"
  resolution = 4

  height = stage.eroded.height
  radius = 12
}

# Roughness in patches, kept off the valley floors.
stage "rough" {
  uses       = "macro/residual@1"
  id         = 20
  owner      = "structure"
  resolution = 2

  height     = stage.rounded.height
  protect    = stage.eroded.flow
  amplitude  = 2.3
  wavelength = 26
  octaves    = 3
  quiet      = 0.5
}

# Clusters of knolls and lines of tors, off the farmland.
stage "stamps" {
  uses       = "stampgroups/zones@1"
  id         = 25
  owner      = "stamps"
  resolution = 1

  height    = stage.rough.height
  subregion = stage.districts.subregion
  zone {
    id         = 1
    subregions = [2, 3]
    spacing    = 190
    group {
      id = 1
      stamp {
        id     = 1
        height = 3.5
      }
    }
    group {
      id     = 2
      aspect = 0.3
      stamp {
        id     = 1
        kind   = "outcrop"
        radius = 14
      }
    }
  }
}

# Rivers are found after the stamps, and cut through whatever has dammed a valley.
stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 32
  owner      = "water"
  resolution = 2

  height   = stage.stamps.height
  outlets  = stage.mouth.mask
  min_area = 7
  width    = 7
  meander  = 1.4
  inflow {
    id   = 1
    at   = local.source
    area = 350
  }
}

stage "ground" {
  uses  = "drainage/carve@1"
  id    = 33
  owner = "water"

  height = stage.stamps.height
  rivers = stage.rivers.rivers
  bank   = 6
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height = stage.ground.height
    water  = stage.ground.water
  }
}

# Fields are subregions of the farms, and their borders are hedges.
stage "fields" {
  uses       = "macro/subregions@1"
  id         = 40
  owner      = "surface"
  resolution = 2

  region       = stage.districts.subregion
  size         = var.field_size
  jitter       = 0.85
  irregularity = 0.06
  blend        = 4
  subregion {
    id      = 1
    name    = "wheat"
    regions = [1]
  }
  subregion {
    id      = 2
    name    = "pasture"
    regions = [1]
    weight  = 1.2
  }
  subregion {
    id      = 3
    name    = "hay"
    regions = [1]
  }
  subregion {
    id      = 4
    name    = "plough"
    regions = [1]
    weight  = 0.6
  }
  subregion {
    id      = 5
    name    = "copse"
    regions = [1]
    weight  = 0.3
  }
}

stage "damp" {
  uses       = "surface/moisture@1"
  id         = 41
  owner      = "surface"
  resolution = 4

  height = stage.stamps.height
  flow   = stage.eroded.flow
  water  = stage.ground.water
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 42
  owner      = "surface"
  resolution = 1

  height = stage.bake.height
  material {
    id     = 1
    name   = "grass"
    colour = "#7f8d55"
  }
  material {
    id     = 2
    name   = "heath"
    colour = "#76724f"
    mask   = stage.districts.heath
    cover  = 0.7
  }
  material {
    id     = 3
    name   = "pasture"
    colour = "#6c8850"
    mask   = stage.fields.pasture
  }
  material {
    id     = 4
    name   = "hay"
    colour = "#909a60"
    mask   = stage.fields.hay
  }
  material {
    id      = 5
    name    = "wheat"
    colour  = "#b0a572"
    mask    = stage.fields.wheat
    exclude = stage.ground.bank
  }
  material {
    id      = 6
    name    = "plough"
    colour  = "#85765c"
    mask    = stage.fields.plough
    exclude = stage.ground.bank
  }
  material {
    id         = 7
    name       = "meadow"
    colour     = "#64804b"
    mask       = stage.damp.mask
    mask_range = [0.55, 0.75]
  }
  material {
    id         = 8
    name       = "wood"
    colour     = "#4b6238"
    mask       = stage.districts.downs
    slope      = [10, 90]
    slope_fade = 5
    cover      = 0.7
    wavelength = 220
  }
  material {
    id         = 9
    name       = "weeds"
    colour     = "#5d6e41"
    cover      = 0.3
    strength   = 0.35
    wavelength = 10
  }
  material {
    id     = 10
    name   = "chalk"
    colour = "#b0aa94"
    slope  = [36, 90]
  }
  material {
    id     = 11
    name   = "track"
    colour = "#b0a283"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "trees" {
  uses  = "surface/scatter@1"
  id    = 43
  owner = "surface"

  height  = stage.bake.height
  water   = stage.bake.water
  exclude = stage.footprints.cleared
  species {
    id      = 1
    asset   = "oak"
    size    = [10, 19]
    spacing = 5
    density = 0.95
    mask    = stage.cover.wood
  }
  species {
    id      = 2
    asset   = "willow"
    colour  = "#587244"
    spacing = 5
    mask    = stage.ground.bank
  }
  species {
    id         = 3
    asset      = "hedge"
    shape      = "bush"
    size       = [2.5, 5]
    spacing    = 1.8
    density    = 0.9
    mask       = stage.fields.border
    mask_range = [0.3, 0.6]
    exclude    = stage.cover.meadow
  }
  species {
    id      = 4
    asset   = "ash"
    colour  = "#50682f"
    size    = [8, 15]
    density = 0.85
    mask    = stage.fields.copse
  }
  species {
    id      = 5
    asset   = "gorse"
    shape   = "bush"
    colour  = "#5d6636"
    size    = [1, 3]
    density = 0.25
    mask    = stage.cover.heath
  }
  species {
    id      = 6
    asset   = "field_oak"
    size    = [11, 18]
    spacing = 24
    density = 0.3
    mask    = stage.cover.pasture
  }
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  trees     = stage.trees.instances
  materials = stage.cover.materials
  grass     = stage.cover.grass
  heath     = stage.cover.heath
  pasture   = stage.cover.pasture
  hay       = stage.cover.hay
  wheat     = stage.cover.wheat
  plough    = stage.cover.plough
  meadow    = stage.cover.meadow
  wood      = stage.cover.wood
  weeds     = stage.cover.weeds
  chalk     = stage.cover.chalk
  track     = stage.cover.track
}

gate {
  max_closed_basins  = 0.03
  min_concavity      = 0.18
  max_grid_bias      = 0.03
  min_quiet          = 0.2
  min_first_try_rate = 0.75

  owner "structure" { min_share = 0.8 }
  owner "stamps" { max_share = 0.15 }
  owner "layout" { max_share = 0.1 }
}
