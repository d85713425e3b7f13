package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/world"
)

type faultFlag struct{ faults *faults.Set }

func (faultFlag) Type() string { return "FAULT" }

func (faultFlag) String() string { return "" }

func (f faultFlag) Set(text string) error {
	var c world.TileCoord
	if text == "version" {
		f.faults.Version = true
		return nil
	}
	kind, at, _ := strings.Cut(text, "=")
	if depth := map[string]faults.Depth{"bricks": faults.Bricks, "kernel": faults.Kernel, "reference": faults.Reference}[at]; kind == "volume" && depth > 0 {
		f.faults.Volume = depth
		return nil
	}
	tiles := map[string]*[]world.TileCoord{"tamper": &f.faults.Tamper, "drift": &f.faults.Drift}[kind]
	if _, err := fmt.Sscanf(at+"\n", "%d,%d\n", &c.X, &c.Z); err != nil || tiles == nil || c.X < 0 || c.Z < 0 {
		return errors.New("write tamper=X,Z or drift=X,Z with a tile's coordinates, volume=bricks, volume=kernel, volume=reference, or version")
	}
	*tiles = append(*tiles, c)
	return nil
}
