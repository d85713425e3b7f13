package main

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"io"
	"net"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/sidecar"
	"github.com/pcgd/pcgd/world"
)

type joiner struct {
	builder
	server        dialFlags
	join          client.Options
	key           string
	source        string
	recipe        string
	near          string
	http          string
	outliveParent bool

	started  time.Time
	received atomic.Int64
	shown    client.Status // the last that was printed
}

func joinCommand(c *console) *cobra.Command {
	j := &joiner{builder: builder{console: c}}
	cmd := &cobra.Command{
		Use:   "join ADDR",
		Short: "Join a match: rebuild its world, verify it, and repair what differs",
		Example: "  pcgd join 127.0.0.1:7420 -o match.world\n  pcgd join 127.0.0.1:7420 --fault tamper=3,5\n" +
			"  pcgd join 127.0.0.1:7420 --stay --http 127.0.0.1:0 --json",
		Args: exactly("ADDR"),
	}
	j.registerBuild(cmd)
	flags := cmd.Flags()
	j.server.register(flags)
	flags.StringVarP(&j.output, "output", "o", "", "save the verified world, and any edits, in `DIR`: new, empty or an earlier world's")
	flags.StringVar(&j.join.Match, "match", "", "the match's `ID` (default the token's, or the server's own)")
	flags.StringVar(&j.join.Player, "player", "", "the player's `ID`, unless a token gives one")
	flags.StringVar(&j.key, "key", "", "refuse a match that this public key, in `HEX`, did not sign")
	flags.StringVar(&j.source, "source", "", "refuse a match with any other source `DIGEST`")
	flags.StringVar(&j.recipe, "recipe", "", "refuse a match with any other recipe than this `FILE`, and say what differs")
	flags.BoolVar(&j.join.Download, "download", false, "download the world rather than generate it")
	flags.StringVar(&j.near, "near", "", "fetch the edits nearest to `X,Z` first, in metres (default the first spawn, or the middle)")
	flags.StringVar(&j.join.ReportPath, "report", "", "save the report of a mismatch in this `FILE` (default a new one, in reports in the cache folder)")
	flags.DurationVar(&j.join.Timeout, "timeout", 10*time.Second, "repeat a call that goes unanswered for this long")
	flags.DurationVar(&j.join.Wait, "wait", 0, "keep trying an absent or busy server for this long (default 3s until it first answers, then 30s, and 15m for a build)")
	flags.BoolVar(&j.join.Stay, "stay", false, "attend until the match ends, a signal comes or the parent process exits")
	flags.StringVar(&j.http, "http", "", "with --stay, serve the world to a game on this loopback `ADDR`")
	flags.BoolVar(&j.outliveParent, "outlive-parent", false, "with --stay, go on after the parent process exits")
	flags.Var(faultFlag{faults.Of(&j.join)}, "fault", "inject a fault: tamper=X,Z spoils that tile, drift=X,Z its edits, volume=bricks|kernel|reference a region of the volume, and version claims a false one (repeatable)")
	flags.Lookup("no-cache").Usage = "neither read nor write the cache of worlds, edits and assets"
	flags.Lookup("cache-dir").Usage = strings.Replace(flags.Lookup("cache-dir").Usage, "stage ", "", 1)
	flags.Lookup("cache-size").Usage = "the most that the cache keeps"
	flags.Lookup("max-memory").Usage = "refuse a world that needs more (default what the system has free)"
	flags.Lookup("var").Usage = "set one of the variables of --recipe (repeatable)"
	flags.Lookup("preview").Usage = "expect --recipe as a preview, `N` times coarser"
	flags.Lookup("seed").Hidden = true
	join := j.withPlugins(c, func(ctx context.Context, args []string) error {
		j.started = time.Now()
		if err := j.checkFlags(flags); err != nil {
			return err
		}
		return j.connect(ctx, args[0])
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return j.explain(cmd.Context(), args[0], join(cmd, args))
	}
	return cmd
}

func (j *joiner) checkFlags(flags *pflag.FlagSet) error {
	switch {
	case j.seed.value != nil:
		return usagef("the server chooses the seed; give --seed to pcgd serve")
	case j.recipe == "" && (len(j.vars) > 0 || j.preview != 1):
		return usagef("--var and --preview apply to --recipe, which is missing")
	case !j.join.Stay && (j.http != "" || j.outliveParent):
		return usagef("--http and --outlive-parent need --stay")
	case j.join.Timeout <= 0 || j.join.Wait < 0:
		return usagef("--timeout and --wait must be above zero, such as 30s")
	}
	// An empty pin is most likely a script's unset variable, and must not pass for no pin.
	if flags.Changed("source") {
		if j.join.Source = new(digest.Digest); j.join.Source.UnmarshalText([]byte(j.source)) != nil {
			return usagef("--source takes 64 hex digits, as pcgd digest prints them")
		}
	}
	if flags.Changed("key") {
		key, err := hex.DecodeString(j.key)
		if j.join.Key = key; err != nil || len(key) != ed25519.PublicKeySize {
			return usagef("--key takes 64 hex digits, as pcgd serve prints them")
		}
	}
	if j.http != "" {
		if err := sidecar.CheckAddress(j.http); err != nil {
			return usagef("--http: %v", err)
		}
	}
	return cmp.Or(j.checkNear(flags.Changed("near")), j.checkWorkers())
}

// prepare completes the client's options.
func (j *joiner) prepare(ctx context.Context) (err error) {
	if j.output != "" {
		if err := cmp.Or(world.CheckDestination(j.output), checkEarlierEdits(j.output)); err != nil {
			return err
		}
	}
	if j.recipe != "" {
		if j.join.Recipe, err = j.load(ctx, j.console, j.recipe); err != nil {
			return err
		}
	}
	if !j.noCache {
		if j.join.CacheDir, err = j.cacheRoot(); err != nil {
			log := j.logger()
			log.Warn().Msgf("joining without the cache: %v; set --cache-dir, or pass --no-cache", err)
		}
		j.join.CacheBytes = int64(j.cacheSize)
	}
	if j.join.ReportPath == "" {
		j.join.ReportPath = newReportPath(j.join.CacheDir)
	}
	// Caching each stage would hold the join up, and a cached stage is no evidence of what this machine computes.
	j.noCache = true
	if j.join.Engine, err = j.options(); err != nil {
		return err
	}
	j.join.Equip = j.equip
	if j.http == "" {
		j.join.Game = idleGame{}
	}
	j.join.Watch = j.show
	return nil
}

func (j *joiner) connect(ctx context.Context, address string) error {
	j.server.wrap = func(conn net.Conn) net.Conn { return &countedConn{conn, &j.received} }
	conn, err := j.server.dial(address, withPings())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := j.prepare(ctx); err != nil {
		return err
	}
	if j.join.Stay {
		return j.stay(ctx, conn)
	}
	return j.once(ctx, conn)
}

func (j *joiner) once(ctx context.Context, conn *grpc.ClientConn) error {
	s := client.Join(ctx, conn, j.join)
	defer s.Close()
	if err := j.awaitWorld(ctx, s); err != nil {
		return err
	}
	if err := playGame(ctx, s); err != nil {
		return err
	}
	view := j.view(s)
	if err := j.save(ctx, s.Result().World, view.state); err != nil {
		return err
	}
	j.result(view, func(w io.Writer) { view.print(w, s.Result().World) })
	return j.flush() // before Close waits for the cache
}

func (j *joiner) awaitWorld(ctx context.Context, s *client.Session) error {
	if err := s.Wait(ctx, client.Verified); err != nil {
		return err
	}
	if j.host != nil {
		go j.host.Stop() // the plugins' memory is the game's now
	}
	if j.join.Stay {
		go debug.FreeOSMemory()
	}
	_, err := s.Replica().Wait(ctx, 0)
	return err
}

func (j *joiner) save(ctx context.Context, w *world.World, edits *edit.State) error {
	if j.output == "" {
		return nil
	}
	if err := j.saveWorld(ctx, w); err != nil {
		return err
	}
	return saveEdits(ctx, j.output, edits)
}

// idleGame stands in for a game that has nothing to do with a tile.
type idleGame struct{}

func (idleGame) Commit(*world.Tile) error                 { return nil }
func (idleGame) Replace(*edit.State, []*world.Tile) error { return nil }
func (idleGame) Withdraw(*world.Tile)                     {}

// playGame takes every tile, from the first spawn outwards, and asks to be admitted.
func playGame(ctx context.Context, s *client.Session) error {
	w := s.Result().World
	x, z := w.Plan.Domain.X, w.Plan.Domain.Z
	if spawns := w.Gameplay().Spawns; len(spawns) > 0 {
		x, z = spawns[0].X, spawns[0].Z
	}
	s.Tick(x, z, len(w.Tiles))
	if err := s.Wait(ctx, client.Queryable); err != nil {
		return err
	}
	if err := s.MarkReady(); err != nil {
		return err
	}
	return s.Wait(ctx, client.Ready)
}

// countedConn counts what comes over a connection, framing and TLS included.
type countedConn struct {
	net.Conn
	received *atomic.Int64
}

func (c *countedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.received.Add(int64(n))
	return n, err
}
