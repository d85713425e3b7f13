package stream_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
)

var walkKM = flag.Int("walk-km", 0, "walk this far through endless at full size, rather than 4 km through small tiles")

// measure returns the live heap, and the resident memory where the system tells it.
func measure() (heap, resident int64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), new(int64), &resident)
	}
	return int64(stats.HeapAlloc), resident * int64(os.Getpagesize())
}

// It is not parallel, since it measures the whole process.
func TestAWalkHoldsMemoryLevel(t *testing.T) {
	recipe, length, memory := endless(t), fixed.Length(*walkKM)*1000*metre, int64(192<<20)
	if length == 0 {
		recipe, length, memory = changed(recipe, func(p *stagegraph.Plan) { p.Domain.Tile = 64 }), 4000*metre, 16<<20
	}
	width := recipe.Plan.Domain.Spacing * fixed.Length(recipe.Plan.Domain.Tile)
	before, _ := measure()
	s := open(t, recipe, stream.Options{Workers: 2, MemoryLimit: memory, SpareTiles: 8})
	var heaps, residents []int64
	for x := fixed.Length(0); x <= length; x += width {
		ok(t, s.SetPoint("walker", stream.Point{X: -x, Z: width / 2, Radius: 2 * width, VelocityX: -5 * metre}))
		ok(t, s.Wait(t.Context()))
		heap, resident := measure()
		heaps, residents = append(heaps, heap-before), append(residents, resident)
	}
	half, stats := len(heaps)/2, s.Stats()
	early, late := slices.Max(heaps[:half]), slices.Max(heaps[half:])
	t.Logf("%v, %d tiles; the most in each half: heap %d and %d KiB, resident %d and %d KiB; counted %d KiB",
		length, stats.Generated, early>>10, late>>10, slices.Max(residents[:half])>>10, slices.Max(residents[half:])>>10, stats.Bytes>>10)
	// Woods make some tiles larger than others, but keeping every tile would add half again.
	if late > early*115/100 || max(early, late) > memory || stats.Short {
		t.Errorf("the heap went %v, with a budget of %d", heaps, memory)
	}
	if slices.Max(residents[half:]) > slices.Max(residents[:half])*5/4 {
		t.Errorf("resident memory went %v", residents)
	}
}
