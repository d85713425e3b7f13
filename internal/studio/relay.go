package studio

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	// MaxEditBytes bounds what a page sends at once.
	MaxEditBytes = 256 << 10
	// EditTimeout is how long the server has to answer it.
	EditTimeout = 15 * time.Second
)

// postEdits passes a page's edits on, once. Someone who is sculpting wants to hear of an outage
// at once, and not to have the stroke land when it is over.
func (m *match) postEdits(w http.ResponseWriter, r *http.Request) error {
	request := new(matchv1.EditRequest)
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxEditBytes))
	if err == nil {
		err = protojson.Unmarshal(body, request)
	}
	if err != nil {
		return refuse(http.StatusBadRequest, `%.200v; send an EditRequest, as in {"requests": [{"undo": {}}]}`, err)
	}
	if request.Match = m.Match; m.Fixed || request.GetAuthor() == "" {
		request.Author = m.Author
	}
	ctx, cancel := context.WithTimeout(r.Context(), EditTimeout)
	defer cancel()
	answer, err := m.edits.Edit(ctx, request)
	if code := status.Code(err); code == codes.Unavailable || code == codes.DeadlineExceeded {
		return refuse(http.StatusBadGateway, "the server at %s did not answer; once it is back, the ground will show whether it took the edit", m.Address)
	} else if err != nil {
		return refuse(http.StatusBadGateway, "%.500s", status.Convert(err).Message())
	}
	data, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(answer)
	if err != nil {
		return err
	}
	return writeBytes(w, "application/json", data)
}

func (m *match) getVolumes(w http.ResponseWriter, r *http.Request) error {
	state := m.latest().state
	id, err := strconv.ParseUint(r.PathValue("id"), 10, 64)
	if _, ok := state.Feature(id); err != nil || !ok {
		return refuse(http.StatusGone, "there is no feature %.40q; /api/events lists them", r.PathValue("id"))
	}
	litres, err := state.Earthworks(r.Context(), id)
	if err != nil {
		return err
	}
	return writeJSON(w, Volumes{float64(litres.CutLitres) / 1000, float64(litres.FillLitres) / 1000})
}
