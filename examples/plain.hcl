# Lowland farm country: a river vale between wooded downs, with hedged fields.
recipe "plain" {
  seed   = 1
  owners = ["structure", "stamps", "water", "surface"]
}

variable "relief" {
  description = "Scales every height"
  default     = 1
  min         = 0.5
  max         = 2
}

domain {
  samples = [4097, 4097]
  spacing = 0.5
}

# Who owns the ground: two regions, and the subregions that each allows.
stage "regions" {
  uses = "macro/regions@1"
  id = 10
  owner = "structure"
  resolution = 8

  size = 600
  region {
    id = 1
    name = "lowland"
  }
  region {
    id = 2
    name = "upland"
  }
}

stage "districts" {
  uses = "macro/subregions@1"
  id = 11
  owner = "structure"
  resolution = 4

  region = stage.regions.region
  size = 340
  subregion {
    id = 1
    name = "farms"
    weight = 3
  }
  subregion {
    id = 2
    name = "heath"
    regions = [1]
  }
  subregion {
    id = 3
    name = "downs"
    weight = 4
    regions = [2]
  }
}

# How high it lies: a band for each cell, corners within the bands, and a surface through them.
stage "bands" {
  uses = "macro/height_groups@1"
  id = 12
  owner = "structure"
  resolution = 4

  subregion = stage.districts.subregion
  cell = stage.districts.cell
  group {
    id = 1
    range = [30, 42]
    subregions = [1, 2]
  }
  group {
    id = 2
    range = [48, 72]
    subregions = [3]
  }
}

stage "corners" {
  uses = "macro/corner_heights@1"
  id = 13
  owner = "structure"
  resolution = 4

  low = stage.bands.low
  high = stage.bands.high
  size = 210
}

stage "support" {
  uses = "macro/support@1"
  id = 14
  owner = "structure"
  resolution = 4

  corners = stage.corners.corners
  strength = var.relief
}

stage "forms" {
  uses = "macro/morphology@1"
  id = 15
  owner = "structure"
  resolution = 4

  height = stage.support.height
  subregion = stage.districts.subregion
  strength = var.relief
  blend = 120
  form {
    id = 1
    amplitude = 14
    wavelength = 300
  }
  form {
    id = 2
    subregions = [2]
    shape = "hummocks"
    amplitude = 8
    wavelength = 70
  }
  form {
    id = 3
    subregions = [3]
    shape = "benches"
    amplitude = 16
    wavelength = 320
  }
}

# The same on every seed: the land falls to the east, and a vale crosses it.
stage "vale" {
  uses = "macro/landforms@1"
  id = 16
  owner = "structure"
  resolution = 4

  height = stage.forms.height
  irregularity = 0.4
  wavelength = 420
  ridge {
    id = 1
    points = [[-200, 0], [0, 0], [900, -100], [1900, 0]]
    width = 1900
    height = 22 * var.relief
    sharpness = 0
  }
  ridge {
    id = 2
    points = [[-200, 2048], [900, 2150], [1900, 2048]]
    width = 1900
    height = 22 * var.relief
    sharpness = 0
  }
  valley {
    id = 1
    points = [[-100, 900], [400, 1150], [950, 880], [1500, 1180], [2150, 1000]]
    width = 800
    depth = 24 * var.relief
  }
}

stage "rough" {
  uses = "macro/residual@1"
  id = 17
  owner = "structure"
  resolution = 2

  height = stage.vale.height
  amplitude = 2
  wavelength = 36
  octaves = 3
  quiet = 0.55
}

stage "eroded" {
  uses = "erosion/stream_power@1"
  id = 30
  owner = "water"
  resolution = 2

  height = stage.rough.height
  steepness = 0.05
  talus = 30
  hillside = 60
  floodplain = 70
}

output {
  height = stage.eroded.height
}
