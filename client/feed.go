package client

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// feed turns a replica's advances into tiles for the game. The replica's goroutine does it.
type feed struct {
	*Session
	ground   *world.Snapshot // at state
	state    *edit.State
	withheld []world.TileCoord // from the game, until their edits have come
}

// follow starts the session's replica. A game's tiles are decoded meanwhile, and serve as its base.
func (j *joining) follow(ctx context.Context, w *world.World, audit *auditor) (*Replica, error) {
	o, decoded := &j.options, make(chan struct{})
	source := &sharedTiles{world: w, decoded: decoded}
	base := edit.NewBase(&w.Manifest, source)
	tiles := &feed{Session: j.Session, state: edit.Unedited(base)}
	f := newFollower(j.conn, base, FollowOptions{
		Match: j.link.descriptor.GetMatch(), CacheDir: o.CacheDir, Timeout: o.Timeout, Wait: o.Wait, Stay: o.Stay,
		Near: audit.near, faults: o.faults,
		Watch: func(ctx context.Context, a Advance) error {
			if err := source.await(ctx); err != nil {
				return err
			}
			defer audit.saw(a) // once the session's ground has it
			return tiles.advance(ctx, a)
		},
	})
	f.store, f.generation = j.store, j.link.descriptor.GetGeneration()
	f.answered.Store(true)
	replica := f.start(ctx)
	j.running.Go(func() {
		_, why := replica.Wait(ctx, never)
		j.cancel(why)
		replica.Close()
	})
	if o.Game != nil {
		all, err := w.Snapshot(ctx, nil)
		if err != nil {
			return nil, refuse(checkWorld, "the world's tiles cannot be decoded: %w", err)
		}
		source.all, tiles.ground, tiles.withheld = all, all, all.Coords()
		j.tiles.total = len(tiles.withheld)
		j.lap("decode")
	}
	close(decoded)
	return replica, nil
}

// startingPoint is the one that was asked for, or else the first spawn, or else the middle of the world.
func startingPoint(asked *world.Point, w *world.World) world.Point {
	if asked != nil {
		return *asked
	}
	if spawns := w.Gameplay().Spawns; len(spawns) > 0 {
		return world.Point{X: spawns[0].X, Z: spawns[0].Z}
	}
	g := w.Plan.Domain.Grid
	return world.Point{X: g.X + fixed.Length(g.Cols/2)*g.Spacing, Z: g.Z + fixed.Length(g.Rows/2)*g.Spacing}
}

func (f *feed) advance(ctx context.Context, a Advance) error {
	latest := a.States[len(a.States)-1]
	if err := f.showGround(ctx, latest, a.Pending); err != nil {
		return err
	}
	if f.ground != nil {
		if err := f.cut(ctx, latest, a.Pending); err != nil {
			return err
		}
	}
	if f.options.WatchEdits != nil {
		if err := f.options.WatchEdits(ctx, a); err != nil {
			return err
		}
	}
	if !closed(f.begun) {
		close(f.begun)
	}
	return nil
}

func (f *feed) showGround(ctx context.Context, s *edit.State, pending []edit.Area) (err error) {
	if f.options.Ground == nil {
		return nil
	}
	g := f.Ground()
	if g == nil {
		if g, err = edit.NewGround(ctx, s, *f.options.Ground); err != nil {
			return err
		}
		defer f.queries.Store(g) // once it knows what is pending
	}
	return g.Show(ctx, s, pending...)
}

// cut offers the tiles that have changed, and those that are no longer pending, all at once.
func (f *feed) cut(ctx context.Context, s *edit.State, pending []edit.Area) error {
	due := map[world.TileCoord]bool{}
	for _, c := range s.Since(f.state).Tiles {
		due[c] = true
	}
	if f.state = s; len(due) > 0 {
		fresh, err := s.Snapshot(ctx, edit.Modified, func(c world.TileCoord) bool { return due[c] })
		if err != nil {
			return err
		}
		if f.ground, err = f.ground.With(tilesOf(fresh, nil)...); err != nil {
			return err
		}
	}
	f.withheld = slices.DeleteFunc(f.withheld, func(c world.TileCoord) bool {
		due[c] = !slices.ContainsFunc(pending, func(a edit.Area) bool { return touches(f.ground.Tile(c), a) })
		return due[c]
	})
	f.tiles.offer(s, tilesOf(f.ground, func(c world.TileCoord) bool { return due[c] }))
	return nil
}

func tilesOf(s *world.Snapshot, keep func(world.TileCoord) bool) (tiles []*world.Tile) {
	for _, c := range s.Coords() {
		if keep == nil || keep(c) {
			tiles = append(tiles, s.Tile(c))
		}
	}
	return tiles
}

func touches(t *world.Tile, a edit.Area) bool {
	g := t.Heights().Grid
	return a.East >= g.X && a.West <= g.X+fixed.Length(g.Cols-1)*g.Spacing && a.South >= g.Z && a.North <= g.Z+fixed.Length(g.Rows-1)*g.Spacing
}

// sharedTiles gives a base the tiles that were decoded for the game, if there is one, rather than a second copy.
type sharedTiles struct {
	world   *world.World
	decoded <-chan struct{}
	all     *world.Snapshot
}

func (s *sharedTiles) await(ctx context.Context) error {
	if closed(s.decoded) {
		return nil
	}
	select {
	case <-s.decoded:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *sharedTiles) Raw(id world.PageID) ([]byte, error) { return s.world.Raw(id) }

func (s *sharedTiles) Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	if err := s.await(ctx); err != nil {
		return nil, err
	}
	if s.all == nil {
		return s.world.Snapshot(ctx, keep)
	}
	some, err := world.NewSnapshot(s.all.Lattice())
	if err != nil {
		return nil, err
	}
	return some.With(tilesOf(s.all, keep)...)
}
