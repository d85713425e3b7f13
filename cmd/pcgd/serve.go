package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

type daemon struct {
	builder
	serveFlags
	editing serveEditFlags
	log     zerolog.Logger
	lapped  time.Time
	timings []*matchv1.Timing
	// declared has the plugin blocks of the command line's recipes.
	declared []dsl.Plugin
}

func serveCommand(c *console) *cobra.Command {
	d := &daemon{builder: builder{console: c}}
	cmd := &cobra.Command{
		Use:   "serve RECIPE...",
		Short: "Host matches that clients join",
		Long:  "Host matches that clients join. The server starts with one match of the first recipe, and pcgd match creates more.",
		Example: "  pcgd serve alpine.hcl --state matches\n" +
			"  pcgd serve alpine.hcl island.hcl --no-match --listen :7420 --tls-cert cert.pem --tls-key key.pem --admin-token-file admin.token",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && (!d.noMatch || d.state == "") {
				return errors.New("the argument RECIPE is missing")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return d.serve(cmd.Context(), args) },
	}
	d.registerBuild(cmd)
	cmd.Flags().Lookup("seed").Usage = "the start match's seed (default its last one in --state, or else 64 random bits)"
	d.registerServe(cmd.Flags())
	d.editing.register(cmd.Flags())
	return cmd
}

func (d *daemon) lap(name string) {
	now := time.Now()
	d.lapped, d.timings = now, append(d.timings, &matchv1.Timing{Name: name, Ms: uint32(now.Sub(d.lapped).Milliseconds())})
}

func (d *daemon) serve(ctx context.Context, paths []string) error {
	began := time.Now()
	d.lapped = began
	if d.noMatch && d.seed.value != nil {
		return usagef("--seed is the start match's, and --no-match starts none; give it to pcgd match create")
	}
	if err := d.checkWorkers(); err != nil {
		return err
	}
	options, config, err := d.settings()
	if err != nil {
		return err
	}
	d.jsonLogs = d.logFormat == "json" || d.logFormat == "auto" && !d.terminal
	d.log = d.logger()
	if err := d.applyEditFlags(&options); err != nil {
		return err
	}
	options.Log, options.Engine, options.Plugins, options.Locks = d.log, d.equip, d.listPlugins, map[string]*lock.Lock{}
	if err := d.loadRecipes(ctx, paths, &options); err != nil {
		return err
	}
	d.lap("recipes")
	grpcListener, webListener, err := d.openListeners(ctx)
	if err != nil {
		// Two servers on one state usually ask for one port as well, and another port would not help.
		return cmp.Or(server.CheckFree(d.state), err)
	}
	s, err := server.New(options)
	if err != nil {
		return err
	}
	defer s.Close()
	d.lap("state")

	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ready := readyLine{GRPC: grpcListener.Addr().String(), Key: s.Key()}
	go func() { stop(s.ServeTLS(grpcListener, config)) }()
	if webListener != nil {
		ready.HTTP = webListener.Addr().String()
		handler := httpapi.New(s.Conn(), httpapi.Options{Loopback: !options.RemoteGateway, Metrics: s.Metrics()})
		go func() { stop(s.ServeWeb(webListener, config, handler)) }()
	}
	d.log.Info().Str("grpc", ready.GRPC).Str("http", ready.HTTP).Bool("tls", config != nil).Bool("tokens", options.AdminToken != "").Msg("listening")
	if d.insecure && (config == nil || options.AdminToken == "") {
		d.log.Warn().Msg("--insecure: without both TLS and tokens, whoever can reach the server's addresses may be able to join any match, as any player")
	}
	if err := d.announce(serving, s, ready, began); err != nil && serving.Err() == nil {
		return err
	}
	if <-serving.Done(); ctx.Err() == nil {
		return fmt.Errorf("cannot accept connections: %w", context.Cause(serving))
	}
	d.log.Info().Stringer("limit", d.drain).Msg("draining")
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), d.drain)
	defer cancel()
	s.Drain(draining)
	d.log.Info().Msg("stopped")
	return nil
}

func (d *daemon) loadRecipes(ctx context.Context, paths []string, into *server.Options) error {
	b := d.builder
	defer b.close()
	if err := b.open(ctx, b.console); err != nil {
		return err
	}
	vars := sharedVars{len(paths), map[string]int{}}
	for _, path := range paths {
		recipe, diags, err := vars.read(ctx, &b.recipeFlags, path)
		if err != nil {
			return err
		} else if recipe == nil {
			return diags
		}
		for _, warning := range diags {
			d.log.Warn().Msg(fmt.Sprint(warning))
		}
		d.declared = append(d.declared, b.source.Plugins()...)
		if into.Locks[recipe.Name], err = d.admit(ctx, &b.recipeFlags, path, recipe); err != nil {
			return err
		}
		into.Recipes = append(into.Recipes, recipe)
	}
	if !d.noMatch {
		into.Start = &server.Start{Recipe: into.Recipes[0].Name, Seed: d.seed.value, Edits: d.editing.save}
	}
	return nil
}

// equip gives each build plugins and buffers of its own, so that an idle server holds none.
func (d *daemon) equip(ctx context.Context, plan *stagegraph.Plan) (options engine.Options, release func(), err error) {
	d.lendBlocks(plan)
	return d.equipAfresh(ctx, plan)
}

func (d *daemon) openListeners(ctx context.Context) (grpc, web net.Listener, err error) {
	listen := func(flag, address string) (net.Listener, error) {
		l, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
		if err != nil {
			return nil, fmt.Errorf("%w; give %s another address, or port 0 for any that is free", err, flag)
		}
		return l, nil
	}
	if grpc, err = listen("--listen", d.listen); err == nil && d.http != noHTTP {
		web, err = listen("--http", d.http)
	}
	return grpc, web, err
}

type readyLine struct {
	GRPC    string           `json:"grpc"`
	HTTP    string           `json:"http"`
	Match   string           `json:"match"`
	Digests *matchv1.Digests `json:"digests"`
	Key     string           `json:"key"`
}

// announce waits for the start match, and prints the one line that standard output gets.
func (d *daemon) announce(ctx context.Context, s *server.Server, ready readyLine, began time.Time) error {
	if !d.noMatch {
		m, err := s.AwaitStart(ctx)
		if err != nil {
			return err
		}
		if m.GetState() == matchv1.MatchState_MATCH_STATE_READY {
			ready.Match, ready.Digests, d.timings = m.GetMatch(), m.GetDigests(), append(d.timings, m.GetTimings()...)
		}
	}
	if d.json {
		_ = json.NewEncoder(d.stdout).Encode(ready) // flush reports a failed write
	} else {
		words := []string{"ready"}
		for _, pair := range [][2]string{{"grpc", ready.GRPC}, {"http", ready.HTTP}, {"match", ready.Match}, {"world", ready.Digests.GetWorld()}, {"key", ready.Key}} {
			if pair[1] != "" {
				words = append(words, pair[0]+"="+pair[1])
			}
		}
		fmt.Fprintln(d.stdout, strings.Join(words, " "))
	}
	if err := d.flush(); err != nil {
		return err
	}
	event := d.log.Info()
	for _, t := range d.timings {
		event.Uint32(t.GetName()+"_ms", t.GetMs())
	}
	event.Msgf("started in %d ms", time.Since(began).Milliseconds())
	return nil
}
