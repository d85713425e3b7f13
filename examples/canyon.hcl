# A desert plateau, cut by a winding canyon with stepped red cliffs and a green floor.
recipe "canyon" {
  seed   = 1
  owners = ["land", "water", "layout", "cover"]
}

variable "mesas" {
  description = "The share of the plateau on which mesas and buttes stand"
  default     = 0.18
}

variable "steepness" {
  description = "Less cuts longer side canyons, and leaves less tableland"
  default     = 1.35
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

# The canyon's line, from the north edge to the south.
locals {
  course = [[560, 0], [700, 230], [1040, 300], [1120, 560], [800, 760], [720, 1060], [1000, 1200], [1330, 1130], [1480, 1400], [1220, 1640], [1240, 1880], [1400, 2048]]
}

# A slab with a winding trench in it, whose floor is where all water ends.
stage "rim" {
  uses         = "macro/mask_shape@1"
  id           = 10
  owner        = "land"
  resolution   = 4
  feather      = 110
  irregularity = 70
  wavelength   = 260
  range        = [1, 0]
  band {
    id     = 1
    width  = 64
    points = local.course
  }
}

stage "floor" {
  uses       = "macro/noise@1"
  id         = 11
  owner      = "land"
  resolution = 4
  amplitude  = 1
  wavelength = 120
  octaves    = 3
}

stage "slab" {
  uses       = "macro/combine@1"
  id         = 12
  owner      = "land"
  resolution = 4
  height     = stage.floor.height
  offset     = 186
  strength   = stage.rim.mask
}

stage "outlets" {
  uses       = "macro/mask_height@1"
  id         = 13
  owner      = "land"
  resolution = 4
  height     = stage.slab.height
  below      = [1, 1]
}

# Low hills and washes grow on the slab, with higher ground in patches.
stage "mesas" {
  uses       = "macro/mask_noise@1"
  id         = 14
  owner      = "land"
  resolution = 4
  wavelength = 380
  coverage   = var.mesas
  softness   = 0.15
  range      = [0.04, 1]
}

stage "plateau" {
  uses       = "erosion/uplift@1"
  id         = 15
  owner      = "land"
  resolution = 4
  height     = stage.slab.height
  uplift     = stage.mesas.mask
  outlets    = stage.outlets.mask
  steepness  = 0.8
  hillside   = 20
}

# Streams cut back from the trench.
stage "canyons" {
  uses       = "erosion/stream_power@1"
  id         = 20
  owner      = "land"
  resolution = 2
  height     = stage.plateau.height
  outlets    = stage.outlets.mask
  steepness  = var.steepness
  concavity  = 0.7
  talus      = 52
  floodplain = 30
}

# Alcoves and buttresses, which the strata turn into the outline of each cliff.
stage "alcoves" {
  uses       = "macro/warp@1"
  id         = 21
  owner      = "land"
  resolution = 2
  height     = stage.canyons.height
  amplitude  = 12
  wavelength = 50
}

stage "buttresses" {
  uses       = "erosion/gullies@1"
  id         = 22
  owner      = "land"
  resolution = 1
  height     = stage.alcoves.height
  amplitude  = 6
  wavelength = 22
  gain       = 0.55
  slope      = [12, 40]
}

# Hard beds become cliffs, and soft ones slopes and benches. Higher ground stays higher, so all of it still drains.
stage "strata" {
  uses       = "macro/remap@1"
  id         = 30
  owner      = "land"
  resolution = 1
  height     = stage.buttresses.height
  points     = [[0, 0], [8, 3], [38, 22], [48, 46], [54, 49], [76, 53], [108, 74], [122, 108], [128, 111], [146, 115], [166, 129], [177, 158], [183, 162], [212, 171], [230, 185], [240, 215], [246, 218], [320, 225]]
}

stage "ledges" {
  uses       = "macro/terrace@1"
  id         = 31
  owner      = "land"
  resolution = 1
  height     = stage.strata.height
  step       = 8
  strength   = 0.6
}

# Rubble on the walls alone, so that floors and tops stay quiet.
stage "steep" {
  uses       = "surface/slope@1"
  id         = 33
  owner      = "land"
  resolution = 2
  height     = stage.ledges.height
  range      = [0, 50]
}

stage "rubble" {
  uses       = "macro/noise@1"
  id         = 34
  owner      = "land"
  height     = stage.ledges.height
  amplitude  = 1.8 * stage.steep.mask
  wavelength = 8
  octaves    = 3
  gain       = 0.7
}

# The river enters from the north, and finds its own way along the floor.
stage "mouth" {
  uses       = "drainage/outlets@1"
  id         = 39
  owner      = "water"
  resolution = 4
  edges      = ["south"]
}

stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 40
  owner      = "water"
  resolution = 4
  height     = stage.ledges.height
  outlets    = stage.mouth.mask
  min_area   = 300
  width      = 7
  inflow {
    id   = 1
    at   = local.course[0]
    area = 500
  }
}

# Higher banks would stand above the level floor, and pond it.
stage "ground" {
  uses      = "drainage/carve@1"
  id        = 41
  owner     = "water"
  height    = stage.rubble.height
  rivers    = stage.rivers.rivers
  freeboard = 0.08
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height = stage.ground.height
    water  = stage.ground.water
  }
}

# The water's reach turns the floor green, and the washes grow scrub.
stage "moisture" {
  uses       = "surface/moisture@1"
  id         = 50
  owner      = "cover"
  resolution = 2
  height     = stage.ground.height
  flow       = stage.canyons.flow
  water      = stage.ground.water
  reach      = 100
  rise       = 16
  smoothing  = 8
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 51
  owner      = "cover"
  resolution = 1
  height     = stage.bake.height

  material {
    id     = 1
    name   = "sand"
    colour = "#b79468"
  }
  material {
    id          = 2
    name        = "red_earth"
    colour      = "#a97e58"
    height      = [8, 158]
    height_fade = 16
    noise       = 0.2
  }
  material {
    id         = 3
    name       = "scrub"
    colour     = "#918459"
    mask       = stage.moisture.mask
    mask_range = [0.25, 0.7]
    noise      = 0.25
    wavelength = 12
  }
  material {
    id         = 4
    name       = "talus"
    colour     = "#99704f"
    slope      = [20, 90]
    slope_fade = 24
    noise      = 0.3
  }
  material {
    id         = 5
    name       = "red_rock"
    colour     = "#9a6044"
    slope      = [45, 90]
    slope_fade = 20
  }
  material {
    id          = 6
    name        = "buff_rock"
    colour      = "#be9b72"
    slope       = [40, 90]
    height      = [146, 166]
    height_fade = 10
    repeat      = 56
    noise       = 0.2
    strength    = 0.85
  }
  material {
    id         = 7
    name       = "grass"
    colour     = "#6c7a42"
    mask       = stage.moisture.mask
    mask_range = [0.5, 0.95]
    height     = [-50, 25]
  }
  material {
    id     = 8
    name   = "track"
    colour = "#e0cba6"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "plants" {
  uses   = "surface/scatter@1"
  id     = 52
  owner  = "cover"
  height = stage.bake.height
  water  = stage.bake.water

  exclude = stage.footprints.cleared
  species {
    id       = 1
    asset    = "cottonwood"
    colour   = "#5c7038"
    size     = [6, 14]
    spacing  = 6
    density  = 0.35 * stage.cover.grass
    clumping = 1
  }
  species {
    id         = 2
    asset      = "juniper"
    shape      = "bush"
    colour     = "#4a5636"
    size       = [1.8, 4.5]
    spacing    = 6
    density    = 0.17
    slope      = [0, 20]
    height     = [100, 999]
    wavelength = 200
  }
  species {
    id      = 3
    asset   = "sagebrush"
    shape   = "bush"
    colour  = "#7e8460"
    size    = [0.5, 1.3]
    spacing = 2.5
    density = 0.45 * stage.cover.scrub
  }
  species {
    id      = 4
    asset   = "boulder"
    shape   = "rock"
    colour  = "#936a50"
    size    = [0.3, 1.8]
    spacing = 2.5
    density = 0.3 * stage.cover.talus
    slope   = [0, 40]
  }
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  materials = stage.cover.materials
  sand      = stage.cover.sand
  red_earth = stage.cover.red_earth
  scrub     = stage.cover.scrub
  talus     = stage.cover.talus
  red_rock  = stage.cover.red_rock
  buff_rock = stage.cover.buff_rock
  grass     = stage.cover.grass
  track     = stage.cover.track
  scatter   = stage.plants.instances
}

# One long canyon faces one way, so grid bias is not bounded.
gate {
  max_closed_basins  = 0.03
  min_concavity      = 0.18
  min_quiet          = 0.3
  min_first_try_rate = 0.75

  owner "land" { min_share = 0.8 }
  owner "water" { max_share = 0.1 }
  owner "layout" { max_share = 0.1 }
}
