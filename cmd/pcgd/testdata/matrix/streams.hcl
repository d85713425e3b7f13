# Stream power both ways, with hard and soft rock, and gullies.

recipe "streams" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [181, 150]
  spacing = 2
  origin  = [-301, -20]
}

stage "rock" {
  uses       = "macro/mask_noise@1"
  id         = 1
  owner      = "land"
  wavelength = 120
}

stage "grown" {
  uses       = "erosion/uplift@1"
  id         = 2
  owner      = "land"
  resolution = 4

  uplift     = stage.rock.mask
  relief     = 80
  floodplain = 200
}

stage "cut" {
  uses  = "erosion/stream_power@1"
  id    = 3
  owner = "land"

  height   = stage.grown.height
  hardness = stage.rock.mask
  strength = 0.9 * stage.rock.mask
}

stage "gullies" {
  uses  = "erosion/gullies@1"
  id    = 4
  owner = "land"

  height    = stage.cut.height
  amplitude = 2 * stage.cut.flow
}

output {
  height  = stage.gullies.height
  flow    = stage.gullies.flow
  wear    = stage.cut.wear
  deposit = stage.grown.deposit
}
