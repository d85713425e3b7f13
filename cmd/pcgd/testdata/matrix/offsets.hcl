# Hand work over noise. The test puts the file beside it.

recipe "offsets" {
  owners = ["source"]
}

domain {
  samples = [97, 81]
  spacing = 1
  tile    = 32
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "source"
}

stage "hand" {
  uses   = "macro/offsets@1"
  id     = 2
  owner  = "source"
  height = stage.hills.height
  path   = "hand.pcgoffsets"
}

output {
  height = stage.hand.height
}
