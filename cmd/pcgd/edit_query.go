package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/groundapi"
	"github.com/pcgd/pcgd/internal/query"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// ask has the server load the ground that the queries need.
func (e *editor) ask(ctx context.Context, queries ...query.Query) (answers groundapi.Answers, err error) {
	batch, _ := json.Marshal(query.Request{Queries: orEmpty(queries)}) // of strings and numbers, which cannot fail
	r, err := e.ground.QueryGround(ctx, &matchv1.QueryGroundRequest{Match: e.options.Match, Json: string(batch), Wait: true})
	if err == nil && (json.Unmarshal([]byte(r.GetJson()), &answers) != nil || len(answers.Answers) != len(queries)) {
		err = fmt.Errorf("the server's answers are not those of the queries: %.80q", r.GetJson())
	}
	return answers, err
}

func (e *editor) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "query [height|normal|slope|material|water|raycast|sight|sweep|density|clearance|batch]", Short: "Ask about the ground as it is now",
		Long:    "It takes what pcgd query does. Without a kind, it gives all that is known about the point --at.",
		Example: "--at 120,-35.5\nraycast --from 10,300,10 --to 90,0,60",
	}
	var q query.Query
	queryFlags(cmd.Flags(), &q)
	return e.verb(cmd, []string{"[KIND]"}, func(ctx context.Context, args []string) (err error) {
		q.Kind = args[0]
		request, err := requestOf(ctx, q, cmd.InOrStdin())
		if err != nil {
			return err
		}
		answers, err := e.ask(ctx, request.Queries...)
		if err != nil {
			return err
		}
		result := any(answers)
		if q.Kind != batchKind {
			result = struct {
				Revision uint64 `json:"revision"`
				query.Answer
			}{answers.Revision, answers.Answers[0]}
		}
		e.result(result, func(w io.Writer) { printAnswers(w, q, answers.Answers) })
		return nil
	})
}

// settle gives each point the height of a surface. The remedy says how the user can give it instead.
func (e *editor) settle(ctx context.Context, surface edit.Surface, remedy string, points []world.Point) error {
	if len(points) == 0 {
		return nil
	}
	queries := make([]query.Query, len(points))
	for i, p := range points {
		queries[i] = query.Query{Kind: query.Height, At: []fixed.Length{p.X, p.Z}, Surface: query.Surfaces[surface]}
	}
	answers, err := e.ask(ctx, queries...)
	if err != nil {
		return err
	}
	for i, a := range answers.Answers {
		if a.Height == nil {
			return fmt.Errorf("there is no ground at x %v, z %v to take a height from; move it, or give %s", points[i].X, points[i].Z, remedy)
		}
		points[i].Y = *a.Height
	}
	return nil
}

// settleOpen settles those of a flag's points that came without a Y.
func (e *editor) settleOpen(ctx context.Context, surface edit.Surface, f *pointsFlag) error {
	var open []world.Point
	for i, p := range f.points {
		if !f.levelled[i] {
			open = append(open, p)
		}
	}
	if err := e.settle(ctx, surface, "it as X,Y,Z", open); err != nil {
		return err
	}
	for i := range f.points {
		if !f.levelled[i] {
			f.points[i], open = open[0], open[1:]
		}
	}
	return nil
}
