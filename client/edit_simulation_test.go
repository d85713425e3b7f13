package client_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

var simulatedEdits = flag.Int("edits", 720, "how many accepted edits to simulate")

const (
	simulatedAuthors = 8
	simulatedRounds  = 6
)

// accepted is a request that its author was told had been made.
type accepted struct {
	edit.Request
	edit.Result
}

// campaign is one simulated match.
type campaign struct {
	*testing.T
	*storm
	*match
	board    switchboard
	options  client.FollowOptions
	replicas []*client.Replica
	games    map[*client.Session]*terrain

	told sync.Mutex
	log  []accepted
}

// author makes so many edits, one stroke or request at a time, and returns once its replica has the last.
func (c *campaign) author(s *sculptor, e *client.Editor, r *client.Replica, edits int) {
	for edits > 0 {
		kind := editKinds[s.IntN(len(editKinds))]
		requests := s.next(kind)
		var sent []*client.Sent
		for _, request := range requests[:min(len(requests), edits)] {
			sent = append(sent, e.Send(request))
		}
		for i, one := range sent {
			result, err := one.Wait(c.Context())
			if refusal := (*edit.Refusal)(nil); errors.As(err, &refusal) {
				c.note("refused: "+string(refusal.Reason), 1)
				continue
			} else if err != nil {
				c.Errorf("%s: %v", s.name, err)
				return
			}
			if edits--; result.Repeated {
				c.note("answered again", 1)
			}
			if s.made = append(s.made, result.Revision); result.Feature != 0 {
				s.features = append(s.features, result.Feature)
			}
			if i == len(requests)-1 {
				c.note(kind, 1)
			}
			requests[i].Author, requests[i].ID = s.name, one.ID()
			c.told.Lock()
			c.log = append(c.log, accepted{requests[i], result})
			c.told.Unlock()
		}
	}
	if _, err := r.Wait(c.Context(), s.made[len(s.made)-1]); err != nil {
		c.Errorf("%s's replica: %v", s.name, err)
	}
}

// visit returns with a cached copy, leaves, and damages it.
func (c *campaign) visit(dir string, round int) {
	options := c.options
	options.CacheDir = dir
	r := client.Follow(c.Context(), c.over(&c.board), c.base(), options)
	state, err := r.Wait(c.Context(), 1)
	if r.Close(); err != nil {
		c.Errorf("the visitor: %v", err)
		return
	}
	var forged bytes.Buffer
	if err := faults.Spoiled(state, tiles(1, 1)[0]).Save(&forged); err != nil {
		c.Error(err)
	}
	c.damageCache(c.T, dir, round, forged.Bytes())
}

// joinLate adds a whole session, with a game.
func (c *campaign) joinLate(round int) {
	game := newTerrain()
	options := client.Options{Match: c.options.Match, Player: fmt.Sprint("late", round), Engine: honest, Game: game, Stay: true, Wait: c.options.Wait, Timeout: c.options.Timeout}
	if round%2 == 1 {
		faults.Of(&options).Drift = tiles(2, 1)
	}
	s := client.Join(c.Context(), c.over(&c.board), options)
	c.Cleanup(s.Close)
	if err := tickUntil(s, func() error { return isReady(s) }); err != nil {
		c.Errorf("%s: %v", options.Player, err)
		return
	}
	c.note("late join", 1)
	c.replicas, c.games[s] = append(c.replicas, s.Replica()), game
}

// dawdle adds a replica that reads no record until it is woken, and whose stream is cut by then.
func (c *campaign) dawdle() (wake func(revision int)) {
	woken := make(chan struct{})
	r := follow(c, &meddler{ClientConnInterface: &c.board, heard: func(ctx context.Context, m proto.Message) error {
		if news, _ := m.(*followNews); len(news.GetRecords()) == 0 {
			return nil
		}
		select {
		case <-woken:
			return nil
		default:
		}
		select {
		case <-woken:
		case <-ctx.Done():
		}
		return errCut
	}}, c.base(), c.options)
	must(r.Wait(c.Context(), 0))
	c.replicas = append(c.replicas, r)
	return func(revision int) {
		close(woken)
		must(r.Wait(c.Context(), uint64(revision)))
		c.note("slow client's rejoin", r.Counters().Rejoins)
	}
}

func (c *campaign) restart(options server.Options) {
	c.board.connect(nil)
	c.Close()
	next := must(server.New(options))
	c.Cleanup(next.Close)
	c.Server = next
	c.board.connect(next.Conn())
	c.note("restart", 1)
}

// replay submits the accepted requests one by one to a fresh authority, which must give each author's answer again.
func (c *campaign) replay(rules edit.Rules, mask *edit.Mask) *edit.State {
	a := must(edit.NewAuthority(c.Context(), edit.Unedited(c.base()), edit.Options{Rules: rules}))
	if err := a.AddMask("anyone", mask, true); err != nil {
		c.Fatal(err)
	}
	slices.SortFunc(c.log, func(a, b accepted) int { return cmp.Compare(a.Revision, b.Revision) })
	for _, told := range c.log {
		told.Repeated = false
		if got, err := a.Submit(c.Context(), told.Request); err != nil || got != told.Result {
			c.Fatalf("%+v gave\n%+v, and in the replay\n%+v, %v", told.Request, told.Result, got, err)
		}
	}
	return a.State()
}

func TestSimulatedEditsConvergeOnASerialReplay(t *testing.T) {
	t.Parallel()
	rules := edit.DefaultRules()
	rules.MasksPerAuthor = 1
	serving := server.Options{State: t.TempDir(), Editing: server.Editing{Rules: &rules}, Limits: server.Limits{BacklogRecords: 256}}
	c := &campaign{
		T: t, match: hostMeadow(t, serving), games: map[*client.Session]*terrain{},
		storm: &storm{rand: rand.New(rand.NewPCG(*firstSeed, 0)), due: map[string]int{}, tally: map[string]int{}},
	}
	c.board.connect(c.Conn())
	c.options = client.FollowOptions{Match: c.descriptor.GetMatch(), Stay: true, Wait: time.Minute, Timeout: time.Minute}
	mask, each := must(edit.NewMask(3, 3, []uint16{0, 9000, 0, 20000, 65535, 30000, 0, 5000, 0})), max(*simulatedEdits/simulatedAuthors, 90)
	var authors []func(edits int)
	for i := range uint64(simulatedAuthors) {
		s := &sculptor{Rand: rand.New(rand.NewPCG(*firstSeed, 1+i)), name: fmt.Sprint("author", i), mask: mask}
		e := client.NewEditor(t.Context(), c.over(&c.board), client.EditorOptions{Match: c.options.Match, Author: s.name, Wait: time.Minute, Timeout: time.Minute})
		defer e.Close()
		if err := e.AddMask(t.Context(), mask); err != nil {
			t.Fatal(err)
		}
		r := follow(t, c.over(&c.board), c.base(), c.options)
		c.replicas, authors = append(c.replicas, r), append(authors, func(edits int) { c.author(s, e, r, edits) })
	}

	wake, cacheDir := c.dawdle(), t.TempDir()
	for round := range simulatedRounds {
		var group sync.WaitGroup
		for _, author := range authors {
			group.Go(func() { author(each*(round+1)/simulatedRounds - each*round/simulatedRounds) })
		}
		group.Go(func() { c.visit(cacheDir, round) })
		switch round {
		case 1, 2, 5:
			c.joinLate(round)
		case 3:
			wake(each * simulatedAuthors * round / simulatedRounds)
		case 4:
			_, _ = c.replicas[0].Wait(t.Context(), uint64(each*simulatedAuthors*round/simulatedRounds+each/2)) // the round is under way
			c.restart(serving)
		}
		for s := range c.games {
			s.Tick(0, 0, 0)
		}
		if group.Wait(); t.Failed() {
			t.FailNow()
		}
	}
	c.mu.Lock()
	c.calm = true
	c.mu.Unlock()
	c.options.CacheDir = cacheDir // it is forged, and of the last revision or nearly
	c.replicas = append(c.replicas, follow(t, &c.board, c.base(), c.options))

	truth := c.replay(rules, mask)
	latest := must(matchv1.NewEditServiceClient(&c.board).GetEdits(t.Context(), &matchv1.GetEditsRequest{Match: c.options.Match}))
	if latest.GetRevision() != uint64(each*simulatedAuthors) || latest.GetRevision() != truth.Revision() || latest.GetState() != truth.Digest().String() {
		t.Fatalf("the server has %v, and the replay %v at revision %d", latest, truth.Digest(), truth.Revision())
	}
	c.compare(truth)
	t.Log(c.tally)
	for _, event := range slices.Concat(editKinds, []string{
		"lost request", "lost answer", "answered again", "cut among records", "cut in an update", "tampered records", "tampered update", "tampered outline",
		"cache cut short", "cache with a flipped bit", "cache forged", "late join", "restart", "repair", "slow client's rejoin", "refused: conflict",
	}) {
		if c.tally[event] == 0 {
			t.Errorf("no %q happened", event)
		}
	}
}

// compare checks each replica's bytes and each game's heights, and so trusts no digest.
func (c *campaign) compare(truth *edit.State) {
	var want bytes.Buffer
	if err := truth.Save(&want); err != nil {
		c.Fatal(err)
	}
	for i, r := range c.replicas {
		reaches(c, r, edit.Result{Revision: truth.Revision(), State: truth.Digest()})
		var got bytes.Buffer
		if err := r.State().Save(&got); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
			c.Errorf("replica %d saves other bytes: %v", i, err)
		}
		counted := r.Counters()
		c.note("repair", counted.Repairs)
		c.note("rejoin", counted.Rejoins)
		c.note("record applied", counted.Records)
	}
	for s, game := range c.games {
		if s.Tick(0, 0, 0); len(game.tiles) != len(c.world.Tiles) {
			c.Errorf("a game has %d tiles", len(game.tiles))
		} else if err := game.shows(truth); err != nil {
			c.Error(err)
		}
	}
}
