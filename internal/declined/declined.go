// Package declined tells a call that a server turned down for now from one that did not reach it,
// so that an error does not send its reader to check an address that is right.
package declined

import (
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// ByServer goes by the server's words, since gRPC gives its own failures the same code.
func ByServer(s *status.Status) bool {
	return s.Code() == codes.Unavailable && strings.HasPrefix(s.Message(), "the server cannot ")
}

// Error reads as the server's words, and wraps what a caller tests for.
type Error struct {
	Words string
	Kind  error
}

func (e *Error) Error() string { return e.Words }
func (e *Error) Unwrap() error { return e.Kind }
