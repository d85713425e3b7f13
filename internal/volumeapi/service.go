// Package volumeapi serves the density field of a match or a world as VolumeService, for a daemon and for a sidecar alike.
package volumeapi

import (
	"context"
	"encoding/binary"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxDensities bounds the samples of one answer. It holds 129³.
	MaxDensities = 1 << 22
	// MaxSpan bounds the samples from one face of a box of densities to the other, which is 512 m.
	MaxSpan = 2048
	// maxSample is the farthest that a sample may be from the origin.
	maxSample = int64(world.MaxPosition / volume.Spacing)
)

// Match gives a match's latest state and its digests, for as long as ctx lasts. It decides whether
// the caller may read them, and fails with a gRPC status.
type Match func(ctx context.Context, match string) (*edit.State, *regions.Cache, error)

type service struct {
	matchv1.UnimplementedVolumeServiceServer
	work  worldapi.Work
	match Match
	world worldapi.Find
}

// New returns the service.
func New(match Match, world worldapi.Find) matchv1.VolumeServiceServer {
	return &service{work: worldapi.NewWork(), match: match, world: world}
}

type request interface {
	GetMatch() string
	GetWorld() string
}

// with answers a request in its turn, from the world or else the match that it names.
func with[T any](ctx context.Context, s *service, r request, answer func(*edit.State) (*T, error)) (response *T, err error) {
	inTurn := func(state *edit.State) (response *T, err error) {
		err = s.work.Turn(ctx, func(context.Context) (err error) {
			response, err = answer(state)
			return err
		})
		return response, worldapi.StatusOf(err)
	}
	if r.GetWorld() != "" {
		if r.GetMatch() != "" {
			return nil, status.Error(codes.InvalidArgument, "the request names both a match and a world; give one of them")
		}
		return worldapi.Generated(ctx, s.world, r.GetWorld(), inTurn)
	}
	state, _, err := s.match(ctx, r.GetMatch())
	if err != nil {
		return nil, err
	}
	return inTurn(state)
}

func (s *service) GetDensities(ctx context.Context, r *matchv1.GetDensitiesRequest) (*matchv1.GetDensitiesResponse, error) {
	return with(ctx, s, r, func(state *edit.State) (*matchv1.GetDensitiesResponse, error) {
		step, first := int64(max(r.GetStep(), 1)), volume.Coord{X: r.GetX(), Y: r.GetY(), Z: r.GetZ()}
		x, y, z := int64(r.GetCountX()), int64(r.GetCountY()), int64(r.GetCountZ())
		switch {
		case min(x, y, z) < 1 || step > MaxSpan || (max(x, y, z)-1)*step > MaxSpan:
			return nil, status.Errorf(codes.InvalidArgument, "give count_x, count_y and count_z, each at least 1, for a box that spans at most %d samples", MaxSpan)
		case x*y*z > MaxDensities:
			return nil, status.Errorf(codes.InvalidArgument, "the box has %d samples, above the limit of %d; split it, or raise step", x*y*z, MaxDensities)
		case min(first.X, first.Y, first.Z) < -maxSample || max(first.X, first.Y, first.Z) > maxSample-MaxSpan:
			return nil, status.Errorf(codes.InvalidArgument, "the box is beyond ±%v; x, y and z count samples of %v", world.MaxPosition, volume.Spacing)
		}
		box := volume.Box{Min: first, Max: volume.Coord{X: first.X + (x-1)*step, Y: first.Y + (y-1)*step, Z: first.Z + (z-1)*step}}
		f, err := regions.FieldOver(ctx, state, regions.Under(state.Base().Manifest(), box))
		if err != nil {
			return nil, err
		}
		densities := make([]int16, x*y*z)
		if err := f.Read(ctx, densities, box, int(step)); err != nil {
			return nil, err
		}
		data, err := binary.Append(nil, binary.LittleEndian, densities)
		return &matchv1.GetDensitiesResponse{Revision: state.Revision(), Densities: data}, err
	})
}

// GetRegionDigests waits behind no mesh, since a join waits for it.
func (s *service) GetRegionDigests(ctx context.Context, r *matchv1.GetRegionDigestsRequest) (*matchv1.GetRegionDigestsResponse, error) {
	state, cache, err := s.match(ctx, r.GetMatch())
	if err != nil {
		return nil, err
	}
	if n := len(r.GetRegions()); n%3 != 0 || n > 3*regions.MaxPerCall {
		return nil, status.Errorf(codes.InvalidArgument, "regions has %d numbers; give an x, a y and a z for each of at most %d regions", n, regions.MaxPerCall)
	}
	var list []volume.Coord
	for c := range slices.Chunk(r.GetRegions(), 3) {
		list = append(list, volume.Coord{X: int64(c[0]), Y: int64(c[1]), Z: int64(c[2])})
		if err := checkPlace("region", list[len(list)-1]); err != nil {
			return nil, err
		}
	}
	sums, err := cache.Digests(ctx, state, list)
	if err != nil {
		return nil, worldapi.StatusOf(err)
	}
	response := &matchv1.GetRegionDigestsResponse{Revision: state.Revision(), State: state.Digest().String(), Root: regions.Root(list, sums).String()}
	for i := 0; r.GetEach() && i < len(sums); i++ {
		response.Digests = append(response.Digests, sums[i].String())
	}
	return response, nil
}

func checkPlace(what string, c volume.Coord) error {
	if most := maxSample/volume.RegionSide - 2; min(c.X, c.Y, c.Z) < -most || max(c.X, c.Y, c.Z) > most {
		return status.Errorf(codes.InvalidArgument, "%s (%d, %d, %d) is beyond ±%v; its address counts cubes of %v", what, c.X, c.Y, c.Z, world.MaxPosition, regions.Edge)
	}
	return nil
}
