// Trial is a plugin that fails on seed 3. Files beside its program change what else it does.
package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

func beside(name string) string { return filepath.Join(filepath.Dir(os.Args[0]), name) }

func told(name string) bool {
	_, err := os.Stat(beside(name))
	return err == nil
}

type pass struct {
	In  field.Height `input:"height,main" doc:"The ground."`
	Out field.Height `output:"height" doc:"The same ground."`
}

func (p *pass) Run(ctx context.Context, env *stage.Env) error {
	if env.Random.Seed == 3 && !told("mended") {
		return errors.New("=1+1, said \"seed\"\nthree")
	}
	for env.Random.Seed >= 5 && told("hold") && ctx.Err() == nil {
		_ = os.WriteFile(beside("holding"), nil, 0o666)
		time.Sleep(20 * time.Millisecond)
	}
	if copy(p.Out.Values, p.In.Values); told("skew") {
		p.Out.Values[0] += 100_000
	}
	return ctx.Err()
}

func main() {
	version := "1"
	if told("newer") {
		version = "2"
	}
	info := stage.Info{Name: "pass", Version: 1, Reach: stage.Reach{Extent: stage.Global}, Doc: "Copies the ground."}
	serve.Main(&stage.Plugin{Name: "trial", Version: version, Stages: []stage.Definition{stage.Define[pass](info)}})
}
