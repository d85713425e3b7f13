package lock

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stagegraph"
)

// Platform is the key of this machine's checksums.
const Platform = runtime.GOOS + "/" + runtime.GOARCH

// Plugin is an outside plugin that a stage uses.
type Plugin struct {
	Name     string `json:"name"` // as recipes use it
	Declares string `json:"declares"`
	Version  string `json:"version"`
	// Checksums has the SHA-256 of its program on each platform that has reproduced the fixtures.
	Checksums map[string]digest.Digest `json:"checksums"`
}

func pluginsOf(plan *stagegraph.Plan) (plugins []Plugin) {
	for _, s := range plan.Stages {
		if s.Outside != (stagegraph.Identity{}) {
			plugins = append(plugins, Plugin{s.Uses.Plugin, s.Outside.Name, s.Outside.Version, map[string]digest.Digest{}})
		}
	}
	slices.SortFunc(plugins, func(a, b Plugin) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(plugins, func(a, b Plugin) bool { return a.Name == b.Name })
}

func (p Plugin) find(here []engine.Plugin) *engine.Plugin {
	for i := range here {
		if here[i].Name == p.Name && here[i].Outside {
			return &here[i]
		}
	}
	return nil
}

// SetChecksums records this platform's programs, keeps the other platforms', and reports whether that
// changed the lock. Each outside plugin's Code must be set, here and in CheckPlugins.
func (l *Lock) SetChecksums(here []engine.Plugin) (changed bool) {
	for _, p := range l.Plugins {
		if found := p.find(here); found != nil && p.Checksums[Platform] != found.Code {
			p.Checksums[Platform], changed = found.Code, true
		}
	}
	return changed
}

// CheckPlugins returns an error for a plugin that contradicts its entry. It also lists those that
// have no checksum for this platform, and so cannot be judged.
func CheckPlugins(frozen []Plugin, here []engine.Plugin) (unlisted []string, err error) {
	for _, p := range frozen {
		found := p.find(here)
		want, listed := p.Checksums[Platform]
		switch {
		case found == nil:
			return nil, fmt.Errorf("the outside plugin %q (%s %s) is missing; install it, or name it with --plugin %[1]s=PATH", p.Name, p.Declares, p.Version)
		case found.Description.Name != p.Declares || found.Description.Version != p.Version:
			return nil, fmt.Errorf("plugin %q is %s %s, but the lock has %s %s; use the frozen plugin", p.Name, found.Description.Name, found.Description.Version, p.Declares, p.Version)
		case !listed:
			unlisted = append(unlisted, p.Name)
		case want != found.Code:
			return nil, fmt.Errorf("the program of plugin %q has the checksum %s, but the lock has %s for %s; use the frozen program, or run pcgd freeze, which accepts a rebuilt one that reproduces the fixtures",
				p.Name, found.Code.Short(), want.Short(), Platform)
		}
	}
	return unlisted, nil
}

// Unlisted words what CheckPlugins lists.
func Unlisted(names []string) string {
	return fmt.Sprintf("the lock has no checksum of plugin %s for %s; run pcgd freeze on that platform to add it", strings.Join(names, ", "), Platform)
}
