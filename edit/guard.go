package edit

import "context"

type routeGuard struct{}

func (g *routeGuard) allow(context.Context, *transaction) error { return nil }

func (a *Authority) adoptRecipe(context.Context, *State) error { return nil }
