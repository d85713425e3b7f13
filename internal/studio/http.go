package studio

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/preview"
)

//go:embed web/dist
var bundle embed.FS

// policy allows nothing from anywhere else, and no other page to frame this one.
const policy = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// refusal is an error with a status of its own.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

// route answers a request, or returns an error before it has written anything.
type route func(w http.ResponseWriter, r *http.Request) error

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := answer(w, r)
	if err == nil {
		return
	}
	refused := refusal{err, http.StatusUnprocessableEntity} // a stage failed, or its output cannot be drawn
	errors.As(err, &refused)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(refused.status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()})
}

// listen answers until ctx ends.
func (s *studio) listen(ctx context.Context, listener net.Listener, routes map[string]route) error {
	server := httpapi.NewServer(s.handler(routes))
	server.BaseContext = func(net.Listener) context.Context { return ctx }
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// handler serves the page, the routes that every studio has, and some more.
func (s *studio) handler(more map[string]route) http.Handler {
	mux := http.NewServeMux()
	page, _ := fs.Sub(bundle, "web/dist")
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	routes := map[string]route{
		routeScatter: s.ofWorld(getScatter), routeColour: s.ofWorld(s.getColour), routeProbe: s.ofWorld(s.getProbe),
		routeSquares: s.ofWorld(getSquares), routeColumn: s.ofWorld(getColumn), routeLifts: s.ofWorld(getLifts),
		"GET /api/": func(http.ResponseWriter, *http.Request) error {
			return refuse(http.StatusNotFound, "there is no such route; docs/studio.md lists them")
		},
	}
	maps.Copy(routes, more)
	for pattern, answer := range routes {
		mux.Handle(pattern, answer)
	}
	return route(func(w http.ResponseWriter, r *http.Request) error {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if why := httpapi.CheckOrigin(r); why != "" {
			return refuse(http.StatusForbidden, "%s", why)
		}
		mux.ServeHTTP(w, r)
		return nil
	})
}

func (s *studio) ofWorld(answer func(w http.ResponseWriter, r *http.Request, v *view) error) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		s.mu.Lock()
		worlds := s.worlds
		s.mu.Unlock()
		i := slices.IndexFunc(worlds, func(v *view) bool { return v.info.ID == r.PathValue("world") })
		if i < 0 {
			return refuse(http.StatusGone, "the world %.40q is not kept; take the id of the newest from /api/events", r.PathValue("world"))
		}
		return answer(w, r, worlds[i])
	}
}

func (s *studio) getEvents(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet {
		s.mu.Lock()
		state, changed := s.state, s.changed
		s.mu.Unlock()
		if !sendEvent(w, "", state) {
			break
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return nil
		}
	}
	return nil
}

// sendEvent reports whether the caller is still reading. The heading is any lines that come before the data.
func sendEvent(w http.ResponseWriter, heading string, value any) bool {
	data, _ := json.Marshal(value) // no number in it is infinite
	return send(w, fmt.Appendf(nil, "%sdata: %s\n\n", heading, data)) && http.NewResponseController(w).Flush() == nil
}

func (s *studio) getRejected(w http.ResponseWriter, _ *http.Request) error {
	s.mu.Lock()
	picture := s.rejected
	s.mu.Unlock()
	if picture == nil {
		return refuse(http.StatusNotFound, "no build has had all its seeds rejected")
	}
	return writeBytes(w, "image/png", picture)
}

// send reports whether the caller is still reading. One that stops is not left holding a world.
func send(w http.ResponseWriter, data []byte) bool {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(httpapi.WriteTimeout))
	_, err := w.Write(data)
	return err == nil
}

func writeBytes(w http.ResponseWriter, kind string, data []byte) error {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	send(w, data)
	return nil
}

func writeJSON(w http.ResponseWriter, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return writeBytes(w, "application/json", append(data, '\n'))
}

func encodePNG(ctx context.Context, picture *image.RGBA, workers int) ([]byte, error) {
	var data bytes.Buffer
	err := preview.WritePNG(ctx, &data, picture, workers)
	return data.Bytes(), err
}

// whole reads a parameter of the query, or returns standard if it is left out.
func whole(r *http.Request, name string, standard, low, high int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return standard, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, refuse(http.StatusBadRequest, "%s is %.40q; write a whole number from %d to %d", name, text, low, high)
	}
	return n, nil
}
