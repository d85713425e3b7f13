package client_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// meadow is 640 m a side: 5 × 5 tiles, and 3 × 3 of the regions that updates come in.
const meadow = `
recipe "meadow" {
  seed   = 5
  owners = ["land"]
}
domain {
  samples = [641, 641]
  spacing = 1
  tile    = 128
}
stage "hills" {
  uses       = "macro/noise@1"
  id         = 1
  owner      = "land"
  wavelength = 200
  octaves    = 2
  amplitude  = 20
}
stage "cover" {
  uses       = "surface/materials@1"
  id         = 2
  owner      = "land"
  resolution = 4
  height     = stage.hills.height
  material {
    id   = 1
    name = "earth"
  }
  material {
    id    = 2
    name  = "rock"
    slope = [25, 90]
  }
}
output {
  height    = stage.hills.height
  materials = stage.cover.materials
  earth     = stage.cover.earth
  rock      = stage.cover.rock
}
`

const metre = fixed.Metre

func hostMeadow(t testing.TB, options server.Options) *match {
	t.Helper()
	return host(t, load(t, meadow, nil), options)
}

func (m *match) base() *edit.Base { return edit.NewBase(&m.world.Manifest, m.world) }

func crater(x, z, radius fixed.Length) edit.Op {
	return edit.Crater{X: x * metre, Z: z * metre, Radius: radius * metre, Depth: 3 * metre, Rim: metre}
}

// dig makes edits as one author, and returns the last one's result.
func dig(t testing.TB, conn grpc.ClientConnInterface, ops ...edit.Op) (last edit.Result) {
	t.Helper()
	e := client.NewEditor(t.Context(), conn, client.EditorOptions{Author: "digger"})
	defer e.Close()
	for _, op := range ops {
		var err error
		if last, err = e.Send(edit.Request{Op: op}).Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return last
}

// everywhere digs a crater in each region.
func everywhere() (ops []edit.Op) {
	for i := range fixed.Length(9) {
		ops = append(ops, crater(60+i%3*256, 60+i/3*256, 30))
	}
	return ops
}

func follow(t testing.TB, conn grpc.ClientConnInterface, base *edit.Base, options client.FollowOptions) *client.Replica {
	r := client.Follow(t.Context(), conn, base, options)
	t.Cleanup(r.Close)
	return r
}

// eventually returns the check's error only after far longer than any machine needs.
func eventually(check func() error) (err error) {
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(5 * time.Millisecond) {
		if err = check(); err == nil {
			break
		}
	}
	return err
}

// reaches waits for a replica to hold a result's state, through any repair that takes.
func reaches(t testing.TB, r *client.Replica, want edit.Result) {
	t.Helper()
	if _, err := r.Wait(t.Context(), want.Revision); err != nil {
		t.Fatal(err)
	}
	if err := eventually(func() error {
		if s := r.State(); s.Revision() != want.Revision || s.Digest() != want.State {
			return fmt.Errorf("the replica has %v at revision %d, want %v at %d; %+v", s.Digest(), s.Revision(), want.State, want.Revision, r.Counters())
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

// terrain is a game that keeps its tiles, and each call of Replace.
type terrain struct {
	tiles    map[world.TileCoord]*world.Tile
	replaced [][]world.TileCoord
	check    func(*edit.State) error
}

func newTerrain() *terrain { return &terrain{tiles: map[world.TileCoord]*world.Tile{}} }

func (g *terrain) Commit(t *world.Tile) error {
	if g.tiles[t.Coord()] != nil {
		return errors.New("it was committed twice")
	}
	g.tiles[t.Coord()] = t
	return nil
}

func (g *terrain) Replace(s *edit.State, tiles []*world.Tile) error {
	var coords []world.TileCoord
	for _, t := range tiles {
		if g.tiles[t.Coord()] == nil {
			return errors.New("it was replaced before it was committed")
		}
		g.tiles[t.Coord()], coords = t, append(coords, t.Coord())
	}
	if g.replaced = append(g.replaced, coords); g.check != nil {
		return g.check(s)
	}
	return nil
}

func (g *terrain) Withdraw(t *world.Tile) {
	if g.tiles[t.Coord()] == t {
		delete(g.tiles, t.Coord())
	}
}

// shows compares the heights of every tile that the game has.
func (g *terrain) shows(s *edit.State) error {
	want := must(s.Snapshot(context.Background(), edit.Modified, nil))
	for c, t := range g.tiles {
		if !slices.Equal(t.Heights().Values, want.Tile(c).Heights().Values) {
			return fmt.Errorf("the game's tile %v is not that of revision %d", c, s.Revision())
		}
	}
	return nil
}

// tickUntil runs a game's frames, asking to be admitted when it can.
func tickUntil(s *client.Session, done func() error) error {
	var ended error
	return errors.Join(eventually(func() error {
		switch s.Tick(0, 0, 5) {
		case client.Queryable:
			_ = s.MarkReady()
		case client.Ended:
			ended = s.Status().Err
			return nil
		default:
		}
		return done()
	}), ended)
}

func isReady(s *client.Session) error {
	if state := s.Status().State; state != client.Ready {
		return fmt.Errorf("the session is %v", state)
	}
	return nil
}

// flip changes one bit.
func flip(r *rand.Rand, data []byte) { data[r.IntN(len(data))] ^= 1 << r.IntN(8) }

type (
	followNews  = matchv1.FollowResponse
	updateChunk = matchv1.FetchEditsResponse
)
