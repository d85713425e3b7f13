# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "dunes"
version = 1
source  = "57cee6f9488add64d3eef84e9b6ce2ccfef41a1358d1288b56bee5cfd48b5351"

stages = [
  { id = 10, name = "open", uses = "macro/mask_shape@1", settings = "535f80191b6e" },
  { id = 11, name = "supply", uses = "macro/mask_noise@1", settings = "452fb8258524" },
  { id = 20, name = "rock", uses = "macro/mask_shape@1", settings = "c82f3aec213e" },
  { id = 21, name = "rough", uses = "macro/noise@1", settings = "ff01a5dd58f5" },
  { id = 22, name = "domes", uses = "macro/combine@1", settings = "92eac6996d56" },
  { id = 23, name = "buttes", uses = "macro/remap@1", settings = "216920625e40" },
  { id = 24, name = "crags", uses = "erosion/gullies@1", settings = "62ae67f9cd75" },
  { id = 30, name = "swell", uses = "macro/billow@1", settings = "4e404d7e4a12" },
  { id = 31, name = "great", uses = "macro/dunes@1", settings = "8b7b2fdae3ab" },
  { id = 32, name = "lesser", uses = "macro/dunes@1", settings = "f4d8677fccdc" },
  { id = 33, name = "ripples", uses = "macro/dunes@1", settings = "aefc002f4c1e" },
  { id = 34, name = "land", uses = "macro/combine@1", settings = "45e3567f41e0" },
  { id = 35, name = "bare", uses = "macro/combine@1", settings = "db7c7c589ca3" },
  { id = 39, name = "rocky", uses = "macro/mask_height@1", settings = "a67879261efa" },
  { id = 40, name = "sandy", uses = "macro/mask_height@1", settings = "9a767ea9ad38" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "ab360275f331" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "43634ed50843" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "bf65880f41d6" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "e548b80998f5" },
  { id = 41, name = "cover", uses = "surface/materials@1", settings = "da2037b1df0a" },
  { id = 42, name = "scrub", uses = "surface/scatter@1", settings = "b179d1ae1206" },
]

fixtures = [
  {
    seed     = "4"
    resolved = "4"
    world    = "96301f9128d7dac6b18aebb354a7d53ce0d58bb2e9254e86a26af9919035bf35"
    stages = {
      "open"       = "eff3beceb3a9baed61218091a68601d8c91c90b93ceb83ae0e8118da5d40ee6b"
      "supply"     = "7321ce69f18d84c948a15857bd92f27e2b90a34c9c62831eaa9cb3801e0baddc"
      "rock"       = "dee39cf4e56149ea3d45d91d9a1029a8c75271db581c80e46a54fef9d10dea34"
      "rough"      = "3f6f4c6ead32b18a6be5f227e2f4caaa159a1bc52e3c2395862845838cbe9348"
      "domes"      = "73639501fec29fb1dd66095b623da6bd3caf6e0e3af747c03b1a118699d12cf4"
      "buttes"     = "3fca4805100dc384c8f21f73cfa4b7d3884a91089a5b91403ea549f7bb7ac781"
      "crags"      = "855ccb1d3b84877280d75a6f6eeb736a96574a343cba564edb8f039c6ce340e5"
      "swell"      = "07e0bb8f750ffea81ac9f849e70272205745d2dd777d447b672833414c9dd3c6"
      "great"      = "bfac593569a93e00ddadf62e62c7f2f185fefc2b686f4591fede84569ffb9c3d"
      "lesser"     = "17f994e03500f9492634a05521242091401d1cc6b8e17cd1909bd839f5fa4edb"
      "ripples"    = "7ef2cd6c2e51e7b21f03164b406971f6dc4328db9c2676dd1bd7eccdf4685b7f"
      "land"       = "4f18eeee4d7c0d6e334af63e5d6bd356066272d76fac26228f37c1b8d07ab9eb"
      "bare"       = "b9ef9c6c986892769ab8153624a82107ac9ab9c344250fb5d063a8ec0423274b"
      "rocky"      = "cd37e8b55fccc3bdeb7a30fe97e6fe1f90e0ee302e279e3fc24be9a60d36a03b"
      "sandy"      = "4541936a7e73607414748c049f57364f9771e459b3500d40cac26574efed6e69"
      "layout"     = "bd27e372efc678da48de40636be79f3c19552f6658ca10564ec178f6842625fc"
      "bake"       = "bc573980aa172cc45828a661c36b84444b9e1d96da29bf49cf67e8ce846d3edc"
      "check"      = "a6fe4279cdc0343766b8719a531e4bc0261877740c5f3d2638e1ba15589dc79e"
      "footprints" = "ca2b5f509e5c1fd5009f6fc8d0a0e6e0d5c5d011d46c0473f69595f219525d22"
      "cover"      = "7e564cb81381b6026278edec7a85bd7d7442608326e5b0f78efa705551b6c150"
      "scrub"      = "0bec4a1a379a129c42c8d597a67fdc7980275afb464f88989900a9e1b18664dc"
    }
  },
  {
    seed     = "5"
    resolved = "5"
    world    = "be44bd8fca6efb091d78fbbd1ba86487535fb4aa5e51c5884c7fe89940272967"
    stages = {
      "open"       = "4f8be9bbb4d14d2b2f4230137a9b639a3b43863c1b7e0c8951d72b56ea61f691"
      "supply"     = "709c626487b351ba60d69b34da168e7027aba262f5601470b00d3fae1fe1920d"
      "rock"       = "042458e77bc50ca5d8e1d32fc45810717bfccbe6cffa0c2d9d8b44b0ecae7928"
      "rough"      = "f747fe0c5db1a649d34a8eb8f559dab190a932961f7896d24c62cbbadd2c8db7"
      "domes"      = "72eff25899bc6170fc9791103001cbd014469664ad74f0e5686f1531f9dcdb08"
      "buttes"     = "0af89af16b5a6870eae6f93e5e3635b69f4e554bc8ec0623440448d97ef5b88f"
      "crags"      = "b9ee9f3a51d4240741d4c1a5aa451e646e0efad7e1b14686ab3d5d75e5fd2e5d"
      "swell"      = "22da03496322067b2ea556224509fc5e97bda35e27c5ede048c57ec0320e3355"
      "great"      = "c22a111e98271e0a71db250500802cc2236fc04b8f40eea3295c25d773159a58"
      "lesser"     = "d494558509bfa625c91fd4e5c1ea1843c6d7b82ff52f15b389227360f679eda9"
      "ripples"    = "e331f9a0634f89e9e44ba97c8b40c394409f3fdc0077336d9cde5c6dec36c56e"
      "land"       = "273c4f4e0cb462849fc100b4b9cdb803643485394abe1f83e492fa3b76183672"
      "bare"       = "f9cb4a7a7579958e9210e7a3f000d637a55cf088ebde4777d38dca85057ee6ea"
      "rocky"      = "45afd305e957e6b5d058eac1b5dd02e38ceafeba27db645779ef6c320ebbdfb1"
      "sandy"      = "df70f587ccfa1b0f279a011a24c8548657080b247513a0a5e6692db3237df3ef"
      "layout"     = "0b5726b027ca0b88a7b4e6d31e937fba7a5a777907a551def963faabe960751c"
      "bake"       = "dce48310466752b3a05502b2da62cba03e214723070f31b5a1539890acdb8a09"
      "check"      = "47115835fabede757d5ca8672d2bb988e42358ab1c462360695cf7824d18a3ba"
      "footprints" = "0126d79dc5ef575a0707867c5428733c3e732c952921a6997b58717e070be13a"
      "cover"      = "53e6f6e83c84ca3753a0a14c025f9373d3027b71810a0f749feb4aa49fd241f2"
      "scrub"      = "681aae23ca9db65bb2b67500b00d52aaa8af55d46ce30a45f612c80fea58b9dc"
    }
  },
]
