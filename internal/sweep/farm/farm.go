// Package farm measures seeds on other machines, through a Temporal server.
//
// Each attempt at a seed is a workflow of one activity, so no history grows with a sweep.
// Workers run only the activity. The workflow runs in the process that wants the rows, where
// it answers queries for the plan and the assets, a piece at a time: a query is in no history,
// so their size meets none of Temporal's limits.
package farm

import (
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"time"

	"github.com/rs/zerolog"
	"go.temporal.io/sdk/client"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/measure"
)

// The names that the two ends share.
const (
	workflowName = "pcgd.seed"
	activityName = "pcgd.measure"
	pieceQuery   = "pcgd.piece"
	refusalType  = "pcgd.refusal"
)

const (
	// protocol rises with any change to what the ends send each other.
	protocol = 1
	// pieceBytes is below the size at which a server warns of a payload.
	pieceBytes = 500 << 10

	callTimeout       = 15 * time.Second
	heartbeatInterval = 2 * time.Second
	// heartbeatTimeout is how long a dead worker holds its seed.
	heartbeatTimeout = 3 * heartbeatInterval
)

// versions must be equal at both ends. Its JSON form never changes.
type versions struct {
	Protocol   int `json:"protocol"`
	Generation int `json:"generation"`
	Measures   int `json:"measures"`
}

func (v versions) String() string {
	return fmt.Sprintf("job protocol %d, numeric generation %d and measures %d", v.Protocol, v.Generation, v.Measures)
}

var ownVersions = versions{protocol, digest.Generation, measure.Version}

// task is the input of a workflow and of its activity.
type task struct {
	Versions versions `json:"versions"`
	Seed     uint64   `json:"seed,string"`
	Job      blob     `json:"job"` // a jobSpec
}

// blob names bytes that a worker fetches.
type blob struct {
	Digest digest.Digest `json:"digest"`
	Size   int64         `json:"size"`
}

// jobSpec is what a job's seeds share. Nothing in it is a path or a program.
type jobSpec struct {
	Plan      []byte            `json:"plan"`
	Labels    map[uint32]string `json:"labels"` // for messages
	Assets    []blob            `json:"assets"`
	Thumbnail int               `json:"thumbnail"`
	Replay    bool              `json:"replay"`
}

// Server says where the two ends meet.
type Server struct {
	Address   string
	Namespace string
	Queue     string
	TLS       *tls.Config // nil for none
	APIKey    string
	Log       zerolog.Logger
}

// Identity is the name of this process, unless it is given another.
func Identity() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%s:%d", host, os.Getpid())
}

func (s Server) dial(ctx context.Context, identity string) (client.Client, error) {
	options := client.Options{
		HostPort: s.Address, Namespace: s.Namespace, Identity: identity, Logger: sdkLog{s.Log},
		ConnectionOptions: client.ConnectionOptions{TLS: s.TLS},
	}
	if s.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(s.APIKey)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach Temporal at %s: %w; check the address, and whether it needs TLS or an API key", s.Address, err)
	}
	return c, nil
}

// sdkLog shows the SDK's log only when asked: it calls every refusal and retry an error.
type sdkLog struct{ to zerolog.Logger }

func (l sdkLog) Debug(string, ...any)                {}
func (l sdkLog) Info(message string, fields ...any)  { l.to.Debug().Fields(fields).Msg(message) }
func (l sdkLog) Warn(message string, fields ...any)  { l.Info(message, fields...) }
func (l sdkLog) Error(message string, fields ...any) { l.Info(message, fields...) }
