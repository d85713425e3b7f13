package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/internal/textfile"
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
		batch := q.Kind == batchKind
		if batch && (q.At != nil || q.From != nil || q.To != nil || q.Radius != nil || q.Height != nil || q.Axis != nil) {
			return usagef("batch reads its queries from standard input; put the flags on each line there")
		} else if err := q.Check(asFlag); err != nil && !batch {
			return usageError{err}
		}
		r, err := world.Open(args[0])
		if err != nil {
			return err
		}
		defer func() { _ = r.Close() }()
		request := query.Request{Queries: []query.Query{q}}
		if batch {
			if request, err = readBatch(cmd.Context(), cmd.InOrStdin()); err != nil {
				return fmt.Errorf("standard input: %w", err)
			}
		}
		for i := range request.Queries {
			each := &request.Queries[i]
			each.Surface, each.Accuracy = cmp.Or(each.Surface, q.Surface), cmp.Or(each.Accuracy, q.Accuracy)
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
		result, separator := any(response), "; "
		if !batch {
			result, separator = response.Answers[0], "\n"
		}
		c.result(result, func(w io.Writer) {
			for _, a := range response.Answers {
				fmt.Fprintln(w, strings.Join(describeAnswer(a), separator))
			}
		})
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

var metresPattern = regexp.MustCompile(`^[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?$`)

// parseMetres rounds each of a list of decimals once, as a recipe does.
func parseMetres(text string) (lengths []fixed.Length, err error) {
	for part := range strings.SplitSeq(text, ",") {
		if part = strings.TrimSpace(part); !metresPattern.MatchString(part) {
			return nil, errors.New("write metres with commas between them, such as 120,-35.5")
		}
		exact, _ := new(big.Rat).SetString(part)
		n, ok := fixed.Round(exact, int64(fixed.Metre))
		if !ok {
			return nil, fmt.Errorf("it must be within ±%v", world.MaxPosition)
		}
		lengths = append(lengths, fixed.Length(n))
	}
	return lengths, nil
}

func readBatch(ctx context.Context, in io.Reader) (request query.Request, err error) {
	data, err := readAll(ctx, in, query.MaxBytes)
	if err != nil {
		return request, err
	}
	if data = textfile.Normalize(data); isJSON(data) {
		return query.Parse(data)
	}
	var q query.Query
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	queryFlags(flags, &q)
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if len(line) > query.MaxQueryBytes {
			return request, fmt.Errorf("line %d: %w", number, query.ErrTooLong)
		}
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		q = query.Query{}
		if err = flags.Parse(words); errors.Is(err, pflag.ErrHelp) {
			// Passed on, it would print the help in place of every answer, and succeed.
			err = errors.New("help is not a query; run pcgd query --help")
		} else if err == nil && flags.NArg() > 1 {
			err = fmt.Errorf("unexpected %.40q; write a kind and its flags, such as height --at 120,-35.5", flags.Arg(1))
		} else if err == nil {
			q.Kind = flags.Arg(0)
			err = q.Check(asFlag)
		}
		if err != nil {
			return request, fmt.Errorf("line %d: %w", number, err)
		}
		if request.Queries = append(request.Queries, q); len(request.Queries) > query.MaxQueries {
			break
		}
	}
	return request, request.Check()
}

func isJSON(data []byte) bool {
	data = bytes.TrimSpace(data)
	return len(data) > 0 && (data[0] == '{' || data[0] == '[')
}

func commas[T ~int64](parts [3]T, unit T) string {
	spell := func(i int) string { return fixed.Decimal(int64(parts[i]), int64(unit)) }
	return spell(0) + "," + spell(1) + "," + spell(2)
}

func describeAnswer(a query.Answer) (lines []string) {
	say := func(when bool, format string, args ...any) {
		if when {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	say(a.Ground == world.GroundAbsent.String(), "outside the world")
	say(a.Ground == world.GroundHole.String(), "a hole")
	say(a.Ground == query.Dry, "dry")
	say(a.Height != nil, "height %v", a.Height)
	if a.Visible != nil {
		say(*a.Visible, "visible")
		say(!*a.Visible, "hidden")
	}
	if m := a.Movement; m != nil {
		say(!m.Hit, "no hit in %v", m.Distance)
		if m.Hit {
			say(true, "hit after %v", m.Distance)
			say(true, "point %s", commas(*m.Point, fixed.Metre))
			say(a.Kind == query.Sweep, "stops at %s", commas(m.End, fixed.Metre))
		}
	}
	if in := a.Inside; in != nil {
		say(in.Rock, "in rock")
		say(!in.Rock, "in air")
		if in.Density != nil {
			say(true, "density %d, in a brick that is %s", *in.Density, in.Class)
		} else if !in.Rock {
			say(in.Ceiling != nil, "ceiling at %v", in.Ceiling)
			say(in.Ceiling == nil, "open to the sky")
			say(in.Floor != nil, "floor at %v", in.Floor)
			say(in.Floor == nil, "no floor")
		}
	}
	if a.Normal != nil {
		say(true, "normal %s", commas(*a.Normal, fixed.One))
	}
	say(a.Slope != nil, "slope %v", a.Slope)
	if a.Materials != nil {
		var shares []string
		for _, m := range a.Materials {
			if m.Weight > 0 {
				shares = append(shares, fmt.Sprintf("%s %v", m.Name, m.Weight))
			}
			if m.Weight == fixed.One && m.Name == "" {
				a.Material, shares = fmt.Sprint(m.ID), []string{"which has no name"}
			}
		}
		say(a.Material == "", "no material")
		say(a.Material != "", "material %s (%s)", a.Material, strings.Join(shares, ", "))
	}
	say(a.Depth != nil && a.Level == nil, "dry")
	say(a.Level != nil, "water %v deep, its surface at %v", a.Depth, a.Level)
	if m := a.Movement; m != nil {
		say(m.Below, "the hit is from below")
		say(m.Buried, "it starts below the ground")
		say(m.Push != nil, "it starts %v into the ground", m.Overlap)
	}
	say(a.Absent != nil && *a.Absent, "some of the way is outside the world")
	say(a.Precision == edit.Approximate.String(), "from the coarse copy")
	return lines
}
