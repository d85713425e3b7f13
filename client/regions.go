package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/regions"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	// regionsAtOnce is how many regions are compared on joining, and in each later round.
	regionsAtOnce = 32
	// auditEvery is the least time between two rounds.
	auditEvery = 5 * time.Second
	// maxDueRegions bounds the regions that wait for a round.
	maxDueRegions = 4096
	// maxStatesAwaited bounds the states that are kept while the server answers.
	maxStatesAwaited = 256
)

// errOtherState means that the replica never held the edits that an answer is of.
var errOtherState = errors.New("the server's region digests are of edits that it does not send")

// auditor compares the volume's regions with the server's. One goroutine does it, beside the replica's.
type auditor struct {
	*joining
	volumes matchv1.VolumeServiceClient
	near    world.Point
	passed  chan struct{} // closed once those of the join agree
	fault   faults.Depth

	mu       sync.Mutex
	states   []*edit.State // the latest, and while asking all since the question
	asking   bool
	advanced chan struct{}
}

func newAuditor(j *joining, near world.Point) *auditor {
	return &auditor{joining: j, volumes: matchv1.NewVolumeServiceClient(j.conn), near: near, passed: make(chan struct{}), advanced: make(chan struct{}, 1)}
}

// saw takes a replica's advance. It never waits.
func (a *auditor) saw(advance Advance) {
	if len(advance.Pending) > 0 {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.states = append(a.states, advance.States...)
	a.trim()
	select {
	case a.advanced <- struct{}{}:
	default:
	}
}

func (a *auditor) trim() {
	keep := 1
	if a.asking {
		keep = maxStatesAwaited
	}
	a.states = slices.Delete(a.states, 0, max(len(a.states)-keep, 0))
}

func (a *auditor) setAsking(asking bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asking = asking
	a.trim()
}

func (a *auditor) held() []*edit.State {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.states)
}

// after waits for a state other than the one given, which may be nil.
func (a *auditor) after(ctx context.Context, last *edit.State) (*edit.State, error) {
	for {
		if held := a.held(); len(held) > 0 && held[len(held)-1] != last {
			return held[len(held)-1], nil
		}
		select {
		case <-a.advanced:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// run returns why the session must end.
func (a *auditor) run(ctx context.Context) error {
	last, err := a.after(ctx, nil)
	if err != nil {
		return err
	}
	if err := a.onJoining(ctx, last); err != nil {
		return err
	}
	close(a.passed)
	a.fault = a.options.faults.Volume
	for due := map[volume.Coord]bool{}; ; {
		held := a.held()
		next := held[len(held)-1]
		if len(due) == 0 {
			if next, err = a.after(ctx, last); err != nil {
				return err
			}
		}
		if err := addTouched(ctx, due, last, next); err != nil {
			return err
		}
		if last = next; len(due) == 0 {
			continue
		}
		list := a.nearest(slices.Collect(maps.Keys(due)))
		// An outage is the replica's to judge, and these regions wait for the next round.
		switch err := a.compare(ctx, list, a.link.outage().attempt); {
		case err == nil:
			maps.DeleteFunc(due, func(c volume.Coord, _ bool) bool { return slices.Contains(list, c) })
		case errors.As(err, new(*Refusal)):
			return err
		}
		select {
		case <-time.After(auditEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (a *auditor) onJoining(ctx context.Context, s *edit.State) error {
	if !regions.HasVolume(s) {
		return nil
	}
	all, err := regions.Of(ctx, s, regions.Extent(s.Base().Manifest()))
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return refuse(checkVolume, "%w", err)
	case len(all) == 0:
		return nil
	}
	a.fault = a.options.faults.Volume
	for o, tries := a.link.outage(), 1; ; tries++ {
		if err := a.compare(ctx, a.nearest(all), o.call); !errors.Is(err, errOtherState) {
			return err
		} else if tries == maxFruitless {
			return refuse(checkVolume, "after %d tries, %w", tries, err)
		}
		if err := o.rest(ctx); err != nil {
			return err
		}
	}
}

// addTouched adds the regions that a change bears on, and those that it has left plain.
func addTouched(ctx context.Context, due map[volume.Coord]bool, states ...*edit.State) error {
	if !slices.ContainsFunc(states, regions.HasVolume) {
		return nil
	}
	boxes := regions.Changed(states[0], states[1])
	for _, s := range states {
		f, err := regions.FieldAt(ctx, s)
		if err != nil {
			return err
		}
		for _, box := range boxes {
			for _, c := range f.Regions(box) {
				if len(due) < maxDueRegions {
					due[c] = true
				}
			}
		}
	}
	return nil
}

// nearest keeps those of a list that are nearest to the player, on the level.
func (a *auditor) nearest(list []volume.Coord) []volume.Coord {
	distance := func(c volume.Coord) fixed.Length {
		x, z := fixed.Length(c.X)*regions.Edge+regions.Edge/2-a.near.X, fixed.Length(c.Z)*regions.Edge+regions.Edge/2-a.near.Z
		return max(x, -x, z, -z)
	}
	slices.SortFunc(list, func(p, q volume.Coord) int {
		return cmp.Or(cmp.Compare(distance(p), distance(q)), regions.Compare(p, q))
	})
	return list[:min(len(list), regionsAtOnce)]
}

// caller makes a call once, or until it is answered.
type caller func(context.Context, func(context.Context) error) error

// ask returns the server's answer, and the replica's state at the same revision. The server thus keeps no old states.
func (a *auditor) ask(ctx context.Context, list []volume.Coord, each bool, call caller) (s *edit.State, answer *matchv1.GetRegionDigestsResponse, err error) {
	request := &matchv1.GetRegionDigestsRequest{Match: a.link.descriptor.GetMatch(), Each: each}
	for _, c := range list {
		request.Regions = append(request.Regions, int32(c.X), int32(c.Y), int32(c.Z))
	}
	a.setAsking(true)
	defer a.setAsking(false)
	if err := call(ctx, func(ctx context.Context) (err error) {
		answer, err = a.volumes.GetRegionDigests(ctx, request, upTo(len(list)*listedDigestBytes))
		return err
	}); err != nil {
		return nil, nil, err
	}
	waiting, cancel := context.WithTimeout(ctx, cmp.Or(a.options.Timeout, defaultTimeout))
	defer cancel()
	for {
		held := a.held()
		for _, s := range slices.Backward(held) {
			if s.Revision() == answer.GetRevision() && s.Digest().String() == answer.GetState() {
				return s, answer, nil
			}
		}
		latest := held[len(held)-1]
		if latest.Revision() >= answer.GetRevision() {
			return nil, nil, errOtherState
		} else if _, err := a.after(waiting, latest); err != nil {
			return nil, nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%w: revision %d never came", errOtherState, answer.GetRevision()))
		}
	}
}
