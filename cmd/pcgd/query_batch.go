package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/internal/textfile"
)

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
