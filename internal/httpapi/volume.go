package httpapi

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// volumeRoutes are the same for a world and for a match's ground.
func (h *handler) volumeRoutes() (routes []route) {
	for _, of := range []string{"/v1/worlds/{world}", "/v1/matches/{match}/ground", "/v1/ground"} {
		routes = append(routes,
			route{http.MethodGet, of + "/volume/meshes/{page_x}/{page_y}/{page_z}", h.volumeMesh},
			route{http.MethodGet, of + "/volume/densities", h.densities},
		)
	}
	return routes
}

// numbers takes parameters out of a query string, and keeps the first mistake.
type numbers struct {
	values url.Values
	err    error
}

func (n *numbers) signed(name, text string, bits int) int64 {
	v, err := strconv.ParseInt(text, 10, bits)
	if err != nil {
		n.err = cmp.Or(n.err, status.Errorf(codes.InvalidArgument, "%s is %.40q; give a whole number of at most %d bits", name, text, bits))
	}
	return v
}

func (n *numbers) text(name string) string {
	defer delete(n.values, name)
	return strings.Join(n.values[name], ",")
}

func (n *numbers) unsigned(name, text string) uint32 {
	v, err := number(name, text)
	n.err = cmp.Or(n.err, err)
	return v
}

func (h *handler) volumeMesh(w *response, r *http.Request, p params) error {
	var n numbers
	n.values, n.err = queryOf(r)
	axis := func(name string) int32 { return int32(n.signed(name, p["page_"+name], 32)) }
	request := &matchv1.GetVolumeMeshRequest{
		Match: p["match"], World: p["world"], Page: &matchv1.VolumePage{X: axis("x"), Y: axis("y"), Z: axis("z")},
		Step: n.unsigned("step", cmp.Or(n.text("step"), "1")),
	}
	if around := n.text("around"); around != "" {
		for step := range strings.SplitSeq(around, ",") {
			request.Around = append(request.Around, n.unsigned("a step in around", step))
		}
	}
	if err := cmp.Or(refuseAny(n.values, "step and around"), n.err); err != nil {
		return err
	}
	return h.sendLarge(w, glbType, func() ([]byte, error) {
		answer, err := h.volumes.GetVolumeMesh(r.Context(), request)
		if err == nil {
			w.setNumber(revisionHeader, answer.GetRevision())
		}
		return answer.GetGlb(), err
	})
}

func (h *handler) densities(w *response, r *http.Request, p params) error {
	var n numbers
	n.values, n.err = queryOf(r)
	first := func(name string) int64 { return n.signed(name, n.text(name), 64) }
	count := func(name string) uint32 { return n.unsigned(name, n.text(name)) }
	request := &matchv1.GetDensitiesRequest{
		Match: p["match"], World: p["world"], X: first("x"), Y: first("y"), Z: first("z"),
		CountX: count("count_x"), CountY: count("count_y"), CountZ: count("count_z"), Step: n.unsigned("step", cmp.Or(n.text("step"), "1")),
	}
	if err := cmp.Or(refuseAny(n.values, "x, y, z, count_x, count_y, count_z and step"), n.err); err != nil {
		return err
	}
	return h.sendLarge(w, bytesType, func() ([]byte, error) {
		answer, err := h.volumes.GetDensities(r.Context(), request)
		if err == nil {
			w.setNumber(revisionHeader, answer.GetRevision())
		}
		return answer.GetDensities(), err
	})
}
