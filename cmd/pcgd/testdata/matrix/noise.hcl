# Noise at two resolutions, far to the north-west of the origin, with cropped edge tiles.

recipe "noise" {
  seed   = 18446744073709551557
  owners = ["land"]
}

domain {
  samples = [601, 275]
  spacing = 0.5
  origin  = [-500000000.5, -7.5]
  tile    = 128
}

stage "broad" {
  uses       = "macro/noise@1"
  id         = 4000000000
  owner      = "land"
  resolution = 4

  amplitude  = 9000
  wavelength = 333.333
  octaves    = 4
  gain       = 0.4
  lacunarity = 2.3
}

stage "fine" {
  uses  = "macro/noise@1"
  id    = 2
  owner = "land"

  height     = stage.broad.height
  amplitude  = 3
  wavelength = 16
  octaves    = 5
}

output {
  height = stage.fine.height
  broad  = stage.broad.height
}
