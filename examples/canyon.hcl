# A desert plateau, cut by a winding canyon with stepped red cliffs and a green floor.
recipe "canyon" {
  seed   = 1
  owners = ["land", "water", "cover"]
}

variable "mesas" {
  description = "The share of the plateau on which mesas and buttes stand"
  default     = 0.22
}

variable "steepness" {
  description = "Less cuts longer side canyons, and leaves less tableland"
  default     = 1
}

domain {
  samples = [4097, 4097]
  spacing = 0.5
}

locals {
  course = [[560, 0], [700, 230], [1040, 300], [1120, 560], [800, 760], [720, 1060], [1000, 1200], [1330, 1130], [1480, 1400], [1220, 1640], [1240, 1880], [1400, 2048]]
}

# A slab with a winding trench in it, whose floor is where all water ends.
stage "rim" {
  uses         = "macro/mask_shape@1"
  id           = 10
  owner        = "land"
  resolution   = 4
  feather      = 60
  irregularity = 45
  wavelength   = 260
  range        = [1, 0]
  band {
    id     = 1
    width  = 80
    points = local.course
  }
}

stage "floor" {
  uses       = "macro/noise@1"
  id         = 11
  owner      = "land"
  resolution = 4
  amplitude  = 2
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
  below      = [2, 2]
}

# Low hills and washes grow on the slab, with higher ground in patches.
stage "mesas" {
  uses       = "macro/mask_noise@1"
  id         = 14
  owner      = "land"
  resolution = 4
  wavelength = 380
  coverage   = var.mesas
  softness   = 0.3
  range      = [0.05, 1]
}

stage "plateau" {
  uses       = "erosion/uplift@1"
  id         = 15
  owner      = "land"
  resolution = 4
  height     = stage.slab.height
  uplift     = stage.mesas.mask
  outlets    = stage.outlets.mask
  steepness  = 0.5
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
  concavity  = 0.62
  talus      = 52
  floodplain = 30
}

stage "joints" {
  uses       = "macro/warp@1"
  id         = 21
  owner      = "land"
  resolution = 1
  height     = stage.canyons.height
  amplitude  = 12
  wavelength = 44
  gain       = 0.55
}

# Hard beds become cliffs, and soft ones talus and benches. Higher ground stays higher, so all of it still drains.
stage "strata" {
  uses       = "macro/remap@1"
  id         = 30
  owner      = "land"
  resolution = 1
  height     = stage.joints.height
  points     = [[0, 0], [10, 3], [40, 20], [48, 46], [54, 49], [76, 53], [110, 72], [120, 108], [126, 111], [146, 115], [168, 128], [177, 158], [183, 162], [215, 172], [232, 185], [240, 215], [246, 218], [300, 226]]
}

stage "ledges" {
  uses       = "macro/terrace@1"
  id         = 31
  owner      = "land"
  resolution = 1
  height     = stage.strata.height
  step       = 7
  strength   = 0.45
}

stage "gullies" {
  uses       = "erosion/gullies@1"
  id         = 32
  owner      = "land"
  height     = stage.ledges.height
  amplitude  = 1.6
  wavelength = 12
}

stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 40
  owner      = "water"
  resolution = 2
  height     = stage.ledges.height
  min_area   = 1000
  river {
    id     = 1
    points = local.course
    area   = 500
  }
}

stage "ground" {
  uses   = "drainage/carve@1"
  id     = 41
  owner  = "water"
  height = stage.gullies.height
  rivers = stage.rivers.rivers
}

stage "moisture" {
  uses       = "surface/moisture@1"
  id         = 50
  owner      = "cover"
  resolution = 2
  height     = stage.ground.height
  water      = stage.ground.water
  reach      = 110
  rise       = 16
  smoothing  = 8
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 51
  owner      = "cover"
  resolution = 1
  height     = stage.ground.height

  material {
    id     = 1
    name   = "sand"
    colour = "#c9a273"
  }
  material {
    id         = 2
    name       = "scrub"
    colour     = "#9a9264"
    mask       = stage.moisture.mask
    mask_range = [0.3, 0.7]
  }
  material {
    id     = 3
    name   = "talus"
    colour = "#a8704c"
    slope  = [17, 90]
  }
  material {
    id     = 4
    name   = "red_rock"
    colour = "#a2543a"
    slope  = [42, 90]
  }
  material {
    id          = 5
    name        = "buff_rock"
    colour      = "#d9b88c"
    slope       = [36, 90]
    height      = [140, 165]
    height_fade = 4
    repeat      = 62
  }
  material {
    id         = 6
    name       = "grass"
    colour     = "#6b8040"
    mask       = stage.moisture.mask
    mask_range = [0.55, 0.85]
    height     = [-50, 25]
  }
}

stage "plants" {
  uses   = "surface/scatter@1"
  id     = 52
  owner  = "cover"
  height = stage.ground.height
  water  = stage.ground.water

  species {
    id      = 1
    asset   = "cottonwood"
    colour  = "#587436"
    size    = [7, 15]
    spacing = 6
    density = 0.5 * stage.cover.grass
  }
  species {
    id         = 2
    asset      = "juniper"
    colour     = "#4a5836"
    size       = [2.5, 6]
    spacing    = 6
    density    = 0.2
    slope      = [0, 20]
    height     = [100, 999]
    wavelength = 200
  }
  species {
    id      = 3
    asset   = "sagebrush"
    shape   = "bush"
    colour  = "#868c66"
    size    = [0.6, 1.5]
    spacing = 3
    density = 0.4 * stage.cover.scrub
  }
  species {
    id      = 4
    asset   = "boulder"
    shape   = "rock"
    colour  = "#a06848"
    size    = [0.6, 3.5]
    density = 0.3 * stage.cover.talus
    slope   = [0, 40]
  }
}

output {
  height    = stage.ground.height
  water     = stage.ground.water
  materials = stage.cover.materials
  sand      = stage.cover.sand
  scrub     = stage.cover.scrub
  talus     = stage.cover.talus
  red_rock  = stage.cover.red_rock
  buff_rock = stage.cover.buff_rock
  grass     = stage.cover.grass
  scatter   = stage.plants.instances
}
