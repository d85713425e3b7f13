# The structure chain, from regions to authored landforms.
recipe "structure" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [161, 129]
  spacing = 4
  origin  = [-400, -300]
  tile    = 64
}

stage "regions" {
  uses       = "macro/regions@1"
  id         = 1
  owner      = "land"
  resolution = 8

  size  = 250
  blend = 30
  region {
    id   = 1
    name = "low"
  }
  region {
    id     = 2
    name   = "high"
    weight = 1.5
  }
}

stage "subregions" {
  uses  = "macro/subregions@1"
  id    = 2
  owner = "land"

  region = stage.regions.region
  size   = 90
  blend  = 16
  subregion {
    id   = 1
    name = "meadow"
  }
  subregion {
    id      = 2
    name    = "downs"
    regions = [2]
  }
}

stage "groups" {
  uses  = "macro/height_groups@1"
  id    = 3
  owner = "land"

  subregion = stage.subregions.subregion
  cell      = stage.subregions.cell
  group {
    id    = 1
    range = [-5, 12]
  }
  group {
    id         = 2
    range      = [20, 40]
    subregions = [2]
  }
}

stage "corners" {
  uses  = "macro/corner_heights@1"
  id    = 4
  owner = "land"

  low  = stage.groups.low
  high = stage.groups.high
  size = 50
}

stage "support" {
  uses  = "macro/support@1"
  id    = 5
  owner = "land"

  corners = stage.corners.corners
}

stage "forms" {
  uses  = "macro/morphology@1"
  id    = 6
  owner = "land"

  height    = stage.support.height
  subregion = stage.subregions.subregion
  blend     = 24
  form {
    id = 1
  }
  form {
    id         = 2
    shape      = "hummocks"
    subregions = [1]
    wavelength = 40
  }
  form {
    id         = 3
    shape      = "ridges"
    subregions = [2]
  }
  form {
    id        = 4
    shape     = "benches"
    amplitude = 6 * stage.regions.high
  }
}

stage "meadow" {
  uses  = "macro/mask_subregion@1"
  id    = 7
  owner = "land"

  subregion = stage.subregions.subregion
  ids       = [1]
}

stage "rough" {
  uses  = "macro/residual@1"
  id    = 8
  owner = "land"

  height    = stage.forms.height
  amplitude = 3 * stage.meadow.mask
  octaves   = 2
}

stage "authored" {
  uses  = "macro/landforms@1"
  id    = 9
  owner = "land"

  height       = stage.rough.height
  irregularity = 0.5
  wavelength   = 120
  hill {
    id    = 1
    at    = [-250, -180]
    radii = [140, 70]
    angle = 30
  }
  ridge {
    id     = 1
    points = [[-100, -250], [20, -160], [180, -200]]
    width  = 120
  }
  valley {
    id     = 1
    points = [[-150, -300], [-120, -80], [-200, 100]]
    width  = 100
    floor  = 0.2
  }
  coast {
    id     = 1
    points = [[-300, 120], [-50, 60], [150, 130]]
    shore  = 60
    shelf  = 90
  }
}

output {
  height  = stage.authored.height
  sea     = stage.authored.sea
  quiet   = stage.rough.quiet
  region  = stage.regions.region
  border  = stage.subregions.border
  downs   = stage.subregions.downs
  group   = stage.groups.group
  corners = stage.corners.corners
  nearest = stage.corners.height
}
