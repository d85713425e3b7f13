package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/internal/declined"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/textfile"
)

const (
	// tokenVariable holds a token, so that it is not on a command line that others can read.
	tokenVariable = "PCGD_TOKEN"
	// windowBytes is the most that gRPC would grow a window to.
	windowBytes = 16 << 20
)

// dialFlags are the flags of every command that calls a server.
type dialFlags struct {
	token     string
	tokenFile string
	tls       bool
	ca        string
	// wrap, if set, is given each connection before TLS is.
	wrap func(net.Conn) net.Conn
}

func (f *dialFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.token, "token", "", "the `TOKEN` that the server asks for (default $"+tokenVariable+")")
	flags.StringVar(&f.tokenFile, "token-file", "", "read the token from this `FILE`")
	flags.BoolVar(&f.tls, "tls", false, "connect with TLS")
	flags.StringVar(&f.ca, "ca", "", "connect with TLS, and trust the certificates in this PEM `FILE` rather than the system's")
}

// dial returns a connection, which is opened by its first call. The caller closes it.
func (f *dialFlags) dial(address string, more ...grpc.DialOption) (*grpc.ClientConn, error) {
	if _, port, err := net.SplitHostPort(address); err != nil || port == "" || strings.Contains(address, "/") {
		return nil, usagef("%q is not an address; write HOST:PORT, as pcgd serve prints it for gRPC", address)
	}
	transport, err := f.transport()
	if err != nil {
		return nil, err
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(publish.MaxMessageBytes)),
		// To size its windows gRPC pings at each message, which costs a follower more than the records do.
		grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
		// gRPC's own pauses grow to two minutes, long after a server has restarted.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 10 * time.Second,
		}),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			if err == nil && f.wrap != nil {
				conn = f.wrap(conn)
			}
			return conn, err
		}),
	}
	token, err := f.readToken()
	if err != nil {
		return nil, err
	}
	if token != "" {
		options = append(options, grpc.WithPerRPCCredentials(bearer(token)))
	}
	return grpc.NewClient("passthrough:///"+address, append(options, more...)...)
}

func (f *dialFlags) transport() (credentials.TransportCredentials, error) {
	if !f.tls && f.ca == "" {
		return insecure.NewCredentials(), nil
	}
	config, err := clientTLS("--ca", f.ca)
	if err != nil {
		return nil, err
	}
	return credentials.NewTLS(config), nil
}

func (f *dialFlags) readToken() (string, error) {
	token := cmp.Or(f.token, os.Getenv(tokenVariable))
	if f.tokenFile != "" {
		if f.token != "" {
			return "", usagef("give --token or --token-file, not both")
		}
		data, err := readCredential("--token-file", f.tokenFile)
		if err != nil {
			return "", err
		}
		if token = string(textfile.Normalize(data)); strings.TrimSpace(token) == "" {
			return "", fmt.Errorf("--token-file: %s is empty", f.tokenFile)
		}
	}
	if token = strings.TrimSpace(token); strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", usagef("a token is one word of printable ASCII")
	}
	return token, nil
}

// bearer sends a token with every call. The server decides whether that needs TLS.
type bearer string

func (b bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(b)}, nil
}

func (bearer) RequireTransportSecurity() bool { return false }

// withPings finds a connection that has gone silent and gives it up, so that a retry gets a new one.
func withPings() grpc.DialOption {
	return grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 8 * time.Second})
}

// withCallTimeout bounds each call that is not a stream.
func withCallTimeout(timeout time.Duration) grpc.DialOption {
	return grpc.WithUnaryInterceptor(func(ctx context.Context, method string, request, answer any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return invoke(ctx, method, request, answer, conn, options...)
	})
}

const checkAddress = "check that it is the server's gRPC address, and whether it needs --tls or --ca"

// unanswered reports whether a client gave up on a server that did not answer.
func unanswered(err error) bool {
	return errors.Is(err, client.ErrUnreachable) && !errors.As(err, new(*declined.Error))
}

// explainCall turns a failed call into the server's own words, or gives a remedy if there was no answer.
// Any other error, even one that wraps a call's, has been explained.
func explainCall(address, remedy string, err error) error {
	failed, ok := err.(interface{ GRPCStatus() *status.Status })
	if !ok {
		return err
	}
	s := failed.GRPCStatus()
	if s.Code() == codes.Unavailable && !declined.ByServer(s) || s.Code() == codes.DeadlineExceeded {
		return fmt.Errorf("no answer from %s: %.2000s; %s", address, s.Message(), remedy)
	}
	return fmt.Errorf("%.2000s", s.Message())
}
