# Independent stages side by side, flats, and a fixed height range.

recipe "drainage" {
  seed   = 3
  owners = ["land", "water"]
}

domain {
  samples      = [300, 333]
  spacing      = 2
  tile         = 100
  height_range = [-100, 100]
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"

  wavelength = 200
  octaves    = 6
}

stage "filled" {
  uses  = "drainage/fill@1"
  id    = 2
  owner = "water"

  height = stage.hills.height
}

stage "flow" {
  uses  = "drainage/route@1"
  id    = 3
  owner = "water"

  height = stage.filled.height
}

stage "raw_flow" {
  uses       = "drainage/route@1"
  id         = 4
  owner      = "water"
  resolution = 4

  height = stage.hills.height
}

output {
  height       = stage.filled.height
  direction    = stage.flow.direction
  accumulation = stage.flow.accumulation
  raw          = stage.raw_flow.direction
}
