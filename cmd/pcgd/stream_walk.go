package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime/metrics"
	"time"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stream"
)

const (
	// walkLegs is how many parts of a walk are reported on.
	walkLegs = 10
	// walkSpeed only orders the work, since the walker waits for nothing but its tiles.
	walkSpeed = 10 * fixed.Metre
)

type walkLeg struct {
	Distance fixed.Length `json:"distance_mm"`
	Loaded   int          `json:"loaded"`
	Bytes    int64        `json:"bytes"`      // the most that the stream counted against its budget
	Heap     uint64       `json:"heap_bytes"` // the most that the collector found alive
}

// walkLine moves a point half a tile at a time, and waits for its tiles at each step.
func (s *streamer) walkLine(ctx context.Context, source *stream.Stream, view *streamView) error {
	from, l := stream.Point{X: s.walk[0], Z: s.walk[1], Radius: s.radius}, source.Lattice()
	for _, end := range []stream.Point{{X: s.walk[2], Z: s.walk[3], Radius: s.radius}, from} {
		if err := source.SetPoint("walker", end); err != nil {
			return fmt.Errorf("--walk: %w", err)
		}
	}
	dx, dz := float64(s.walk[2]-from.X), float64(s.walk[3]-from.Z)
	length := math.Hypot(dx, dz)
	steps := walkLegs * int64(1+2*length/float64(l.Spacing)/float64(l.Tile)/walkLegs)
	at, start := from, time.Now()
	at.VelocityX, at.VelocityZ = fixed.Length(float64(walkSpeed)*dx/max(length, 1)), fixed.Length(float64(walkSpeed)*dz/max(length, 1))
	legs, heap, short := make([]walkLeg, walkLegs), []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, false
	for step := int64(0); step <= steps; step++ {
		share := float64(step) / float64(steps)
		at.X, at.Z = from.X+fixed.Length(dx*share), from.Z+fixed.Length(dz*share)
		if err := source.SetPoint("walker", at); err != nil {
			return err
		}
		if err := source.Wait(ctx); err != nil {
			return err
		}
		metrics.Read(heap)
		stats, leg := source.Stats(), &legs[max(step-1, 0)*walkLegs/steps]
		*leg = walkLeg{fixed.Length(length * share), stats.Loaded, max(leg.Bytes, stats.Bytes), max(leg.Heap, heap[0].Value.Uint64())}
		short = short || stats.Short
	}
	if log := s.logger(); short {
		log.Warn().Msg("the radius reaches more tiles than fit, so the farthest were left out; raise --memory")
	}
	seconds, tiles := time.Since(start).Seconds(), source.Stats().Generated
	rate := float64(tiles) / max(seconds, 1e-9)
	s.result(struct {
		*streamView
		Generated int64     `json:"generated"`
		MS        int64     `json:"ms"`
		Rate      float64   `json:"tiles_per_second"`
		Legs      []walkLeg `json:"legs"`
	}{view, tiles, int64(1000 * seconds), rate, legs}, func(w io.Writer) {
		view.print(w)
		fmt.Fprintf(w, "\n%12s %8s %12s %12s\n", "walked", "loaded", "of budget", "live heap")
		for _, leg := range legs {
			fmt.Fprintf(w, "%10d m %8d %8d MiB %8d MiB\n", int64(leg.Distance/fixed.Metre), leg.Loaded, leg.Bytes>>20, leg.Heap>>20)
		}
		fmt.Fprintf(w, "\n%d tiles in %.2f s: %.0f tiles a second\n", tiles, seconds, rate)
	})
	return nil
}
