package httpapi

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const savePath = "/edits/save"

// uploadsSave reports whether a request's body is passed on as it arrives, since it may be of any size.
func uploadsSave(r *http.Request) bool {
	return r.Method == http.MethodPut && strings.HasSuffix(r.URL.EscapedPath(), savePath)
}

func (h *handler) save(w *response, r *http.Request, p params) error {
	stream, err := h.edits.FetchEdits(r.Context(), &matchv1.FetchEditsRequest{Match: p["match"]})
	if err != nil {
		return err
	}
	chunk, err := stream.Recv()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", bytesType)
	// After this a failure cannot be told, but the length shows the caller that the save is cut short.
	w.setNumber("Content-Length", chunk.GetBytes())
	for ; err == nil && w.request.Method != http.MethodHead; chunk, err = stream.Recv() {
		_, _ = w.Write(chunk.GetData()) // a failure ends the stream
	}
	return nil
}

func (h *handler) load(w *response, r *http.Request, p params) error {
	if encoded(r) {
		return errEncoded
	}
	answer, err := editwire.SendSave(r.Context(), h.edits, p["match"], &upload{body: r.Body, control: w.control})
	if err != nil {
		return err
	}
	text, err := newMarshaler().Marshal(answer)
	if err != nil {
		return err
	}
	return send(w, jsonType, text)
}

// upload gives each part of a body a deadline of its own.
type upload struct {
	body    io.Reader
	control *http.ResponseController
	owed    int // bytes that must arrive before the deadline
}

func (u *upload) Read(into []byte) (int, error) {
	if u.owed <= 0 {
		u.owed = writeBytes
		_ = u.control.SetReadDeadline(time.Now().Add(readTimeout)) // a writer in a test has none
	}
	n, err := u.body.Read(into)
	if u.owed -= n; errors.Is(err, io.EOF) {
		_ = u.control.SetReadDeadline(time.Time{})
	} else if err != nil {
		err = unreadable(err)
	}
	return n, err
}
