# Build it first, in this folder: go build
plugin "glacier" {
  path = "./glacier"
}
