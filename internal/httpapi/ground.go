package httpapi

import (
	"cmp"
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

// parameter returns one of the query string's, and the others.
func parameter(r *http.Request, name string) (string, url.Values, error) {
	values, err := queryOf(r)
	value := strings.Join(values[name], ",")
	delete(values, name)
	return value, values, err
}

func refuseAny(others url.Values, known string) error {
	if len(others) > 0 {
		return status.Errorf(codes.InvalidArgument, "this route has no parameter %.40q; it takes %s", slices.Min(slices.Collect(maps.Keys(others))), known)
	}
	return nil
}

func (h *handler) groundTile(w *response, r *http.Request, p params) error {
	x, z, err := p.place()
	if err != nil {
		return err
	}
	surface, others, err := parameter(r, "surface")
	if err != nil {
		return err
	}
	if err := refuseAny(others, "surface"); err != nil {
		return err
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
	surface, values, err := parameter(r, "surface")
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

// onlySwitch reads a query string that may have one parameter, which is true or false.
func onlySwitch(r *http.Request, name string) (bool, error) {
	value, others, err := parameter(r, name)
	if err := cmp.Or(err, refuseAny(others, name)); err != nil {
		return false, err
	}
	if value != "" && value != "true" && value != "false" {
		return false, status.Errorf(codes.InvalidArgument, "%s is %.40q; give true or false", name, value)
	}
	return value == "true", nil
}

func (h *handler) groundQuery(w *response, r *http.Request, p params) error {
	wait, err := onlySwitch(r, "wait")
	if err != nil {
		return err
	}
	batch, _ := io.ReadAll(r.Body) // it is in memory
	answer, err := h.ground.QueryGround(r.Context(), &matchv1.QueryGroundRequest{Match: p["match"], Json: string(batch), Wait: wait})
	if err != nil {
		return err
	}
	return send(w, jsonType, []byte(answer.GetJson()+"\n"))
}
