package httpapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/worldapi"
)

const (
	// MaxBodyBytes bounds a request's body, but for a mask or a save. The largest in use is a batch of queries.
	MaxBodyBytes = worldapi.MaxBatchBytes
	// MaxMaskBodyBytes holds, as base64, the largest mask that fits in a gRPC message.
	MaxMaskBodyBytes = 5_500_000
)

// prepare returns a copy of a request that the gateway can take: its body is in memory and is JSON,
// unless it is a save.
func prepare(w http.ResponseWriter, r *http.Request) (*http.Request, error) {
	body := r.Body
	if !uploadsSave(r) {
		text, err := readBody(w, r)
		if err != nil {
			return nil, err
		}
		body = io.NopCloser(bytes.NewReader(text))
	}
	if strings.ContainsFunc(r.Header.Get("Authorization"), func(c rune) bool { return c < ' ' || c > '~' }) {
		return nil, status.Error(codes.Unauthenticated, "the Authorization header is not printable ASCII; send Bearer and the token")
	}
	if query, _ := url.QueryUnescape(r.URL.RawQuery); !utf8.ValidString(r.URL.Path + query) {
		return nil, status.Error(codes.InvalidArgument, "the URL is not UTF-8")
	}
	// The gateway would take an empty segment for a variable, and an empty match means the server's own:
	// DELETE /v1/matches/$UNSET would end it.
	if path := r.URL.EscapedPath(); strings.Contains(path+"/", "//") {
		return nil, routeError(w, r)
	}
	if r.Method == http.MethodHead && !slices.Contains(methodsOf(r.URL.EscapedPath()), http.MethodHead) {
		return nil, routeError(w, r)
	}
	r = r.Clone(r.Context())
	if r.Method == http.MethodHead {
		r.Method = http.MethodGet // the server still drops the body
	}
	r.Body = body
	// Left empty, the gateway would unescape a path twice.
	r.URL.RawPath = r.URL.EscapedPath()
	// curl -d calls its body a form.
	r.Header.Set("Content-Type", jsonType)
	// Any caller can write these, so the server behind must not take them for the caller's address.
	r.Header.Del("X-Forwarded-For")
	r.Header.Del("X-Forwarded-Host")
	r.Host = ""
	return r, nil
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	var body []byte
	var err error
	limit := int64(MaxBodyBytes)
	if strings.HasSuffix(r.URL.EscapedPath(), "/edits/masks") {
		limit = MaxMaskBodyBytes
	}
	if r.ContentLength != 0 && r.ContentLength <= limit {
		// The deadline is set here, so that it holds under any http.Server.
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(readTimeout))
		if body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, limit)); err == nil {
			_ = control.SetReadDeadline(time.Time{})
		}
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff")) // .NET writes one
	switch {
	case r.ContentLength > limit, errors.As(err, new(*http.MaxBytesError)):
		return nil, refuse(http.StatusRequestEntityTooLarge, codes.InvalidArgument, "the body is above the limit of %d bytes; split the request", limit)
	case err != nil:
		return nil, unreadable(err)
	case len(bytes.TrimSpace(body)) == 0:
		return nil, nil
	case encoded(r):
		return nil, errEncoded
	case !utf8.Valid(body):
		return nil, status.Error(codes.InvalidArgument, "the body is not UTF-8")
	case json.Valid(body):
		return body, nil
	}
	// The gateway would stop at the end of the first value, and ignore the rest.
	syntax := &json.SyntaxError{}
	errors.As(json.Unmarshal(body, new(json.RawMessage)), &syntax)
	return nil, status.Errorf(codes.InvalidArgument, "the body is not JSON: at byte %d, %v", syntax.Offset, syntax)
}

var errEncoded = refuse(http.StatusUnsupportedMediaType, codes.InvalidArgument, "the body has a Content-Encoding; send it uncompressed")

func encoded(r *http.Request) bool {
	encoding := r.Header.Get("Content-Encoding")
	return encoding != "" && encoding != "identity"
}

func unreadable(err error) error {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refuse(http.StatusRequestTimeout, codes.DeadlineExceeded, "the request did not arrive within %v", ReadTimeout)
	}
	return status.Errorf(codes.InvalidArgument, "the body cannot be read: %v", err)
}

func queryOf(r *http.Request) (url.Values, error) {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, status.Errorf(codes.InvalidArgument, "the query string: %v", err)
	}
	return values, nil
}

// params are the variables of a route's path.
type params map[string]string

func (p params) place() (x, z uint32, err error) {
	if x, err = number("x", p["x"]); err == nil {
		z, err = number("z", p["z"])
	}
	return x, z, err
}

func number(name, text string) (uint32, error) {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, status.Errorf(codes.InvalidArgument, "%s is %.40q; give a whole number from 0 to 4294967295", name, text)
	}
	return uint32(n), nil
}
