package main

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/internal/studio"
)

const defaultStudioAuthor = "studio"

func (w *workshop) registerAttach(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&w.attach, "attach", "", "show and sculpt the match of the server at `ADDR`, in place of a recipe")
	flags.StringVar(&w.join.Match, "match", "", "with --attach, the match's `ID` (default the token's, or the server's own)")
	flags.StringVar(&w.author, "author", "", "with --attach, the `NAME` that edits are made in (default the token's player, or "+defaultStudioAuthor+")")
	flags.BoolVar(&w.join.Download, "download", false, "with --attach, download the world rather than generate it")
	flags.DurationVar(&w.join.Wait, "wait", 0, "with --attach, keep trying an absent or busy server for this long at the start (default as for join)")
	w.server.register(flags)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		unused, why := []string{"match", "author", "download", "wait", "token", "token-file", "tls", "ca"}, "needs --attach"
		if flags.Changed("attach") {
			unused, why = []string{"seed", "var", "preview"}, "is for a recipe; with --attach the server chooses the world"
		}
		if err := refuseFlags(flags, why, unused...); err != nil {
			return err
		}
		switch {
		case !flags.Changed("attach"):
			return exactly("RECIPE")(cmd, args)
		case len(args) > 0:
			return errors.New("give a recipe or --attach, not both")
		case w.join.Wait < 0:
			return errors.New("--wait must be above zero, such as 30s")
		}
		return nil
	}
}

// sculpt runs the studio on a match. As with a recipe, being told to stop is no failure.
func (w *workshop) sculpt(ctx context.Context) error {
	if err := w.checkWorkers(); err != nil {
		return err
	}
	conn, err := w.server.dial(w.attach, withPings())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	listener, err := w.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	a, err := w.attachment(ctx, conn)
	if err == nil {
		a.Ready = func() error { return w.ready("match "+a.Match, listener) }
		err = studio.Attach(ctx, listener, a)
	}
	if ctx.Err() != nil {
		return nil
	}
	return w.explain(ctx, w.attach, err)
}

// attachment joins for as long as it takes to verify the world. The studio is no player, so it keeps no session.
func (w *workshop) attachment(ctx context.Context, conn *grpc.ClientConn) (a studio.Attachment, err error) {
	token, err := w.server.readToken()
	if err != nil {
		return a, err
	}
	if err := w.prepare(ctx); err != nil {
		return a, err
	}
	author := cmp.Or(w.author, defaultStudioAuthor)
	if w.join.Game = nil; token != "" {
		w.join.Player = author // which a player's token overrides, and the admin's does not
	}
	s := client.Join(ctx, conn, w.join)
	defer debug.FreeOSMemory()
	defer s.Close()
	if err := w.awaitWorld(ctx, s); err != nil {
		return a, err
	}
	joined := s.Status()
	if token != "" {
		if author = joined.Player; w.author != "" && w.author != author {
			return a, usagef("--author %s: the token is that of %q; leave --author out", w.author, author)
		}
	}
	return studio.Attachment{
		Attached: studio.Attached{Address: w.attach, Match: joined.Match, Author: author, Fixed: token != ""},
		Conn:     conn, World: s.Result().World, Workers: w.workers, Log: w.logger(),
		Follow: client.FollowOptions{CacheDir: w.join.CacheDir, CacheBytes: w.join.CacheBytes},
	}, nil
}
