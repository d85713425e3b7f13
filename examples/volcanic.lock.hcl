# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "volcanic"
version = 1
source  = "90dead2def9f4330f20a8b7000d07b855189e7371de6366d782747b3aeca5231"

stages = [
  { id = 10, name = "plain", uses = "macro/noise@1", settings = "08f137c2ee78" },
  { id = 20, name = "cone", uses = "stampgroups/authored@1", settings = "dd08cf863a62" },
  { id = 25, name = "flanks", uses = "macro/mask_height@1", settings = "8ead28285f4f" },
  { id = 30, name = "barrancos", uses = "erosion/uplift@1", settings = "716e20132296" },
  { id = 40, name = "flows", uses = "macro/mask_shape@1", settings = "175378605988" },
  { id = 50, name = "sheet", uses = "macro/blur@1", settings = "b59fdd5c0256" },
  { id = 60, name = "lava", uses = "macro/blend@1", settings = "cda11ffa9f82" },
  { id = 65, name = "off_road", uses = "macro/mask_shape@1", settings = "93ac33204cae" },
  { id = 70, name = "cones", uses = "stampgroups/zones@1", settings = "5e14ef90670b" },
  { id = 80, name = "crater", uses = "stampgroups/authored@1", settings = "00e9c3295cac" },
  { id = 85, name = "bent", uses = "macro/warp@1", settings = "52844b4737e0" },
  { id = 90, name = "scree", uses = "erosion/thermal@1", settings = "c004b0b09b58" },
  { id = 95, name = "loose", uses = "macro/mask_height@1", settings = "c37e5b8b477a" },
  { id = 100, name = "gullies", uses = "erosion/gullies@1", settings = "eeb539b6c9b0" },
  { id = 110, name = "clinker", uses = "macro/noise@1", settings = "0e56ec00c311" },
  { id = 120, name = "road", uses = "stampgroups/corridor@1", settings = "ed05202a2e7a" },
  { id = 130, name = "lake", uses = "drainage/lakes@1", settings = "10b2fe909e3e" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "dd91835e187b" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "74f3f1462ba0" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "c36037d99d80" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "e548b80998f5" },
  { id = 145, name = "open", uses = "macro/mask_combine@1", settings = "3a7504948c16" },
  { id = 200, name = "cover", uses = "surface/materials@1", settings = "eb2c8c084721" },
  { id = 210, name = "woods", uses = "surface/scatter@1", settings = "ae9802ea8b81" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "ad8327c4b28f82fdd7e5dbe245742691897de484f71147213e8901bb3079f4da"
    stages = {
      "plain"      = "7f86cac83e1ad786b59a4d8c7291bfc0d0d80506fcb43392496bdfe479bce80c"
      "cone"       = "83f9644daa4559bb175ec99e32ddc078ae08a937135442805dcd166aa8ab4110"
      "flanks"     = "0fd75766032b94f76ccbc18c86b60fccf4c23e53cf0b5c559e441fc9f12df133"
      "barrancos"  = "38737f255ccfba21a0e969fde19a0d761d472e1a672efd8271377e12c0df0434"
      "flows"      = "01a88a0b24c0d28e980ca38cf82dee8879a8773d6a060c7c9080d5a9eee7abed"
      "sheet"      = "15777110c8c8c2c32ada9c5f3b2690b773a9a9b6713aac95d5411aa5b8ee92eb"
      "lava"       = "da3207b528fc9ae1c0f5b5895cbdcbe3f03c7f7d37a81a4753fc90ab1bbe4788"
      "off_road"   = "c347a3ca50ac4dd98ec0b61cb868df31af394582e44c92f1676812de0bcb4441"
      "cones"      = "bb56d3e7c12a0b6dd34bb7059f246201977339dcf95a49470694541e65fdc4c4"
      "crater"     = "83add741ec7809ce80bcf970bf670c1544b8f8f3519b62740629a05aa5f27852"
      "bent"       = "7393fabe3f76031666b374a28a59eebd4f7c237201aa61e34ee57d2f0cbcff2d"
      "scree"      = "06f40d1c581d9c7aaf7c0093afe361af6ffe635e10efd51c576ec82ecf774baf"
      "loose"      = "c7525a8dd77580c70afb8dbf9074795f31091fe6ed9c4776b3f91e587715311c"
      "gullies"    = "21dcff13c1b77326668eb2bb0c3b29c4c8cd8145d8fd802df7e5a243626203fd"
      "clinker"    = "58d276692253eae71fac0b715ac46ea237cf392eff42ea5e7e6c054229464e3a"
      "road"       = "8fbcac703beaa9d6e31303edbd70a0847b605e36bc48de508d76b8230821ab7d"
      "lake"       = "a0d85108bba7a222ae0d8e65a6bf9649a9f721f9474a8d06ce152c23ebbabb76"
      "layout"     = "5b53151cac733f6132a1c243e14de92d7820166eed5323137b734c658b4a2fd2"
      "bake"       = "f4cdefd34be5e76827e3139ddf6e70b7bd9f0f3ccf0e569da2af61b9f7f2bea8"
      "check"      = "2fca252e57c4191fd9b2b165dee1a1fb0315864c26de06e8e36dd7f345a54c6f"
      "footprints" = "4f15ce3f8cc7eb3bf60b6f5c2ba38aba1c539b69e4f1ea4cf0fc2a6c4af88aa7"
      "open"       = "a0131fcf60132f553d004c0b0eaa551da708d3c703e82457080927d2ad70f06e"
      "cover"      = "ce6e57a72e47203a28862e24620cdc7541ad6ca821c6e8d08d1fa4b608d94a19"
      "woods"      = "3d7255d0741683204af1b1a9cb31fd3012e250246268a1fbef4e66755d68044c"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "70f83555291d9124583b04ea690bf3d4a9553fac55ed8586fc63f378409c3959"
    stages = {
      "plain"      = "effb67d36f65de967e24d324f74b402dfe402f6c44d65cbbe1ef3d5202ff421f"
      "cone"       = "13d7254967c7ac23b8b10114111fc0d32cba974164b53ea4a8c60531a2f5d455"
      "flanks"     = "08a2e5ccacc79ff3f3fae2812032f180411f0c6d64c31f087adbe4a6d7c5a453"
      "barrancos"  = "a6c0908aad88bb5b2661477208a4f26a1db1a387eb1b7a25ce76e0682773bf99"
      "flows"      = "765b087c8642159eae08f88efe2fdb37b00cf6d252da51436443961f5d4b5682"
      "sheet"      = "5f94d2e88401f621e1096161e82e4799e5bc442724d45d3ea42284aa35d6c465"
      "lava"       = "45b28bd547fa6701efcec4c48c00534c80df66b36b350cd44775425dcfd40652"
      "off_road"   = "c347a3ca50ac4dd98ec0b61cb868df31af394582e44c92f1676812de0bcb4441"
      "cones"      = "16a2c459d18273b040488c3703f43af8e4db4b5e2c3b33d6e541ea1b3500104a"
      "crater"     = "9c4e36684c2ab7adbaf2e524c118f94d083d37b83472d0cbd118d5955cabc8da"
      "bent"       = "5d62ca8b19fb6d9e194cdcfdaa102f6565ade8af37e665fb1e60136d8ffe83c2"
      "scree"      = "29643f8724fa28da7353bf14f8904fc274cda9bcf7f203986cca71eb3382d9d6"
      "loose"      = "085ef591fce817d8737936ed58c0131e168235e3886a7ab61ae112ff280b3fb0"
      "gullies"    = "8935ffeb15d1625af985a9d706213f6892e1c406c9dcd70d78fd3de20f1f5696"
      "clinker"    = "24d2578b8417e7588e91e8e9e6419e4830bb7bbdb65bf8a2b52bfef7db2353e1"
      "road"       = "0a28c98d6fbd114ef8a5d8e4dfb61768697851adeff328eed1c57c62919e7ce5"
      "lake"       = "e6b8ec36c5bfbe470eceee65db5f7d4355cbb2a825908be8530649376b5aa339"
      "layout"     = "35147a66c3f19bddbb2bc4131d08e9be9209a6e0593708bb989ef96a22ff885e"
      "bake"       = "479d436c1affff657c31df253fb9142694a322161ede170e632ff1cf42865fde"
      "check"      = "6be1cacab3bc5543e8ca45e1f5c70803790ecbe52e707b8b80197b35046b00a9"
      "footprints" = "e48da2234e612063d43c993504922edd142ffe07bdbc16c34f41425d2d583f07"
      "open"       = "6cac8befd35b2426094f4d0d69c694363973f486f3711091b8123066d21a26fd"
      "cover"      = "cd4660bf07c3f7afcc5b5b472a13bf9c9d8d715edeba8cfb4c4ffc4d2eba75e8"
      "woods"      = "e3693ee769c470f0e3fb8afc1412f96f6bd753803dbf8ef1fdf69ee5e9f2f0dc"
    }
  },
]
