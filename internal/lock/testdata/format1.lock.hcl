# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "fjell"
version = 1
source  = "d3a4d8e146c9ac6ec691e5c7e1b6a042e27e5a82daaa3ef17a2edaee1fcbceec"

variables = {
  "side" = "513"
}

plugins = [
  {
    name     = "glacier"
    declares = "glacier"
    version  = "0.1"
    checksums = {
      "linux/amd64" = "f1b30d32b17bea49205d9d7a44415bcfd718bf663c0b9782168d6798f6358d44"
    }
  },
]

assets = [
  "abababababababababababababababababababababababababababababababab",
]

stages = [
  { id = 10, name = "rise", uses = "macro/mask_noise@1", settings = "82b0826b66c1" },
  { id = 20, name = "mountains", uses = "erosion/uplift@1", settings = "f91ede793306" },
  { id = 30, name = "rivers", uses = "drainage/route@1", settings = "9d18e23491e2" },
  { id = 40, name = "troughs", uses = "glacier/trough@1", settings = "54a9b91ef455" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "e4e2cfed2931f91ad4c9506729269fc3fc80ea79d7c587d16f68fa291e088959"
    stages = {
      "rise"      = "2aad04fd5d93cbf66c15144152040c93bef18109b9ffe2b1e55378b1dac7d1fe"
      "mountains" = "96f7f2814a48c13259cb9ee0087d5d681bf4d432a0e38f14a7a489f0e0658e79"
      "rivers"    = "47d8141a3a4e50317309e2724f50d5a92643c6cf570a27fa3c6e54d731587c8a"
      "troughs"   = "71bafb057acedf7a53dcf2cf3496f4a4e766878dd9acab676ed2a90e1cc750ab"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "11bb36f40af9c605b4db8b2a947aae02133f1eec38395b93c193e9213a28a8db"
    stages = {
      "rise"      = "45f286bdb9f9999a44463d276a91687b218a635bf806ae5f3e25efe8ebb8d69d"
      "mountains" = "c47baaba1ca1c1ddbd609808e1a6f4cebc97a42f20ab34d0817ce43ed3d70605"
      "rivers"    = "d6fc4586a39429016501bc82b7de4406ef80dcc031f57230dbeea9c7973eb547"
      "troughs"   = "7285812f49d19417b42b5f40d419ac6152e944aac66c33eb1e838ee6be0ea88b"
    }
  },
]
