package streamapi

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxDigests bounds the tiles of one call.
	MaxDigests = 256
	// digestSamples bounds the ground that such a call holds at once.
	digestSamples = 1 << 20
)

func (s *service) GetStreamDigests(ctx context.Context, r *matchv1.GetStreamDigestsRequest) (*matchv1.GetStreamDigestsResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, _ Match) (*matchv1.GetStreamDigestsResponse, error) {
		across, down := uint64(cmp.Or(r.GetAcross(), 1)), uint64(cmp.Or(r.GetDown(), 1))
		if across*down > MaxDigests {
			return nil, status.Errorf(codes.InvalidArgument, "%d × %d tiles were asked for; ask for at most %d at a time", across, down, MaxDigests)
		}
		after := func(first int32, n uint64) int { return int(min(int64(first)+int64(n), math.MaxInt32)) }
		var coords []world.TileCoord
		for i := range across * down {
			coords = append(coords, world.TileCoord{X: after(r.GetX(), i%across), Z: after(r.GetZ(), i/across)})
		}
		response := &matchv1.GetStreamDigestsResponse{}
		for some := range slices.Chunk(coords, max(digestSamples/(l.home.Tile*l.home.Tile), 1)) {
			tiles, err := l.Tiles(ctx, some...)
			if err != nil {
				return nil, err
			}
			for _, t := range tiles {
				response.Tiles = append(response.Tiles, Digests(t))
			}
		}
		return response, nil
	})
}

// Digests describes a tile and its other outputs.
func Digests(t *stream.Tile) *matchv1.StreamTile {
	message := &matchv1.StreamTile{X: int32(t.Coord.X), Z: int32(t.Coord.Z), Digest: t.Digest.String()}
	for _, o := range t.Outputs {
		output := &matchv1.StreamOutput{Name: o.Name, Kind: o.Kind.String(), Grid: publish.GridMessage(o.Grid), Digest: digest.Of(o.Data).String()}
		message.Outputs = append(message.Outputs, output)
	}
	return message
}

var codecs = sync.Pool{New: func() any { return new(pagecodec.Codec) }}

// pageOf returns one of a tile's outputs, in the shape that the cooked format would give it.
func pageOf(t *stream.Tile, output string) ([]byte, pagecodec.Shape, digest.Digest) {
	if output == stagegraph.HeightOutput {
		return field.Bytes(t.Codes.Values), pagecodec.Shape{Cols: t.Codes.Cols, Rows: t.Codes.Rows, Size: 2, Smooth: true}, t.Digest
	}
	f, _ := t.Output(output)
	shape := pagecodec.Shape{Cols: f.Grid.Cols, Rows: f.Grid.Rows, Size: f.Kind.Size(), Smooth: f.Kind == field.KindHeight || f.Kind == field.KindMask}
	if f.Kind == field.KindRecords {
		shape = pagecodec.Shape{Cols: len(f.Data), Rows: 1, Size: 1}
	}
	return f.Data, shape, digest.Of(f.Data)
}

func (s *service) GetStreamPage(ctx context.Context, r *matchv1.GetStreamPageRequest) (*matchv1.GetStreamPageResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, _ Match) (*matchv1.GetStreamPageResponse, error) {
		if !slices.Contains(l.outputs, r.GetOutput()) {
			return nil, status.Errorf(codes.NotFound, "the stream has no output %.80q; it has %s", r.GetOutput(), strings.Join(l.outputs, ", "))
		}
		t, err := l.Tile(ctx, world.TileCoord{X: int(r.GetX()), Z: int(r.GetZ())})
		if err != nil {
			return nil, err
		}
		data, shape, sum := pageOf(t, r.GetOutput())
		if r.GetCompressed() {
			codec, _ := codecs.Get().(*pagecodec.Codec)
			defer codecs.Put(codec)
			data = codec.Encode(nil, data, shape)
		}
		part, err := worldapi.PagePart(data, r.GetOffset())
		return &matchv1.GetStreamPageResponse{Data: part, Bytes: uint32(len(data)), Digest: sum.String(), Columns: uint32(shape.Cols), Rows: uint32(shape.Rows)}, err
	})
}
