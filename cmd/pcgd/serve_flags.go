package main

import (
	"crypto/tls"
	"fmt"
	"math"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/server"
	"github.com/pcgd/pcgd/internal/textfile"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	adminTokenVariable = "PCGD_ADMIN_TOKEN"
	noHTTP             = "off"
	defaultDrain       = 10 * time.Second
	// minMessageBytes leaves room for a request for the most pages that one call may ask for.
	minMessageBytes = 64 << 10
	// maxAdminTokenBytes fits in a header.
	maxAdminTokenBytes = 4096
)

// serveFlags are the flags of pcgd serve that are not about building.
type serveFlags struct {
	listen, http, state          string
	noMatch, hide, insecure      bool
	certFile, keyFile, tokenFile string
	requireFrozen                bool
	logFormat                    string
	repairLimit                  uint32
	aboveLimit, ifLacking        string
	limits                       server.Limits
	message, rate, queryMemory   byteSize
	drain                        time.Duration
	given                        func(flag string) bool
}

func (f *serveFlags) registerServe(flags *pflag.FlagSet) {
	f.given = flags.Changed
	flags.StringVar(&f.listen, "listen", "127.0.0.1:7420", "the `ADDR` for gRPC; port 0 picks a free one")
	flags.StringVar(&f.http, "http", "127.0.0.1:0", "the `ADDR` for HTTP, probes and metrics, or "+noHTTP)
	flags.StringVar(&f.state, "state", "", "the `DIR` that keeps matches and the signing key across restarts (default a temporary one)")
	flags.BoolVar(&f.noMatch, "no-match", false, "start no match; pcgd match create adds them")
	flags.BoolVar(&f.requireFrozen, "require-frozen", false, "refuse a recipe that is not frozen, rather than warn of it")
	flags.StringVar(&f.logFormat, "log-format", "auto", "the log's `FORMAT`: json, text, or auto for text only on a terminal")

	flags.Uint32Var(&f.repairLimit, "repair-limit", server.DefaultRepairLimit, "repair up to `N` wrong pages of an output one by one")
	flags.StringVar(&f.aboveLimit, "above-limit", "download", "the `POLICY` for a client with more wrong pages: download or refuse")
	flags.StringVar(&f.ifLacking, "if-lacking", "refuse", "the `POLICY` for a client that lacks a stage or a plugin: download or refuse")
	flags.BoolVar(&f.hide, "hide-recipe", false, "keep every recipe and seed from players, who then download the world")

	flags.StringVar(&f.certFile, "tls-cert", "", "serve TLS with the certificates in this PEM `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "the PEM `FILE` with the certificate's private key")
	flags.StringVar(&f.tokenFile, "admin-token-file", "", "ask every caller for a token, and read the admin's from this `FILE` (default $"+adminTokenVariable+")")
	flags.BoolVar(&f.insecure, "insecure", false, "allow an address other than loopback without TLS or tokens")

	d := server.DefaultLimits
	f.message, f.rate, f.queryMemory = byteSize(d.MessageBytes), byteSize(d.RepairRate), byteSize(d.SnapshotBytes)
	flags.Var(&f.message, "max-message", "the largest request")
	flags.IntVar(&f.limits.Connections, "max-connections", d.Connections, "the most connections to each address")
	flags.IntVar(&f.limits.Sessions, "max-sessions", d.Sessions, "the most open sessions, over all matches")
	flags.IntVar(&f.limits.Matches, "max-matches", d.Matches, "the most matches")
	flags.IntVar(&f.limits.Queue, "max-queue", d.Queue, "the most builds that wait")
	flags.Var(&f.rate, "repair-rate", "the most that one player is sent each second")
	flags.Var(&f.queryMemory, "query-memory", "the most ground that is kept in memory for queries and meshes")
	f.limits.StreamBytes = d.StreamBytes
	flags.Var((*byteSize)(&f.limits.StreamBytes), "stream-memory", "the most that streamed tiles and their work take, over all matches")
	flags.DurationVar(&f.limits.Idle, "idle-timeout", d.Idle, "end a session that makes no call for this long")
	flags.DurationVar(&f.limits.Stall, "stall-timeout", d.Stall, "end a stream that goes unread for this long")
	flags.DurationVar(&f.drain, "drain-timeout", defaultDrain, "on SIGTERM, give the joins under way this long to finish")
}

// settings checks the flags, before any socket is opened.
func (f *serveFlags) settings() (options server.Options, config *tls.Config, err error) {
	if err := f.checkValues(); err != nil {
		return options, nil, err
	}
	options = server.Options{State: f.state, Hide: f.hide, Limits: f.limits, Policy: &matchv1.Policy{
		RepairLimit: f.repairLimit, DownloadAboveLimit: f.aboveLimit == "download", DownloadIfLacking: f.ifLacking == "download",
	}}
	options.Limits.MessageBytes, options.Limits.RepairRate, options.Limits.SnapshotBytes = int(f.message), int64(f.rate), int64(f.queryMemory)
	if options.AdminToken, err = f.adminToken(); err != nil {
		return options, nil, err
	}
	if config, err = f.loadTLS(); err != nil {
		return options, nil, err
	}
	guarded := config != nil && options.AdminToken != ""
	if _, err = f.checkAddress("--listen", f.listen, guarded); err == nil && f.http != noHTTP {
		options.RemoteGateway, err = f.checkAddress("--http", f.http, guarded)
	}
	return options, config, err
}

func (f *serveFlags) checkValues() error {
	for _, choice := range [][]string{
		{"--above-limit", f.aboveLimit, "download", "refuse"}, {"--if-lacking", f.ifLacking, "download", "refuse"},
		{"--log-format", f.logFormat, "json", "text", "auto"},
	} {
		if !slices.Contains(choice[2:], choice[1]) {
			return usagef("%s %q: write %s", choice[0], choice[1], strings.Join(choice[2:], " or "))
		}
	}
	for _, limit := range []struct {
		flag  string
		value int64
	}{
		{"--max-connections", int64(f.limits.Connections)}, {"--max-sessions", int64(f.limits.Sessions)}, {"--max-matches", int64(f.limits.Matches)},
		{"--max-queue", int64(f.limits.Queue)}, {"--idle-timeout", int64(f.limits.Idle)}, {"--stall-timeout", int64(f.limits.Stall)},
	} {
		if limit.value <= 0 {
			return usagef("%s must be above zero", limit.flag)
		}
	}
	if f.drain < 0 {
		return usagef("--drain-timeout must not be negative")
	}
	if f.message < minMessageBytes || f.message > math.MaxInt32 {
		return usagef("--max-message must be at least 64KiB, and under 2GiB")
	}
	return nil
}

// checkAddress reports whether other machines can reach an address, and refuses that unless it is guarded.
func (f *serveFlags) checkAddress(flag, address string, guarded bool) (remote bool, err error) {
	host, port, err := net.SplitHostPort(address)
	if _, errPort := strconv.ParseUint(port, 10, 16); err != nil || errPort != nil {
		return false, usagef("%s %q: write HOST:PORT, such as 127.0.0.1:7420", flag, address)
	}
	if remote = !httpapi.IsLoopback(host); remote && !guarded && !f.insecure {
		return true, usagef("%s %s is not a loopback address, so it needs TLS (--tls-cert and --tls-key) and tokens (--admin-token-file or $%s), or else --insecure", flag, address, adminTokenVariable)
	}
	return remote, nil
}

func (f *serveFlags) adminToken() (string, error) {
	from := "$" + adminTokenVariable
	token, given := os.LookupEnv(adminTokenVariable)
	if f.tokenFile != "" {
		data, err := readCredential("--admin-token-file", f.tokenFile)
		if err != nil {
			return "", err
		}
		from, token, given = f.tokenFile, string(textfile.Normalize(data)), true
	}
	// An empty one is a secret that failed to arrive, and must not leave the server open.
	token = strings.TrimSpace(token)
	if given && (len(token) < server.MinAdminTokenBytes || len(token) > maxAdminTokenBytes || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' })) {
		return "", fmt.Errorf("%s must hold one word of %d to %d printable ASCII characters; openssl rand -hex 32 makes one", from, server.MinAdminTokenBytes, maxAdminTokenBytes)
	}
	return token, nil
}

func (f *serveFlags) loadTLS() (*tls.Config, error) {
	if (f.certFile == "") != (f.keyFile == "") {
		return nil, usagef("give --tls-cert and --tls-key together")
	} else if f.certFile == "" {
		return nil, nil
	}
	pair, err := readKeyPair("--tls", f.certFile, f.keyFile)
	if err != nil {
		return nil, err
	}
	return &tls.Config{Certificates: pair, MinVersion: tls.VersionTLS12}, nil
}
