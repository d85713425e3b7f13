# The HTTP routes whose bodies are the protocol's own messages, as JSON. The routes that give
# bytes are in internal/httpapi.
type: google.api.Service
config_version: 3
http:
  rules:
    - selector: pcgd.match.v1.MatchService.Describe
      get: /v1/matches/{match}/descriptor
      additional_bindings:
        - get: /v1/descriptor
    - selector: pcgd.match.v1.MatchService.Join
      post: /v1/matches/{match}/sessions
      body: "*"
    - selector: pcgd.match.v1.MatchService.Acknowledge
      post: /v1/matches/{match}/sessions/{session}/acknowledge
      body: "*"
    - selector: pcgd.match.v1.MatchService.Report
      post: /v1/matches/{match}/sessions/{session}/report
      body: "*"
    - selector: pcgd.match.v1.MatchService.FetchPages
      post: /v1/matches/{match}/sessions/{session}/pages
      body: "*"
    - selector: pcgd.match.v1.MatchService.Attend
      get: /v1/matches/{match}/sessions/{session}/attend
    - selector: pcgd.match.v1.AdminService.CreateMatch
      post: /v1/matches
      body: "*"
    - selector: pcgd.match.v1.AdminService.ListMatches
      get: /v1/matches
    - selector: pcgd.match.v1.AdminService.GetMatch
      get: /v1/matches/{match}
    - selector: pcgd.match.v1.AdminService.EndMatch
      delete: /v1/matches/{match}
    - selector: pcgd.match.v1.AdminService.WatchMatch
      get: /v1/matches/{match}/watch
    - selector: pcgd.match.v1.AdminService.CreateToken
      post: /v1/matches/{match}/tokens
      body: "*"
    - selector: pcgd.match.v1.AdminService.ListPlayers
      get: /v1/matches/{match}/players
    - selector: pcgd.match.v1.AdminService.GetPlayer
      get: /v1/matches/{match}/players/{player}
    - selector: pcgd.match.v1.AdminService.WatchPlayer
      get: /v1/matches/{match}/players/{player}/watch
    - selector: pcgd.match.v1.AdminService.AddRecipe
      post: /v1/recipes
      body: "*"
    - selector: pcgd.match.v1.AdminService.PutAsset
      post: /v1/assets/{digest}
      body: "*"
    - selector: pcgd.match.v1.AdminService.ListRecipes
      get: /v1/recipes
    - selector: pcgd.match.v1.AdminService.SetDefaultRecipe
      post: /v1/recipes/{recipe}/default
      body: "*"
    - selector: pcgd.match.v1.AdminService.RetireRecipe
      post: /v1/recipes/{recipe}/retire
      body: "*"
    - selector: pcgd.match.v1.WorldService.GetPageDigests
      get: /v1/worlds/{world}/outputs/{output}/digests
    - selector: pcgd.match.v1.WorldService.GetStageDigests
      get: /v1/worlds/{world}/stages
    - selector: pcgd.match.v1.SidecarService.GetSession
      get: /v1/session
    - selector: pcgd.match.v1.SidecarService.ReportQueryable
      post: /v1/session/queryable
    - selector: pcgd.match.v1.SidecarService.ReportReady
      post: /v1/session/ready
    - selector: pcgd.match.v1.EditService.Edit
      post: /v1/matches/{match}/edits
      body: "*"
      additional_bindings:
        - post: /v1/edits
          body: "*"
    - selector: pcgd.match.v1.EditService.GetEdits
      get: /v1/matches/{match}/edits
      additional_bindings:
        - get: /v1/edits
    - selector: pcgd.match.v1.EditService.Locate
      post: /v1/matches/{match}/edits/position
      body: "*"
      additional_bindings:
        - post: /v1/edits/position
          body: "*"
    - selector: pcgd.match.v1.EditService.AddMask
      post: /v1/matches/{match}/edits/masks
      body: "*"
      additional_bindings:
        - post: /v1/edits/masks
          body: "*"
    - selector: pcgd.match.v1.EditService.ListFeatures
      get: /v1/matches/{match}/edits/features
      additional_bindings:
        - get: /v1/edits/features
    - selector: pcgd.match.v1.EditService.GetHistory
      get: /v1/matches/{match}/edits/history
      additional_bindings:
        - get: /v1/edits/history
    - selector: pcgd.match.v1.EditService.Follow
      get: /v1/matches/{match}/edits/follow
      additional_bindings:
        - get: /v1/edits/follow
    - selector: pcgd.match.v1.EditService.FetchEdits
      post: /v1/matches/{match}/edits/update
      body: "*"
      additional_bindings:
        - post: /v1/edits/update
          body: "*"
    - selector: pcgd.match.v1.GroundService.WatchGround
      get: /v1/matches/{match}/ground/watch
      additional_bindings:
        - get: /v1/ground/watch
    - selector: pcgd.match.v1.GroundService.GetGroundPaint
      get: /v1/matches/{match}/ground/paint/{x}/{z}
      additional_bindings:
        - get: /v1/ground/paint/{x}/{z}
    - selector: pcgd.match.v1.GroundService.SetAnchor
      put: /v1/matches/{match}/ground/anchors/{anchor}
      body: "*"
      additional_bindings:
        - put: /v1/ground/anchors/{anchor}
          body: "*"
    - selector: pcgd.match.v1.GroundService.DeleteAnchor
      delete: /v1/matches/{match}/ground/anchors/{anchor}
      additional_bindings:
        - delete: /v1/ground/anchors/{anchor}
    - selector: pcgd.match.v1.StreamService.GetStream
      get: /v1/matches/{match}/stream
      additional_bindings:
        - get: /v1/stream
    - selector: pcgd.match.v1.StreamService.GetStreamDigests
      get: /v1/matches/{match}/stream/digests/{x}/{z}
      additional_bindings:
        - get: /v1/stream/digests/{x}/{z}
    - selector: pcgd.match.v1.StreamService.SetStreamPoint
      put: /v1/matches/{match}/stream/points/{point}
      body: "*"
      additional_bindings:
        - put: /v1/stream/points/{point}
          body: "*"
    - selector: pcgd.match.v1.StreamService.DeleteStreamPoint
      delete: /v1/matches/{match}/stream/points/{point}
      additional_bindings:
        - delete: /v1/stream/points/{point}
    - selector: pcgd.match.v1.VolumeService.ListVolumePages
      get: /v1/matches/{match}/ground/volume/pages
      additional_bindings:
        - get: /v1/ground/volume/pages
        - get: /v1/worlds/{world}/volume/pages
    - selector: pcgd.match.v1.VolumeService.GetRegionDigests
      post: /v1/matches/{match}/ground/volume/digests
      body: "*"
      additional_bindings:
        - post: /v1/ground/volume/digests
          body: "*"
