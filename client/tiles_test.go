package client_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

type recorder struct {
	held   []world.TileCoord
	before func() error
}

func (r *recorder) Commit(t *world.Tile) error {
	if r.before != nil {
		if err := r.before(); err != nil {
			return err
		}
	}
	r.held = append(r.held, t.Coord())
	return nil
}

func (*recorder) Replace(*edit.State, []*world.Tile) error { return errors.New("nobody has edited") }

func (r *recorder) Withdraw(t *world.Tile) {
	i := slices.Index(r.held, t.Coord())
	r.held = slices.Delete(r.held, i, i+1)
}

func TestTilesComeNearestFirstAndEachStateIsSeparate(t *testing.T) {
	m, game, ctx := host(t, load(t, rough, nil), server.Options{}), new(recorder), t.Context()
	var states []client.State
	s := client.Join(ctx, m.Conn(), client.Options{Player: "p", Engine: honest, Game: game, Watch: func(s client.Status) { states = append(states, s.State) }})
	at := func(state client.State, stage matchv1.Stage) {
		t.Helper()
		if err := s.Wait(ctx, state); err != nil || s.Status().State != state || m.player(t, "p").GetStage() != stage {
			t.Fatalf("%v here and %v there, want %v: %v", s.Status().State, m.player(t, "p").GetStage(), state, err)
		}
	}
	at(client.Verified, matchv1.Stage_STAGE_VERIFIED)
	s.Tick(2100e3, 1100e3, 2) // in the south-east tile, 52 m from its western edge and 76 m from its northern
	if !slices.Equal(game.held, tiles(2, 1, 1, 1)) || s.MarkReady() == nil || s.Tile(game.held[0]) != client.TileCommitted || s.Tile(world.TileCoord{}) != client.TilePending {
		t.Fatalf("after one tick the game has %v", game.held)
	}
	s.Tick(0, 0, 3) // the player has moved
	at(client.Verified, matchv1.Stage_STAGE_VERIFIED)
	s.Tick(0, 0, 3)
	at(client.Queryable, matchv1.Stage_STAGE_QUERYABLE)
	if err := s.MarkReady(); err != nil {
		t.Fatal(err)
	}
	at(client.Ready, matchv1.Stage_STAGE_READY)
	s.Close()
	if !slices.Equal(game.held, tiles(2, 1, 1, 1, 0, 0, 1, 0, 0, 1, 2, 0)) {
		t.Errorf("the game has %v", game.held)
	}
	if want := []client.State{client.Joining, client.Generating, client.Verified, client.Queryable, client.Ready, client.Ended}; !slices.Equal(slices.Compact(states), want) {
		t.Errorf("watched %v", states)
	}
}

func TestASessionThatEndsEarlyLeavesNoTile(t *testing.T) {
	m := host(t, load(t, rough, nil), server.Options{})
	for taken := range 7 {
		for _, cause := range []error{context.Canceled, errors.New("no room")} {
			game := new(recorder)
			s := client.Join(t.Context(), m.Conn(), client.Options{Player: "p", Engine: honest, Game: game})
			game.before = func() error {
				if len(game.held) < taken {
					return nil
				} else if errors.Is(cause, context.Canceled) {
					s.Cancel()
					return nil
				}
				return cause
			}
			if err := s.Wait(t.Context(), client.Verified); err != nil {
				t.Fatal(err)
			}
			if s.Tick(0, 0, 100); taken == 6 {
				cause = context.Canceled
				s.Cancel()
			}
			err := s.Wait(t.Context(), client.Ended)
			if s.Tick(0, 0, 1) != client.Ended || !errors.Is(err, cause) || len(game.held) > 0 || s.Tile(world.TileCoord{}) != client.TileCancelled {
				t.Errorf("after %d tiles and %v, the game has %v", taken, err, game.held)
			}
			if s.Close(); m.player(t, "p").GetStage() != matchv1.Stage_STAGE_LEFT {
				t.Errorf("the server has %v", m.player(t, "p"))
			}
		}
	}
}
