# Cliffs with few gaps, to stress the layout: many seeds are retried, and some fail.

recipe "cliffs" {
  version = 1
  seed    = 3
  owners  = ["land", "layout"]
}

variable "gaps" {
  description = "How much of the cliffs has slumped into ramps; with 0 no seed passes"
  default     = 0.08
  min         = 0
  max         = 1
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 1025
  min         = 129
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

stage "north" {
  uses  = "macro/mask_shape@1"
  id    = 10
  owner = "land"

  band {
    id     = 1
    points = [[-2000, 0], [4000, 0]]
    width  = 2048
  }
  feather = 1000
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 20
  owner = "land"

  amplitude  = 28
  wavelength = 600
  octaves    = 4
}

# The land climbs northward, so every way from the spawn to the extraction meets every cliff.
stage "slope" {
  uses  = "macro/combine@1"
  id    = 30
  owner = "land"

  height   = stage.hills.height
  offset   = 130
  strength = stage.north.mask
}

stage "slumps" {
  uses  = "macro/mask_noise@1"
  id    = 40
  owner = "land"

  wavelength = 420
  coverage   = var.gaps
}

stage "cliffs" {
  uses  = "macro/terrace@1"
  id    = 50
  owner = "land"

  height    = stage.slope.height
  protect   = stage.slumps.mask
  step      = 35
  sharpness = 0.97
}

include "shared/layout.hcl" {}

locals {
  layout = { height = stage.cliffs.height }
}

output {
  height = stage.bake.height
  paved  = stage.footprints.paved
}
