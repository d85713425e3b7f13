package pcgd

import (
	"embed"
	"io/fs"
)

//go:embed LICENSE go.mod go.sum field/*.go fixed/*.go stage/*.go stage/serve/*.go stage/stagetest/*.go
//go:embed internal/shm/*.go internal/stagecheck/*.go internal/wire/*.go proto/pcgd/plugin/v1 volume/ops/*.go
var sdkSource embed.FS

// SDKSource is the source of the packages that a Go plugin imports, which pcgd plugin new copies
// beside one. A program that does not call it does not carry it.
func SDKSource() fs.FS { return sdkSource }
