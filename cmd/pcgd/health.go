package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/httpapi"
)

const (
	defaultHealthTimeout = 3 * time.Second
	// maxHealthBytes bounds what is read of an answer over HTTP.
	maxHealthBytes = 4096
)

type prober struct {
	dialFlags
	noVerify bool
}

func healthCommand(c *console) *cobra.Command {
	var (
		p       prober
		live    bool
		timeout time.Duration
	)
	cmd := &cobra.Command{
		Use:   "health ADDR",
		Short: "Ask a server or a sidecar whether it is ready",
		Long: "Ask a server or a sidecar whether it is ready, and exit with status 0 if it is and 1 if not.\n" +
			"ADDR is HOST:PORT for gRPC, or http://HOST:PORT or https://HOST:PORT.",
		Example: "  pcgd health 127.0.0.1:7420\n  pcgd health --live http://127.0.0.1:7421",
		Args:    exactly("ADDR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if timeout <= 0 {
				return usagef("--timeout must be above zero, such as 3s")
			}
			if _, err := p.readToken(); err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), timeout)
			defer cancel()
			address, ask := args[0], p.askOverGRPC
			if strings.Contains(address, "://") {
				ask = p.askOverHTTP
			}
			ready, err := ask(ctx, address)
			if errors.As(err, &usageError{}) || errors.As(err, &unaskedError{}) {
				return err
			}
			result, state := map[string]any{"address": address, "live": err == nil, "ready": ready}, "ready"
			deadline, _ := ctx.Deadline()
			switch {
			case err != nil && !time.Now().Before(deadline):
				err = fmt.Errorf("%s did not answer within %v; check the address, or raise --timeout", address, timeout)
			case err != nil:
				err = fmt.Errorf("%s gave no answer about its health: %w", address, err)
			case live:
				state = "live"
			case !ready:
				err = fmt.Errorf("%s is live but not ready: it has no world yet, or it is stopping", address)
			}
			if err == nil {
				c.result(result, func(w io.Writer) { fmt.Fprintf(w, "%s is %s\n", address, state) })
				return nil
			}
			result["error"] = err.Error()
			c.result(result, func(io.Writer) {})
			_ = c.flush()
			fmt.Fprintf(c.stderr, "pcgd: %v\n", err)
			return errReported
		},
	}
	cmd.Flags().BoolVar(&live, "live", false, "ask only whether it answers, ready or not")
	cmd.Flags().DurationVar(&timeout, "timeout", defaultHealthTimeout, "give up after this long")
	cmd.Flags().BoolVar(&p.noVerify, "no-verify", false, "connect to a loopback address with TLS, whatever name its certificate is for")
	p.register(cmd.Flags())
	return cmd
}

// configure leaves the certificate unchecked only on loopback, where a probe cannot know the server's public name.
func (p *prober) configure(host string) (*tls.Config, error) {
	if p.noVerify && (p.ca != "" || !httpapi.IsLoopback(host)) {
		return nil, usagef("--no-verify needs a loopback address, and no --ca")
	}
	config, err := clientTLS("--ca", p.ca)
	if err != nil {
		return nil, unaskedError{err}
	}
	config.InsecureSkipVerify = p.noVerify
	return config, nil
}

// unaskedError says nothing of the server's health.
type unaskedError struct{ error }

// askOverGRPC and askOverHTTP return an error unless the server is live.
func (p *prober) askOverGRPC(ctx context.Context, address string) (ready bool, err error) {
	host, _, _ := net.SplitHostPort(address) // dial checks it
	config, err := p.configure(host)
	if err != nil {
		return false, err
	}
	var options []grpc.DialOption
	if p.noVerify {
		options = append(options, grpc.WithTransportCredentials(credentials.NewTLS(config)))
	}
	conn, err := p.dial(address, options...)
	if err != nil {
		return false, err
	}
	defer conn.Close() //nolint:errcheck // nothing is left to send
	answer, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return false, fmt.Errorf("%s; check that it is the gRPC port and whether it needs --tls, or write http:// before an HTTP one", status.Convert(err).Message())
	}
	return answer.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING, nil
}

func (p *prober) askOverHTTP(ctx context.Context, address string) (ready bool, err error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || strings.Trim(base.Path, "/") != "" {
		return false, usagef("%q is not an address; write HOST:PORT, http://HOST:PORT or https://HOST:PORT, with no path", address)
	}
	if base.Scheme == "http" && (p.tls || p.noVerify || p.ca != "") {
		return false, usagef("--tls, --ca and --no-verify need an https:// address")
	}
	config, err := p.configure(base.Hostname())
	if err != nil {
		return false, err
	}
	token, err := p.readToken()
	if err != nil {
		return false, err
	}
	// A probe is about this address alone, so it takes no proxy and follows no redirect.
	transport := &http.Transport{TLSClientConfig: config}
	defer transport.CloseIdleConnections()
	ask := func(path, want string) (bool, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, base.Scheme+"://"+base.Host+path, nil)
		if err != nil {
			return false, err
		}
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		response, err := transport.RoundTrip(request)
		if err != nil {
			return false, fmt.Errorf("%w; check that it is the HTTP port, and whether it needs https://", err)
		}
		defer response.Body.Close() //nolint:errcheck // it is only read
		var body struct {
			Status string
			Error  struct{ Code, Message string }
		}
		_ = json.NewDecoder(io.LimitReader(response.Body, maxHealthBytes)).Decode(&body) // another program's answer leaves it empty
		switch {
		case body.Status == want, body.Error.Code == "UNAVAILABLE" && want == "ready":
			return body.Status == want, nil
		case body.Error.Message != "":
			return false, fmt.Errorf("%s answers %d, %q", path, response.StatusCode, body.Error.Message)
		}
		return false, fmt.Errorf("%s answers %d, and not as pcgd does; check the port, and whether it needs https://", path, response.StatusCode)
	}
	if _, err := ask("/healthz", "live"); err != nil {
		return false, err
	}
	return ask("/readyz", "ready")
}
