package httpapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

const (
	jsonType  = "application/json"
	linesType = "application/x-ndjson"
)

// marshaler writes each message as one line, and a stream's error in the form of any other.
type marshaler struct{ runtime.JSONPb }

func newMarshaler() *marshaler {
	return &marshaler{runtime.JSONPb{MarshalOptions: protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}}}
}

func (m *marshaler) Marshal(v any) ([]byte, error) {
	if last, ok := v.(map[string]proto.Message); ok {
		if s, ok := last["error"].(interface {
			GetCode() int32
			GetMessage() string
		}); ok {
			return line(errorBody(codes.Code(s.GetCode()), s.GetMessage())), nil
		}
	}
	text, err := m.JSONPb.Marshal(v)
	if err != nil {
		return nil, err
	}
	// protojson varies its spaces on purpose.
	var compact bytes.Buffer
	err = json.Compact(&compact, text)
	return append(compact.Bytes(), '\n'), err
}

func (*marshaler) Delimiter() []byte { return nil }

func (*marshaler) StreamContentType(any) string { return linesType }

func line(v any) []byte {
	text, _ := json.Marshal(v) // only maps of strings come here
	return append(text, '\n')
}

func writeJSON(w http.ResponseWriter, httpStatus int, v any) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(httpStatus)
	_, _ = w.Write(line(v)) // the caller has gone
}

func errorBody(c codes.Code, message string) any {
	return map[string]any{"error": map[string]string{"code": code.Code(c).String(), "message": message}}
}

// refusal is an error for which HTTP has a better status than its code leads to.
type refusal struct {
	error
	httpStatus int
	code       codes.Code
}

func refuse(httpStatus int, c codes.Code, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), httpStatus, c}
}

func statusOf(err error) *status.Status {
	s, ok := status.FromError(err)
	if !ok {
		return status.FromContextError(err)
	}
	if s.Code() == codes.Unimplemented {
		return status.New(codes.NotFound, "this server does not have that route: /v1/session belongs to a sidecar, and matches to pcgd serve")
	}
	return s
}

func fail(w http.ResponseWriter, err error) {
	if r := (refusal{}); errors.As(err, &r) {
		writeJSON(w, r.httpStatus, errorBody(r.code, r.Error()))
		return
	}
	if wrapped := (*runtime.HTTPStatusError)(nil); errors.As(err, &wrapped) {
		err = status.Error(codes.InvalidArgument, wrapped.Err.Error())
	}
	s := statusOf(err)
	writeJSON(w, runtime.HTTPStatusFromCode(s.Code()), errorBody(s.Code(), s.Message()))
}
