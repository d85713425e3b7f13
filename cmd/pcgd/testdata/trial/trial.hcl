recipe "trial" {
  seed   = 1
  owners = ["land"]
}

variable "amplitude" { default = 40 }

domain {
  samples = [97, 65]
  spacing = 8
}

stage "hills" {
  uses      = "macro/noise@1"
  id        = 10
  owner     = "land"
  amplitude = var.amplitude
}

stage "tried" {
  uses   = "trial/pass@1"
  id     = 20
  owner  = "land"
  height = stage.hills.height
}

output {
  height = stage.tried.height
}
