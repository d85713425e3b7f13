package httpapi

import (
	"cmp"
	"io"
	"net/http"
	"strconv"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// digestHeader is the digest of a streamed page's bytes before they are compressed.
const digestHeader = "Pcgd-Digest"

func (h *handler) streamRoutes(match string) []route {
	const get = http.MethodGet
	return []route{
		{get, match + "/stream/tiles/{x}/{z}", h.streamPage(false)},
		{get, match + "/stream/tiles/{x}/{z}/compressed", h.streamPage(true)},
		{get, match + "/stream/outputs/{output}/pages/{x}/{z}", h.streamPage(false)},
		{get, match + "/stream/outputs/{output}/pages/{x}/{z}/compressed", h.streamPage(true)},
		{get, match + "/stream/meshes/{x}/{z}", h.streamMesh},
		{http.MethodPost, match + "/stream/query", h.streamQuery},
	}
}

func (p params) signedPlace() (x, z int32, err error) {
	read := func(name string) int32 {
		n, bad := strconv.ParseInt(p[name], 10, 32)
		if bad != nil && err == nil {
			err = status.Errorf(codes.InvalidArgument, "%s is %.40q; give a whole number from -2147483648 to 2147483647", name, p[name])
		}
		return int32(n)
	}
	x, z = read("x"), read("z")
	return x, z, err
}

func (h *handler) streamPage(compressed bool) func(*response, *http.Request, params) error {
	return func(w *response, r *http.Request, p params) error {
		x, z, err := p.signedPlace()
		if err != nil {
			return err
		}
		request := &matchv1.GetStreamPageRequest{Match: p["match"], Output: cmp.Or(p["output"], "height"), X: x, Z: z, Compressed: compressed}
		var last *matchv1.GetStreamPageResponse
		data, err := wholePage(func(offset uint32) (_ pagePart, err error) {
			request.Offset = offset
			last, err = h.streams.GetStreamPage(r.Context(), request)
			return last, err
		})
		if err != nil {
			return err
		}
		w.Header().Set(digestHeader, last.GetDigest())
		w.setNumber(columnsHeader, uint64(last.GetColumns()))
		w.setNumber(rowsHeader, uint64(last.GetRows()))
		return send(w, bytesType, data)
	}
}

func (h *handler) streamMesh(w *response, r *http.Request, p params) error {
	x, z, err := p.signedPlace()
	if err != nil {
		return err
	}
	values, err := queryOf(r)
	if err != nil {
		return err
	}
	return h.sendMesh(w, params{"x": "0", "z": "0"}, values, func(mesh *matchv1.GetMeshRequest) ([]byte, error) {
		answer, err := h.streams.GetStreamMesh(r.Context(), &matchv1.GetStreamMeshRequest{Match: p["match"], X: x, Z: z, Mesh: mesh})
		return answer.GetGlb(), err
	})
}

func (h *handler) streamQuery(w *response, r *http.Request, p params) error {
	loaded, err := onlySwitch(r, "loaded")
	if err != nil {
		return err
	}
	batch, _ := io.ReadAll(r.Body) // it is in memory
	answer, err := h.streams.QueryStream(r.Context(), &matchv1.QueryStreamRequest{Match: p["match"], Json: string(batch), Loaded: loaded})
	if err != nil {
		return err
	}
	return send(w, jsonType, []byte(answer.GetJson()+"\n"))
}
