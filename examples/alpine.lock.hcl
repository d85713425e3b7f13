# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "alpine"
version = 1
source  = "1cdcb87cd71ea6633907be1580eef487f660e3b400c1cec1f0ac100ea5f2ae43"

stages = [
  { id = 10, name = "ranges", uses = "macro/mask_shape@1", settings = "9170cc84123a" },
  { id = 30, name = "hardness", uses = "macro/mask_noise@1", settings = "fbea77f77782" },
  { id = 40, name = "outlets", uses = "drainage/outlets@1", settings = "63e8e4a87ba7" },
  { id = 50, name = "mountains", uses = "erosion/uplift@1", settings = "95f5b83aae0f" },
  { id = 70, name = "bent", uses = "macro/warp@1", settings = "9e5d78dbeb45" },
  { id = 80, name = "hollow", uses = "macro/landforms@1", settings = "dce36161247b" },
  { id = 85, name = "scree", uses = "erosion/thermal@1", settings = "f512ff77142a" },
  { id = 90, name = "lakes", uses = "drainage/lakes@1", settings = "2ca6452950b3" },
  { id = 100, name = "rivers", uses = "drainage/rivers@1", settings = "44ded41d2414" },
  { id = 120, name = "gullies", uses = "erosion/gullies@1", settings = "cfaa8c9591d4" },
  { id = 130, name = "beds", uses = "drainage/carve@1", settings = "2f61a43a475d" },
  { id = 190, name = "shape", uses = "surface/curvature@1", settings = "3389221c6d0c" },
  { id = 200, name = "moisture", uses = "surface/moisture@1", settings = "87496b40d931" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "707c26f5dca2" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "917cd2829d70" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "c36037d99d80" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "ec91b9bc996d" },
  { id = 210, name = "cover", uses = "surface/materials@1", settings = "cbe3405bec39" },
  { id = 220, name = "woods", uses = "surface/scatter@1", settings = "8845e0aae6e3" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "cbb725d0212f214651231bd1d8d88ed11866a662918db360e7e7721163a7929c"
    stages = {
      "ranges"     = "e4f387c814365ee874dc06e1001f22c2a8cecf4f4ffea9c521b675143bc5da94"
      "hardness"   = "f6a543341e20592647ab818988d3796331f63f98f5aa4bd3ea660d3a5abdf673"
      "outlets"    = "d07f0fa5da97b8f289bfe42a3630df443ce914e0c9dac13ca341f953a11eacd5"
      "mountains"  = "fcf973f81bf429b03c847333d9a8115f7be4465e1d298334d398fd246e9de0d0"
      "bent"       = "b985ead4c328fbf8e9f3f1592db52a9f81d89501b028fe38fe05e61276f9f991"
      "hollow"     = "7875465e8a3ba5720d20824029591318dec171cf87e7a3b600a0eb592d31a690"
      "scree"      = "21cd06b3b46e44e31c9ae4565eebe35c0c935bd11a0713be7aff143f5dc066d3"
      "lakes"      = "7bc93a689a9eb1345af0c75352251d8229d375436e8b892548f02e7045702bca"
      "rivers"     = "35671ee967e06d65c5df8aea8bc67267ed9c5ec0af38e4d4ed2c5aceab2ef292"
      "gullies"    = "b906c84c8124ba9b0c5a404fbb40aa6409e4f34228073bd292a3e22481427949"
      "beds"       = "888fe8a907572a2c898eb3cef139d443fddf27282086bbae8b4d2c326f371ad4"
      "shape"      = "a1edfc0489aad41ab9cf250b257859e2bdbf5fc7ac418955d3e1accd35b19bcc"
      "moisture"   = "0717386c487ef488b3ee057c533c31872da2c1c1a972688d6b7df9ac83e3d9a6"
      "layout"     = "a52c8365b4b2ff480b822ecf7916cc1e196a63cc530daa8d559b733bc8b725b5"
      "bake"       = "324bfe9d8435e7280166a976caadc573c1114b2ea491ebf3830a5f64ad83f2a4"
      "check"      = "65633205e65bf0b36dbcdc92e064688e1c41aba1fbc07ffd9274bfd3456c671c"
      "footprints" = "379a269569fe34b42ccc0707accdd20cbda39902323532cd4fa15d2691ee00d7"
      "cover"      = "8799992328ebd795532c058fe2b38010c93919d2af5a57d279e94e5f7a4bd306"
      "woods"      = "06404f35d08f9bbf2341b0126aaee36eb59abdb8b02f0aeaa0a47b49c3645d9a"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "584479f36cb345c3b3495c216124d357a7cf141e339381ad72be9000fa3a2529"
    stages = {
      "ranges"     = "1bcc3d1b31a02882d7dc116c96a1cb3d4711a04c2576f1a5201d7d3916fe62cb"
      "hardness"   = "c750404888fc8c9de65c37fa96149139739fd05c5bd3f6b0b979f3c6154d044a"
      "outlets"    = "d07f0fa5da97b8f289bfe42a3630df443ce914e0c9dac13ca341f953a11eacd5"
      "mountains"  = "f7075b6722efcc55931c15b4b0e6197dce5e1de074a22119066a3179e63166a0"
      "bent"       = "ff36b9d5772ea49a7a0b00d235dda0a053f192c9bc920d49c06429db509aaa5b"
      "hollow"     = "2ee30b2772b115a48e2c0e26059972e3c41945d540b1b06edcdcfaf4a97d05cf"
      "scree"      = "9f9096672fe6eaebabc1574ea78c4ebefb6c31fa3a9268c06e23cec08ed4c414"
      "lakes"      = "30d8ab5ccf5d6cd3e50913e54c7037208584afc3fd984b004fcb6d388b287401"
      "rivers"     = "a94ea9ce67f6fc84079d64681af07b39a86006719f4a03d1a62f0dc7ee10a6b6"
      "gullies"    = "b680e7bdb13030a036a6abd56d0781dec4f47a645c0810adea3a973bdc52f357"
      "beds"       = "a9553445f1683773845835f4ff3026b42abd13cc1f83385fb6e9225d07df6932"
      "shape"      = "b9c0a2b883103516fb0ab21d5d242ca42aaaf24f526a5b82b301a5dde8a2597f"
      "moisture"   = "94fdf5ccfd949f639cc7ced021bd452c907c63e996c3146675b3bda0dabac6e5"
      "layout"     = "ac4a58066b0aeef1413c591699cc0fb0ee6778ff46567af459b3883c9a117238"
      "bake"       = "0d98a83b758dd03592cc6a7e36a0b4cad2e7cfc7dbcab97d82890cb3e49690b3"
      "check"      = "63b23f92b42900f5d543fbab43750086e9458e68443ca533684197246ea31aac"
      "footprints" = "111a8c4a7e2dd0bfe829a449ec1b7ef9918ff96921195e64c522b4c454645949"
      "cover"      = "92b4687a0a8a143b864050db2bc5f1cb23348f0ee3c49705b7721158d1146cd6"
      "woods"      = "0034ac57662c5c5a4ff4f2304a654a2581ba43a295880b454de58f05d7e2b362"
    }
  },
]
