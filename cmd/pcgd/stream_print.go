package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/streamapi"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
)

// streamView is a stream's identity, and what was generated of it.
type streamView struct {
	Grid struct {
		Origin  [2]fixed.Length `json:"origin_mm"`
		Spacing fixed.Length    `json:"spacing_mm"`
		Tile    int             `json:"tile"`
		ZMin    int32           `json:"z_min_mm"`
		ZMax    int32           `json:"z_max_mm"`
		First   [2]int          `json:"first_tile"`
		Last    [2]int          `json:"last_tile"`
		Preview int             `json:"preview,omitempty"`
	} `json:"grid"`
	Digests struct {
		Source digest.Digest `json:"source"`
		Recipe digest.Digest `json:"recipe"`
	} `json:"digests"`
	Tiles []streamedTile `json:"tiles,omitempty"`
	plan  *stagegraph.Plan
}

type streamedTile struct {
	X       int               `json:"x"`
	Z       int               `json:"z"`
	Digest  digest.Digest     `json:"digest"`
	Outputs map[string]string `json:"outputs"`
	Differs []string          `json:"differs,omitempty"` // the outputs that are not the server's
}

func viewStream(source *stream.Stream, plan *stagegraph.Plan) *streamView {
	v, l, identity := &streamView{plan: plan}, source.Lattice(), source.Identity()
	first, last := source.Bounds()
	g := &v.Grid
	g.Origin, g.Spacing, g.Tile, g.ZMin, g.ZMax = [2]fixed.Length{l.X, l.Z}, l.Spacing, l.Tile, identity.Range.Min, identity.Range.Max
	g.First, g.Last = [2]int{first.X, first.Z}, [2]int{last.X, last.Z}
	if plan.Domain.Preview > 1 {
		g.Preview = plan.Domain.Preview
	}
	v.Digests.Source, v.Digests.Recipe = identity.Source, identity.Recipe
	return v
}

func (v *streamView) add(t *stream.Tile) *streamedTile {
	tile := streamedTile{X: t.Coord.X, Z: t.Coord.Z, Digest: t.Digest, Outputs: map[string]string{}}
	for _, o := range streamapi.Digests(t).GetOutputs() {
		tile.Outputs[o.GetName()] = o.GetDigest()
	}
	v.Tiles = append(v.Tiles, tile)
	return &v.Tiles[len(v.Tiles)-1]
}

func (v *streamView) print(w io.Writer) {
	g := v.Grid
	fmt.Fprintf(w, "grid    tiles of %d cells at %v, from (%d, %d) to (%d, %d); heights %v\n",
		g.Tile, g.Spacing, g.First[0], g.First[1], g.Last[0], g.Last[1], stagegraph.Range{Min: g.ZMin, Max: g.ZMax})
	printPreview(w, v.plan)
	fmt.Fprintf(w, "source  %v\nrecipe  %v\n", v.Digests.Source, v.Digests.Recipe)
	for _, t := range v.Tiles {
		if fmt.Fprintf(w, "tile    %v  (%d, %d)", t.Digest, t.X, t.Z); t.Differs != nil {
			fmt.Fprintf(w, " differs from the server's in %s", strings.Join(t.Differs, ", "))
		}
		fmt.Fprintln(w)
	}
}
