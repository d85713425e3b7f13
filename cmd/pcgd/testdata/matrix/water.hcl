# Outlets, lakes and rivers, with a sea, an inflow and an authored river.

recipe "water" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [193, 161]
  spacing = 2
  origin  = [-200, -100]
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"

  amplitude  = 30
  wavelength = 160
  octaves    = 4
}

stage "exits" {
  uses  = "drainage/outlets@1"
  id    = 20
  owner = "land"

  height    = stage.hills.height
  edges     = ["east"]
  sea       = true
  sea_level = -2

  outlet {
    id     = 1
    at     = [0, 220]
    radius = 9
  }
}

stage "filled" {
  uses  = "drainage/fill@1"
  id    = 30
  owner = "land"

  height  = stage.hills.height
  outlets = stage.exits.mask
}

stage "flow" {
  uses  = "drainage/route@1"
  id    = 40
  owner = "land"

  height  = stage.filled.height
  outlets = stage.exits.mask

  inflow {
    id   = 1
    at   = [-200, 40]
    area = 30
  }
}

stage "basins" {
  uses  = "drainage/basins@1"
  id    = 50
  owner = "land"

  height   = stage.hills.height
  outlets  = stage.exits.mask
  min_area = 0.1
}

stage "breached" {
  uses  = "drainage/breach@1"
  id    = 60
  owner = "land"

  height    = stage.hills.height
  outlets   = stage.exits.mask
  max_depth = 1
}

stage "lakes" {
  uses  = "drainage/lakes@1"
  id    = 70
  owner = "land"

  height    = stage.breached.height
  outlets   = stage.exits.mask
  sea       = true
  sea_level = -2
  natural   = true
  min_area  = 0.01
  min_depth = 0.1
}

stage "rivers" {
  uses       = "drainage/rivers@1"
  id         = 80
  owner      = "land"
  resolution = 4

  height   = stage.breached.height
  outlets  = stage.exits.mask
  water    = stage.lakes.water
  min_area = 0.3

  inflow {
    id   = 1
    at   = [-200, 40]
    area = 30
  }

  river {
    id     = 7
    points = [[-150, -60], [0, -20], [184, -50]]
  }
}

stage "beds" {
  uses  = "drainage/carve@1"
  id    = 90
  owner = "land"

  height     = stage.breached.height
  rivers     = stage.rivers.rivers
  water      = stage.lakes.water
  floodplain = 1
}

stage "checked" {
  uses  = "drainage/check_rivers@1"
  id    = 100
  owner = "land"

  height = stage.beds.height
  rivers = stage.rivers.rivers
}

output {
  height       = stage.checked.height
  water        = stage.beds.water
  bank         = stage.beds.bank
  rivers       = stage.rivers.rivers
  lakes        = stage.lakes.outlets
  basin        = stage.basins.basin
  basins       = stage.basins.basins
  flow         = stage.flow.flow
  accumulation = stage.flow.accumulation
}
