package httpapi

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	bytesType = "application/octet-stream"
	glbType   = "model/gltf-binary"

	// MaxMeshCalls bounds the meshes on their way from gRPC. A busy server makes them faster than they
	// cross to here, and they would pile up between the two.
	MaxMeshCalls = 16
)

// sendExact sends bytes that no release may change. Their digest is their ETag, and they can be read in ranges.
func sendExact(w *response, r *http.Request, sum string, content io.ReadSeeker) error {
	w.Header().Set("Content-Type", bytesType)
	w.Header().Set("ETag", `"`+sum+`"`)
	if strings.Contains(r.Header.Get("Range"), ",") {
		r.Header.Del("Range") // each of many small ranges could cost a whole call
	}
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}

func sendBytes(w *response, r *http.Request, data []byte) error {
	if err := w.hold(len(data)); err != nil {
		return err
	}
	return sendExact(w, r, digest.Of(data).String(), bytes.NewReader(data))
}

func send(w *response, contentType string, data []byte) error {
	if err := w.hold(len(data)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data) // the caller has gone
	return nil
}

func (h *handler) plan(w *response, r *http.Request, p params) error {
	answer, err := h.worlds.GetPlan(r.Context(), &matchv1.GetPlanRequest{World: p["world"]})
	if err != nil {
		return err
	}
	return sendBytes(w, r, answer.GetData())
}

func (h *handler) layout(w *response, r *http.Request, p params) error {
	answer, err := h.worlds.GetLayoutJson(r.Context(), &matchv1.GetLayoutJsonRequest{World: p["world"]})
	if err != nil {
		return err
	}
	return send(w, jsonType, []byte(answer.GetJson()+"\n"))
}

func (h *handler) packedLayout(w *response, r *http.Request, p params) error {
	answer, err := h.worlds.GetLayout(r.Context(), &matchv1.GetLayoutRequest{World: p["world"]})
	if err != nil {
		return err
	}
	return send(w, bytesType, answer.GetPacked())
}

func (h *handler) decision(w *response, r *http.Request, p params) error {
	stage, err := number("stage", p["stage"])
	if err != nil {
		return err
	}
	answer, err := h.worlds.GetDecision(r.Context(), &matchv1.GetDecisionRequest{World: p["world"], Stage: stage, Output: p["output"]})
	if err != nil {
		return err
	}
	return sendBytes(w, r, answer.GetData())
}

func (h *handler) page(compressed bool) func(*response, *http.Request, params) error {
	return func(w *response, r *http.Request, p params) error {
		x, z, err := p.place()
		if err != nil {
			return err
		}
		request := &matchv1.GetPageRequest{World: p["world"], Output: cmp.Or(p["output"], "height"), X: x, Z: z, Compressed: compressed}
		data, err := wholePage(func(offset uint32) (pagePart, error) {
			request.Offset = offset
			return h.worlds.GetPage(r.Context(), request)
		})
		if err != nil {
			return err
		}
		if compressed {
			return send(w, bytesType, data)
		}
		return sendBytes(w, r, data)
	}
}

type pagePart interface {
	GetData() []byte
	GetBytes() uint32
}

func wholePage(fetch func(offset uint32) (pagePart, error)) (data []byte, err error) {
	for {
		part, err := fetch(uint32(len(data)))
		if err != nil {
			return nil, err
		}
		if data = append(data, part.GetData()...); len(part.GetData()) == 0 || uint32(len(data)) >= part.GetBytes() {
			return data, nil
		}
	}
}

func (h *handler) mesh(w *response, r *http.Request, p params) error {
	values, err := queryOf(r)
	if err != nil {
		return err
	}
	return h.sendMesh(w, p, values, func(request *matchv1.GetMeshRequest) ([]byte, error) {
		answer, err := h.worlds.GetMesh(r.Context(), request)
		return answer.GetGlb(), err
	})
}

func (h *handler) sendMesh(w *response, p params, values url.Values, call func(*matchv1.GetMeshRequest) ([]byte, error)) error {
	request := &matchv1.GetMeshRequest{World: p["world"]}
	var err error
	if request.X, request.Z, err = p.place(); err != nil {
		return err
	}
	if err := readMeshQuery(request, values); err != nil {
		return err
	}
	return h.sendLarge(w, glbType, func() ([]byte, error) { return call(request) })
}

// sendLarge makes a call within MaxMeshCalls.
func (h *handler) sendLarge(w *response, contentType string, call func() ([]byte, error)) error {
	select {
	case h.meshCalls <- struct{}{}:
	case <-time.After(worldapi.MaxWait):
		return status.Error(codes.ResourceExhausted, "the server is busy with other meshes; try again")
	case <-w.request.Context().Done():
		return w.request.Context().Err()
	}
	data, err := call()
	<-h.meshCalls
	if err != nil {
		return err
	}
	return send(w, contentType, data)
}

// readMeshQuery refuses what it does not know, since a misspelt detail would be cached as the wrong mesh.
func readMeshQuery(request *matchv1.GetMeshRequest, values url.Values) (err error) {
	details := map[string]**matchv1.MeshDetail{"": &request.Detail, "north.": &request.North, "east.": &request.East, "south.": &request.South, "west.": &request.West}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		cut := strings.IndexByte(name, '.') + 1
		detail, member, into := details[name[:cut]], name[cut:], &request.SkirtMm
		if detail != nil && (member == "step" || member == "error_mm") {
			*detail = cmp.Or(*detail, &matchv1.MeshDetail{})
			if into = &(*detail).Step; member == "error_mm" {
				into = &(*detail).ErrorMm
			}
		} else if name != "skirt_mm" {
			return status.Errorf(codes.InvalidArgument, "a mesh has no parameter %.40q; it takes skirt_mm, and step or error_mm, alone or after north., east., south. or west.", name)
		}
		if *into, err = number(name, strings.Join(values[name], ",")); err != nil {
			return err
		}
	}
	return nil
}

func (h *handler) query(w *response, r *http.Request, p params) error {
	batch, _ := io.ReadAll(r.Body) // it is in memory
	answer, err := h.worlds.Query(r.Context(), &matchv1.QueryRequest{World: p["world"], Json: string(batch)})
	if err != nil {
		return err
	}
	return send(w, jsonType, []byte(answer.GetJson()+"\n"))
}

func (h *handler) asset(w *response, r *http.Request, p params) error {
	file := &assetReader{fetch: func(offset int64) (*matchv1.GetAssetResponse, error) {
		return h.worlds.GetAsset(r.Context(), &matchv1.GetAssetRequest{World: p["world"], Digest: p["digest"], Offset: uint64(offset)})
	}}
	first, err := file.fetch(0)
	if err != nil {
		return err
	}
	file.part = first.GetData()
	if err := w.hold(len(file.part)); err != nil {
		return err
	}
	size := int64(min(first.GetBytes(), math.MaxInt64))
	if w.request.Method == http.MethodHead {
		r.Method = http.MethodHead // so that the rest is not fetched, only to be dropped
	}
	return sendExact(w, r, p["digest"], io.NewSectionReader(file, 0, size))
}

// assetReader holds one part of an asset at a time.
type assetReader struct {
	fetch func(offset int64) (*matchv1.GetAssetResponse, error)
	part  []byte
	start int64
}

func (a *assetReader) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := offset + int64(n)
		if at < a.start || at >= a.start+int64(len(a.part)) {
			answer, err := a.fetch(at)
			if err != nil {
				return n, err
			}
			if a.part, a.start = answer.GetData(), at; len(a.part) == 0 {
				return n, io.EOF
			}
		}
		n += copy(into[n:], a.part[at-a.start:])
	}
	return n, nil
}
