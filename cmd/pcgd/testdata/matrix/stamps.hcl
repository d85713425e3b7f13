# Every stamp stage, and both solvers that conserve mass.

recipe "stamps" {
  seed   = 5
  owners = ["land"]
}

domain {
  samples = [193, 161]
  spacing = 2
  origin  = [-200, -120]
}

stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"

  amplitude  = 50
  wavelength = 220
  octaves    = 4
}

stage "forms" {
  uses  = "stampgroups/zones@1"
  id    = 20
  owner = "land"

  height = stage.hills.height

  zone {
    id      = 1
    spacing = 110
    slope   = [0, 20]

    group {
      id = 1
      stamp { id = 1 }
      stamp {
        id   = 2
        kind = "outcrop"
      }
      stamp {
        id   = 3
        kind = "ridge"
      }
    }
    group {
      id       = 2
      rotation = [30, 40]
      stamp {
        id   = 1
        kind = "dune"
      }
    }
  }
}

stage "sites" {
  uses  = "stampgroups/authored@1"
  id    = 30
  owner = "land"

  height = stage.forms.height

  stamp {
    id     = 1
    kind   = "crater"
    at     = [90, -30]
    radius = 70
    height = 30
    bowl   = 1
    level  = 1
  }
  stamp {
    id       = 2
    kind     = "flatten"
    at       = [-120, 20]
    size     = [40, 24]
    rotation = 25
  }
  stamp {
    id   = 3
    kind = "smooth"
    at   = [-20, 150]
  }
}

stage "roads" {
  uses  = "stampgroups/corridor@1"
  id    = 40
  owner = "land"

  height = stage.sites.height

  road {
    id     = 1
    points = [[-120, 20], [-40, 70], [60, 80], [200, 160]]
  }
}

stage "storm" {
  uses  = "erosion/hydraulic@1"
  id    = 50
  owner = "land"

  height  = stage.roads.height
  protect = stage.roads.mask
  steps   = 10
}

stage "scree" {
  uses  = "erosion/thermal@1"
  id    = 60
  owner = "land"

  height   = stage.storm.height
  protect  = stage.roads.mask
  hardness = stage.sites.mask
  talus    = 28
}

output {
  height   = stage.scree.height
  forms    = stage.forms.stamps
  covered  = stage.forms.mask
  sites    = stage.sites.stamps
  roads    = stage.roads.stamps
  bed      = stage.roads.bed
  runoff   = stage.storm.flow
  rills    = stage.storm.wear
  storm    = stage.storm.balance
  slides   = stage.scree.flow
  scree    = stage.scree.deposit
  material = stage.scree.balance
}
