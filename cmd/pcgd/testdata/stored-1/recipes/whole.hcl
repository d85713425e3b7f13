# Water, a layout, materials, scatter and a volume, in as few samples as they allow.

recipe "whole" {
  seed   = "2"
  owners = ["land", "layout", "cover"]
}

variable "relief" {
  default = 8
  min     = 0
}

locals {
  side = 2 * 24 + 1
}

domain {
  samples = [local.side, local.side]
  spacing = 8
  tile    = 32
  origin  = [-96, 0]
}

include "cover.hcl" {}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"

  amplitude  = var.relief > 0 ? var.relief : 1 / 3
  wavelength = max(260, 100)
  octaves    = 2
}

stage "rivers" {
  uses  = "drainage/rivers@1"
  id    = 20
  owner = "land"

  height   = stage.hills.height
  min_area = 3
}

stage "beds" {
  uses  = "drainage/carve@1"
  id    = 30
  owner = "land"

  height = stage.hills.height
  rivers = stage.rivers.rivers
}

stage "layout" {
  uses  = "poi/layout@1"
  id    = 40
  owner = "layout"

  height = stage.beds.height
  water  = stage.beds.water
  spawns = 1
  pois   = 1
  cell "lookout" {
    id   = 1
    name = "tower"
    type = "tower"
  }
}

stage "bake" {
  uses  = "poi/bake@1"
  id    = 50
  owner = "layout"

  height = stage.beds.height
  water  = stage.beds.water
  stamps = stage.layout.stamps
  routes = stage.layout.routes
  rules  = stage.layout.rules
}

output {
  height    = stage.bake.height
  water     = stage.bake.water
  rivers    = stage.rivers.rivers
  materials = stage.cover.materials
  dominant  = stage.cover.dominant
  grass     = stage.cover.grass
  rock      = stage.cover.rock
  scatter   = stage.scatter.instances
  density   = stage.ramp.density
}
