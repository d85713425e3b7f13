package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxListedTiles bounds the tiles of one command.
	maxListedTiles = stagegraph.MaxTiles
	// listedSamples bounds the ground that is held at once, beside the stream's own.
	listedSamples = 1 << 21
)

type streamer struct {
	builder
	dialFlags
	match  string
	memory byteSize
	tiles  []world.TileCoord
	window []int // X, Z, ACROSS, DOWN
	walk   []fixed.Length
	radius fixed.Length
}

var addressPattern = regexp.MustCompile(`^[^/\\]*:[0-9]+$`)

func streamCommand(c *console) *cobra.Command {
	s := &streamer{builder: builder{console: c}, memory: stream.DefaultMemoryLimit, radius: 1000 * fixed.Metre}
	cmd := &cobra.Command{
		Use:   "stream RECIPE|ADDR",
		Short: "Generate any tiles of a recipe that streams",
		Long: "Generate any tiles of a recipe that streams, and print their digests. Tile (0, 0) is the north-west one of the\n" +
			"recipe's domain. Given a server's address, generate its match's tiles here, and check them against its digests.",
		Example: "  pcgd stream endless.hcl --tile 0,0 --tile -3,4000\n  pcgd stream endless.hcl --window -40,25,8,8 -o far.world\n" +
			"  pcgd stream endless.hcl --walk 0,0,20000,0\n  pcgd stream 127.0.0.1:7420 --window -2,-2,4,4",
		Args: exactly("RECIPE|ADDR"),
	}
	s.registerUncached(cmd)
	flags := cmd.Flags()
	flags.Lookup("max-memory").Usage = "with -o, refuse a window that needs more (default what the system has free)"
	s.register(flags)
	s.registerPlaces(flags)
	flags.StringVarP(&s.output, "output", "o", "", "write the window as a world, to this `DIR`")
	flags.Var(sizeFlag(&s.radius), "radius", "keep this many metres around the walker loaded")
	flags.Var(&s.memory, "memory", "the most that loaded tiles and their work take")
	flags.StringVar(&s.match, "match", "", "the match's `ID` (default the token's, or the server's own)")
	cmd.RunE = s.withPlugins(c, func(ctx context.Context, args []string) error {
		_, missing := os.Stat(args[0])
		remote := missing != nil && addressPattern.MatchString(args[0])
		if err := s.checkFlags(flags, remote); err != nil {
			return err
		}
		if remote {
			return explainCall(args[0], checkAddress, s.checkServer(ctx, args[0]))
		}
		return s.fromRecipe(ctx, args[0])
	})
	return cmd
}

func (s *streamer) registerPlaces(flags *pflag.FlagSet) {
	flags.Func("tile", "generate the tile at `X,Z` (repeatable; default 0,0)", func(text string) error {
		n, ok := wholeNumbers(text, 2)
		if !ok {
			return errors.New("write a tile's column and row, such as -3,40")
		}
		s.tiles = append(s.tiles, world.TileCoord{X: n[0], Z: n[1]})
		return nil
	})
	flags.Func("window", "generate the tiles of the rectangle `X,Z,ACROSS,DOWN`", func(text string) error {
		n, ok := wholeNumbers(text, 4)
		if !ok || min(n[2], n[3]) < 1 || int64(n[2])*int64(n[3]) > maxListedTiles {
			return fmt.Errorf("write the north-west tile, and the tiles across and down, such as -40,25,8,8; there may be %d in all", maxListedTiles)
		}
		s.window = n
		return nil
	})
	flags.Func("walk", "walk the line `X,Z,X,Z`, in metres, as fast as tiles come, and report speed and memory", func(text string) (err error) {
		if s.walk, err = parseMetres(text); err == nil && len(s.walk) != 4 {
			err = errors.New("write where it starts and ends, such as 0,0,20000,0")
		}
		return err
	})
}

// wholeNumbers reads n of them, each small enough to add to on any platform.
func wholeNumbers(text string, n int) (numbers []int, ok bool) {
	for part := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || number > stagegraph.MaxAddress+stagegraph.MaxAddress/2 {
			return nil, false
		}
		numbers = append(numbers, int(number))
	}
	return numbers, len(numbers) == n
}

func (s *streamer) checkFlags(flags *pflag.FlagSet, remote bool) error {
	misplaced, with := []string{"match", "token", "token-file", "tls", "ca"}, "a server's address"
	if remote {
		misplaced, with = []string{"seed", "var", "preview", "walk", "output"}, "a recipe"
	}
	if err := refuseFlags(flags, "goes only with "+with, misplaced...); err != nil {
		return err
	}
	switch {
	case s.walk != nil && (s.window != nil || s.tiles != nil):
		return usagef("give --walk, or else --tile and --window")
	case s.walk == nil && flags.Changed("radius"):
		return usagef("--radius goes only with --walk")
	case s.output != "" && (s.window == nil || s.tiles != nil):
		return usagef("-o writes one rectangle; give --window, and no --tile")
	case s.output != "" && flags.Changed("memory"):
		return usagef("-o holds the whole window at once; limit that with --max-memory, not --memory")
	case s.output == "" && flags.Changed("max-memory"):
		return usagef("--max-memory goes only with -o; a stream's budget is --memory")
	}
	return s.checkWorkers()
}

func (s *streamer) fromRecipe(ctx context.Context, path string) error {
	recipe, err := s.load(ctx, s.console, path)
	if err != nil {
		return err
	}
	if obstacles, err := s.obstacles(recipe.Plan); err != nil {
		return err
	} else if len(obstacles) > 0 {
		return s.asErrors(obstacles)
	}
	if s.output != "" {
		return s.writeWindow(ctx, recipe)
	}
	source, err := s.openStream(recipe)
	if err != nil {
		return err
	}
	defer source.Close()
	if s.walk != nil {
		return s.walkLine(ctx, source, viewStream(source, recipe.Plan))
	}
	view := viewStream(source, recipe.Plan)
	if err := s.eachTile(ctx, source, func(t *stream.Tile) error { view.add(t); return nil }); err != nil {
		return err
	}
	s.result(view, view.print)
	return nil
}

func (s *streamer) openStream(recipe *stagegraph.Recipe) (*stream.Stream, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	source, err := stream.Open(recipe, stream.Options{Plugins: options.Plugins, Buffers: options.Buffers, Workers: s.workers, MemoryLimit: int64(s.memory)})
	if short := (*stream.MemoryError)(nil); errors.As(err, &short) {
		err = fmt.Errorf("--memory: %w", err)
	}
	return source, err
}

// eachTile visits the tiles that the flags name, in their order.
func (s *streamer) eachTile(ctx context.Context, source *stream.Stream, visit func(*stream.Tile) error) error {
	coords := s.tiles
	if w := s.window; w != nil {
		for i := range w[2] * w[3] {
			coords = append(coords, world.TileCoord{X: w[0] + i%w[2], Z: w[1] + i/w[2]})
		}
	} else if coords == nil {
		coords = []world.TileCoord{{}}
	}
	first, last := source.Bounds()
	if i := slices.IndexFunc(coords, func(c world.TileCoord) bool {
		return c.X < first.X || c.X > last.X || c.Z < first.Z || c.Z > last.Z
	}); i >= 0 {
		coords = coords[i:][:1] // so that it is refused before any work is done
	}
	side, clipped := source.Lattice().Tile, 0
	for some := range slices.Chunk(coords, min(max(listedSamples/(side*side), 1), stream.MaxTilesPerCall)) {
		tiles, err := source.Tiles(ctx, some...)
		if err != nil {
			return err
		}
		for _, t := range tiles {
			if t.Clipped {
				clipped++
			}
			if err := visit(t); err != nil {
				return err
			}
		}
	}
	if log := s.logger(); clipped > 0 {
		log.Warn().Msgf("the ground of %s is clipped to domain.height_range, %v; widen the range to keep it all", plural.Count(clipped, "tile"), source.Identity().Range)
	}
	return nil
}
