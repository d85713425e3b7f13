// Unruly is a plugin with a stage type that breaks each rule. If a file beside it, named like it with
// .says added, holds a name and a version, it has the stages of the built-in macro instead.
package main

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

type ports struct {
	In    field.Height `input:"height,main"`
	Out   field.Height `output:"height"`
	Extra field.Mask   `output:"extra,optional"`
}

type faultKey struct{}

func (s *ports) Run(ctx context.Context, env *stage.Env) error {
	fault, _ := ctx.Value(faultKey{}).(string)
	last := s.Out.Values[len(s.Out.Values)-1]
	copy(s.Out.Values, s.In.Values)
	clear(s.Extra.Values)
	return faults[fault](s, env, last)
}

func (s *ports) add(n int64) error {
	for i := range s.Out.Values {
		s.Out.Values[i] += int32(n % 1_000_000)
	}
	return nil
}

var (
	runs      atomic.Int64
	firstSeed atomic.Uint64
	remember  sync.Once
)

var faults = map[string]func(s *ports, env *stage.Env, last int32) error{
	"sound":    func(*ports, *stage.Env, int32) error { return nil },
	"panics":   func(*ports, *stage.Env, int32) error { panic("oh no") },
	"refuses":  func(*ports, *stage.Env, int32) error { return errors.New("not today") },
	"scribble": func(s *ports, _ *stage.Env, _ int32) error { s.In.Values[5]++; return nil },
	"counts":   func(s *ports, _ *stage.Env, _ int32) error { return s.add(runs.Add(1)) },
	"clock":    func(s *ports, _ *stage.Env, _ int32) error { return s.add(time.Now().Unix()) },
	"pid":      func(s *ports, _ *stage.Env, _ int32) error { return s.add(int64(os.Getpid())) },
	"threads":  func(s *ports, env *stage.Env, _ int32) error { return s.add(int64(env.Workers)) },
	"nosy":     func(s *ports, _ *stage.Env, _ int32) error { return s.add(int64(min(len(s.Extra.Values), 1))) },
	"gap":      func(s *ports, _ *stage.Env, last int32) error { s.Out.Values[len(s.Out.Values)-1] = last; return nil },
	"memo": func(s *ports, env *stage.Env, _ int32) error {
		remember.Do(func() { firstSeed.Store(env.Random.Seed) })
		return s.add(int64(firstSeed.Load() % 1000))
	},
	// It declares one sample.
	"far": func(s *ports, _ *stage.Env, _ int32) error {
		for row := range s.Out.Rows {
			copy(s.Out.Row(row), s.In.Row(row)[2:])
		}
		return nil
	},
	"deaf": func(s *ports, env *stage.Env, _ int32) error {
		if env.Progress(1, 2); s.Out.Rows > 1000 {
			time.Sleep(time.Minute)
		}
		return nil
	},
}

// runner tells a stage which type it is.
type runner struct{ *stage.Plugin }

func (r runner) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	return r.Plugin.Run(context.WithValue(ctx, faultKey{}, req.Type), req)
}

func main() {
	self, _ := os.Executable()
	_ = os.WriteFile(self+".started", nil, 0o666)
	plugin := &stage.Plugin{Name: "unruly", Version: "1"}
	if says, err := os.ReadFile(self + ".says"); err == nil {
		plugin.Name, plugin.Version, _ = strings.Cut(strings.ReplaceAll(string(says), "PID", strconv.Itoa(os.Getpid())), " ")
		for _, p := range pcgd.Plugins() {
			if p.Name == "macro" {
				plugin.Stages = p.Runner.(*stage.Plugin).Stages
			}
		}
		serve.Main(plugin)
	}
	for _, name := range strings.Fields("sound panics refuses scribble counts clock pid threads nosy gap memo far deaf") {
		plugin.Stages = append(plugin.Stages, stage.Define[ports](stage.Info{Name: name, Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1}}))
	}
	serve.Main(runner{plugin})
}
