# Limestone hills, pitted where the rock is bare.

include "plugin.hcl" {}

recipe "sinkholes" {
  owners = ["structure", "karst"]
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 1025
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "structure"

  amplitude  = 110
  wavelength = 900
  octaves    = 8
  gain       = 0.43
}

stage "limestone" {
  uses  = "macro/mask_noise@1"
  id    = 20
  owner = "structure"

  wavelength = 800
  softness   = 0.4
}

stage "sinkholes" {
  uses  = "karst/sinkholes@1"
  id    = 30
  owner = "karst"

  height = stage.hills.height
  depth  = 26 * stage.limestone.mask
}

output {
  height = stage.sinkholes.height
  hollow = stage.sinkholes.hollow
}
