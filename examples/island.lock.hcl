# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "island"
version = 1
source  = "3cea8763a6f7af0c1ad4aca065a2c93255614e7f8663fb4c316861c969153851"

stages = [
  { id = 10, name = "outline", uses = "macro/mask_shape@1", settings = "ef430ecd2117" },
  { id = 20, name = "rim", uses = "macro/mask_distance@1", settings = "e7b3efe3c796" },
  { id = 30, name = "extent", uses = "macro/mask_combine@1", settings = "3eac362def34" },
  { id = 40, name = "floor", uses = "macro/noise@1", settings = "d7efbf9faff9" },
  { id = 50, name = "base", uses = "macro/blend@1", settings = "676c7cfc25a6" },
  { id = 60, name = "shelf", uses = "macro/remap@1", settings = "079d064005c7" },
  { id = 70, name = "shore", uses = "drainage/outlets@1", settings = "b427e3853bf4" },
  { id = 80, name = "core", uses = "macro/mask_height@1", settings = "821e991576e8" },
  { id = 90, name = "ranges", uses = "macro/mask_noise@1", settings = "78acd1337b6c" },
  { id = 100, name = "mountains", uses = "erosion/uplift@1", settings = "dd529bc4b0b4" },
  { id = 105, name = "bent", uses = "macro/warp@1", settings = "dce3f58fa4e1" },
  { id = 110, name = "exposed", uses = "macro/mask_noise@1", settings = "95711888f68f" },
  { id = 120, name = "rough", uses = "macro/noise@1", settings = "120b285984e0" },
  { id = 130, name = "cliffs", uses = "macro/remap@1", settings = "2f8318911045" },
  { id = 140, name = "gullies", uses = "erosion/gullies@1", settings = "a7739844e9cb" },
  { id = 150, name = "sea", uses = "drainage/lakes@1", settings = "c677d56bb52d" },
  { id = 160, name = "mouths", uses = "drainage/outlets@1", settings = "79de035eacae" },
  { id = 170, name = "rivers", uses = "drainage/rivers@1", settings = "ab12a32e4fa9" },
  { id = 180, name = "beds", uses = "drainage/carve@1", settings = "a1c09a41fcd4" },
  { id = 190, name = "damp", uses = "surface/moisture@1", settings = "e53bbf9ca559" },
  { id = 9010, name = "layout", uses = "poi/layout@1", settings = "87d308cb3560" },
  { id = 9020, name = "bake", uses = "poi/bake@1", settings = "577bda7a6124" },
  { id = 9030, name = "check", uses = "poi/check@1", settings = "c36037d99d80" },
  { id = 9040, name = "footprints", uses = "poi/footprints@1", settings = "e548b80998f5" },
  { id = 200, name = "ground", uses = "surface/materials@1", settings = "d2a10c745f0d" },
  { id = 210, name = "plants", uses = "surface/scatter@1", settings = "4d8f8777458f" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "ee3b6db489971a77a0f48e658c88861ef7e59c2569aac7069bef6f8c533191a4"
    stages = {
      "outline"    = "05e7b164e58cac431c8798b13152eb6db50ed58807b977a9e9e09192c4be4c68"
      "rim"        = "2e2860fa672c35dc3c799a0967198cae41d308825ea133874160c40a8d151580"
      "extent"     = "40efad73fee262054e273ec9f63e9338b80439c056892549a25599a9f8278004"
      "floor"      = "764583d47d03fa62dcdcfdb14361204155262ee18d2c4551f8e7152f20f7a698"
      "base"       = "42acfa7b549ecd99abbddbf4ec6d34de8d34f282c88e4502671e7d5340a21aa7"
      "shelf"      = "6417c5c9feb7f8f648d3f964364da852c6b09af498cd6fc9e286c43ee10e8100"
      "shore"      = "5096f09991e1ea1781f3b1c3f248ce020103694e2f47dd8f382cb4ffe4aba7a9"
      "core"       = "501b5026c1cc7e1b035b5b9a8ce910336a0098a6cb80a10d15fc2b66d9e39960"
      "ranges"     = "ca631da5ab0707678ca2a0d03f4c1a0fcaff039b66d6815d20f6b16047b31d2b"
      "mountains"  = "fe87629e938709d99995c66b354eda15f5c523332e97a538e4b5663ca2173ec5"
      "bent"       = "02ba5f8bf0bce26657c8e6d44bc0c6f2e14d2234342555d5abac5852facb9889"
      "exposed"    = "0bdb24c87ec5e6e064216c39ae99b99a710c008db1026e5a634728982a3b0a00"
      "rough"      = "5a863d2a66bc6a50937773bed2f43da691827b860172b601b4f05714bc6d763d"
      "cliffs"     = "68bdc89a45e4f817a778cbc94cd0890d469d1a5b98ff50a457a6bc0d6aaa49ea"
      "gullies"    = "33ef4501cec04e6d8713331f7b0ef58b5b2fe06126499d822b8cdda841505df5"
      "sea"        = "b4a8a73f75cefa0b6410cff0725e805a57981a9c687a9190f412f60dedb9ca19"
      "mouths"     = "cad000e52aa5c90527845970fdfd4f1afbdb40399d58375482f2d51fbff025c4"
      "rivers"     = "86d8e3f8ffe0597d28fa8e500a4bbc815807c7029f2644f56c02b83e9ea14433"
      "beds"       = "a7376f9d364fcee73a67ff1bb615d86bf72adf58bad2340f550784c92f1dcf1f"
      "damp"       = "7073fac5521decc28c946d6784e8e031745180638fb543a378dfec5430fb9dc7"
      "layout"     = "fc341ef6dd4a1de01e0a6733a10c99a23e600f2881e00337f390bead2b3a5d48"
      "bake"       = "810cce70fdba9e9675c2a2dc39390fa43baee07571278692ce16e82a163d321a"
      "check"      = "ccd900db79f7b95ca6347b141778517be2184b84e71502f92ed71da277f29463"
      "footprints" = "75ee4941a27a14ba5029cff2238efd8c9b6f6e77e4adaeba0b2df1f95e36f731"
      "ground"     = "381d4080a7a80b29cd36edb1654f2a2632dd9bda4c00f1d866fde3fb8c6089ab"
      "plants"     = "691bfa17be797bd5071ecce14387eb33df0c34c086c74ba4aedc1241ce26025a"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "3255de5953219dea80908a3bc94ba99559664fcae833d9bd1d3b570147495ff0"
    stages = {
      "outline"    = "430a66e93757ead079c45435af4a12da20f4fee4b68202998d8868d2f8d1c035"
      "rim"        = "2e2860fa672c35dc3c799a0967198cae41d308825ea133874160c40a8d151580"
      "extent"     = "2f6295f4ee7a6296dd98db76c33fb73ceca675a500ef1c351e4c16fcf7be0e2a"
      "floor"      = "489a64fd10a89c6c5db005f1fb6ebbdb249c4b75f34c90209464fe1f1dc23608"
      "base"       = "bbfd76040bbe3ea4b67d34715ea087e89e573ae5707353a07e6597abfe2753eb"
      "shelf"      = "8a9bb69b869efaf7bb11b7a02ee4834e29c7be17f7b1d8c6fe5321cda46a07fd"
      "shore"      = "85277c14a5451ae7a560e44aea2713639737bc7aac81f37e7a413f25a7ea9d7c"
      "core"       = "4f0daa2a40d6a74e2a9776aed336451a601b7fa58710d64e09ef8a94bdebf14b"
      "ranges"     = "94beaf505e2f89d55e07fe7efaa3ea3a544d2fa887c6f4f4b97d8b7c860f1da8"
      "mountains"  = "be61e84f0648ed7259f1de8aad70c7e8f32496aa8b479dcbea87a35ebce7ed31"
      "bent"       = "b277413b21e10920e81185317cfbc629e368621a96ba6ae0bcd312d8b0867549"
      "exposed"    = "ba1e95cecc48c1a162e03c85335f502f11d9c0ffd5801a59748373a1c86e7726"
      "rough"      = "afca2ff2da9ade98cd1f43af02647be28a219c336cfe568bc883702e0c42bd1e"
      "cliffs"     = "effe40dbe971868b85d1820bd639f11466fa9f53004c0a71665f4278d37d4e1a"
      "gullies"    = "862618a8eaf86271aa2676eab76e535051f6dcf15331c62e3d601b3f532cb7b8"
      "sea"        = "10d0e51d054c68549d5fc4fce61022cf7d4b357bb3d1e6fb6f1f19092802a2d9"
      "mouths"     = "e4fbb939430db9bf4a73c9400152a87d89c676ffb658b481c1af70971de0bed2"
      "rivers"     = "913606389727d901793c0eabc2122cf5620a84188b290d5b10e784e60c11fa65"
      "beds"       = "35fb9cd8652857d0471be5cf719de2d57df357641ed7c4bf4285d92355cb01f9"
      "damp"       = "fc0bbf6ef1c4090fcebd8012ada77a782dc6c8afb5bb4d7047e184590a587780"
      "layout"     = "91221de393c8e8becd743b303322486ecc6b0ed8cc42e3b040a0ce61c1c5d453"
      "bake"       = "a08f8c67ced84a26de6a73f1b0423c7c8b5a8289df08c1b43c1fb9b6f5ec59b8"
      "check"      = "3284ad16b14336bb6694e0181f14dad8c0dfa582028f3056d709e4617614e664"
      "footprints" = "c53f1188c80544375499a3827f35b2d3fa4724c4440299ec18f3fc54db51f164"
      "ground"     = "fb109040abcb996156c27a92ebead9d9f07904ef25d1394a38ef3313930e6f82"
      "plants"     = "f90ef87cf5460bbea0239f8c507564c1c5ee4ec6c2a75313ac03fb1687c59b16"
    }
  },
]
