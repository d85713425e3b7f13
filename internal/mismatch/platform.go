package mismatch

import (
	"crypto/sha256"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/simd"
)

const module = "github.com/pcgd/pcgd"

// Platform is what a world was generated on.
type Platform struct {
	OS      string `json:"os"`
	Arch    string `json:"arch"`
	SIMD    string `json:"simd"`
	Release string `json:"release"`
	Go      string `json:"go"`
}

// ThisPlatform describes the running program.
func ThisPlatform() Platform {
	return Platform{runtime.GOOS, runtime.GOARCH, simd.Path(), release(), runtime.Version()}
}

// stamp is the version that a release's linker sets. The go command's own would not do: once it
// has built a commit untagged, it remembers that version and overlooks a later tag.
var stamp string

// release is this module's version, whether it is the program or a library in a game.
var release = sync.OnceValue(func() string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
})

// Plugin identifies the code behind some stages.
type Plugin struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Outside bool   `json:"outside"`
	// Checksum is the SHA-256 of its program.
	Checksum digest.Digest `json:"checksum,omitzero"`
}

// Plugins describes some plugins. One that is built in, or has no code hash, is part of this program.
func Plugins(plugins []engine.Plugin) []Plugin {
	list := []Plugin{}
	for _, p := range plugins {
		if !p.Outside || p.Code == (digest.Digest{}) {
			p.Code = ownChecksum()
		}
		list = append(list, Plugin{p.Name, p.Description.Version, p.Outside, p.Code})
	}
	return list
}

// ownChecksum does not use package host, which would link go-plugin into every game.
var ownChecksum = sync.OnceValue(func() (none digest.Digest) {
	path, _ := os.Executable()
	f, err := os.Open(path)
	if err != nil {
		return none
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return none
	}
	return digest.Digest(sum.Sum(nil))
})
