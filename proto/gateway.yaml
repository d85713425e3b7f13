# The HTTP routes whose bodies are the protocol's own messages, as JSON. A response that holds just one
# message is that message. The routes that give bytes are in internal/httpapi/content.go.
type: google.api.Service
config_version: 3
http:
  rules:
    - selector: pcgd.match.v1.MatchService.Describe
      get: /v1/matches/{match}/descriptor
      response_body: description
      additional_bindings:
        - get: /v1/descriptor
          response_body: description
    - selector: pcgd.match.v1.MatchService.Join
      post: /v1/matches/{match}/sessions
      body: "*"
    - selector: pcgd.match.v1.MatchService.Acknowledge
      post: /v1/matches/{match}/sessions/{session}/acknowledge
      body: "*"
    - selector: pcgd.match.v1.MatchService.Report
      post: /v1/matches/{match}/sessions/{session}/report
      body: "*"
      response_body: session
    - selector: pcgd.match.v1.MatchService.FetchPages
      post: /v1/matches/{match}/sessions/{session}/pages
      body: "*"
    - selector: pcgd.match.v1.MatchService.Attend
      get: /v1/matches/{match}/sessions/{session}/attend
      response_body: session
    - selector: pcgd.match.v1.AdminService.CreateMatch
      post: /v1/matches
      body: "*"
      response_body: match
    - selector: pcgd.match.v1.AdminService.ListMatches
      get: /v1/matches
    - selector: pcgd.match.v1.AdminService.GetMatch
      get: /v1/matches/{match}
      response_body: match
    - selector: pcgd.match.v1.AdminService.EndMatch
      delete: /v1/matches/{match}
      response_body: match
    - selector: pcgd.match.v1.AdminService.WatchMatch
      get: /v1/matches/{match}/watch
      response_body: match
    - selector: pcgd.match.v1.AdminService.CreateToken
      post: /v1/matches/{match}/tokens
      body: "*"
    - selector: pcgd.match.v1.AdminService.ListPlayers
      get: /v1/matches/{match}/players
    - selector: pcgd.match.v1.AdminService.GetPlayer
      get: /v1/matches/{match}/players/{player}
      response_body: session
    - selector: pcgd.match.v1.AdminService.WatchPlayer
      get: /v1/matches/{match}/players/{player}/watch
      response_body: session
    - selector: pcgd.match.v1.WorldService.GetPageDigests
      get: /v1/worlds/{world}/outputs/{output}/digests
    - selector: pcgd.match.v1.WorldService.GetStageDigests
      get: /v1/worlds/{world}/stages
    - selector: pcgd.match.v1.SidecarService.GetSession
      get: /v1/session
      response_body: session
    - selector: pcgd.match.v1.SidecarService.ReportQueryable
      post: /v1/session/queryable
      response_body: session
    - selector: pcgd.match.v1.SidecarService.ReportReady
      post: /v1/session/ready
      response_body: session
