package worldapi

import (
	"bytes"
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/plugins/meshing"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// vertexBytes is the size of a position and a normal.
const vertexBytes = 24

var errTooFine = status.Errorf(codes.InvalidArgument, "the mesh would pass the limit of %d bytes; ask for a larger step or error_mm", MaxAnswerBytes)

func (s *service) GetMesh(ctx context.Context, r *matchv1.GetMeshRequest) (*matchv1.GetMeshResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.GetMeshResponse, error) {
		glb, err := s.Mesh(ctx, w.Manifest, unedited(w), r, func(ctx context.Context, _ world.TileCoord) (*world.Snapshot, error) { return w.Snapshot(ctx) })
		return &matchv1.GetMeshResponse{Glb: glb}, err
	})
}

// Mesh returns a tile as a binary glTF file. In its turn it calls load, for a snapshot that has the tile and those around it.
// The mesh leaves out what the volume of a state takes over, unless that is nil.
func (w Work) Mesh(ctx context.Context, m *world.Manifest, cut *edit.State, r *matchv1.GetMeshRequest, load func(context.Context, world.TileCoord) (*world.Snapshot, error)) ([]byte, error) {
	page, err := pageOf(m, ground, r.GetX(), r.GetZ())
	if err != nil {
		return nil, err
	}
	return w.tileMesh(ctx, world.TileCoord{X: page.X, Z: page.Z}, page.Cols, page.Rows, cut, r, load)
}

// TileMesh is Mesh for a tile of any lattice, whatever place the request names.
func (w Work) TileMesh(ctx context.Context, tile world.TileCoord, cols, rows int, r *matchv1.GetMeshRequest, load func(context.Context, world.TileCoord) (*world.Snapshot, error)) ([]byte, error) {
	return w.tileMesh(ctx, tile, cols, rows, nil, r, load)
}

func (w Work) tileMesh(ctx context.Context, tile world.TileCoord, cols, rows int, cut *edit.State, r *matchv1.GetMeshRequest, load func(context.Context, world.TileCoord) (*world.Snapshot, error)) ([]byte, error) {
	options, err := meshOptions(r, tile)
	if err != nil {
		return nil, err
	}
	// Measuring a fine grid over the largest tiles would itself take a gigabyte.
	if step := options.Detail(tile).Step; step > 0 && (cols/step)*(rows/step) > MaxAnswerBytes/vertexBytes {
		return nil, errTooFine
	}
	var glb bytes.Buffer
	err = w.meshes.run(ctx, func(ctx context.Context) error {
		snapshot, err := load(ctx, tile)
		if err != nil {
			return err
		}
		if options.Volume, err = takingOver(ctx, cut, snapshot); err != nil {
			return err
		}
		file, err := export.TileGLB(ctx, snapshot, tile, options, nil)
		if err != nil {
			return err
		}
		if file.Bytes > MaxAnswerBytes {
			return errTooFine
		}
		glb.Grow(int(file.Bytes))
		return file.Write(&glb)
	})
	return glb.Bytes(), err
}

func meshOptions(r *matchv1.GetMeshRequest, tile world.TileCoord) (meshing.Options, error) {
	options := meshing.Options{Skirt: fixed.Length(r.GetSkirtMm())}
	if options.Skirt > meshing.MaxLength {
		return options, status.Errorf(codes.InvalidArgument, "skirt_mm must be 0 to %d", int64(meshing.MaxLength))
	}
	own, err := detailOf("", r.GetDetail(), meshing.Detail{Step: 1})
	if err != nil {
		return options, err
	}
	beside := map[world.TileCoord]meshing.Detail{}
	for _, side := range []struct {
		prefix string
		asked  *matchv1.MeshDetail
		x, z   int
	}{{"north.", r.GetNorth(), 0, -1}, {"east.", r.GetEast(), 1, 0}, {"south.", r.GetSouth(), 0, 1}, {"west.", r.GetWest(), -1, 0}} {
		if beside[world.TileCoord{X: tile.X + side.x, Z: tile.Z + side.z}], err = detailOf(side.prefix, side.asked, own); err != nil {
			return options, err
		}
	}
	options.Detail = func(c world.TileCoord) meshing.Detail {
		if d, ok := beside[c]; ok {
			return d
		}
		return own
	}
	return options, nil
}

func detailOf(prefix string, d *matchv1.MeshDetail, otherwise meshing.Detail) (meshing.Detail, error) {
	step, within := d.GetStep(), fixed.Length(d.GetErrorMm())
	switch {
	case d == nil:
		return otherwise, nil
	case step > 0 && within > 0:
		return otherwise, status.Errorf(codes.InvalidArgument, "%[1]sstep and %[1]serror_mm both set the detail; give one of them", prefix)
	case step == 0 && within == 0, step > meshing.MaxStep, within > meshing.MaxLength:
		return otherwise, status.Errorf(codes.InvalidArgument, "%[1]sstep must be 1 to %[2]d, or else %[1]serror_mm 1 to %[3]d", prefix, meshing.MaxStep, int64(meshing.MaxLength))
	}
	return meshing.Detail{Step: int(step), Within: within}, nil
}
