# Rolling hills on the standard 2 km world, with their hollows filled level.

recipe "hills" {
  version = 1
  seed    = 11
  owners  = ["morphology", "drainage"]
}

variable "relief" {
  description = "Height of the largest hills, in metres"
  default     = 140
  min         = 0
  max         = 1000
}

variable "side" {
  description = "Samples along each edge"
  default     = 4097
}

domain {
  samples = [var.side, var.side]
  spacing = 0.5
  tile    = 256
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "morphology"

  amplitude  = var.relief
  wavelength = 600
  octaves    = 8
  gain       = 0.42 # below 0.5, each finer octave is gentler than the last
}

stage "filled" {
  uses  = "drainage/fill@1"
  id    = 20
  owner = "drainage"

  height = stage.hills.height
}

output {
  height = stage.filled.height
}
