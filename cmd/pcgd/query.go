package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/world"
)

// batchKind stands in the place of a kind, for the queries on standard input.
const batchKind = "batch"

func queryCommand(c *console) *cobra.Command {
	var q query.Query
	cmd := &cobra.Command{
		Use:   "query WORLD [height|normal|slope|material|water|raycast|sight|sweep|density|clearance|batch]",
		Short: "Ask a world about its ground",
		Long: "Ask a world about its ground. Lengths are in metres; x runs east, y up and z south.\n" +
			"Without a kind, it gives all that is known about the point --at.\n" +
			"batch reads standard input: a kind and its flags on each line, or one JSON request.",
		Example: "  pcgd query world --at 120,-35.5\n" +
			"  pcgd query world raycast --from 10,300,10 --to 90,0,60\n" +
			"  pcgd query world sweep --from 10,300,10 --to 10,0,10 --radius 0.4 --height 1.8\n" +
			"  pcgd query world clearance --at 420,30,165\n" +
			"  echo 'height --at 5,5' | pcgd query world batch",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				return nil
			}
			if len(args) > 2 {
				return fmt.Errorf("unexpected argument %q; give positions as --at X,Z, or as --from X,Y,Z --to X,Y,Z", args[2])
			}
			return exactly("WORLD")(cmd, args)
		},
	}
	var edits savedEdits
	queryFlags(cmd.Flags(), &q)
	edits.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 {
			q.Kind = args[1]
		}
		if err := checkQuery(q); err != nil {
			return err
		}
		r, err := world.Open(args[0])
		if err != nil {
			return err
		}
		defer func() { _ = r.Close() }()
		request, err := requestOf(cmd.Context(), q, cmd.InOrStdin())
		if err != nil {
			return err
		}
		state, err := edits.load(cmd.Context(), r, args[0])
		if err != nil {
			return err
		}
		view, err := request.Load(cmd.Context(), state)
		if err != nil {
			return err
		}
		response, err := request.AnswerFrom(cmd.Context(), view)
		if err != nil {
			return err
		}
		result := any(response)
		if q.Kind != batchKind {
			result = response.Answers[0]
		}
		c.result(result, func(w io.Writer) { printAnswers(w, q, response.Answers) })
		return nil
	}
	return cmd
}

func asFlag(member string) string { return "--" + member }

func queryFlags(flags *pflag.FlagSet, q *query.Query) {
	list := func(into *[]fixed.Length) func(string) error {
		return func(text string) (err error) {
			if *into != nil {
				return errors.New("it is given twice; for several queries, use batch with one on each line")
			}
			*into, err = parseMetres(text)
			return err
		}
	}
	one := func(into **fixed.Length) func(string) error {
		return func(text string) error {
			lengths, err := parseMetres(text)
			if err != nil || len(lengths) > 1 {
				return errors.New("write one number of metres, such as 0.4")
			}
			*into = &lengths[0]
			return nil
		}
	}
	flags.StringVar(&q.Surface, "surface", "", "the `NAME` of the surface: modified (the default), natural, pristine, water or top")
	flags.StringVar(&q.Accuracy, "accuracy", "", "the `NAME` of the accuracy: best (the default), exact or coarse")
	flags.Func("at", "the point `X,Z`, or X,Y,Z for density and clearance", list(&q.At))
	flags.Func("from", "where a ray, a line of sight or a sweep starts, as `X,Y,Z`", list(&q.From))
	flags.Func("to", "where it ends, as `X,Y,Z`", list(&q.To))
	flags.Func("radius", "the radius `R` of the capsule that is swept; alone, of a sphere", one(&q.Radius))
	flags.Func("height", "the whole height `H` of an upright capsule, whose foot is at --from", one(&q.Height))
	flags.Func("axis", "for any other capsule, the way `X,Y,Z` from the centre of its end at --from to that of the other", list(&q.Axis))
}

// requestOf checks the flags of one query, or reads a batch whose queries take their surface and accuracy.
func requestOf(ctx context.Context, q query.Query, in io.Reader) (query.Request, error) {
	if err := checkQuery(q); err != nil {
		return query.Request{}, err
	} else if q.Kind != batchKind {
		return query.Request{Queries: []query.Query{q}}, nil
	}
	request, err := readBatch(ctx, in)
	if err != nil {
		return request, fmt.Errorf("standard input: %w", err)
	}
	for i := range request.Queries {
		each := &request.Queries[i]
		each.Surface, each.Accuracy = cmp.Or(each.Surface, q.Surface), cmp.Or(each.Accuracy, q.Accuracy)
	}
	return request, nil
}

func checkQuery(q query.Query) error {
	if q.Kind != batchKind {
		if err := q.Check(asFlag); err != nil {
			return usageError{err}
		}
	} else if !reflect.DeepEqual(q, query.Query{Kind: q.Kind, Surface: q.Surface, Accuracy: q.Accuracy}) {
		return usagef("batch reads its queries from standard input; put the flags on each line there")
	}
	return nil
}
