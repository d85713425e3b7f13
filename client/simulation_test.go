package client_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

var (
	joins     = flag.Int("joins", 300, "how many joins to simulate")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first")
)

var errCut = status.Error(codes.Unavailable, "the connection was cut")

// weather is one join's faults, each as a chance in a hundred.
type weather struct {
	*rand.Rand
	loss, duplication, reordering, corruption, cuts, restarts int

	epoch int      // how often the server has forgotten the session
	old   []*chunk // of earlier streams
	acks  []*matchv1.AcknowledgeRequest
}

func newWeather(seed uint64) *weather {
	w := &weather{Rand: rand.New(rand.NewPCG(seed, 0))}
	some := func(most int) int { return w.IntN(2) * (1 + w.IntN(most)) }
	w.loss, w.duplication, w.reordering, w.corruption, w.cuts, w.restarts = some(30), some(50), some(100), some(20), some(20), some(10)
	return w
}

func (w *weather) hits(chance int) bool { return w.IntN(100) < chance }

// corrupt flips one bit of a message's wire form, and reports whether it still parses.
func (w *weather) corrupt(m proto.Message) bool {
	data := must(proto.Marshal(m))
	if len(data) == 0 {
		return true
	}
	// Half the time it is a bit of the header, which the payload would otherwise drown.
	data[w.IntN(min(len(data), []int{40, len(data)}[w.IntN(2)]))] ^= 1 << w.IntN(8)
	return proto.Unmarshal(data, m) == nil
}

func (w *weather) meddler(m *match) *meddler {
	return &meddler{
		ClientConnInterface: m.Conn(),
		before: func(request proto.Message) error {
			// Under another id, the server knows the session no more than after a restart.
			if w.hits(w.restarts) {
				w.epoch++
			}
			r := request.ProtoReflect()
			if f := r.Descriptor().Fields().ByName("session"); f != nil {
				r.Set(f, protoreflect.ValueOfString(fmt.Sprintf("%.28s%04x", r.Get(f).String(), w.epoch)))
			}
			if ack, ok := request.(*matchv1.AcknowledgeRequest); ok {
				w.acks = append(w.acks, ack)
			}
			if len(w.acks) > 0 && w.hits(w.duplication) {
				_, _ = m.Matches().Acknowledge(context.Background(), w.acks[w.IntN(len(w.acks))])
			}
			if w.hits(w.loss) {
				return errCut
			}
			return nil
		},
		after: func(answer proto.Message) error {
			if w.hits(w.cuts) || w.hits(w.corruption) && !w.corrupt(answer) {
				return errCut
			}
			return nil
		},
		chunks: w.chunks,
	}
}

func (w *weather) chunks(_ context.Context, all []*chunk) func() (*chunk, error) {
	var out []*chunk
	for _, c := range all {
		if w.hits(w.duplication) {
			stale := proto.CloneOf(c)
			stale.Generation++
			clear(stale.GetData())
			out = append(out, stale)
		}
		if len(w.old) > 0 && w.hits(w.duplication) {
			out = append(out, w.old[w.IntN(len(w.old))])
		}
		if w.old = append(w.old, c); w.hits(w.corruption) {
			if c = proto.CloneOf(c); !w.corrupt(c) {
				continue
			}
		}
		if !w.hits(w.loss) {
			out = append(out, c)
		}
		if w.hits(w.duplication) {
			out = append(out, c)
		}
	}
	if w.hits(w.reordering) {
		w.Shuffle(len(out), func(i, j int) { out[i], out[j] = out[j], out[i] })
	}
	if w.hits(2 * w.cuts) {
		return deal(out[:w.IntN(len(out)+1)], errCut)
	}
	return deal(out, io.EOF)
}

// simulate runs one join, and returns how it ended, or what rule it broke.
func simulate(t *testing.T, m *match, strict bool, seed uint64) (string, error) {
	w, game := newWeather(seed), new(recorder)
	options := client.Options{Player: fmt.Sprint("p", seed), Download: w.hits(20), Engine: honest, Game: game, Wait: time.Minute, Timeout: time.Minute}
	for range w.IntN(4) {
		faults.Of(&options).Tamper = append(faults.Of(&options).Tamper, world.TileCoord{X: w.IntN(3), Z: w.IntN(2)})
	}
	diverges := w.hits(15)
	if diverges {
		options.Engine.Plugins = plugins("1", 50+w.IntN(40000))
	}
	s, err := play(t.Context(), w.meddler(m), options)
	result, refusal := s.Result(), (*client.Refusal)(nil)
	if result != nil && !m.holds(result.World) {
		return "", errors.New("verified on wrong ground")
	}
	switch seen := m.player(t, options.Player); {
	case seen.GetAdmitted() && result == nil:
		return "", errors.New("admitted without a world")
	case err != nil && len(game.held) > 0:
		return "", fmt.Errorf("%d tiles were left after: %w", len(game.held), err)
	case err == nil && (len(game.held) != len(m.world.Tiles) || !seen.GetAdmitted()):
		return "", fmt.Errorf("ready with %d tiles, and %v on the server", len(game.held), seen.GetStage())
	case err == nil:
		for _, c := range faults.Of(&options).Tamper {
			if !slices.Contains(result.Repaired, world.PageID{Output: "height", X: c.X, Z: c.Z}) {
				return "", fmt.Errorf("tile %v is not among the repaired", c)
			}
		}
		return "converged, " + map[bool]string{false: "clean", true: "repaired"}[len(result.Repaired) > 0], nil
	case w.corruption == 0 && w.loss == 0 && !strict:
		return "", fmt.Errorf("nothing was lost or corrupt, and yet: %w", err)
	case errors.As(err, &refusal) && refusal.Message != "":
		return "refused at " + refusal.Check, nil
	case errors.Is(err, client.ErrOver):
		return "refused: told that the session is over", nil
	}
	return "", fmt.Errorf("an unclear end: %w", err)
}

func TestSimulatedJoinsConvergeOrAreRefused(t *testing.T) {
	recipe, limits := load(t, rough, nil), server.Limits{Sessions: 1 << 20}
	lenient := host(t, recipe, server.Options{Limits: limits, Policy: &matchv1.Policy{RepairLimit: 2, DownloadAboveLimit: true}})
	strict := host(t, recipe, server.Options{Limits: limits, Policy: &matchv1.Policy{RepairLimit: 2}})
	var mu sync.Mutex
	tally := map[string]int{}
	var group errgroup.Group
	group.SetLimit(150) // they spend most of their time backing off
	for seed := *firstSeed; seed < *firstSeed+uint64(*joins); seed++ {
		group.Go(func() error {
			m := map[bool]*match{false: lenient, true: strict}[seed%8 == 0]
			end, err := simulate(t, m, m == strict, seed)
			if err != nil {
				t.Errorf("-joins 1 -first-seed %d: %v", seed, err)
			}
			mu.Lock()
			defer mu.Unlock()
			tally[cmp.Or(end, "broke a rule")]++
			return nil
		})
	}
	_ = group.Wait()
	t.Log(tally)
	if converged := tally["converged, clean"] + tally["converged, repaired"]; *joins >= 100 && (converged < *joins*8/10 || tally["converged, repaired"] < *joins/2 || tally["refused at field"] == 0) {
		t.Error("too few joins converged, or the faults missed a path")
	}
}
