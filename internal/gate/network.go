package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func (j *judge) checkNetwork(ctx context.Context, c *Check) error {
	if j.unsteady {
		c.skip(unsteadyNote)
		return nil
	}
	s, err := j.needSubject(ctx, c)
	if s == nil {
		return err
	}
	j.putAway() // the server and the client have plugins of their own
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("cannot listen on loopback: %w", err)
	}
	defer func() { _ = listener.Close() }()
	serving, joining := newRecorder(), newRecorder()
	recipe := *s.recipe
	recipe.Name = "candidate" // a server is stricter about names than a build is
	host, err := server.New(server.Options{
		Recipes: []*stagegraph.Recipe{&recipe}, Start: &server.Start{Recipe: recipe.Name, Seed: &recipe.Seed},
		// Left to download, a client would hide that it cannot be repaired.
		Policy: &matchv1.Policy{RepairLimit: server.DefaultRepairLimit},
		Engine: func(ctx context.Context, _ *stagegraph.Plan) (engine.Options, func(), error) {
			options, release, err := j.Equip(ctx)
			return tapped(options, serving.run), release, err
		},
	})
	if err != nil {
		return err
	}
	defer host.Close()
	go func() { _ = host.Serve(listener) }() // the client fails if this does

	options, release, err := j.Equip(ctx)
	if err != nil {
		return err
	}
	defer release()
	wrong := converge(ctx, host, listener.Addr(), s.world, tapped(options, joining.run))
	if ctx.Err() != nil {
		return ctx.Err()
	} else if wrong == nil {
		c.Summary = "a client joined, had a tampered tile repaired, and was admitted"
		return nil
	}
	built := &Trace{Steps: serving.taken()}
	for _, other := range []*Trace{{Steps: joining.taken()}, &s.trace} {
		if blamed, how := diverge(recipe.Plan, recipe.Seed, built, other); blamed != nil {
			j.fail(c, blamed, recipe.Seed, "%v: %s", wrong, how)
			return nil
		}
	}
	var blamed *stagegraph.Stage
	if refusal := (*client.Refusal)(nil); errors.As(wrong, &refusal) {
		blamed = j.stageNamed(refusal.Stage)
	}
	j.fail(c, cmp.Or(blamed, j.groundStage()), recipe.Seed, "%v", wrong)
	return nil
}

// converge joins the server's match with one tile spoilt. It returns nil if that tile, and no other, is mended.
func converge(ctx context.Context, host *server.Server, address net.Addr, want *world.World, options engine.Options) error {
	if _, err := host.AwaitStart(ctx); err != nil {
		return fmt.Errorf("the server cannot start a match: %w", err)
	}
	conn, err := grpc.NewClient(address.String(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	session := client.Join(ctx, conn, faults.With(client.Options{Engine: options}, faults.Set{Tamper: []world.TileCoord{{}}}))
	defer session.Close()
	err = session.Wait(ctx, client.Verified)
	if err == nil {
		err = session.MarkQueryable()
	}
	if err == nil {
		err = session.Wait(ctx, client.Queryable)
	}
	if err == nil {
		err = session.MarkReady()
	}
	if err == nil {
		err = session.Wait(ctx, client.Ready)
	}
	if err != nil {
		return fmt.Errorf("the client cannot join: %w", err)
	}
	switch got := session.Result(); {
	case !slices.Equal(got.Repaired, []world.PageID{{Output: stagegraph.HeightOutput}}):
		return fmt.Errorf("the client had %s repaired where one tile was tampered with", plural.Count(len(got.Repaired), "page"))
	case got.World.Digests != want.Digests:
		return errors.New("the server and the client agree on a world that a plain build does not make")
	}
	return nil
}
