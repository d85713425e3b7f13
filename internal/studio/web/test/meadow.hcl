# A small world with materials and trees, for the tests of sculpting.

recipe "meadow" { owners = ["land"] }

domain {
  samples = [257, 257]
  spacing = 0.5
  tile    = 64
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"

  amplitude  = 8
  wavelength = 90
}

stage "cover" {
  uses  = "surface/materials@1"
  id    = 2
  owner = "land"

  height = stage.hills.height
  material {
    id     = 1
    name   = "turf"
    colour = "#78804a"
  }
  material {
    id     = 2
    name   = "rock"
    colour = "#716d68"
    slope  = [30, 90]
  }
}

stage "woods" {
  uses  = "surface/scatter@1"
  id    = 3
  owner = "land"

  height = stage.hills.height
  species {
    id      = 1
    asset   = "birch"
    colour  = "#5a7a34"
    size    = [3, 5]
    spacing = 8
  }
}

output {
  height    = stage.hills.height
  materials = stage.cover.materials
  turf      = stage.cover.turf
  rock      = stage.cover.rock
  scatter   = stage.woods.instances
}
