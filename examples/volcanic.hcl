# A stratovolcano with a crater lake, cinder cones and lava flows, above woods and a road.

recipe "volcanic" {
  version = 1
  seed    = 1
  owners  = ["land", "layout", "surface"]
}

variable "relief" {
  description = "Height of the crater's rim over the plain, in metres"
  default     = 450
  min         = 300
  max         = 520
}

variable "cones" {
  description = "How thickly cinder cones stand on the flanks"
  default     = 0.65
  min         = 0
  max         = 1
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 4097
  min         = 129
}

locals {
  vent  = [1060, 960]
  route = [[1150, 2060], [1020, 1850], [800, 1790], [640, 1600], [400, 1490], [330, 1180], [170, 900], [250, 620], [300, 340], [560, 200], [860, 130], [1050, -10]]
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

stage "plain" {
  uses       = "macro/noise@1"
  id         = 10
  owner      = "land"
  resolution = 2

  amplitude  = 34
  wavelength = 520
  octaves    = 6
  gain       = 0.45
}

# A crater this narrow is all concave flank: the volcano itself.
stage "cone" {
  uses       = "stampgroups/authored@1"
  id         = 20
  owner      = "land"
  resolution = 2

  height = stage.plain.height
  stamp {
    id        = 1
    kind      = "crater"
    at        = local.vent
    radius    = 950
    height    = var.relief - 130
    rim       = 0.09
    bowl      = 0
    roughness = 0.35
  }
  stamp {
    id        = 2
    kind      = "mound"
    at        = local.vent
    radius    = 1600
    height    = 70
    roughness = 0.3
  }
}

stage "flanks" {
  uses       = "macro/mask_height@1"
  id         = 25
  owner      = "land"
  resolution = 8

  height = stage.cone.height
  above  = [10, 0.4 * var.relief]
  range  = [0.05, 1]
}

# Ridges grow on the cone wherever no stream runs, which leaves radial barrancos.
stage "barrancos" {
  uses       = "erosion/uplift@1"
  id         = 30
  owner      = "land"
  resolution = 4

  height    = stage.cone.height
  uplift    = stage.flanks.mask
  steepness = 0.09
  relief    = 80
  hillside  = 15
}

# Two lava flows, which widen as the flank eases.
stage "flows" {
  uses       = "macro/mask_shape@1"
  id         = 40
  owner      = "land"
  resolution = 2

  band {
    id     = 1
    points = [[1200, 1080], [1330, 1170], [1440, 1340], [1640, 1480], [1900, 1500]]
    width  = 40
  }
  polygon {
    id     = 1
    points = [[1400, 1270], [1600, 1390], [1800, 1420], [1770, 1560], [1850, 1720], [1680, 1660], [1560, 1500], [1520, 1640], [1440, 1420]]
    smooth = true
  }
  polygon {
    id     = 2
    points = [[990, 800], [945, 800], [880, 620], [790, 480], [640, 400], [720, 370], [830, 420], [800, 290], [890, 350], [940, 580]]
    smooth = true
  }
  feather      = 22
  irregularity = 50
  wavelength   = 90
  octaves      = 5
}

# Lava buries the barrancos under a thick, broken sheet.
stage "sheet" {
  uses       = "macro/blur@1"
  id         = 50
  owner      = "land"
  resolution = 4

  height = stage.barrancos.height
  radius = 50
}

stage "lava" {
  uses       = "macro/blend@1"
  id         = 60
  owner      = "land"
  resolution = 2

  height = stage.barrancos.height
  other  = stage.sheet.height
  mask   = stage.flows.mask
  offset = 4
}

stage "off_road" {
  uses       = "macro/mask_shape@1"
  id         = 65
  owner      = "land"
  resolution = 8

  band {
    id     = 1
    points = local.route
    width  = 220
  }
  range = [1, 0]
}

# Short chains of cinder cones, as over fissures, on the lower flanks.
stage "cones" {
  uses       = "stampgroups/zones@1"
  id         = 70
  owner      = "land"
  resolution = 2

  height = stage.lava.height
  zone {
    id        = 1
    spacing   = 250
    density   = var.cones * stage.off_road.mask
    elevation = [28, 0.36 * var.relief]
    slope     = [0, 28]
    group {
      id      = 1
      members = [1, 4]
      spread  = 170
      aspect  = 0.2
      stamp {
        id        = 1
        kind      = "crater"
        radius    = 105
        height    = 30
        scale     = [0.5, 1.2]
        rim       = 0.26
        roughness = 0.7
        bowl      = 0.45
        level     = 0.6
      }
    }
  }
}

stage "crater" {
  uses       = "stampgroups/authored@1"
  id         = 80
  owner      = "land"
  resolution = 2

  height = stage.cones.height
  stamp {
    id        = 1
    kind      = "crater"
    at        = local.vent
    radius    = 200
    height    = 22
    rim       = 0.52
    bowl      = 3.2
    roughness = 0.7
    variant   = 6
    level     = 0.5
  }

  # Level ground beside each end of the road.
  stamp {
    id      = 2
    kind    = "flatten"
    at      = [1000, 1940]
    radius  = 45
    falloff = 60
  }
  stamp {
    id      = 3
    kind    = "flatten"
    at      = [620, 100]
    radius  = 45
    falloff = 60
  }
}

# Bends the straight runs of the crater's rim and the barrancos.
stage "bent" {
  uses       = "macro/warp@1"
  id         = 85
  owner      = "land"
  resolution = 2

  height     = stage.crater.height
  amplitude  = 16
  wavelength = 70
  octaves    = 3
}

stage "scree" {
  uses       = "erosion/thermal@1"
  id         = 90
  owner      = "land"
  resolution = 2

  height = stage.bent.height
  talus  = 38
  depth  = 1.5
}

stage "loose" {
  uses       = "macro/mask_height@1"
  id         = 95
  owner      = "land"
  resolution = 2

  height = stage.scree.deposit
  above  = [0.05, 1.6]
}

stage "gullies" {
  uses  = "erosion/gullies@1"
  id    = 100
  owner = "land"

  height     = stage.scree.height
  protect    = stage.flows.mask
  wavelength = 24
  amplitude  = 3.6
  octaves    = 4
  slope      = [10, 42]
}

stage "clinker" {
  uses  = "macro/noise@1"
  id    = 110
  owner = "land"

  height     = stage.gullies.height
  amplitude  = 4 * stage.flows.mask
  wavelength = 16
  octaves    = 4
  gain       = 0.65
}

# An old highway, whatever the layout. It comes late and at full resolution, so that its grade holds.
stage "road" {
  uses  = "stampgroups/corridor@1"
  id    = 120
  owner = "land"

  height = stage.clinker.height
  road {
    id       = 1
    points   = local.route
    width    = 7
    shoulder = 14
    grade    = 0.14
  }
}

stage "lake" {
  uses       = "drainage/lakes@1"
  id         = 130
  owner      = "land"
  resolution = 2

  height = stage.road.height
  report = "warning"
  lake {
    id    = 1
    at    = local.vent
    depth = 9
  }
}

include "shared/layout.hcl" {}

locals {
  layout = {
    height = stage.road.height
    water  = stage.lake.water
  }
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 200
  owner      = "surface"
  resolution = 1

  height = stage.bake.height
  material {
    id     = 1
    name   = "grass"
    colour = "#5c7340"
  }
  material {
    id          = 2
    name        = "heath"
    colour      = "#6c6947"
    height      = [0.2 * var.relief, 1000]
    height_fade = 90
  }
  material {
    id          = 3
    name        = "ash"
    colour      = "#625b57"
    height      = [0.42 * var.relief, 1000]
    height_fade = 90
    noise       = 0.8
  }
  material {
    id         = 4
    name       = "cinder"
    colour     = "#5a4840"
    mask       = stage.cones.mask
    mask_range = [0.4, 1]
    noise      = 0.9
  }
  material {
    id     = 5
    name   = "rock"
    colour = "#554a46"
    slope  = [44, 90]
  }
  material {
    id      = 6
    name    = "scree"
    colour  = "#6f6862"
    mask    = stage.loose.mask
    exclude = stage.cones.mask
    height  = [0.3 * var.relief, 1000]
  }
  material {
    id         = 7
    name       = "lava"
    colour     = "#3a3735"
    mask       = stage.flows.mask
    mask_range = [0, 0.4]
  }
  material {
    id     = 8
    name   = "road"
    colour = "#8c8270"
    mask   = stage.road.bed
    noise  = 0
  }
  material {
    id     = 9
    name   = "track"
    colour = "#8d8578"
    mask   = stage.footprints.paved
    noise  = 0.15
  }
}

stage "open" {
  uses       = "macro/mask_combine@1"
  id         = 145
  owner      = "surface"
  resolution = 1

  mask = stage.footprints.cleared
  term {
    id   = 1
    op   = "max"
    mask = stage.road.mask
  }
}

stage "woods" {
  uses  = "surface/scatter@1"
  id    = 210
  owner = "surface"

  height  = stage.bake.height
  water   = stage.bake.water
  exclude = stage.open.mask
  species {
    id          = 1
    asset       = "pine"
    shape       = "conifer"
    colour      = "#2b472b"
    size        = [7, 16]
    density     = 0.6
    height      = [30, 0.34 * var.relief]
    height_fade = 60
    exclude     = stage.flows.mask
    mask        = stage.cones.mask
    mask_range  = [1, 0.3]
    wavelength  = 200
  }
  species {
    id         = 2
    asset      = "laurel"
    colour     = "#41632e"
    spacing    = 5
    density    = 0.35
    height     = [-100, 50]
    exclude    = stage.flows.mask
    mask       = stage.cones.mask
    mask_range = [1, 0.3]
    clumping   = 0.95
    wavelength = 240
  }
  species {
    id      = 3
    asset   = "block"
    shape   = "rock"
    colour  = "#45403d"
    size    = [0.5, 2.5]
    density = 0.25 * stage.flows.mask
  }
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  materials = stage.cover.materials
  grass     = stage.cover.grass
  heath     = stage.cover.heath
  ash       = stage.cover.ash
  cinder    = stage.cover.cinder
  rock      = stage.cover.rock
  scree     = stage.cover.scree
  lava      = stage.cover.lava
  road      = stage.cover.road
  track     = stage.cover.track
  scatter   = stage.woods.instances
}

# Craters close basins, and a cone is not the work of rivers, so neither is bounded.
gate {
  max_grid_bias      = 0.03
  min_quiet          = 0.25
  min_first_try_rate = 0.75

  owner "land" { min_share = 0.8 }
  owner "layout" { max_share = 0.1 }
}
