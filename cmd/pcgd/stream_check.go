package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/streamapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
)

// streamCallTimeout bounds each call to the server, which may have to generate a large tile.
const streamCallTimeout = 2 * time.Minute

// checkServer generates tiles from a match's own recipe, and compares their digests with the server's.
func (s *streamer) checkServer(ctx context.Context, address string) error {
	conn, err := s.dial(address, withCallTimeout(streamCallTimeout))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	server := matchv1.NewStreamServiceClient(conn)
	if _, err := server.GetStream(ctx, &matchv1.GetStreamRequest{Match: s.match}); err != nil {
		return err
	}
	recipe, err := s.fetchRecipe(ctx, conn)
	if err != nil {
		return err
	}
	if err := s.require(ctx, recipe.Plan); err != nil {
		return err
	}
	source, err := s.openStream(recipe)
	if err != nil {
		return err
	}
	defer source.Close()
	view, wrong := viewStream(source, recipe.Plan), 0
	err = s.eachTile(ctx, source, func(t *stream.Tile) error {
		answer, err := server.GetStreamDigests(ctx, &matchv1.GetStreamDigestsRequest{Match: s.match, X: int32(t.Coord.X), Z: int32(t.Coord.Z)})
		if err != nil {
			return err
		} else if len(answer.GetTiles()) != 1 {
			return fmt.Errorf("%s gave %s for one", address, plural.Count(len(answer.GetTiles()), "tile"))
		}
		tile := view.add(t)
		if tile.Differs = differingOutputs(streamapi.Digests(t), answer.GetTiles()[0]); tile.Differs != nil {
			wrong++
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.result(struct {
		Same bool `json:"same"`
		*streamView
	}{wrong == 0, view}, func(w io.Writer) {
		view.print(w)
		fmt.Fprintf(w, "%d of %s match the server's\n", len(view.Tiles)-wrong, plural.Count(len(view.Tiles), "tile"))
	})
	if wrong > 0 {
		return errReported
	}
	return nil
}

func differingOutputs(ours, theirs *matchv1.StreamTile) (names []string) {
	if ours.GetDigest() != theirs.GetDigest() {
		names = append(names, stagegraph.HeightOutput)
	}
	for _, o := range ours.GetOutputs() {
		if !slices.ContainsFunc(theirs.GetOutputs(), func(other *matchv1.StreamOutput) bool {
			return other.GetName() == o.GetName() && other.GetDigest() == o.GetDigest()
		}) {
			names = append(names, o.GetName())
		}
	}
	return names
}

func (s *streamer) fetchRecipe(ctx context.Context, conn *grpc.ClientConn) (*stagegraph.Recipe, error) {
	answer, err := matchv1.NewMatchServiceClient(conn).Describe(ctx, &matchv1.DescribeRequest{Match: s.match})
	if err != nil {
		return nil, err
	}
	described, err := publish.Read(answer.GetDescription())
	if err != nil {
		return nil, fmt.Errorf("the server's descriptor: %w", err)
	}
	if described.Plan.Hidden() {
		return nil, errors.New("the server hides this match's recipe, so no tile can be generated here; fetch them from its stream routes")
	}
	recipe := &stagegraph.Recipe{Name: described.Name, Seed: described.Seeds.Resolved, Plan: described.Plan, Assets: map[stage.AssetID][]byte{}}
	for id, size := range described.Assets {
		var data []byte
		for int64(len(data)) < min(size, dsl.MaxAssetBytes) {
			part, err := matchv1.NewWorldServiceClient(conn).GetAsset(ctx,
				&matchv1.GetAssetRequest{World: described.Digests.World.String(), Digest: digest.Digest(id).String(), Offset: uint64(len(data))})
			if err != nil {
				return nil, err
			} else if len(part.GetData()) == 0 {
				break
			}
			data = append(data, part.GetData()...)
		}
		if recipe.Assets[id] = data; digest.Of(data) != digest.Digest(id) {
			return nil, fmt.Errorf("the server's copy of the file %v does not match that digest", id)
		}
	}
	return recipe, nil
}
