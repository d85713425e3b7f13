version: v2
plugins:
  - local: [go, -C, ../tools, tool, protoc-gen-go]
    out: .
    opt: paths=source_relative
  - local: [go, -C, ../tools, tool, protoc-gen-go-grpc]
    out: .
    opt: paths=source_relative
  # Apart from the messages, so that a client does not depend on the gateway.
  - local: [go, -C, ../tools, tool, protoc-gen-grpc-gateway]
    out: ../internal/httpapi/gateway
    strategy: all
    opt:
      - standalone=true
      - module=github.com/pcgd/pcgd/proto/pcgd/match/v1
      - grpc_api_configuration=../proto/gateway.yaml
