package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/internal/buffers"
)

// baseMemory covers the programs themselves, compression and the preview.
const baseMemory = 64 << 20

// assetScratch is how many times its size a file takes: once to be read, once to be shared,
// and twice for 16-bit samples to be decoded. A compressed file can take more.
const assetScratch = 4

// MemoryError refuses a build that cannot fit, before any stage has run.
type MemoryError struct{ Need, Limit int64 }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("this build needs about %d MiB of memory and may use %d MiB; use fewer domain.samples, "+
		"give stages a coarser resolution, keep fewer outputs, or free some memory", e.Need>>20, e.Limit>>20)
}

func (a *attempt) checkMemory() error {
	limit := a.MemoryLimit
	if limit <= 0 || limit > math.MaxInt {
		limit = math.MaxInt // which matters only where that has 32 bits
	}
	if need := a.peakMemory(); need > limit {
		return &MemoryError{need, limit}
	}
	return nil
}

func (a *attempt) peakMemory() int64 {
	pooled, peak := a.play()
	codes := 2 * int64(a.graph.Area.Len())
	return baseMemory + max(peak, pooled+codes)
}

// play goes through the tasks as one worker would, reusing buffers as the pool does. It returns the
// bytes of those buffers, and the most with scratch. More workers start a task early only if it fits.
func (a *attempt) play() (pooled, peak int64) {
	var free []int64
	capacity, finishedWith := map[*value]int64{}, map[*value]int{}
	release := func(v *value) {
		if finishedWith[v] == v.readers && v.size() > 0 {
			free = append(free, capacity[v])
		}
	}
	for _, t := range a.tasks {
		for _, v := range t.outputs {
			if i := buffers.Choose(free, func(c int64) int64 { return c }, v.size()); i >= 0 && v.size() > 0 {
				capacity[v] = free[i]
				free = slices.Delete(free, i, i+1)
			} else {
				capacity[v] = v.size()
				pooled += v.size()
			}
		}
		peak = max(peak, pooled+t.scratch)
		for _, v := range t.inputs {
			finishedWith[v]++
			release(v)
		}
		for _, v := range t.outputs {
			release(v)
		}
	}
	return pooled, peak
}
