package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"sync"

	"github.com/rs/zerolog"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/records"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// Attachment is a match whose world has been verified.
type Attachment struct {
	Attached
	// Conn carries the token, which the studio never sees.
	Conn    *grpc.ClientConn
	World   *world.World
	Follow  client.FollowOptions // the studio sets Match, Stay and Watch
	Workers int
	Log     zerolog.Logger
	// Ready is called once the studio has the edits.
	Ready func() error
}

// match is what an attached studio knows.
type match struct {
	Attachment
	edits    matchv1.EditServiceClient
	pristine *world.Snapshot
	colours  map[int64][3]float32 // of each material, in linear light

	mu      sync.Mutex
	now     *moment
	earlier []*moment // oldest first
	ended   bool      // the problem is for good
}

// Attach runs the studio for a match until ctx ends. If the match ends first, its last ground stays up.
func Attach(ctx context.Context, listener net.Listener, a Attachment) error {
	m := &match{
		Attachment: a, edits: matchv1.NewEditServiceClient(a.Conn),
		colours: coloursOf(recordsOf[records.Material](a.World)),
	}
	v, err := newView(a.World, job{options: engine.Options{Workers: a.Workers}}, "")
	if err != nil {
		return err
	}
	built, err := v.moment(nil)
	if err != nil {
		return err
	}
	base := edit.NewBase(&a.World.Manifest, a.World)
	first := *built
	first.state, first.after = edit.Unedited(base), newTurn()
	m.pristine, m.now = first.ground, &first

	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a.Follow.Match, a.Follow.Stay, a.Follow.Watch = a.Match, true, m.advance
	replica := client.Follow(ctx, a.Conn, base, a.Follow)
	defer replica.Close()
	if _, err := replica.Wait(ctx, 0); err != nil {
		return err
	}
	running.Go(func() { m.watchConnection(ctx) })
	running.Go(func() {
		if _, err := replica.Wait(ctx, math.MaxUint64); ctx.Err() == nil {
			if !errors.Is(err, client.ErrOver) {
				err = fmt.Errorf("%w; start the studio again", err)
			}
			m.report(err.Error(), true)
		}
	})

	v.info.ID = newRunID()
	v.moment = func(r *http.Request) (*moment, error) { return m.asked(r), nil }
	s := &studio{match: m, drawing: make(chan struct{}, 1), worlds: []*view{v}, state: State{
		Name: a.Match, Variables: []Variable{}, Flags: []string{}, Warnings: []Diagnostic{}, World: v.info, Attached: &a.Attached,
	}}
	if err := a.Ready(); err != nil {
		return err
	}
	return s.listen(ctx, listener, map[string]route{
		routeEvents: s.getNews, routeEdited: s.ofWorld(m.getEdited),
		routeEdits: m.postEdits, routeVolumes: m.getVolumes,
	})
}

// watchConnection tells the pages when the server is lost or found. The replica does the reconnecting.
func (m *match) watchConnection(ctx context.Context) {
	for {
		state, problem := m.Conn.GetState(), ""
		if state != connectivity.Ready {
			problem = "the server at " + m.Address + " is not answering; the studio keeps trying"
		}
		if m.report(problem, false); !m.Conn.WaitForStateChange(ctx, state) {
			return
		}
	}
}

func (m *match) report(problem string, final bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended || problem == m.now.problem {
		return
	}
	if problem != "" {
		m.Log.Warn().Msg(problem)
	}
	next := *m.now
	next.problem, m.ended = problem, final
	m.publish(next, nil)
}
