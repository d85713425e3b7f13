# Mountain ranges, wooded lowlands and seas without end: any tile can be streamed on demand.

recipe "endless" {
  version = 1
  seed    = 46
  owners  = ["land", "surface"]
}

variable "side" {
  description = "Samples along each edge of the home window"
  default     = 2049
}

# With a fixed range, and no global stage, the domain is only the part that pcgd build makes.
domain {
  samples      = [var.side, var.side]
  spacing      = 2
  height_range = [-250, 1750]
}

# Whatever is below 0 is sea or lake.
stage "continents" {
  uses       = "macro/noise@1"
  id         = 10
  owner      = "land"
  resolution = 16

  amplitude  = 420
  wavelength = 14000
  octaves    = 8
  gain       = 0.5
}

stage "lowlands" {
  uses       = "macro/remap@1"
  id         = 20
  owner      = "land"
  resolution = 16

  height = stage.continents.height
  points = [[-250, -110], [-70, -14], [-45, 1], [0, 22], [250, 260]]
}

stage "uplands" {
  uses       = "macro/mask_height@1"
  id         = 30
  owner      = "land"
  resolution = 16

  height = stage.continents.height
  above  = [-40, 110]
  range  = [0.02, 1]
}

stage "ranges" {
  uses       = "macro/ridged@1"
  id         = 40
  owner      = "land"
  resolution = 16

  height     = stage.lowlands.height
  amplitude  = 720 * stage.uplands.mask
  wavelength = 3000
  octaves    = 5
  gain       = 0.42
  roundness  = 0.06
}

stage "hills" {
  uses       = "macro/damped@1"
  id         = 50
  owner      = "land"
  resolution = 16

  height     = stage.ranges.height
  amplitude  = 55
  wavelength = 700
  octaves    = 5
}

# Wide stencils run coarse, where the halo that they add to each tile is cheap.
stage "valleys" {
  uses       = "erosion/gullies@1"
  id         = 60
  owner      = "land"
  resolution = 16

  height     = stage.hills.height
  wavelength = 320
  amplitude  = 75
  slope      = [4, 30]
}

stage "gullies" {
  uses  = "erosion/gullies@1"
  id    = 70
  owner = "land"

  height     = stage.valleys.height
  wavelength = 36
  amplitude  = 7
  slope      = [10, 42]
}

stage "sea" {
  uses  = "macro/remap@1"
  id    = 80
  owner = "surface"

  height = stage.gullies.height
  points = [[-250, 250], [-1, 1], [0, 0], [1, 0]]
}

stage "forests" {
  uses       = "macro/mask_noise@1"
  id         = 90
  owner      = "surface"
  resolution = 16

  wavelength = 1500
  gain       = 0.6
  coverage   = 0.55
}

stage "cover" {
  uses       = "surface/materials@1"
  id         = 100
  owner      = "surface"
  resolution = 4

  height = stage.gullies.height
  material {
    id     = 1
    name   = "turf"
    colour = "#7f8550"
  }
  material {
    id          = 2
    name        = "meadow"
    colour      = "#5c7e3a"
    height      = [-300, 260]
    height_fade = 300
    cover       = 0.8
    wavelength  = 500
  }
  material {
    id          = 3
    name        = "sand"
    colour      = "#c9bb92"
    height      = [-300, 1.5]
    height_fade = 2
  }
  material {
    id          = 4
    name        = "scree"
    colour      = "#99948a"
    height      = [560, 2000]
    height_fade = 240
  }
  material {
    id     = 5
    name   = "rock"
    colour = "#716d68"
    slope  = [42, 90]
  }
  material {
    id          = 6
    name        = "snow"
    colour      = "#f0f3f8"
    height      = [760, 2000]
    height_fade = 200
    slope       = [0, 48]
    wavelength  = 120
  }
}

stage "woods" {
  uses  = "surface/scatter@1"
  id    = 110
  owner = "surface"

  height = stage.gullies.height
  species {
    id          = 1
    asset       = "spruce"
    shape       = "conifer"
    colour      = "#27412a"
    size        = [11, 24]
    spacing     = 7
    density     = 0.9 * stage.forests.mask
    height      = [90, 480]
    height_fade = 160
    slope       = [0, 40]
    wavelength  = 300
    exclude     = stage.cover.sand
  }
  species {
    id         = 2
    asset      = "oak"
    colour     = "#45672c"
    size       = [9, 20]
    spacing    = 10
    density    = 0.8 * stage.forests.mask
    height     = [12, 130]
    wavelength = 300
    exclude    = stage.cover.sand
  }
}

output {
  height    = stage.gullies.height
  water     = stage.sea.height
  materials = stage.cover.materials
  turf      = stage.cover.turf
  meadow    = stage.cover.meadow
  sand      = stage.cover.sand
  scree     = stage.cover.scree
  rock      = stage.cover.rock
  snow      = stage.cover.snow
  scatter   = stage.woods.instances
}
