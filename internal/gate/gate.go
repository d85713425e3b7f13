package gate

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/stagegraph"
)

// Options say how to judge.
type Options struct{}

// Run judges a recipe. An error means that it could not; a recipe that fails has a report.
func Run(context.Context, *stagegraph.Recipe, Options) (*Report, error) {
	return nil, errors.New("the gate has no checks yet")
}
