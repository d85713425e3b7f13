package httpapi

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
)

const (
	// forGood is a year, the longest that caches are meant to take.
	forGood = "max-age=31536000, immutable"
	// retryAfter is in seconds.
	retryAfter = "1"
	// MaxHeldBytes bounds the large answers that callers have yet to read, such as meshes.
	MaxHeldBytes = 256 << 20
	// smallBytes is the most that does not count. A standard tile is small, so slow callers cannot hold up a join.
	smallBytes = 260 << 10
	// writeBytes is how much a caller must take within each WriteTimeout.
	writeBytes = 64 << 10
)

// response gives every answer the headers that follow from its status, and every write a deadline.
type response struct {
	http.ResponseWriter
	request  *http.Request
	control  *http.ResponseController
	cancel   context.CancelFunc
	room     *semaphore.Weighted // shared by all
	held     int64
	started  bool
	finished bool // what the handler still writes is dropped
}

func newResponse(w http.ResponseWriter, r *http.Request, room *semaphore.Weighted) *response {
	ctx, cancel := context.WithCancel(r.Context())
	return &response{ResponseWriter: w, request: r.WithContext(ctx), cancel: cancel, room: room, control: http.NewResponseController(w)}
}

// hold counts bytes against MaxHeldBytes until the answer is over.
func (w *response) hold(bytes int) error {
	if bytes <= smallBytes {
		return nil
	}
	if !w.room.TryAcquire(int64(bytes)) {
		return status.Error(codes.ResourceExhausted, "the server is busy sending other large answers; try again")
	}
	w.held += int64(bytes)
	return nil
}

func (w *response) WriteHeader(status int) {
	if w.started {
		return
	}
	w.started = true
	h, r := w.Header(), w.request
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	switch status {
	case http.StatusOK, http.StatusPartialContent, http.StatusNotModified:
		if r.Method != http.MethodPost && strings.HasPrefix(r.URL.Path, "/v1/worlds/") {
			status = w.cache(status)
		}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		h.Set("Retry-After", retryAfter)
	case http.StatusUnauthorized:
		h.Set("WWW-Authenticate", "Bearer")
	case http.StatusRequestedRangeNotSatisfiable, http.StatusPreconditionFailed:
		// http.ServeContent explains these in plain text, or not at all.
		h.Set("Content-Type", jsonType)
		h.Del("ETag")
		defer func() {
			c := codes.FailedPrecondition
			if status == http.StatusRequestedRangeNotSatisfiable {
				c = codes.OutOfRange
			}
			_, _ = w.Write(line(errorBody(c, "the content does not meet the request's Range or If-Match; ask without it"))) // the caller has gone
			w.finished = true
		}()
	}
	if h.Get("Content-Type") == linesType {
		h.Set("X-Accel-Buffering", "no") // or nginx holds the lines back
	}
	w.ResponseWriter.WriteHeader(status)
}

// cache marks an answer about a world as immutable. It comes after the call, so that 304 too needs a token.
func (w *response) cache(status int) int {
	h, r := w.Header(), w.request
	h.Set("Cache-Control", "public, "+forGood)
	if r.Header.Get("Authorization") != "" {
		h.Set("Cache-Control", "private, "+forGood)
	}
	// An answer without a digest of its own keeps its meaning, but not its bytes, between releases.
	tag := cmp.Or(h.Get("ETag"), `W/"`+digest.Of([]byte(r.URL.Path+"?"+r.URL.Query().Encode())).String()+`"`)
	h.Set("ETag", tag)
	for held := range strings.SplitSeq(strings.Join(r.Header.Values("If-None-Match"), ","), ",") {
		if held = strings.TrimSpace(held); held == "*" || strings.TrimPrefix(held, "W/") == strings.TrimPrefix(tag, "W/") {
			status, w.finished = http.StatusNotModified, true
			h.Del("Content-Length")
		}
	}
	return status
}

// Write and Flush end the request when they fail, and report nothing: the gateway would print a line in
// the middle of the server's JSON log for each caller that hangs up.
func (w *response) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, writeBytes) {
		w.send(func() error { _, err := w.ResponseWriter.Write(part); return err })
	}
	return len(data), nil
}

func (w *response) Flush() { w.send(w.control.Flush) }

func (w *response) send(write func() error) {
	if w.WriteHeader(http.StatusOK); w.finished {
		return
	}
	if w.hurry(); write() != nil {
		w.finished = true
		w.cancel()
		return
	}
	w.rest()
}

// A writer that has no deadlines, as in a test, refuses these.
func (w *response) hurry() { _ = w.control.SetWriteDeadline(time.Now().Add(writeTimeout)) }

// rest lifts the deadline, which HTTP/2 would hold against a stream that has nothing to say.
func (w *response) rest() { _ = w.control.SetWriteDeadline(time.Time{}) }

// finish leaves a deadline for what the server still has in its buffer.
func (w *response) finish() {
	w.WriteHeader(http.StatusOK)
	w.hurry()
	w.cancel()
	w.room.Release(w.held)
}
