# A real elevation file, stretched to 4097 samples a side, roughened and drained.
#
#   pcgd build dem.hcl --var path=N44W072.hgt

recipe "dem" {
  version = 1
  seed    = 1
  owners  = ["source", "detail", "drainage"]
}

variable "path" {
  description = "An elevation file: GeoTIFF, .hgt, .asc, PNG, R16, R32, EXR or .npy"
}

variable "width" {
  description = "Metres from the file's western edge to its eastern; the default suits one SRTM degree"
  default     = 108000
  min         = 100
}

variable "side" {
  description = "Samples along each edge"
  default     = 4097
  min         = 2
}

locals {
  spacing = var.width / (var.side - 1)
}

domain {
  samples = [var.side, var.side]
  spacing = local.spacing
}

stage "survey" {
  uses  = "macro/import@1"
  id    = 10
  owner = "source"

  path = var.path
}

# Stretching leaves the ground smooth between the file's own samples.
stage "rough" {
  uses  = "macro/noise@1"
  id    = 20
  owner = "detail"

  height     = stage.survey.height
  wavelength = 8 * local.spacing
  amplitude  = local.spacing / 4
  octaves    = 3
}

stage "filled" {
  uses  = "drainage/fill@1"
  id    = 30
  owner = "drainage"

  height = stage.rough.height
}

stage "flow" {
  uses  = "drainage/route@1"
  id    = 40
  owner = "drainage"

  height = stage.filled.height
}

output {
  height       = stage.filled.height
  accumulation = stage.flow.accumulation
}
