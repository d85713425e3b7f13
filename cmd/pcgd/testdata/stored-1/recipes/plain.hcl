# Frozen, with an asset, and it streams.

recipe "plain" {
  version = 3
  seed    = 1
  owners  = ["land"]
}

variable "relief" {
  default = 6
  min     = 0
}

domain {
  samples      = [49, 49]
  spacing      = 8
  tile         = 48
  origin       = [-96, 0]
  height_range = [-50, 50]
}

gate {
  seeds = 2
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"

  amplitude  = var.relief
  wavelength = 80
  octaves    = 2
}

stage "hand" {
  uses  = "macro/offsets@1"
  id    = 2
  owner = "land"

  height = stage.hills.height
  path   = "hand.pcgoffsets"
}

output {
  height = stage.hand.height
}
