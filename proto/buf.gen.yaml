version: v2
# "go tool" would ignore GOFLAGS, and so compile its own copy of the standard library for each.
plugins:
  - local: [go, -C, ../tools, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: .
    opt: paths=source_relative
  - local: [go, -C, ../tools, run, google.golang.org/grpc/cmd/protoc-gen-go-grpc]
    out: .
    opt: paths=source_relative
  # Apart from the messages, so that a client does not depend on the gateway.
  - local: [go, -C, ../tools, run, github.com/grpc-ecosystem/grpc-gateway/v2/protoc-gen-grpc-gateway]
    out: ../internal/httpapi/gateway
    strategy: all
    opt:
      - standalone=true
      - module=github.com/pcgd/pcgd/proto/pcgd/match/v1
      - grpc_api_configuration=../proto/gateway.yaml
