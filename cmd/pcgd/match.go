package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// adminCallTimeout bounds each call that does not watch.
const adminCallTimeout = 30 * time.Second

// operator calls a server's admin service.
type operator struct {
	*console
	dialFlags
	admin matchv1.AdminServiceClient
}

func matchCommand(c *console) *cobra.Command {
	o := &operator{console: c}
	cmd := &cobra.Command{
		Use:   "match COMMAND",
		Short: "Create, list and end the matches of a running server, and follow their players",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("name one of create, list, show, end, token and players")
		},
	}
	o.register(cmd.PersistentFlags())
	cmd.AddCommand(o.createCommand(), o.listCommand(), o.showCommand(), o.endCommand(), o.tokenCommand(), o.playersCommand())
	return cmd
}

func (o *operator) register(flags *pflag.FlagSet) {
	o.dialFlags.register(flags)
	flags.Lookup("token").Usage = "the admin's `TOKEN`, if the server has one (default $" + adminTokenVariable + ", or else $" + tokenVariable + ")"
}

// command completes one whose first argument is ADDR. Its body gets the others, with "" for those left out.
func (o *operator) command(cmd *cobra.Command, required []string, optional int, body func(ctx context.Context, args []string) error) *cobra.Command {
	required = append([]string{"ADDR"}, required...)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		given := min(optional, max(0, len(args)-len(required)))
		return exactly(append(required, make([]string, given)...)...)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.tokenFile == "" {
			o.token = cmp.Or(o.token, os.Getenv(adminTokenVariable))
		}
		conn, err := o.dial(args[0], withCallTimeout(adminCallTimeout))
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		o.admin = matchv1.NewAdminServiceClient(conn)
		return explainCall(args[0], checkAddress, body(cmd.Context(), append(args[1:], make([]string, optional)...)))
	}
	return cmd
}

func (o *operator) createCommand() *cobra.Command {
	var seed seedFlag
	var noWait bool
	request := &matchv1.CreateMatchRequest{}
	cmd := o.command(&cobra.Command{
		Use: "create ADDR [RECIPE[@VERSION]]", Short: "Create a match from one of the server's recipes, by its name, and wait until it is ready",
		Example: "  pcgd match create 127.0.0.1:7420 alpine --id finals --seed 7",
	}, nil, 1, func(ctx context.Context, args []string) error {
		name, version, err := splitVersion(args[0])
		if err != nil {
			return err
		}
		request.Recipe, request.RecipeVersion, request.Seed = name, version, seed.value
		response, err := o.admin.CreateMatch(ctx, request)
		if err != nil {
			return err
		}
		if noWait {
			o.printMatch(response.GetMatch())
			return nil
		}
		return o.await(ctx, response.GetMatch().GetMatch())
	})
	flags := cmd.Flags()
	flags.StringVar(&request.Match, "id", "", "the match's `ID`, which makes the command safe to repeat (default a random one)")
	flags.Var(&seed, "seed", "use this seed rather than one that the server draws")
	flags.BoolVar(&request.Hidden, "hide-recipe", false, "keep the recipe and the seed from players, who then download the world")
	flags.BoolVar(&noWait, "no-wait", false, "return once the build is queued")
	return cmd
}

// await logs a build's progress and prints its match. It fails unless the match becomes ready.
func (o *operator) await(ctx context.Context, id string) error {
	stream, err := o.admin.WatchMatch(ctx, &matchv1.WatchMatchRequest{Match: id})
	var m *matchv1.Match
	log, said := o.logger(), ""
	err = follow(stream, err, func(response *matchv1.WatchMatchResponse) error {
		m = response.GetMatch()
		if line := stateText(m, 100); line != said && m.GetState() < matchv1.MatchState_MATCH_STATE_READY {
			said = line
			log.Info().Msgf("match %s is %s", m.GetMatch(), line)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if o.printMatch(m); m.GetState() != matchv1.MatchState_MATCH_STATE_READY {
		fmt.Fprintf(o.stderr, "pcgd: match %s has %s\n", m.GetMatch(), server.StateName(m.GetState()))
		return errReported
	}
	return nil
}

func follow[T any](stream grpc.ServerStreamingClient[T], err error, each func(*T) error) error {
	for err == nil {
		var response *T
		if response, err = stream.Recv(); err == nil {
			err = each(response)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (o *operator) listCommand() *cobra.Command {
	return o.command(&cobra.Command{Use: "list ADDR", Short: "List a server's matches and recipes"}, nil, 0, func(ctx context.Context, _ []string) error {
		response, err := o.admin.ListMatches(ctx, &matchv1.ListMatchesRequest{})
		if err == nil {
			o.printMatches(response)
		}
		return err
	})
}

func (o *operator) showCommand() *cobra.Command {
	var watch bool
	cmd := o.command(&cobra.Command{Use: "show ADDR [MATCH]", Short: "Show a match"}, nil, 1, func(ctx context.Context, args []string) error {
		if watch {
			return o.await(ctx, args[0])
		}
		response, err := o.admin.GetMatch(ctx, &matchv1.GetMatchRequest{Match: args[0]})
		if err == nil {
			o.printMatch(response.GetMatch())
		}
		return err
	})
	cmd.Flags().BoolVar(&watch, "watch", false, "follow its build, and fail unless it becomes ready")
	return cmd
}

func (o *operator) endCommand() *cobra.Command {
	return o.command(&cobra.Command{Use: "end ADDR MATCH", Short: "End a match or cancel its build, and delete it"}, []string{"MATCH"}, 0, func(ctx context.Context, args []string) error {
		response, err := o.admin.EndMatch(ctx, &matchv1.EndMatchRequest{Match: args[0]})
		if err == nil {
			o.result(protoJSON{response.GetMatch()}, func(w io.Writer) { fmt.Fprintf(w, "Ended match %s\n", args[0]) })
		}
		return err
	})
}

func (o *operator) tokenCommand() *cobra.Command {
	var life time.Duration
	cmd := o.command(&cobra.Command{
		Use: "token ADDR MATCH PLAYER", Short: "Mint a token that lets one player into one match",
	}, []string{"MATCH", "PLAYER"}, 0, func(ctx context.Context, args []string) error {
		if life < time.Second || life > server.MaxTokenLife {
			return usagef("--ttl must be from 1s to %v", server.MaxTokenLife)
		}
		response, err := o.admin.CreateToken(ctx, &matchv1.CreateTokenRequest{Match: args[0], Player: args[1], TtlSeconds: uint32(life / time.Second)})
		if err == nil {
			o.result(protoJSON{response}, func(w io.Writer) { fmt.Fprintln(w, response.GetToken()) })
		}
		return err
	})
	cmd.Flags().DurationVar(&life, "ttl", server.DefaultTokenLife, "how long the token is good for")
	return cmd
}

func (o *operator) playersCommand() *cobra.Command {
	var watch bool
	cmd := o.command(&cobra.Command{
		Use: "players ADDR [MATCH [PLAYER]]", Short: "Show how far a match's players, or one of them, have come",
	}, nil, 2, func(ctx context.Context, args []string) error {
		switch match, player := args[0], args[1]; {
		case watch && player == "":
			return usagef("--watch follows one player; name the match and the player")
		case watch:
			return o.watchPlayer(ctx, match, player)
		case player != "":
			response, err := o.admin.GetPlayer(ctx, &matchv1.GetPlayerRequest{Match: match, Player: player})
			if err == nil {
				o.result(protoJSON{response.GetSession()}, func(w io.Writer) { printSessions(w, response.GetSession()) })
			}
			return err
		default:
			response, err := o.admin.ListPlayers(ctx, &matchv1.ListPlayersRequest{Match: match})
			if err == nil {
				o.result(protoJSON{response}, func(w io.Writer) { printSessions(w, response.GetSessions()...) })
			}
			return err
		}
	})
	cmd.Flags().BoolVar(&watch, "watch", false, "print a line at each change until the player is admitted, and fail if it is refused or leaves")
	return cmd
}

func (o *operator) watchPlayer(ctx context.Context, match, player string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := o.admin.WatchPlayer(ctx, &matchv1.WatchPlayerRequest{Match: match, Player: player})
	var last *matchv1.Session
	err = follow(stream, err, func(response *matchv1.WatchPlayerResponse) error {
		last = response.GetSession()
		if err := o.printChange(last); err != nil || last.GetStage() < matchv1.Stage_STAGE_READY {
			return err
		}
		return io.EOF
	})
	if err == nil && !last.GetAdmitted() {
		fmt.Fprintf(o.stderr, "pcgd: player %s was not admitted: %s\n", player, cmp.Or(last.GetReason(), "the session or its match has ended"))
		return errReported
	}
	return err
}
