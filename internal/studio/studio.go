package studio

import (
	"context"
	"errors"
	"net"
	"sync"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// Config is what the command line decides. Load and Release are never called while any stage runs.
type Config struct {
	Path      string
	Seed      string            // from the command line, or ""
	Variables map[string]string // likewise
	Flags     []string          // the others that change the world
	Preview   int               // the scale of the final build; 1 is full resolution
	Log       zerolog.Logger
	// Load reads the recipe with the page's variables. With an error, it returns as much as it learned.
	Load func(variables map[string]string) (Loaded, error)
	// Release frees the buffers that are not in use.
	Release func()
}

// Loaded is one reading of the recipe.
type Loaded struct {
	Recipe      *stagegraph.Recipe // nil if a diagnostic is an error
	Diagnostics stagegraph.Diagnostics
	Variables   []dsl.Variable
	Declared    bool     // Variables is complete
	Paths       []string // to watch
	Options     engine.Options
	// Direct is Options.Plugins with the built-in ones in this process. Small builds use it, so that
	// they never wait for a plugin that was killed in cancelling a large one.
	Direct []engine.Plugin

	settings map[string]string // the page's variables, which the recipe's seed may depend on
}

type studio struct {
	Config
	match   *match // nil for a recipe
	watcher *watcher
	wake    chan struct{} // a round is due
	turn    chan struct{} // held while anything reads the recipe or runs stages
	drawing chan struct{} // held while a large picture is drawn
	thumbs  thumbnails
	fields  fieldCache
	run     string     // tells this process's worlds from an earlier one's
	pooled  field.Grid // what the buffers were last sized for; guarded by turn

	mu       sync.Mutex
	state    State         // its lists and maps are replaced, never changed
	changed  chan struct{} // closed and replaced with each state
	round    *round
	loaded   *Loaded // the last valid reading
	worlds   []*view // oldest first
	good     *view   // the last whose round went to its end
	serial   int
	rejected []byte // a PNG
}

// round is the work that follows one save or setting.
type round struct {
	ctx    context.Context // ends when the next round is due
	cancel context.CancelFunc
	done   chan struct{} // closed if it gets to its end
}

// Serve runs the studio until ctx ends. Once it returns, no stage is running.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	s := &studio{
		Config: config, wake: make(chan struct{}, 1), turn: make(chan struct{}, 1), drawing: make(chan struct{}, 1),
		changed: make(chan struct{}), run: newRunID(),
		thumbs: thumbnails{waiting: make(chan struct{}, MaxWaitingThumbnails), next: make(chan struct{}, 1)},
		state: State{
			Path: config.Path, Seed: config.Seed, Variables: []Variable{}, Warnings: []Diagnostic{},
			Settings: Settings{Variables: map[string]string{}},
			Given:    Settings{config.Seed, config.Variables}, Flags: append([]string{}, config.Flags...),
		},
	}
	s.watcher = newWatcher(config.Log)
	s.restart(nil)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return s.listen(ctx, listener, map[string]route{
			routeEvents: s.getEvents, routeSettings: s.postSettings, routeThumbnail: s.getThumbnail, routeRejected: s.getRejected,
			routeHeights: s.ofWorld(getHeights), routeWater: s.ofWorld(getWater),
			routeStagePicture: s.ofWorld(s.getStagePicture), routeStageHeights: s.ofWorld(s.getStageHeights),
		})
	})
	group.Go(func() error {
		s.watcher.run(ctx, func() { s.restart(nil) })
		return nil
	})
	group.Go(func() error {
		s.work(ctx)
		return nil
	})
	<-ctx.Done()
	s.restart(nil) // cancels the last round
	err := group.Wait()
	s.turn <- struct{}{}
	return err
}

// restart cancels whatever is running and asks for a new round, with new settings unless they are nil.
func (s *studio) restart(settings *Settings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.round != nil {
		s.round.cancel()
	}
	s.round = &round{done: make(chan struct{})}
	s.round.ctx, s.round.cancel = context.WithCancel(context.Background())
	if settings != nil {
		s.state.Settings = *settings
		s.showSettings()
	}
	s.state.Building = &Building{Phase: phaseQuick}
	s.publish()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *studio) work(ctx context.Context) {
	var last *round
	for take(ctx, s.turn) == nil {
		s.mu.Lock()
		r, settings := s.round, s.state.Settings
		s.mu.Unlock()
		if r != last && ctx.Err() == nil {
			s.rebuild(r, settings)
			if last = r; r.ctx.Err() == nil {
				close(r.done)
			}
		}
		<-s.turn
		select {
		case <-s.wake:
		case <-ctx.Done():
			return
		}
	}
}

// take waits for a place in a semaphore.
func take(ctx context.Context, semaphore chan struct{}) error {
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// aside runs stages for a request once no round needs the processors. A new round cancels
// the work, which then starts again after it.
func (s *studio) aside(ctx context.Context, work func(ctx context.Context) error) error {
	for {
		s.mu.Lock()
		r := s.round
		s.mu.Unlock()
		select {
		case <-r.done:
		case <-r.ctx.Done():
			continue
		case <-ctx.Done():
			return ctx.Err()
		}
		err := func() error {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(r.ctx, cancel)()
			if err := take(ctx, s.turn); err != nil {
				return err
			}
			defer func() { <-s.turn }()
			return work(ctx)
		}()
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil || r.ctx.Err() == nil {
			return err
		}
	}
}

// publish wakes the event streams. The caller holds mu.
func (s *studio) publish() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// update changes the state, unless a newer round is due.
func (s *studio) update(r *round, change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.round == r {
		change()
		s.publish()
	}
}
