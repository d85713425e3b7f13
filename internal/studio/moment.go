package studio

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// MaxMoments is how many of a match's latest revisions a page can ask for.
const MaxMoments = 32

// moment is a match at one time, or a recipe's world. Nobody changes it.
type moment struct {
	state  *edit.State     // nil for a recipe
	ground *world.Snapshot // the modified surface, whole
	field  *volume.Field
	// pages draws all the ground of a square. The page's terrain has levels of its own, so it cannot be sewn to.
	pages   *meshing.Volume
	squares []Square // in row order
	problem string
	after   *turn
}

func (m *moment) square(x, z int64) (Square, bool) {
	i, ok := slices.BinarySearchFunc(m.squares, Square{X: x, Z: z}, compareSquares)
	if !ok {
		return Square{}, false
	}
	return m.squares[i], true
}

func (m *match) latest() *moment {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// asked returns the revision that a request names, or the latest if that is not kept.
// A page that reads all of a change from one revision never shows half of the next.
func (m *match) asked(r *http.Request) *moment {
	m.mu.Lock()
	defer m.mu.Unlock()
	if revision, err := strconv.ParseUint(r.URL.Query().Get("revision"), 10, 64); err == nil && revision != m.now.state.Revision() {
		for _, earlier := range slices.Backward(m.earlier) {
			if earlier.state.Revision() == revision {
				return earlier
			}
		}
	}
	return m.now
}

// publish makes a moment the latest. The caller holds mu.
func (m *match) publish(next moment, changed map[world.TileCoord]Patch) {
	if m.earlier = append(m.earlier, m.now); len(m.earlier) >= MaxMoments {
		m.earlier = slices.Delete(m.earlier, 0, 1)
	}
	t := m.now.after
	next.after = newTurn()
	m.now, t.changed, t.next = &next, changed, next.after
	close(t.taken)
}
