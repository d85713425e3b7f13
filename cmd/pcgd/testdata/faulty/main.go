// Faulty is a plugin with each fault that the gate must find.
package main

import (
	"context"
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

type nudge struct {
	In    field.Height `input:"height,main" doc:"The ground."`
	Fault string       `param:"fault" doc:"What to do wrong."`
	Out   field.Height `output:"height" doc:"The same ground, but for one sample."`
}

func (s *nudge) Run(_ context.Context, env *stage.Env) error {
	by := 1000
	switch s.Fault {
	case "clock":
		by = int(time.Now().Unix() % 1000)
	case "workers":
		by = env.Workers
	case "process":
		by = os.Getpid() % 50000 * 10
	case "threads":
		by = runtime.GOMAXPROCS(0)
	case "scalar":
		if os.Getenv("PCGD_SIMD") == "off" {
			by++
		}
	case "third":
		if env.Random.Seed == 3 {
			return errors.New("three is too many")
		}
	case "greed":
		hoard := make([]byte, 400<<20)
		for i := 0; i < len(hoard); i += 4096 {
			hoard[i] = 1
		}
		time.Sleep(500 * time.Millisecond)
		runtime.KeepAlive(hoard)
	}
	copy(s.Out.Values, s.In.Values)
	s.Out.Row(s.Out.Rows / 2)[s.Out.Cols/2] += int32(by)
	return nil
}

type verdict struct {
	Height int32 `column:"height"`
}

func (verdict) RecordType() string { return "verdicts@1" }

type judge struct {
	In    field.Height `input:"height" doc:"The ground."`
	Fault string       `param:"fault" doc:"What to reject."`
	Out   []verdict    `output:"verdicts" doc:"The first height."`
}

func (s *judge) Run(_ context.Context, env *stage.Env) error {
	if s.Fault == "crowds" && env.Workers > 1 || s.Fault == "second" && env.Random.Seed == 2 {
		return stage.Reject("not this one")
	}
	s.Out = []verdict{{s.In.Values[0]}}
	return nil
}

func main() {
	serve.Main(&stage.Plugin{Name: "faulty", Version: "1", Stages: []stage.Definition{
		stage.Define[nudge](stage.Info{Name: "nudge", Version: 1, Doc: "Moves one sample."}),
		stage.Define[judge](stage.Info{Name: "judge", Version: 1, Decides: true, Doc: "Rejects seeds."}),
	}})
}
