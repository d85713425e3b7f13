package main

import (
	"bytes"
	"path/filepath"
	"testing"
)

func TestAStreamIsCheckedAgainstTheServersWithAnOutsidePlugin(t *testing.T) {
	dir := t.TempDir()
	good, bad, recipe := filepath.Join(dir, "good.exe"), filepath.Join(dir, "bad.exe"), filepath.Join(dir, "drift.hcl")
	output(t, ".", nil, "go", "build", "-o", good, "./testdata/drift")
	output(t, ".", nil, "go", "build", "-o", bad, "-ldflags", "-X main.faulty=yes", "./testdata/drift")
	writeFile(t, recipe, []byte(`
recipe "drift" { owners = ["land"] }
domain {
  samples      = [17, 17]
  spacing      = 8
  tile         = 16
  height_range = [-1000, 1000]
}
stage "hills" {
  uses  = "macro/noise@1"
  id    = 10
  owner = "land"
}
stage "settled" {
  uses   = "drift/settle@1"
  id     = 20
  owner  = "land"
  height = stage.hills.height
}
output {
  height = stage.settled.height
  before = stage.hills.height
}`))
	address := background(t, "grpc", "serve", recipe, "--plugin", "drift="+good, "--listen", "127.0.0.1:0")["grpc"].(string)
	check := []string{"stream", address, "--window", "-1,-70000,2,1"}
	if out := output(t, dir, nil, append([]string{binary}, append(check, "--plugin", "drift="+good)...)...); !bytes.Contains(out, []byte("2 of 2 tiles match")) {
		t.Errorf("got %s", out)
	}
	expectFailure(t, "(0, -70000) differs from the server's in height\n0 of 2 tiles match", append(check, "--plugin", "drift="+bad)...)
	expectFailure(t, `there is no plugin "drift"`, append(check, "--plugin-dir", t.TempDir())...)
}
