# Floats, cells in degrees, and masks. The test puts the files beside it.

recipe "import_more" {
  owners = ["source"]
}

domain {
  samples = [97, 81]
  spacing = 30
  tile    = 32
}

stage "geotiff" {
  uses  = "macro/import@1"
  id    = 1
  owner = "source"
  path  = "ground.tif"
  units = "us_feet"
  voids = "smooth"
}

stage "exr" {
  uses   = "macro/import@1"
  id     = 2
  owner  = "source"
  path   = "ground.exr"
  range  = [-3, 77.7]
  crop   = [2, 1, 33, 30]
  rotate = 90
}

stage "mask" {
  uses   = "macro/import_mask@1"
  id     = 3
  owner  = "source"
  path   = "ground.png"
  levels = [0.5, 0.1]
  flip   = "east_west"
}

output {
  height = stage.geotiff.height
  real   = stage.geotiff.real
  exr    = stage.exr.height
  mask   = stage.mask.mask
}
