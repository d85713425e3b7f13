package main

import (
	"cmp"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/sweep/farm"
)

// apiKeyVariable holds an API key, so that it is not on a command line that others can read.
const apiKeyVariable = "PCGD_TEMPORAL_API_KEY"

// temporalFlags choose where a command's seeds are built.
type temporalFlags struct {
	address, namespace, queue string
	tls                       bool
	ca, cert, key, apiKey     string
	wait                      time.Duration

	flags *pflag.FlagSet
}

func (f *temporalFlags) register(flags *pflag.FlagSet) {
	f.registerServer(flags, "build the seeds on the workers of the Temporal server at `ADDR`")
	flags.DurationVar(&f.wait, "temporal-wait", farm.DefaultWait, "give up when no worker has been building for this long")
}

func (f *temporalFlags) registerServer(flags *pflag.FlagSet, usage string) {
	f.flags = flags
	flags.StringVar(&f.address, "temporal", "", usage)
	flags.StringVar(&f.namespace, "temporal-namespace", "default", "the `NAME` of Temporal's namespace")
	flags.StringVar(&f.queue, "temporal-task-queue", "pcgd", "the `NAME` of the workers' task queue")
	flags.BoolVar(&f.tls, "temporal-tls", false, "connect to Temporal with TLS")
	flags.StringVar(&f.ca, "temporal-ca", "", "use TLS, and trust the certificates in this PEM `FILE` rather than the system's")
	flags.StringVar(&f.cert, "temporal-cert", "", "use TLS, and show the client certificate in this PEM `FILE`")
	flags.StringVar(&f.key, "temporal-key", "", "the PEM `FILE` with that certificate's private key")
	flags.StringVar(&f.apiKey, "temporal-api-key", "", "use TLS, and send this API `KEY` (default $"+apiKeyVariable+")")
}

// runner returns what measures seeds: this process, with these options, or else Temporal's workers.
func (f *temporalFlags) runner(c *console, options engine.Options) (measure.Runner, error) {
	if f.address == "" {
		var err error
		if f.flags != nil {
			err = refuseFlags(f.flags, "needs the server's address, as in --temporal localhost:7233", "temporal*")
		}
		return measure.NewLocal(options), err
	}
	if f.wait <= 0 {
		return nil, usagef("--temporal-wait must be above zero, such as 30s")
	}
	server, err := f.server(c)
	return farm.Runner{Server: server, Wait: f.wait}, err
}

func (f *temporalFlags) server(c *console) (s farm.Server, err error) {
	if _, port, err := net.SplitHostPort(f.address); err != nil || port == "" || strings.Contains(f.address, "/") {
		return s, usagef("--temporal needs the server's HOST:PORT, such as localhost:7233")
	}
	if f.namespace == "" || f.queue == "" {
		return s, usagef("--temporal-namespace and --temporal-task-queue cannot be empty")
	}
	if (f.cert == "") != (f.key == "") {
		return s, usagef("give --temporal-cert and --temporal-key together")
	}
	s = farm.Server{
		Address: f.address, Namespace: f.namespace, Queue: f.queue, Log: c.logger(),
		APIKey: strings.TrimSpace(cmp.Or(f.apiKey, os.Getenv(apiKeyVariable))),
	}
	if f.tls || f.ca != "" || f.cert != "" || s.APIKey != "" {
		if s.TLS, err = clientTLS("--temporal-ca", f.ca); err == nil && f.cert != "" {
			s.TLS.Certificates, err = readKeyPair("--temporal", f.cert, f.key)
		}
	}
	return s, err
}
