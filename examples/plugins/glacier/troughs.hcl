# Mountains whose river valleys a glacier has widened.

include "plugin.hcl" {}

recipe "troughs" {
  owners = ["structure", "ice"]
}

variable "side" {
  description = "Samples along each edge; the world stays 2,048 m wide"
  default     = 1025
}

variable "ice" {
  description = "Set it to false to see the valleys as the rivers left them"
  default     = true
}

domain {
  samples = [var.side, var.side]
  spacing = 2048 / (var.side - 1)
}

stage "rise" {
  uses  = "macro/mask_noise@1"
  id    = 10
  owner = "structure"

  wavelength = 900
  softness   = 0.9
  range      = [0.5, 1]
}

stage "outlets" {
  uses  = "drainage/outlets@1"
  id    = 20
  owner = "structure"

  edges = []
  outlet {
    id     = 1
    at     = [1200, 2048]
    radius = 40
  }
}

stage "mountains" {
  uses  = "erosion/uplift@1"
  id    = 30
  owner = "structure"

  uplift  = stage.rise.mask
  outlets = stage.outlets.mask
  relief  = 380
  talus   = 42
}

stage "rivers" {
  uses  = "drainage/route@1"
  id    = 40
  owner = "structure"

  height  = stage.mountains.height
  outlets = stage.outlets.mask
}

stage "troughs" {
  uses    = "glacier/trough@1"
  id      = 50
  owner   = "ice"
  enabled = var.ice

  height = stage.mountains.height
  flow   = stage.rivers.flow
  source = 0.6
  width  = 230
  wall   = 90
  depth  = 25
}

output {
  height = stage.troughs.height
}
