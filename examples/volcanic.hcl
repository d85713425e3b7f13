# A stratovolcano with a crater lake, cinder cones and lava flows, above woods and a road.

recipe "volcanic" {
  version = 1
  seed    = 1
  owners  = ["land", "surface"]
}

variable "relief" {
  description = "Height of the crater's rim over the plain, in metres"
  default     = 380
  min         = 250
  max         = 450
}

variable "cones" {
  description = "How thickly cinder cones stand on the flanks"
  default     = 0.9
  min         = 0
  max         = 1
}

locals {
  vent = [1060, 960]
}

domain {
  samples = [4097, 4097]
  spacing = 0.5
}

stage "plain" {
  uses = "macro/noise@1"
  id = 10
  owner = "land"
  resolution = 2

  amplitude = 34
  wavelength = 520
  octaves = 6
  gain = 0.45
}

# A crater this narrow is all concave flank: the volcano itself.
stage "cone" {
  uses = "stampgroups/authored@1"
  id = 20
  owner = "land"
  resolution = 2

  height = stage.plain.height
  stamp {
    id = 1
    kind = "crater"
    at = local.vent
    radius = 1050
    height = var.relief - 70
    rim = 0.09
    bowl = 0
    roughness = 0.35
  }
  stamp {
    id = 2
    kind = "mound"
    at = local.vent
    radius = 1600
    height = 70
    roughness = 0.3
  }
}

# Streams cut barrancos, and leave the old flank standing between them.
stage "barrancos" {
  uses = "erosion/stream_power@1"
  id = 30
  owner = "land"
  resolution = 2

  height = stage.cone.height
  steepness = 0.45
  concavity = 0.4
  talus = 50
  hillside = 20
  strength = 0.8
}

stage "flows" {
  uses = "macro/mask_shape@1"
  id = 40
  owner = "land"
  resolution = 2

  band {
    id = 1
    points = [[1170, 1060], [1330, 1170], [1440, 1340], [1640, 1480]]
    width = 50
  }
  band {
    id = 2
    points = [[1500, 1390], [1680, 1500], [1850, 1520]]
    width = 170
  }
  band {
    id = 3
    points = [[880, 860], [700, 790], [560, 640], [340, 560]]
    width = 60
  }
  circle {
    id = 1
    at = [330, 540]
    radius = 110
  }
  feather = 14
  irregularity = 110
  wavelength = 150
  octaves = 5
}

# Lava buries the barrancos under a thick, broken sheet.
stage "sheet" {
  uses = "macro/blur@1"
  id = 50
  owner = "land"
  resolution = 4

  height = stage.barrancos.height
  radius = 50
}

stage "lava" {
  uses = "macro/blend@1"
  id = 60
  owner = "land"
  resolution = 2

  height = stage.barrancos.height
  other = stage.sheet.height
  mask = stage.flows.mask
  offset = 5
}

stage "cones" {
  uses = "stampgroups/zones@1"
  id = 70
  owner = "land"
  resolution = 2

  height = stage.lava.height
  zone {
    id = 1
    spacing = 420
    density = var.cones
    elevation = [35, 0.36 * var.relief]
    slope = [0, 22]
    group {
      id = 1
      members = [1, 4]
      spread = 170
      aspect = 0.2
      stamp {
        id = 1
        kind = "crater"
        radius = 105
        height = 36
        scale = [0.5, 1.2]
        rim = 0.28
        bowl = 0.45
        level = 0.6
      }
    }
  }
}

stage "crater" {
  uses = "stampgroups/authored@1"
  id = 80
  owner = "land"
  resolution = 2

  height = stage.cones.height
  stamp {
    id = 1
    kind = "crater"
    at = local.vent
    radius = 200
    height = 22
    rim = 0.52
    bowl = 3.2
    level = 0.5
  }
}

stage "scree" {
  uses = "erosion/thermal@1"
  id = 90
  owner = "land"
  resolution = 2

  height = stage.crater.height
  talus = 38
  depth = 1.5
}

stage "gullies" {
  uses = "erosion/gullies@1"
  id = 100
  owner = "land"

  height = stage.scree.height
  protect = stage.flows.mask
  wavelength = 24
  amplitude = 3
  octaves = 4
  slope = [10, 42]
}

stage "clinker" {
  uses = "macro/noise@1"
  id = 110
  owner = "land"

  height = stage.gullies.height
  amplitude = 4 * stage.flows.mask
  wavelength = 16
  octaves = 4
  gain = 0.65
}

stage "road" {
  uses = "stampgroups/corridor@1"
  id = 120
  owner = "land"

  height = stage.clinker.height
  road {
    id = 1
    points = [[1150, 2060], [1020, 1820], [720, 1700], [430, 1450], [290, 1100], [180, 800], [270, 440], [600, 230], [900, 130], [1050, -10]]
    width = 7
    shoulder = 24
  }
}

stage "lake" {
  uses = "drainage/lakes@1"
  id = 130
  owner = "surface"
  resolution = 2

  height = stage.road.height
  report = "warning"
  lake {
    id = 1
    at = local.vent
    depth = 9
  }
}

stage "cover" {
  uses = "surface/materials@1"
  id = 200
  owner = "surface"
  resolution = 1

  height = stage.road.height
  material {
    id = 1
    name = "grass"
    colour = "#5f7c3c"
  }
  material {
    id = 2
    name = "heath"
    colour = "#7d7648"
    height = [0.2 * var.relief, 1000]
    height_fade = 90
  }
  material {
    id = 3
    name = "ash"
    colour = "#6b635e"
    height = [0.42 * var.relief, 1000]
    height_fade = 90
    noise = 0.8
  }
  material {
    id = 4
    name = "cinder"
    colour = "#74503f"
    mask = stage.cones.mask
    slope = [20, 90]
  }
  material {
    id = 5
    name = "rock"
    colour = "#5a4a44"
    slope = [44, 90]
  }
  material {
    id = 6
    name = "lava"
    colour = "#353231"
    mask = stage.flows.mask
    mask_range = [0, 0.4]
  }
  material {
    id = 7
    name = "road"
    colour = "#a0937c"
    mask = stage.road.bed
    noise = 0
  }
}

stage "woods" {
  uses = "surface/scatter@1"
  id = 210
  owner = "surface"

  height = stage.road.height
  water = stage.lake.water
  exclude = stage.road.mask
  species {
    id = 1
    asset = "pine"
    shape = "conifer"
    colour = "#2b472b"
    size = [7, 16]
    density = 0.6
    height = [30, 0.34 * var.relief]
    height_fade = 60
    exclude = stage.flows.mask
    wavelength = 200
  }
  species {
    id = 2
    asset = "laurel"
    colour = "#41632e"
    spacing = 5
    density = 0.35
    height = [-100, 50]
    exclude = stage.flows.mask
    clumping = 0.95
    wavelength = 240
  }
  species {
    id = 3
    asset = "block"
    shape = "rock"
    colour = "#45403d"
    size = [0.5, 2.5]
    density = 0.25 * stage.flows.mask
  }
}

output {
  height = stage.road.height
  water = stage.lake.water
  materials = stage.cover.materials
  grass = stage.cover.grass
  heath = stage.cover.heath
  ash = stage.cover.ash
  cinder = stage.cover.cinder
  rock = stage.cover.rock
  lava = stage.cover.lava
  road = stage.cover.road
  scatter = stage.woods.instances
}
