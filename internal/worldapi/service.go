// Package worldapi serves the content of worlds as WorldService, for a daemon and for a sidecar alike.
package worldapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/layoutjson"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

const (
	// MaxAnswerBytes bounds a table, a mesh or a JSON answer. It leaves room for the message around it.
	MaxAnswerBytes = publish.MaxMessageBytes - 1<<10
	// PagePartBytes bounds one answer with a page. The largest pages would not fit in a message.
	PagePartBytes = 16 << 20
)

// Find decides whether the caller may read a world, and fails with a gRPC status. The world is not used
// once release has been called.
type Find func(ctx context.Context, world digest.Digest) (w *publish.World, release func(), err error)

type service struct {
	matchv1.UnimplementedWorldServiceServer
	Work
	find Find
}

// New returns the service.
func New(find Find) matchv1.WorldServiceServer {
	return &service{Work: NewWork(), find: find}
}

// with answers a request from the world that it names.
func with[T any](ctx context.Context, s *service, name string, answer func(*publish.World) (*T, error)) (*T, error) {
	sum, err := parseDigest("world", name)
	if err != nil {
		return nil, err
	}
	w, release, err := s.find(ctx, sum)
	if err != nil {
		return nil, err
	}
	if release != nil {
		defer release()
	}
	response, err := answer(w)
	if err != nil {
		return nil, StatusOf(err)
	}
	return response, nil
}

// parseDigest takes only lower case, so that a cache sees one address for one thing.
func parseDigest(what, text string) (sum digest.Digest, err error) {
	if sum.UnmarshalText([]byte(text)) != nil || sum.String() != text {
		return sum, status.Errorf(codes.InvalidArgument, "%.80q names no %s; give its digest from the descriptor, as 64 lower-case hex digits", text, what)
	}
	return sum, nil
}

// StatusOf keeps the text of other errors from the caller, since it may hold the server's paths.
func StatusOf(err error) error {
	if _, ok := status.FromError(err); ok {
		return err
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	case errors.Is(err, world.ErrDamaged):
		return status.Error(codes.DataLoss, "the server's copy of the world is damaged; its operator can check it with pcgd verify")
	}
	if path := (*fs.PathError)(nil); errors.As(err, &path) {
		err = path.Err
	}
	return status.Errorf(codes.Internal, "the server cannot read the world: %v", err)
}

// Fits refuses an answer above MaxAnswerBytes.
func Fits(what string, bytes int) error {
	if bytes > MaxAnswerBytes {
		return status.Errorf(codes.FailedPrecondition, "%s is %d bytes, above the limit of %d for one answer", what, bytes, MaxAnswerBytes)
	}
	return nil
}

// shown goes by the descriptor, because a server that hides a recipe still holds it.
func shown(w *publish.World, what string) error {
	if w.Descriptor.GetRecipe() == nil || w.Plan.Hidden() {
		return status.Errorf(codes.PermissionDenied, "the server hides this world's recipe, and with it %s; download the world's pages instead", what)
	}
	return nil
}

func (s *service) GetPlan(ctx context.Context, r *matchv1.GetPlanRequest) (*matchv1.GetPlanResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetPlanResponse, error) {
		if err := shown(w, "the plan"); err != nil {
			return nil, err
		}
		plan := w.Plan.Encode()
		return &matchv1.GetPlanResponse{Data: plan}, Fits("the plan", len(plan))
	})
}

func (s *service) GetLayout(ctx context.Context, r *matchv1.GetLayoutRequest) (*matchv1.GetLayoutResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetLayoutResponse, error) {
		return &matchv1.GetLayoutResponse{Packed: w.Layout}, nil
	})
}

func (s *service) GetLayoutJson(ctx context.Context, r *matchv1.GetLayoutJsonRequest) (*matchv1.GetLayoutJsonResponse, error) { //nolint:revive // the protocol names it
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetLayoutJsonResponse, error) {
		var text []byte
		err := s.meshes.run(ctx, func(context.Context) (err error) {
			text, err = json.Marshal(layoutjson.Of(w.Manifest))
			return err
		})
		if err != nil {
			return nil, err
		}
		return &matchv1.GetLayoutJsonResponse{Json: string(text)}, Fits("the layout as JSON", len(text))
	})
}

func (s *service) GetDecision(ctx context.Context, r *matchv1.GetDecisionRequest) (*matchv1.GetDecisionResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetDecisionResponse, error) {
		for _, d := range w.Manifest.Layout {
			if d.Link == (stage.Link{Stage: r.GetStage(), Output: r.GetOutput()}) {
				return &matchv1.GetDecisionResponse{Data: d.Records}, Fits("the table", len(d.Records))
			}
		}
		return nil, status.Errorf(codes.NotFound, "stage %d decides no %.80q; the descriptor lists the decisions", r.GetStage(), r.GetOutput())
	})
}

// digestsOf lists the digests of an output's pages, in row order.
func digestsOf(m *world.Manifest, output string) ([]digest.Digest, error) {
	names := []string{ground}
	for _, o := range m.Outputs {
		if o.Name == output {
			return o.Pages, nil
		}
		names = append(names, o.Name)
	}
	if output == ground {
		return m.Tiles, nil
	}
	return nil, status.Errorf(codes.NotFound, "the world has no output %.80q; it has %s", output, strings.Join(names, ", "))
}

// ground is the output whose pages are the tiles.
const ground = "height"

func (s *service) GetPageDigests(ctx context.Context, r *matchv1.GetPageDigestsRequest) (*matchv1.GetPageDigestsResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetPageDigestsResponse, error) {
		sums, err := digestsOf(w.Manifest, r.GetOutput())
		response := &matchv1.GetPageDigestsResponse{Digests: make([]string, len(sums))}
		for i, sum := range sums {
			response.Digests[i] = sum.String()
		}
		return response, err
	})
}

func pageOf(m *world.Manifest, output string, x, z uint32) (world.Page, error) {
	if _, err := digestsOf(m, output); err != nil {
		return world.Page{}, err
	}
	page, err := m.Page(world.PageID{Output: output, X: int(min(x, math.MaxInt32)), Z: int(min(z, math.MaxInt32))})
	if err != nil {
		there := "it has none"
		if ids := m.Pages(output); len(ids) > 0 {
			there = fmt.Sprintf("they run from (0, 0) to (%d, %d)", ids[len(ids)-1].X, ids[len(ids)-1].Z)
		}
		return page, status.Errorf(codes.NotFound, "%q has no page (%d, %d); %s", output, x, z, there)
	}
	return page, nil
}

func (s *service) GetPage(ctx context.Context, r *matchv1.GetPageRequest) (*matchv1.GetPageResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetPageResponse, error) {
		page, err := pageOf(w.Manifest, r.GetOutput(), r.GetX(), r.GetZ())
		if err != nil {
			return nil, err
		}
		read := w.Pages.Raw
		if r.GetCompressed() {
			read = w.Pages.Compressed
		}
		data, err := read(page.PageID)
		if err != nil {
			return nil, err
		}
		part, err := PagePart(data, r.GetOffset())
		return &matchv1.GetPageResponse{Data: part, Bytes: uint32(len(data))}, err
	})
}

// PagePart returns as much of a page, from an offset, as one answer holds.
func PagePart(page []byte, offset uint32) ([]byte, error) {
	if int64(offset) > int64(len(page)) {
		return nil, status.Errorf(codes.OutOfRange, "the offset %d is past the end of the page, which has %d bytes", offset, len(page))
	}
	part := page[offset:]
	return part[:min(len(part), PagePartBytes)], nil
}

func (s *service) GetAsset(ctx context.Context, r *matchv1.GetAssetRequest) (*matchv1.GetAssetResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetAssetResponse, error) {
		if err := shown(w, "its assets"); err != nil {
			return nil, err
		}
		id, err := parseDigest("asset", r.GetDigest())
		if err != nil {
			return nil, err
		}
		for _, a := range w.Descriptor.GetRecipe().GetAssets() {
			if a.GetDigest() == r.GetDigest() {
				return readAsset(w, stage.AssetID(id), a.GetBytes(), r.GetOffset())
			}
		}
		return nil, status.Errorf(codes.NotFound, "the recipe reads no asset %v; the descriptor lists those that it does", id)
	})
}

func readAsset(w *publish.World, id stage.AssetID, size, offset uint64) (*matchv1.GetAssetResponse, error) {
	if offset > size {
		return nil, status.Errorf(codes.OutOfRange, "the offset %d is past the end of the asset, which has %d bytes", offset, size)
	}
	data, n, err := make([]byte, min(size-offset, publish.AssetPartBytes)), 0, fs.ErrNotExist
	if w.ReadAsset != nil {
		n, err = w.ReadAsset(id, data, int64(offset))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, status.Errorf(codes.NotFound, "this server keeps no copy of the asset %v; download the world's pages instead", digest.Digest(id))
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case n == 0 && len(data) > 0:
		return nil, status.Errorf(codes.DataLoss, "the server's copy of the asset %v is cut short; download the world's pages instead", digest.Digest(id))
	}
	return &matchv1.GetAssetResponse{Data: data[:n], Bytes: size}, nil
}

func (s *service) GetStageDigests(ctx context.Context, r *matchv1.GetStageDigestsRequest) (*matchv1.GetStageDigestsResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetStageDigestsResponse, error) {
		if err := shown(w, "the digests of its stages"); err != nil {
			return nil, err
		}
		// An empty list would be cached for good.
		if len(w.StageDigests) == 0 {
			return nil, status.Error(codes.NotFound, "this server has no record of the world's stages; ask the one that built it")
		}
		response := &matchv1.GetStageDigestsResponse{}
		for _, d := range w.StageDigests {
			response.Stages = append(response.Stages, &matchv1.StageDigest{Stage: d.Stage, Output: d.Output, Digest: d.Digest.String()})
		}
		return response, nil
	})
}
