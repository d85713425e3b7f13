# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "plain"
version = 1
source  = "5ee80a5b43be5c8581464fe4f5ecd4bc33eec02dd93ee04369a5f3b3caebc17a"

stages = [
  { id = 10, name = "regions", uses = "macro/regions@1", settings = "7ceb06fdb1cf" },
  { id = 11, name = "districts", uses = "macro/subregions@1", settings = "313503dcaa44" },
  { id = 12, name = "bands", uses = "macro/height_groups@1", settings = "92bb6de5f7bf" },
  { id = 13, name = "corners", uses = "macro/corner_heights@1", settings = "429faebc7ed4" },
  { id = 14, name = "support", uses = "macro/support@1", settings = "8df4257f5cc0" },
  { id = 15, name = "forms", uses = "macro/morphology@1", settings = "c6a5450d5197" },
  { id = 16, name = "vale", uses = "macro/landforms@1", settings = "b60189e65e57" },
  { id = 17, name = "mouth", uses = "drainage/outlets@1", settings = "7263e3cab2fe" },
  { id = 21, name = "hardness", uses = "macro/mask_combine@1", settings = "1ea4dffef474" },
  { id = 18, name = "eroded", uses = "erosion/stream_power@1", settings = "6d5e78599212" },
  { id = 19, name = "rounded", uses = "macro/blur@1", settings = "ca646d2cff71" },
  { id = 20, name = "rough", uses = "macro/residual@1", settings = "b3c353b9b28e" },
  { id = 25, name = "stamps", uses = "stampgroups/zones@1", settings = "39bca5967bd2" },
  { id = 32, name = "rivers", uses = "drainage/rivers@1", settings = "1712df7cea1c" },
  { id = 33, name = "ground", uses = "drainage/carve@1", settings = "347afa7a78b2" },
  { id = 40, name = "fields", uses = "macro/subregions@1", settings = "bf29d24f821e" },
  { id = 41, name = "damp", uses = "surface/moisture@1", settings = "f93c7925fd44" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "f5fa1fb95db0" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "2b6c6a431d1d" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "c36037d99d80" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "e548b80998f5" },
  { id = 42, name = "cover", uses = "surface/materials@1", settings = "2187e2862b9b" },
  { id = 43, name = "trees", uses = "surface/scatter@1", settings = "f0ab31739af0" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "96d91bb52773bb4115f88727a830ce120e01ebe3ea5faabe87b66007321e5572"
    stages = {
      "regions"    = "03e19d0c1c0944ef6919caf4dc7b14e8eeb3d2c1ebe2b4d15f9ddf27cd2ba3be"
      "districts"  = "6154f0180ba0f3e0354e30d737c347490c43176466d942ae54257ab8dac6a754"
      "bands"      = "931ee1009b7fa2cec73d2033878277e604bcd785a01a4348dedbaf01b99f9011"
      "corners"    = "0c20d353c3179f7324a3999e1e4cf45a5189fde7df1f312ea5e32f48b20ee6e6"
      "support"    = "730e673297406a0d23a2e773334ae237ebd8bad9a8b55620f2958e14b525f061"
      "forms"      = "dda781243e5d5cc8a37aaa5e515a4cd0b5be7f36526b534ae910484a32121065"
      "vale"       = "b78d621ce941e0e6543fa8c4409f9beb2f084e269ff772f3445c475c242a3d6f"
      "mouth"      = "af0654c3e9d2dea2bdb17813a25ff52f1cac7498c78ae5ecdc4bc1b36e0e476a"
      "hardness"   = "a77a3091a7d2b7b2e37ba2dd3dab5361943d1c5686c6d95efb85bf765c19c91f"
      "eroded"     = "1d3fa87870e413ad66b7bc5e6f57a37955c9b953e51821b81c7ea42c8598db4f"
      "rounded"    = "feaa95d669554dc3b372775a1bad97201fa39a1b3d8754ca5aaa9d8abe833580"
      "rough"      = "33b7c1ca09fa1a9737c5f7bd05e31974534dd283cb0db52fe0988aebe1eee068"
      "stamps"     = "65cb9ec13ebd72dd74ddea93a193c6ef55fb034f22b2df31bc3381f84545ed66"
      "rivers"     = "acf5a32abbb3fd805de2653749207350625c2af94eb2d858fc9566721f884666"
      "ground"     = "5aee98fcec52707aed6479e078c63506f211a25ae9edb71c0c7323f2047d3cf5"
      "fields"     = "986734701dd232c0e4785af92393f6413d1affe0bde339c2cb5c5cd877a3c4da"
      "damp"       = "1246228bfb73fdb77d3b3eb108cb13d9e1b8eedb182ef83683677ebbe6c07721"
      "layout"     = "32c76827844d76a4ab7b45db3187879ea82022f2481eddb91c6a9d62acde557a"
      "bake"       = "f1f79ef726b2ee767133e37a52e5d0feb23fb8c26e1e3b30a3d01cb36d980743"
      "check"      = "56888d38aa5e62334805a1534befff0e2edf74e46bc520aff6d0e74c7e2b3a50"
      "footprints" = "082b2ba73a005e60479e93ac403420d828aeec49bee551ef67746e0df43ee726"
      "cover"      = "b6137857911cc5755fac6b2da7bbe86e0a27970762dc9657530fa8c570e51925"
      "trees"      = "e65446075e6d073c27f6bd8e1db6ce8156654f3d896a448baad11a9545ad5510"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "78fa984d11733904f3ff3e3159da7661837c7dfebb2aef0835e5deb303810b93"
    stages = {
      "regions"    = "3a22a7e133be9598b902811d6e36829920223fb7dbd57b2f5aec585388ed1bf4"
      "districts"  = "dde22ec33cc69da17e1c9c2457cb67a527871d52d8411dee98910844ab0b4551"
      "bands"      = "4399a1c7225b2529f38fe033dcfe923fe8dc77ab02937bba9291923778533f67"
      "corners"    = "4ef99737101d0a35b0e288de4829280f5194b59fd7718e15eeb2e9267a7f0f4a"
      "support"    = "ac44d983edfb22894566e2e89e0f856cf7d790ff8c1c096c9f0b3a7088ab6c05"
      "forms"      = "66fe307ccd32ceeae8e53eb6c5fb009cba50e06a544c08d4c3f173ee4064e1b2"
      "vale"       = "9bba38c699246a13a457b89b8ad2175877f154f85a99793ede808c6a6d21c4dd"
      "mouth"      = "af0654c3e9d2dea2bdb17813a25ff52f1cac7498c78ae5ecdc4bc1b36e0e476a"
      "hardness"   = "82208e932b6fda3e8c52635fb191a5f853aa81c5077404659feb1bfa8fca3acd"
      "eroded"     = "05e7699f2f97f334f3b18c7da6aeed07596faaddf3150210495de637d7b39009"
      "rounded"    = "896d7fabb7656b6734a01bc6abf24bc550ae26189792b6aedd2c1d00b582493e"
      "rough"      = "e039539bd59ed354abd84e9f2a72fa8b710647282444e02601358b32cdca14fd"
      "stamps"     = "0d71a5ff7ea2c0749a6b3f5055a05792aab1f4a97b183aaa1f8733d95b5e6b95"
      "rivers"     = "2aa8cea501b11e863e737e402da06a6b2070cf0c222dcb15c6f1895f2c56dfef"
      "ground"     = "a4076e504ea9aa49c457954bf85c40d089621e3ce3d1b70796be78f33bc7ff90"
      "fields"     = "f672f37e4f0da20e11857e5919042f3b5853d98708c106308bbf99384210a30c"
      "damp"       = "a9e1fd1c1123375b5e6513e4fa39e2bffaf017ccb4ed1ce4511fcd20bf348535"
      "layout"     = "b3b06a878a6817877cd41ff43739a0b3dc790bf413a4320116b9db9db5170221"
      "bake"       = "a7ba41ad1c12f465f2574e3687516987b26b74741461a4f493bd77dd346dc583"
      "check"      = "b1cecb75e1a36d92a1a81ce46834f1381a0cc13e4e7c60aa804e4e69241494c6"
      "footprints" = "3dfd76c9d019ab75b3a1a96f98993e43b99f4bb43604eca4640f0ea78773e04b"
      "cover"      = "18840f3cb7748f6d0803c6ccf485b2d792020a027631ed1179c125a22988ca8f"
      "trees"      = "60f8a1c852906aca5d0ac3a45a749d5a4a6b169923b21dd498399d9203da5d20"
    }
  },
]
