# Each format, copied and resampled. The test writes the files.

recipe "import" {
  owners = ["source"]
}

domain {
  samples = [97, 97]
  spacing = 30
  tile    = 32
}

stage "hgt" {
  uses  = "macro/import@1"
  id    = 1
  owner = "source"
  path  = "ground.hgt"
}

stage "asc" {
  uses  = "macro/import@1"
  id    = 2
  owner = "source"
  path  = "ground.asc"
}

stage "r16" {
  uses       = "macro/import@1"
  id         = 3
  owner      = "source"
  resolution = 120
  path       = "ground.r16"
  range      = [-12.345, 678.9]
}

stage "png" {
  uses  = "macro/import@1"
  id    = 4
  owner = "source"
  path  = "ground.png"
  range = [0, 4000]
}

output {
  height = stage.hgt.height
  asc    = stage.asc.height
  r16    = stage.r16.height
  png    = stage.png.height
}
