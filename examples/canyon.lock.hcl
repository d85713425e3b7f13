# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "canyon"
version = 1
source  = "ef95de23e8a872848c0b836516f88702afc0c7f6a6d109353963de5c8f2e09a1"

stages = [
  { id = 10, name = "rim", uses = "macro/mask_shape@1", settings = "0955ae6cbb46" },
  { id = 11, name = "floor", uses = "macro/noise@1", settings = "02cfee43f1f6" },
  { id = 12, name = "slab", uses = "macro/combine@1", settings = "888787fb38b6" },
  { id = 13, name = "outlets", uses = "macro/mask_height@1", settings = "03992844ef3e" },
  { id = 14, name = "mesas", uses = "macro/mask_noise@1", settings = "f1b394b0d22c" },
  { id = 15, name = "plateau", uses = "erosion/uplift@1", settings = "a01d3974fd55" },
  { id = 20, name = "canyons", uses = "erosion/stream_power@1", settings = "e81720b5bb33" },
  { id = 21, name = "alcoves", uses = "macro/warp@1", settings = "32bd8563cf41" },
  { id = 22, name = "buttresses", uses = "erosion/gullies@1", settings = "9251e1578dfc" },
  { id = 30, name = "strata", uses = "macro/remap@1", settings = "743c8c71e75d" },
  { id = 31, name = "ledges", uses = "macro/terrace@1", settings = "1e3951dbbc58" },
  { id = 33, name = "steep", uses = "surface/slope@1", settings = "ef6c2800bc42" },
  { id = 34, name = "rubble", uses = "macro/noise@1", settings = "8e9ec06eff85" },
  { id = 39, name = "mouth", uses = "drainage/outlets@1", settings = "c016a05acc6f" },
  { id = 40, name = "rivers", uses = "drainage/rivers@1", settings = "b37a9a802da5" },
  { id = 41, name = "ground", uses = "drainage/carve@1", settings = "e2830cf81158" },
  { id = 50, name = "moisture", uses = "surface/moisture@1", settings = "a33a6b93fc83" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "6c8c8dd77f10" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "898bf984a5ba" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "c36037d99d80" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "e548b80998f5" },
  { id = 51, name = "cover", uses = "surface/materials@1", settings = "9c45eb4ecaff" },
  { id = 52, name = "plants", uses = "surface/scatter@1", settings = "17591348db52" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "b826a3f490146c875e2b68bc701309f9254c712e17006bbd49f071fef4c3d338"
    stages = {
      "rim"        = "6d421349b34c42af4f88f5f965c7e43461f3a58c2edba0761faa74da64607a8d"
      "floor"      = "0819fc645b9946d466b8a5e5c002132611e20a1418ae8d9ea2b419d8e5bf0547"
      "slab"       = "cee18ca4cd3a24034a2f2ccee6ee54e077d7354ce91be19a4c60f47f8c12150d"
      "outlets"    = "bca1ea46195546c3bb61430d669bf99544d4825e5c4b7ace5915d38e2e5b83e2"
      "mesas"      = "63a11e17b820eb6e525854f8c6439de7a8c6e2f7f865aec8c2e432ed36aef197"
      "plateau"    = "fa9023664d519ee574393b09a8093a09d18d02acb672e6d0aa191e0ab56074d0"
      "canyons"    = "646e7b4de556f4906a2fd1847e24326ee6fee6090eb950ec2eaad85e0512badc"
      "alcoves"    = "e17c72e799e1b73303b36355e40aa237e6abbe8177353383a6d64c10403d1da2"
      "buttresses" = "dc8136e7405278e4a848634226546f4d37044e6a8a9260fc080347a39fd0f9cd"
      "strata"     = "d9ac3c9d6838de99fc4451377ab6d2e8cdeed906d282eb72303bbfa072869eb8"
      "ledges"     = "217e2fd66d96e98d3f8008dc5bda69bb84dd67eabf12d7ffe2c36a54a7a7fa5a"
      "steep"      = "f0acab77e892f30020f6d7eadaff44a785c0d604683b272bdf03294fd264949e"
      "rubble"     = "3534b08418a52627ea4df2c387cd51fb5310659df023244a61fae4bb4f8de4b1"
      "mouth"      = "4f711031194816c695917637ed115e44d4e56b09ad1390e442e04116a7259f29"
      "rivers"     = "920981656ca1ffbf220b3e7e36983e77c99da4a0813063903f495e49f80ac325"
      "ground"     = "7bbd3f79c8cb0a1d7b9558d4656505e66221d60eed1448021be7ef136c8783b0"
      "moisture"   = "3d39bb9a247fc6325516578b28ab3ca90fbe937c0f08801024ca18ccbc73bd6b"
      "layout"     = "262093ce7e07a1812fb5a8e376bb7d46e328ac36353c071c13b461c6068c4a08"
      "bake"       = "861caf49367fd5208ea87ff9ea2f0bb99da5f5e67da9f89112f4239b13f0d55d"
      "check"      = "ffe04267f597292b56fbb0efe6ef2106effd661f8e4c26de89138ada80d0832e"
      "footprints" = "cffc0f9b949d5d9621121ad4f1cdc3a835f0d477580d05868c822832897338cf"
      "cover"      = "dadad041cb39acaf41a3734979dc370e8779fcbb13f8f1dc89d97e20dee8bf77"
      "plants"     = "6bb5a060592bf22f453202fd998a3601a3d42327aa625ebfedc25eef76cf8981"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "3be1aa1aa93e52ded43103735f0480b37967524e96c045501f5b8909c4ca0b67"
    stages = {
      "rim"        = "270c1a9d8d66ceeaa27e5712bb1f6edd6f48e9088d2413e5744321fab869dc26"
      "floor"      = "eafc9a80a4a6c238608a33a91aa2bd9a89b1a7a5f50f73b35f348d0d7b722da4"
      "slab"       = "fe34f835bc644cb9b7343e6d35c40376e977cf2432b8943c47e303c531e0e77e"
      "outlets"    = "aebf441d36acf97b46f83aad94d27a9bfe00353c7d6cf48441a891f19a3022a6"
      "mesas"      = "2c36eea6176e078333bc85c94b3fa39aae1dfd1d4b767b0ec2a6d64d095b0f59"
      "plateau"    = "6fc7cecfc4169b73dd0d2647ace7e0313f840d12402f13be466a4e7d837a3394"
      "canyons"    = "35b53550d9eb7c4e8cc0a6519533a4347f08066893e4792a31e9a3b88053d354"
      "alcoves"    = "4ed486d84451408769814989971a83fd4f49dc2f1776a19f7b9c25116b8367c6"
      "buttresses" = "a809a58f5815442a5c48d09548f982b66a2a170844ef895ce1c08936d7946de6"
      "strata"     = "d827879894b5eaf7dd578121c13895cdc5997c0966efeef54d422b98032fd210"
      "ledges"     = "36ab735ef2d9e9a7970f998fe85b371e28ed12eb6333492f038b6ce66874d2ea"
      "steep"      = "aec0fd7e1823372c3d57bc4f27b71e4e66da9ece58afe6abfaf12fa8a262e200"
      "rubble"     = "8b169d3fe2f788a7d03bcc4555cfbcde47714fc8fb289abce24394be559f38b4"
      "mouth"      = "4f711031194816c695917637ed115e44d4e56b09ad1390e442e04116a7259f29"
      "rivers"     = "6eb032ef568807d44071e8ee8a1335e10584f4a042be2148ad4bb6bc3f078fb9"
      "ground"     = "6d9bd702aa92c728e9cce98941bdf419e682db0abd18c29b717fa07e46a8566e"
      "moisture"   = "03b119a0e6082a7c6129bb7891cc6dd29b5b67a566d1ba0e551e8777446099ce"
      "layout"     = "9f8675129aed3e47371bbda7d5a3756a75c403185121df449ee81c8a7a73a326"
      "bake"       = "178fcb909f2f76d30195055c575ca44a2a80ef652511feff14d5427a287f139a"
      "check"      = "42972db2451025ddc28bb90964693493c4baf5e3621e9b74b7216d0be03236d2"
      "footprints" = "64c3b859dc783e6a18df466b329bbd0e9339cdf95c45ebd2d4d3dd87e480f822"
      "cover"      = "97d4847a3b4e7bbdbf02f757c8ee13c40a23dd3d57e535025641f79205c83f3c"
      "plants"     = "fc1103ac0712b535ddc13e7a956e60e2dea65e91971cfab13e922420757255d2"
    }
  },
]
