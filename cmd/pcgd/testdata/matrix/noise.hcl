# Every source of noise, operator and mask.

recipe "noise" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [161, 131]
  spacing = 1
  origin  = [-60, -40]
  tile    = 64
}

stage "noise" {
  uses       = "macro/noise@1"
  id         = 1
  owner      = "land"
  wavelength = 60
  amplitude  = 30
  octaves    = 4
}

stage "patches" {
  uses       = "macro/mask_noise@1"
  id         = 2
  owner      = "land"
  wavelength = 40
  coverage   = 0.4
}

stage "shapes" {
  uses         = "macro/mask_shape@1"
  id           = 3
  owner        = "land"
  feather      = 12
  irregularity = 8
  wavelength   = 30
  circle {
    id     = 1
    at     = [-30, -10]
    radius = 12
  }
  rectangle {
    id    = 1
    at    = [50, 0]
    size  = [30, 14]
    angle = 25
  }
  polygon {
    id     = 1
    points = [[-40, 50], [0, 40], [-10, 80]]
    smooth = true
  }
  band {
    id     = 1
    points = [[20, 40], [50, 70], [90, 60]]
    width  = 5
    value  = 0.7
  }
}

stage "ridged" {
  uses       = "macro/ridged@1"
  id         = 4
  owner      = "land"
  height     = stage.noise.height
  amplitude  = 12 * stage.patches.mask
  wavelength = 50
  octaves    = 4
}

stage "billow" {
  uses       = "macro/billow@1"
  id         = 5
  owner      = "land"
  height     = stage.ridged.height
  protect    = stage.shapes.mask
  amplitude  = 8
  wavelength = 30
  octaves    = 3
}

stage "damped" {
  uses       = "macro/damped@1"
  id         = 6
  owner      = "land"
  amplitude  = 40
  wavelength = 70
  octaves    = 5
}

stage "cellular" {
  uses       = "macro/cellular@1"
  id         = 7
  owner      = "land"
  height     = stage.damped.height
  amplitude  = 6
  wavelength = 17
  mode       = "f2-f1"
}

stage "dunes" {
  uses       = "macro/dunes@1"
  id         = 8
  owner      = "land"
  height     = stage.cellular.height
  amplitude  = 5
  wavelength = 33
  wind       = -130
}

stage "combine" {
  uses   = "macro/combine@1"
  id     = 9
  owner  = "land"
  height = stage.billow.height
  other  = stage.dunes.height
  op     = "smooth_max"
}

stage "warp" {
  uses       = "macro/warp@1"
  id         = 10
  owner      = "land"
  height     = stage.combine.height
  amplitude  = 8
  wavelength = 40
}

stage "resample" {
  uses       = "macro/resample@1"
  id         = 11
  owner      = "land"
  resolution = 4
  height     = stage.warp.height
}

stage "blur" {
  uses   = "macro/blur@1"
  id     = 12
  owner  = "land"
  height = stage.resample.height
  radius = 7
}

stage "remap" {
  uses   = "macro/remap@1"
  id     = 13
  owner  = "land"
  height = stage.warp.height
  points = [[0, -2], [5, 1], [9, 12], [14, 13]]
}

stage "terrace" {
  uses   = "macro/terrace@1"
  id     = 14
  owner  = "land"
  height = stage.remap.height
  offset = stage.blur.height
  step   = 3
}

stage "high" {
  uses   = "macro/mask_height@1"
  id     = 15
  owner  = "land"
  height = stage.warp.height
  above  = [4, 9]
}

stage "steep" {
  uses   = "macro/mask_slope@1"
  id     = 16
  owner  = "land"
  height = stage.terrace.height
  above  = [15, 40]
}

stage "away" {
  uses  = "macro/mask_distance@1"
  id    = 17
  owner = "land"
  mask  = stage.shapes.mask
  far   = 20
}

stage "soft" {
  uses   = "macro/mask_blur@1"
  id     = 18
  owner  = "land"
  mask   = stage.steep.mask
  radius = 4
}

stage "mixed" {
  uses  = "macro/mask_combine@1"
  id    = 19
  owner = "land"
  mask  = stage.high.mask
  term {
    id   = 1
    mask = stage.away.mask
  }
  term {
    id     = 2
    mask   = stage.soft.mask
    op     = "add"
    weight = 0.4
  }
}

stage "blend" {
  uses   = "macro/blend@1"
  id     = 20
  owner  = "land"
  height = stage.terrace.height
  other  = stage.blur.height
  mask   = stage.mixed.mask
}

output {
  height   = stage.blend.height
  mixed    = stage.mixed.mask
  billow   = stage.billow.height
  dunes    = stage.dunes.height
  slip     = stage.dunes.slip
  windward = stage.dunes.windward
  cliff    = stage.terrace.cliff
  bed      = stage.terrace.bed
  distance = stage.away.distance
}
