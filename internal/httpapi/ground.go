package httpapi

import (
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// What an answer in bytes says of itself.
const (
	revisionHeader = "Pcgd-Revision"
	columnsHeader  = "Pcgd-Columns"
	rowsHeader     = "Pcgd-Rows"
)

func (w *response) setNumber(header string, n uint64) {
	w.Header().Set(header, strconv.FormatUint(n, 10))
}

// surfaceOf also returns the other parameters.
func surfaceOf(r *http.Request) (string, url.Values, error) {
	values, err := queryOf(r)
	surface := strings.Join(values["surface"], ",")
	delete(values, "surface")
	return surface, values, err
}

func (h *handler) groundTile(w *response, r *http.Request, p params) error {
	x, z, err := p.place()
	if err != nil {
		return err
	}
	surface, others, err := surfaceOf(r)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return status.Errorf(codes.InvalidArgument, "a tile has no parameter %.40q; it takes surface", slices.Min(slices.Collect(maps.Keys(others))))
	}
	answer, err := h.ground.GetGroundTile(r.Context(), &matchv1.GetGroundTileRequest{Match: p["match"], X: int32(min(x, math.MaxInt32)), Z: int32(min(z, math.MaxInt32)), Surface: surface})
	if err != nil {
		return err
	}
	w.setNumber(revisionHeader, answer.GetRevision())
	w.setNumber(columnsHeader, uint64(answer.GetColumns()))
	w.setNumber(rowsHeader, uint64(answer.GetRows()))
	return send(w, bytesType, answer.GetHeights())
}

func (h *handler) groundMesh(w *response, r *http.Request, p params) error {
	surface, values, err := surfaceOf(r)
	if err != nil {
		return err
	}
	return h.sendMesh(w, p, values, func(mesh *matchv1.GetMeshRequest) ([]byte, error) {
		answer, err := h.ground.GetGroundMesh(r.Context(), &matchv1.GetGroundMeshRequest{Match: p["match"], Surface: surface, Mesh: mesh})
		if err == nil {
			w.setNumber(revisionHeader, answer.GetRevision())
		}
		return answer.GetGlb(), err
	})
}

func (h *handler) groundQuery(w *response, r *http.Request, p params) error {
	batch, _ := io.ReadAll(r.Body) // it is in memory
	answer, err := h.ground.QueryGround(r.Context(), &matchv1.QueryGroundRequest{Match: p["match"], Json: string(batch)})
	if err != nil {
		return err
	}
	return send(w, jsonType, []byte(answer.GetJson()+"\n"))
}
