# A playable layout for any land: a spawn, an extraction, points of interest and roads.
#
# The recipe that includes this lists the owner "layout", and sets local.layout: its natural height,
# its water if it has any, and whichever settings below it wants to change. It then takes its ground
# from stage.bake, and its masks from stage.footprints.

variable "pois" {
  description = "How many points of interest"
  default     = 14
  min         = 2
  max         = 256
}

variable "spawns" {
  description = "How many spawns"
  default     = 1
}

variable "extractions" {
  description = "How many extractions"
  default     = 1
}

variable "poi_mode" {
  description = "How they are spread: voronoi, greedy or stronghold"
  default     = "voronoi"
}

locals {
  layout_water = lookup(local.layout, "water", null)
}

stage "layout" {
  uses  = "poi/layout@1"
  id    = 9010
  owner = "layout"

  height          = local.layout.height
  water           = local.layout_water
  avoid           = lookup(local.layout, "avoid", null)
  spawn_band      = lookup(local.layout, "spawn_band", null)
  extraction_band = lookup(local.layout, "extraction_band", null)
  flat_share      = lookup(local.layout, "flat_share", null)
  broad_relief    = lookup(local.layout, "broad_relief", null)
  road_width      = lookup(local.layout, "road_width", 5)
  spawns          = var.spawns
  extractions     = var.extractions
  pois            = var.pois
  mode            = var.poi_mode

  pin {
    id   = 1
    cell = "airstrip"
  }
  pin {
    id   = 2
    cell = "refinery"
  }

  cell {
    id        = 1
    name      = "drop_zone"
    asset     = "cells/drop_zone"
    role      = "spawn"
    footprint = [18, 18]
  }
  cell {
    id        = 2
    name      = "landing_pad"
    asset     = "cells/landing_pad"
    role      = "extraction"
    footprint = [20, 20]
  }
  cell {
    id        = 10
    name      = "airstrip"
    asset     = "cells/airstrip"
    type      = "airfield"
    footprint = [120, 20]
    entrance  = "right"
    relief    = 8
    limit     = 1
  }
  cell {
    id              = 11
    name            = "refinery"
    asset           = "cells/refinery"
    role            = "stronghold"
    footprint       = [30, 42]
    entrance_offset = 9
    relief          = 7
    limit           = 1
  }
  cell {
    id        = 12
    name      = "fort"
    asset     = "cells/fort"
    role      = "stronghold"
    footprint = [28, 28]
    relief    = 7
  }
  cell {
    id        = 13
    name      = "watchtower"
    asset     = "cells/watchtower"
    type      = "tower"
    footprint = [9, 9]
    relief    = 6
  }
  cell {
    id        = 14
    name      = "bunker"
    asset     = "cells/bunker"
    type      = "bunker"
    footprint = [12, 16]
    entrance  = "back"
  }
  cell {
    id        = 15
    name      = "camp"
    asset     = "cells/camp"
    footprint = [14, 14]
    relief    = 6
  }

  # The seed picks one of these three ecologies.
  cell {
    id        = 20
    name      = "farmstead"
    asset     = "cells/settled/farmstead"
    ecology   = "settled"
    footprint = [22, 30]
  }
  cell {
    id        = 21
    name      = "radar"
    asset     = "cells/military/radar"
    type      = "tower"
    ecology   = "military"
    footprint = [14, 14]
  }
  cell {
    id        = 22
    name      = "ruin"
    asset     = "cells/abandoned/ruin"
    ecology   = "abandoned"
    footprint = [24, 18]
  }
}

stage "bake" {
  uses  = "poi/bake@1"
  id    = 9020
  owner = "layout"

  height = local.layout.height
  water  = local.layout_water
  stamps = stage.layout.stamps
  routes = stage.layout.routes
  rules  = stage.layout.rules
}

stage "check" {
  uses  = "poi/check@1"
  id    = 9030
  owner = "layout"

  height      = stage.bake.height
  water       = local.layout_water == null ? null : stage.bake.water
  spawns      = stage.layout.spawns
  extractions = stage.layout.extractions
  pois        = stage.layout.pois
  routes      = stage.layout.routes
  crossings   = stage.layout.crossings
  rules       = stage.layout.rules
}

stage "footprints" {
  uses       = "poi/footprints@1"
  id         = 9040
  owner      = "layout"
  resolution = lookup(local.layout, "paint_resolution", 1)

  stamps = stage.layout.stamps
  routes = stage.layout.routes
}
