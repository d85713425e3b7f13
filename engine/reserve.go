package engine

import (
	"context"

	"github.com/pcgd/pcgd/field"
)

// reserver is Buffers that can make buffers ahead of need.
type reserver interface {
	Reserve(ctx context.Context, size, count int)
}

// reserve makes the buffers for heights at full resolution. They are the dearest to make, and
// the coarse stages that come first leave a worker idle at times. It runs beside the scheduler,
// so it reads nothing that changes.
func (a *attempt) reserve(ctx context.Context) {
	pool, ok := a.Buffers.(reserver)
	if !ok || a.Workers < 2 {
		return
	}
	size := int64(a.graph.Area.Len()) * int64(field.KindHeight.Size())
	lastReader := map[*value]*task{}
	var scratch, fields int64
	for _, t := range a.tasks {
		scratch = max(scratch, t.scratch)
		for _, v := range t.outputs {
			fields += v.size()
		}
		for _, v := range t.inputs {
			lastReader[v] = t
		}
	}
	if a.MemoryLimit > 0 && baseMemory+scratch+fields > a.MemoryLimit {
		return // the memory check did not count on having them so early
	}
	for _, v := range a.kept {
		delete(lastReader, v)
	}
	alive, most := 0, 0
	for _, t := range a.tasks {
		for _, v := range t.outputs {
			if v.size() == size {
				alive++
			}
		}
		most = max(most, alive)
		for _, v := range t.inputs {
			if v.size() == size && lastReader[v] == t {
				delete(lastReader, v)
				alive--
			}
		}
	}
	pool.Reserve(ctx, int(size), most)
}
