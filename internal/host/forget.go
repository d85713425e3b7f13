package host

import "slices"

// Changed reports whether the program is no longer the one that was added. It then cannot be started.
func (p *Plugin) Changed() bool { return p.unchanged() != nil }

// Forget stops and drops the plugins for which stale returns true, so that a host can outlive many builds of one.
func (h *Host) Forget(stale func(*Plugin) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.plugins = slices.DeleteFunc(h.plugins, func(p *Plugin) bool {
		if !stale(p) {
			return false
		}
		p.Stop()
		return true
	})
}
