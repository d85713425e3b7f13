package groundapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// The test world has 4 × 5 tiles of 128 m, from (-100, 300).
const across, down = 4, 5

type match struct {
	*testing.T
	world     *world.World
	authority *edit.Authority
	live      *Live
	service   matchv1.GroundServiceServer // it takes a match's name for a player's
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func start(t *testing.T) *match {
	t.Parallel()
	m := &match{T: t}
	_, m.world = worldtest.World(t, false)
	unedited := edit.Unedited(edit.NewBase(&m.world.Manifest, m.world))
	m.authority = must(edit.NewAuthority(t.Context(), unedited, edit.Options{}))
	m.live = m.open(unedited)
	m.service = New(func(_ context.Context, player string) (*Live, error) { return m.live.For(player), nil })
	return m
}

func (m *match) open(s *edit.State) *Live {
	l := NewLive(must(edit.NewGround(m.Context(), s, edit.GroundOptions{})))
	m.Cleanup(l.Close)
	return l
}

func (m *match) submit(op edit.Op) *edit.State {
	must(m.authority.Submit(m.Context(), edit.Request{Author: "ana", Op: op}))
	return m.authority.State()
}

func (m *match) expect(err error, code codes.Code, words string) {
	m.Helper()
	if status.Code(err) != code || !strings.Contains(status.Convert(err).Message(), words) {
		m.Errorf("got %v, want %v with %q", err, code, words)
	}
}

// bump raises the middle of a tile, and no other.
func bump(x, z int) edit.Brush {
	return edit.Brush{Tool: edit.Raise, X: fixed.Length(128*x-36) * fixed.Metre, Z: fixed.Length(128*z+364) * fixed.Metre, Radius: 5 * fixed.Metre, Amount: fixed.Metre}
}

func first(l *Live, after uint64) (event Event) {
	_ = l.Watch(context.Background(), after, func(e Event) error { event = e; return io.EOF })
	return event
}

// watch returns a watcher's events. It takes each only when the test does.
func (m *match) watch(after uint64) <-chan Event {
	events := make(chan Event)
	go func() {
		defer close(events)
		_ = m.live.Watch(m.Context(), after, func(e Event) error {
			select {
			case events <- e:
			case <-m.Context().Done():
			}
			return nil
		})
	}()
	return events
}

func TestEachRevisionIsAnnouncedAndAPreviewIsNot(t *testing.T) {
	m := start(t)
	events := m.watch(0)
	if e := <-events; e.Revision != 0 || e.Tiles != nil {
		t.Fatalf("unedited ground gave %+v", e)
	}
	border := bump(1, 2)
	border.X += 64 * fixed.Metre
	states := []*edit.State{m.submit(bump(3, 0)), m.submit(border), m.submit(edit.Undo{Revision: 1})}
	if err := m.live.Preview(t.Context(), states[2]); err != nil || first(m.live, 0).Revision != 0 || m.live.Ground().View().State() != states[2] {
		t.Fatalf("a preview gave %v and %+v", err, first(m.live, 0))
	}
	m.live.Announce(states...)
	m.live.Announce(states[2])
	spoiled := faults.Spoiled(states[2], world.TileCoord{X: 0, Z: 4})
	m.live.Announce(spoiled)
	for i, want := range []string{"1 [{3 0}]", "2 [{1 2} {2 2}]", "3 [{3 0}]", "3 [{0 4}]"} {
		if e := <-events; fmt.Sprint(e.Revision, e.Tiles) != want || e.State != append(states, spoiled)[i].Digest() {
			t.Errorf("got %+v, want %s", e, want)
		}
	}
	if e := first(m.live, 2); fmt.Sprint(e.Tiles, e.Area) != "[{3 0} {0 4}] {-100 m 300 m 412 m 940 m}" {
		t.Errorf("after revision 2 came %+v", e)
	}
	m.live.Close()
	if e, open := <-events; open {
		t.Errorf("a closed ground gave %+v", e)
	}
}

func TestAStalledWatcherHoldsNobodyUpAndMissesNothing(t *testing.T) {
	m := start(t)
	events := m.watch(0)
	<-events
	m.live.Announce(m.submit(bump(0, 0)), m.submit(bump(3, 4)), m.submit(edit.Undo{}))
	for range MaxBacklog + 10 {
		m.live.Announce(m.submit(bump(1, 1)))
	}
	seen, lines := map[world.TileCoord]bool{}, 0
	for e := range events {
		for _, tile := range e.Tiles {
			seen[tile] = true
		}
		if lines++; e.Revision == m.live.State().Revision() {
			break
		}
	}
	if fmt.Sprint(seen) != "map[{0 0}:true {1 1}:true {3 4}:true]" || lines > 2 {
		t.Errorf("%d events had %v", lines, seen)
	}
}

// The watcher may have its tiles from any state of a revision, even one that this ground skipped or has since repaired.
func TestAReturningWatcherIsToldOfEveryTileThatDiffers(t *testing.T) {
	m, random := start(t), rand.New(rand.NewPCG(8, 1))
	type copyOf struct {
		revision uint64
		tiles    *world.Snapshot
	}
	var copies []copyOf
	keep := func(s *edit.State) *world.Snapshot {
		copies = append(copies, copyOf{s.Revision(), must(s.Snapshot(t.Context(), edit.Modified, nil))})
		return copies[len(copies)-1].tiles
	}
	keep(m.authority.State())
	live, narrow := m.live, 0
	for range 40 {
		s := m.submit(bump(random.IntN(across), random.IntN(down)))
		switch random.IntN(8) {
		case 0, 1: // an edit and its undo pass unseen
			keep(s)
			s = m.submit(edit.Undo{})
		case 2: // it drifts, and is repaired
			spoiled := faults.Spoiled(s, world.TileCoord{X: random.IntN(across), Z: random.IntN(down)})
			keep(spoiled)
			live.Announce(spoiled)
		}
		live.Announce(s)
		now := keep(s)
		for _, old := range copies {
			told := first(live, old.revision).Tiles
			if len(told) < across*down {
				narrow++
			}
			for _, c := range now.Coords() {
				if !slices.Contains(told, c) && !slices.Equal(now.Tile(c).Heights().Values, old.tiles.Tile(c).Heights().Values) {
					t.Fatalf("at revision %d, the holder of %d is not told of %v", s.Revision(), old.revision, c)
				}
			}
		}
	}
	last := live.State()
	if narrow < 400 || len(first(live, last.Revision()+1).Tiles) != across*down {
		t.Errorf("%d answers were of only some tiles, and one from the future had %v", narrow, first(live, last.Revision()+1).Tiles)
	}
	if restarted := m.open(last); len(first(restarted, 3).Tiles) != across*down || first(restarted, last.Revision()).Tiles != nil {
		t.Errorf("after a restart came %v and %v", first(restarted, 3).Tiles, first(restarted, last.Revision()).Tiles)
	}
}

func TestTilesAreExactWithNothingLoaded(t *testing.T) {
	m := start(t)
	plate := edit.Feature{Shape: edit.Plate, Cut: 45 * fixed.Degree, Fill: 45 * fixed.Degree, Points: []world.Point{{X: 30_000, Y: 7, Z: 560_000}, {X: 50_000, Y: 7, Z: 560_000}, {X: 30_000, Y: 7, Z: 580_000}}}
	if err := m.live.Show(t.Context(), m.submit(bump(1, 2)), m.submit(edit.Place{Feature: plate})); err != nil {
		t.Fatal(err)
	}
	generated := must(m.world.Snapshot(t.Context(), nil)).Tile(world.TileCoord{X: 1, Z: 2}).Heights().Values
	const middle, onPlate = 32*65 + 32, 3*65 + 3
	for surface, want := range map[string][2]int32{
		"pristine": {generated[middle], generated[onPlate]}, "natural": {generated[middle] + 1000, generated[onPlate]}, "": {generated[middle] + 1000, 7}, "top": {generated[middle] + 1000, 7},
	} {
		tile, heights := must(m.service.GetGroundTile(t.Context(), &matchv1.GetGroundTileRequest{X: 1, Z: 2, Surface: surface})), make([]int32, 65*65)
		copy(field.Bytes(heights), tile.GetHeights())
		if got := [2]int32{heights[middle], heights[onPlate]}; got != want || fmt.Sprint(tile.GetRevision(), tile.GetColumns(), tile.GetRows(), len(tile.GetHeights())) != "2 65 65 16900" {
			t.Errorf("%q has %v, want %v", surface, got, want)
		}
	}
	mesh := func(surface string) string {
		return string(must(m.service.GetGroundMesh(t.Context(), &matchv1.GetGroundMeshRequest{Surface: surface, Mesh: &matchv1.GetMeshRequest{X: 1, Z: 2}})).GetGlb())
	}
	if !strings.HasPrefix(mesh(""), "glTF") || mesh("") == mesh("pristine") {
		t.Error("the mesh does not show the edits")
	}
	m.expect(errorOf(m.service.GetGroundTile(t.Context(), &matchv1.GetGroundTileRequest{X: -1})), codes.NotFound, "to (3, 4)")
	m.expect(errorOf(m.service.GetGroundPaint(t.Context(), &matchv1.GetGroundPaintRequest{Z: down})), codes.NotFound, "to (3, 4)")
	m.expect(errorOf(m.service.GetGroundTile(t.Context(), &matchv1.GetGroundTileRequest{Surface: "water"})), codes.InvalidArgument, "give modified")
}

func TestOnePlayersAnchorsAreBoundedAndNoOthersBusiness(t *testing.T) {
	m := start(t)
	set := func(player, name string, tile int, radius fixed.Length) error {
		at := bump(tile, 0)
		return errorOf(m.service.SetAnchor(t.Context(), &matchv1.SetAnchorRequest{Match: player, Anchor: name, XMm: int64(at.X), ZMm: int64(at.Z), RadiusMm: int64(radius), Wait: true}))
	}
	exact := func(tile int) bool {
		_, precision := m.live.Ground().View().Height(bump(tile, 0).X, bump(tile, 0).Z, edit.Modified, edit.ExactOnly)
		return precision == edit.Exact
	}
	m.expect(set("ana", "0", 0, 1), codes.OK, "")
	for i := range MaxPlayerAnchors {
		m.expect(set("bo", fmt.Sprint(i), 3, 1), codes.OK, "")
	}
	m.expect(set("bo", "more", 3, 1), codes.FailedPrecondition, "limit")
	m.expect(set("bo", "1", 3, MaxPlayerRadius+1), codes.InvalidArgument, "at most")
	m.expect(set("bo", "1", 3, -1), codes.InvalidArgument, "radius")
	m.expect(set("", "", 3, 1), codes.InvalidArgument, "name")
	must(m.service.DeleteAnchor(t.Context(), &matchv1.DeleteAnchorRequest{Match: "bo", Anchor: "0"}))
	m.expect(errors.Join(set("bo", "more", 3, 1), set("ana", strings.Repeat("n", MaxAnchorName), 3, 1)), codes.OK, "")
	if !exact(0) || !exact(3) || len(m.live.anchors.names["ana"]) != 2 {
		t.Errorf("the anchors are %v", m.live.anchors.names)
	}
	for i := range MaxAnchorHolders - 2 {
		m.expect(m.live.For(fmt.Sprint(i)).setAnchor("a", 0, 0, 1), codes.OK, "")
	}
	must(m.service.DeleteAnchor(t.Context(), &matchv1.DeleteAnchorRequest{Match: "ana", Anchor: strings.Repeat("n", MaxAnchorName)}))
	if m.expect(errors.Join(set("", "0", 0, 1), set("ana", "third", 0, 1)), codes.OK, ""); !exact(3) {
		t.Error("the game's anchor took a player's place")
	}
	if m.expect(set("late", "0", 0, 1), codes.OK, ""); exact(3) || len(m.live.anchors.names["ana"]) != 2 {
		t.Error("a newcomer did not take the place of the least recent player alone")
	}
}

func TestAQueryWaitsForItsGroundOnlyIfAsked(t *testing.T) {
	m := start(t)
	at := bump(1, 2)
	if err := m.live.Show(t.Context(), m.submit(at)); err != nil {
		t.Fatal(err)
	}
	generated, _ := must(m.world.Snapshot(t.Context(), nil)).Height(at.X, at.Z)
	for wait, want := range map[bool]string{false: `"precision":"pending"`, true: fmt.Sprintf(`"height_mm":%d`, int64(generated+at.Amount))} {
		batch := fmt.Sprintf(`{"queries":[{"kind":"height","at_mm":[%d,%d],"accuracy":"exact"}]}`, int64(at.X), int64(at.Z))
		if got := must(m.service.QueryGround(t.Context(), &matchv1.QueryGroundRequest{Json: batch, Wait: wait})).GetJson(); !strings.HasPrefix(got, `{"revision":1,`) || !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	m.expect(errorOf(m.service.QueryGround(t.Context(), &matchv1.QueryGroundRequest{Json: "{}"})), codes.InvalidArgument, "queries")
}
