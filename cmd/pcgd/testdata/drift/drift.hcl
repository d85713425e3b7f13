recipe "drift" {
  seed   = 3
  owners = ["land"]
}

domain {
  samples = [49, 49]
  spacing = 8
  tile    = 16
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"
}

stage "settled" {
  uses   = "drift/settle@1"
  id     = 20
  owner  = "land"
  height = stage.hills.height
}

stage "filled" {
  uses   = "drainage/fill@1"
  id     = 30
  owner  = "land"
  height = stage.settled.height
}

output {
  height = stage.filled.height
}
