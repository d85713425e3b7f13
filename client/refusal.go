package client

import (
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/internal/printable"
	"github.com/pcgd/pcgd/stagegraph"
)

var (
	// ErrUnreachable marks a server that did not answer within Options.Wait, or could not use its disk for as long.
	ErrUnreachable = errors.New("cannot reach the server")
	// ErrOver marks a session that the server ended, as it does when the match ends.
	ErrOver = errors.New("the session is over")
)

// Refusal says why a client will not join a match, or a server will not have it. Trying again will not help.
type Refusal struct {
	// Check is the one that failed: "version", "signature", "recipe", "layout", "field", "world", "edits",
	// "volume" or "memory"; or "server" if the server said no, or "protocol" if it made no sense.
	Check string `json:"check"`
	// Stage, Plugin and Asset name what is at fault, where that is known.
	Stage  string `json:"stage,omitempty"`
	Plugin string `json:"plugin,omitempty"`
	Asset  string `json:"asset,omitempty"`
	// Message is for people, and is safe to print.
	Message string `json:"reason"`

	cause error
}

func (r *Refusal) Error() string { return fmt.Sprintf("refused (%s): %s", r.Check, r.Message) }

// Unwrap returns the cause, such as a gRPC status or a stage's failure.
func (r *Refusal) Unwrap() error { return r.cause }

const (
	checkVersion   = "version"
	checkSignature = "signature"
	checkRecipe    = "recipe"
	checkLayout    = "layout"
	checkField     = "field"
	checkWorld     = "world"
	checkEdits     = "edits"
	checkVolume    = "volume"
	checkMemory    = "memory"
	checkServer    = "server"
	checkProtocol  = "protocol"
)

func refuse(check, format string, args ...any) *Refusal {
	err := fmt.Errorf(format, args...)
	return &Refusal{Check: check, Message: printable.Line(err.Error(), maxReasonBytes), cause: errors.Unwrap(err)}
}

func anotherMatch() *Refusal {
	return refuse(checkServer, "the server has come back with another match; join it afresh")
}

func (r *Refusal) blame(s *stagegraph.Stage) *Refusal {
	r.Stage, r.Plugin = printable.Line(s.Name(), maxNameBytes), printable.Line(s.Uses.Plugin, maxNameBytes)
	return r
}

// checkOf returns the check that an output's pages come under.
func checkOf(output string) string {
	if output == stagegraph.HeightOutput {
		return checkField
	}
	return checkWorld
}

// Bounds on text that came from a server.
const (
	maxReasonBytes = 2000
	maxNameBytes   = 256
)
