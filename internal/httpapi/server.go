package httpapi

import (
	"net/http"
	"time"
)

// Limits on a connection.
const (
	HeaderTimeout  = 10 * time.Second // for TLS and a request's headers
	ReadTimeout    = 30 * time.Second // for its body
	WriteTimeout   = 30 * time.Second // for each 64 KiB of an answer
	IdleTimeout    = 2 * time.Minute  // between requests
	MaxHeaderBytes = 32 << 10
)

// These are variables for the tests' sake.
var readTimeout, writeTimeout = ReadTimeout, WriteTimeout

// NewServer returns a server for New's handler. It sets no limit on a whole answer, which would cut
// streams; the handler gives each write its own.
func NewServer(h http.Handler) *http.Server {
	return &http.Server{Handler: h, ReadHeaderTimeout: HeaderTimeout, ReadTimeout: ReadTimeout, IdleTimeout: IdleTimeout, MaxHeaderBytes: MaxHeaderBytes}
}
