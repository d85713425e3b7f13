package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/stagegraph"
)

// sharedVars gives each of several recipes only the --var flags that it declares.
type sharedVars struct {
	recipes int
	lacking map[string]int // how many recipes lack each variable
}

// read leaves a variable that no recipe declares as an error of the last.
func (s *sharedVars) read(ctx context.Context, f *recipeFlags, path string) (*stagegraph.Recipe, stagegraph.Diagnostics, error) {
	recipe, diags, err := f.read(ctx, path)
	if recipe != nil || err != nil {
		return recipe, diags, err
	}
	given := len(f.vars)
	defer func(all varsFlag) { f.vars = all }(f.vars)
	f.vars = maps.Clone(f.vars)
	for name := range f.vars {
		if slices.ContainsFunc(diags, func(d stagegraph.Diagnostic) bool {
			return strings.HasPrefix(d.Message, "--var "+name+": the recipe has no such variable")
		}) {
			if s.lacking[name]++; s.lacking[name] < s.recipes {
				delete(f.vars, name)
			}
		}
	}
	if len(f.vars) == given {
		return nil, diags, nil
	}
	return f.read(ctx, path)
}
