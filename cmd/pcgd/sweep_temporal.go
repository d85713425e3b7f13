package main

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
)

// temporalFlags choose where a command's seeds are built.
type temporalFlags struct {
	address string
}

func (f *temporalFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.address, "temporal", "", "build the seeds on the workers of the Temporal server at `ADDR`")
}

// runner returns what measures seeds: this process, with these options, or else Temporal's workers.
func (f *temporalFlags) runner(_ *console, options engine.Options) (measure.Runner, error) {
	if f.address != "" {
		return nil, errors.New("--temporal is not available in this build")
	}
	return measure.NewLocal(options), nil
}
