recipe "ramp" {
  owners = ["land"]
}

# A code is then a millimetre, so quantising changes no height.
domain {
  samples      = [129, 129]
  spacing      = 1
  tile         = 64
  height_range = [0, 65.535]
}

stage "ramp" {
  uses  = "mine/ramp@1"
  id    = 1
  owner = "land"
}

output {
  height = stage.ramp.height
}
