package world

import (
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/sysmem"
)

// arenaSamples is the size of one of an arena's slabs, 16 MiB. A slab is freed with its last tile.
const arenaSamples = 4 << 20

// arena hands out the memory of many tiles from a few slabs, which can lie in huge pages.
// In small ones, a query at a random place waits as long for the page as for the sample.
type arena struct {
	mutex sync.Mutex
	free  []int32
	left  int64 // about how many more samples will be taken
}

// take returns n zeros. A nil arena takes them from the heap.
func (a *arena) take(n int) []int32 {
	if a == nil {
		return make([]int32, n)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if len(a.free) < n {
		a.free = make([]int32, max(n, int(min(a.left, arenaSamples))))
		sysmem.GatherHugePages(field.Bytes(a.free))
	}
	taken := a.free[:n:n]
	a.free, a.left = a.free[n:], a.left-int64(n)
	return taken
}
