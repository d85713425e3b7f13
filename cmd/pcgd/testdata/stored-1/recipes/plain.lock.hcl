# Written by pcgd freeze. Keep it with the recipe, and do not edit it.
format  = 1
recipe  = "plain"
version = 3
source  = "cb95e3b46f03b8c0517296f9189c5a82a4db2ad7619541cde6b6c03803c5307d"

assets = [
  "07cf78d456cd303ba0089ff2ba0ba7dab82542a988e55b294e3ecab0e151b517",
]

stages = [
  { id = 1, name = "hills", uses = "macro/noise@1", settings = "cdc9cdbf2810" },
  { id = 2, name = "hand", uses = "macro/offsets@1", settings = "bc9e583599a8" },
]

fixtures = [
  {
    seed     = "1"
    resolved = "1"
    world    = "a3ade0392b1999624742585b66b3cd5eb502d35dcc2970a581aec9d5f7aae095"
    stages = {
      "hills" = "db2bde975830dd2003025dfe1c0f13df04c3aa978a960deb4e68d6b99f469a0f"
      "hand"  = "7769729e2751b755404f0a3447b092a3ab3734cb359de0a8c8df2d8dc3e46373"
    }
  },
  {
    seed     = "2"
    resolved = "2"
    world    = "f8d0f00a8816a37b1d2c01c43b5e9ae564a469723cbf04f437b1019dc087053d"
    stages = {
      "hills" = "c60bec2e9bacea8435de1ee9f068d222b680b352beae2a6d52cfafd4a40210b0"
      "hand"  = "7b5d41c955bbce773a08bfe420d77b8bda0ca253e36b9e5dd4e161109f8c6b68"
    }
  },
]
