package client_test

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rs/zerolog"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/cache"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// storm is the faults of a whole simulation, and a tally of all that happens in it.
type storm struct {
	mu    sync.Mutex
	rand  *rand.Rand
	due   map[string]int
	tally map[string]int
	calm  bool
}

func (s *storm) note(event string, times int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tally[event] += int(times)
}

// strikes draws the gaps between faults rather than each chance, so that even a short run has every kind.
// If there is data, the fault is a flipped bit of it.
func (s *storm) strikes(fault string, gap int, data []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due[fault]--; s.due[fault] >= 0 || s.calm {
		return false
	}
	if s.due[fault] = gap/2 + s.rand.IntN(gap); len(data) > 0 {
		flip(s.rand, data)
	}
	s.tally[fault]++
	return true
}

func (s *storm) over(conn grpc.ClientConnInterface) *meddler {
	return &meddler{
		ClientConnInterface: conn,
		before: func(proto.Message) error {
			if s.strikes("lost request", 25, nil) {
				return errCut
			}
			return nil
		},
		after: func(answer proto.Message) error {
			if latest, _ := answer.(*matchv1.GetEditsResponse); len(latest.GetOutline()) > 0 {
				s.strikes("tampered outline", 12, latest.GetOutline())
			}
			if s.strikes("lost answer", 25, nil) {
				return errCut
			}
			return nil
		},
		heard: func(_ context.Context, message proto.Message) error {
			if news, _ := message.(*followNews); len(news.GetRecords()) > 0 {
				if s.strikes("cut among records", 12, nil) {
					return errCut
				}
				s.strikes("tampered records", 20, news.GetRecords())
			}
			if c, _ := message.(*updateChunk); len(c.GetData()) > 0 {
				// Large updates meet their share of faults, rather than one in every try.
				if c.GetBytes() > 0 {
					s.strikes("tampered update", 12, c.GetData())
				}
				if s.strikes("cut in an update", 12, nil) {
					return errCut
				}
			}
			return nil
		},
	}
}

// damageCache spoils the one entry of a cache folder, in one of three ways.
func (s *storm) damageCache(t *testing.T, dir string, way int, forged []byte) {
	path := must(filepath.Glob(filepath.Join(dir, "*", "*")))[0]
	data := must(os.ReadFile(path))
	switch way % 3 {
	case 0:
		s.note("cache cut short", 1)
		data = data[:len(data)/2]
	case 1:
		s.note("cache with a flipped bit", 1)
		data[len(data)/2] ^= 1
	default:
		s.note("cache forged", 1) // whole, of the right revision, and wrong
		forge(t, path, forged)
		return
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Error(err)
	}
}

// forge gives a cache's entry other data, with a checksum that fits.
func forge(t *testing.T, path string, data []byte) {
	var key digest.Digest
	if err := key.UnmarshalText([]byte(filepath.Base(path))); err != nil {
		t.Error(err)
	}
	must(cache.Open(filepath.Dir(filepath.Dir(path)), cache.DefaultLimit, zerolog.Nop())).Write(t.Context(), key, data)
}

// sculptor draws one author's requests.
type sculptor struct {
	*rand.Rand
	name     string
	mask     *edit.Mask
	features []uint64 // that it has placed, and may since have removed
	made     []uint64 // revisions
}

func (s *sculptor) metres(low, high int) fixed.Length {
	return fixed.Length(low)*metre + fixed.Length(s.IntN((high-low)*int(metre)))
}

// place is often a corner of tiles and regions, where authors meet, and sometimes beyond the world's edge.
func (s *sculptor) place() (x, z fixed.Length) {
	if s.IntN(3) == 0 {
		return s.metres(236, 276), s.metres(236, 276)
	}
	return s.metres(-5, 645), s.metres(-5, 645)
}

// some picks among the latest of a list.
func (s *sculptor) some(of []uint64, latest int) uint64 {
	if len(of) == 0 {
		return 0
	}
	return of[len(of)-1-s.IntN(min(len(of), latest))]
}

var editKinds = []string{"raise", "lower", "flatten", "smooth", "paint", "crater", "dig", "fill", "stamp", "plate", "corridor", "replace", "remove", "remove owned", "undo", "undo by revision", "redo"}

// next returns a stroke's steps, or else one request.
func (s *sculptor) next(kind string) (requests []edit.Request) {
	x, z := s.place()
	brush := edit.Brush{X: x, Z: z, Radius: s.metres(2, 12), Hardness: fixed.Ratio(s.IntN(int(fixed.One)))}
	strength, y := fixed.Ratio(1+s.IntN(int(fixed.One))), s.metres(-5, 20)
	feature := edit.Feature{
		Owner: s.name + []string{"/fort", "/road"}[s.IntN(2)], Shape: edit.Plate, Cut: 45 * fixed.Degree, Fill: 35 * fixed.Degree, Reach: 6 * metre,
		Points: []world.Point{{X: x, Y: y, Z: z}, {X: x + 9*metre, Y: y, Z: z + metre}, {X: x + 3*metre, Y: y, Z: z + 8*metre}},
	}
	var op edit.Op
	switch kind {
	case "raise":
		brush.Tool, brush.Amount = edit.Raise, s.metres(1, 3)
	case "lower":
		brush.Tool, brush.Amount = edit.Lower, s.metres(1, 3)
	case "flatten":
		brush.Tool, brush.Strength, brush.Height = edit.Flatten, strength, y
	case "smooth":
		brush.Tool, brush.Strength = edit.Smooth, strength
	case "paint":
		brush.Tool, brush.Strength, brush.Material = edit.Paint, strength, s.Int64N(3)
	case "crater":
		op = edit.Crater{X: x, Z: z, Radius: brush.Radius, Depth: s.metres(1, 5), Rim: s.metres(0, 1)}
	case "dig", "fill":
		step := edit.Dig{To: world.Point{X: x, Y: y, Z: z}, Radius: brush.Radius, Fill: kind == "fill"}
		for i := range 1 + s.IntN(3) {
			step.From, step.To.X = step.To, step.To.X+s.metres(0, 9)*fixed.Length(i)
			requests = append(requests, edit.Request{Op: step, Continues: i > 0})
		}
		return requests
	case "stamp":
		op = edit.Stamp{Mask: s.mask.Digest(), X: x, Z: z, Width: s.metres(4, 20), Length: s.metres(4, 20), Yaw: fixed.Angle(s.IntN(360)) * fixed.Degree, Height: y, Blend: edit.Blend(s.IntN(4))}
	case "corridor":
		feature.Shape, feature.Width, feature.Deck = edit.Corridor, s.metres(2, 5), s.IntN(3) == 0
		op = edit.Place{Feature: feature}
	case "replace":
		feature.ID = s.some(s.features, 3)
		op = edit.Place{Feature: feature}
	case "plate":
		op = edit.Place{Feature: feature}
	case "remove":
		op = edit.Remove{ID: s.some(s.features, 3)}
	case "remove owned":
		op = edit.RemoveOwned{Owner: feature.Owner}
	case "undo":
		op = edit.Undo{}
	case "undo by revision":
		op = edit.Undo{Revision: s.some(s.made, 40)}
	case "redo":
		return []edit.Request{{Op: edit.Undo{}}, {Op: edit.Redo{}}}
	}
	if op != nil {
		return []edit.Request{{Op: op}}
	}
	for i := range 1 + s.IntN(4) {
		requests = append(requests, edit.Request{Op: brush, Continues: i > 0})
		brush.X += s.metres(0, 3)
	}
	return requests
}
